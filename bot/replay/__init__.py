"""Recordings, overlays, and the tools that show why a game was lost. See docs/debugging.md."""

from bot.replay.recording import Frame, Recording

__all__ = ["Frame", "Recording"]
