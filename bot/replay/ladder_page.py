"""A ladder as one web page, which links to the page of each kept game."""

import os
from pathlib import Path
from typing import Any

from bot.replay.codec import to_json
from bot.replay.files import write_text
from bot.replay.page.document import fill

NAME = "results.html"


def write_ladder_page(series: dict[str, Any], path: Path | None = None) -> Path:
    """`series` is from `review_series`. The page goes into the ladder's folder by default."""
    folder = Path(series["folder"])
    path = path or folder / NAME
    way = Path(os.path.relpath(folder.resolve(), path.resolve().parent)).as_posix()
    plain = {**series, "folder": folder.resolve().name, "way": way}
    data = to_json(plain).decode().replace("<", "\\u003c")  # so that no name can end the script
    write_text(path, fill("ladder", ("dom", "words", "icons", "table", "ladder"), data=data))
    return path
