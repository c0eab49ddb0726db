"""A recording as one web page. All data is gzipped and in base64, so no name can be markup."""

from bot.replay.page.builder import PageBuilder, Progress, page

__all__ = ["PageBuilder", "Progress", "page"]
