"""A game's page and its review as plain data, kept beside the recording so each is made once."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from bot.replay.codec import to_json
from bot.replay.files import write_text
from bot.replay.page import PageBuilder, Progress
from bot.replay.recording import Recording
from bot.replay.review import Review
from bot.replay.story import tell
from bot.replay.truth import Truth

VERSION = 1
Digest = dict[str, Any]
"""As `Review.to_plain` gives it."""


def page_path(recording: Recording) -> Path:
    """Where a recording's page goes, unless the user names another file."""
    path = recording.path.with_suffix(".html")
    return path.with_suffix(".page.html") if path == recording.path else path


def digest_of(recording: Recording) -> Digest:
    """The kept one, or else a new one. Nothing is written."""
    truth = Truth.beside(recording)
    if kept := _kept(recording, truth):
        return kept
    return json.loads(to_json(Review.of(recording, tell(recording, truth)).to_plain()))


def ensure_page(recording: Recording, progress: Progress = lambda *_: None) -> Digest:
    """Write the page and the digest, unless those of this very recording and truth are there."""
    truth = Truth.beside(recording)
    if (kept := _kept(recording, truth)) and page_path(recording).is_file():
        return kept
    builder = PageBuilder(recording, truth).read(progress)
    write_text(page_path(recording), builder.document())
    text = to_json({"source": _source(recording, truth), **builder.review().to_plain()}).decode()
    write_text(_digest_path(recording), text)
    return json.loads(text)


def _kept(recording: Recording, truth: Truth | None) -> Digest | None:
    with suppress(OSError, ValueError, RecursionError):
        kept = json.loads(_digest_path(recording).read_bytes())
        if isinstance(kept, dict) and kept.get("source") == _source(recording, truth):
            return kept
    return None


def _source(recording: Recording, truth: Truth | None) -> dict[str, Any]:
    size = recording.path.stat().st_size
    return {"version": VERSION, "game": [recording.fingerprint, size], "truth": bool(truth)}


def _digest_path(recording: Recording) -> Path:
    return recording.path.with_name(f"{recording.path.stem}.review.json")
