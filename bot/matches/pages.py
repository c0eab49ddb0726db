"""The pages of games that were played here: with the truth, where OpenBW can tell it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from bot.matches.replays import read_truth
from bot.replay.digest import Digest, digest_of, ensure_page, page_path
from bot.replay.ladder_page import write_ladder_page
from bot.replay.page import Progress
from bot.replay.recording import Recording
from bot.replay.series import review_series
from bot.replay.truth import Truth
from bot.runtime.errors import InputError
from bot.runtime.settings import Settings


class Publisher:
    """A replay that cannot be read costs a page only its truth, and `warn` is told why, once.

    With no `settings`, which say where OpenBW is, no replay is played.
    """

    def __init__(self, settings: Settings | None, warn: Callable[[str], None]) -> None:
        self._settings, self._warn = settings, warn
        self._warned: set[str] = set()

    def truth(self, recording: Recording) -> Truth | None:
        if self._settings is None:
            return Truth.beside(recording)
        try:
            return read_truth(recording, None, self._settings)
        except InputError as error:
            if str(error) not in self._warned:
                self._warned.add(str(error))
                self._warn(f"the enemy is shown only as it was seen: {error}")
            return None

    def game_page(self, path: Path, progress: Progress = lambda *_: None) -> Path:
        """Write a recording's page beside it, unless that is done."""
        recording = Recording(path)
        self._publish(recording, progress)
        return page_path(recording)

    def series(self, standings: dict[str, Any], progress: Progress) -> dict[str, Any]:
        """A ladder's standings with their causes. No page is written."""
        return review_series(standings, self._digest, progress)

    def ladder_page(
        self, standings: dict[str, Any], progress: Progress, path: Path | None = None
    ) -> Path:
        """Write the ladder's page, and that of each kept game that lacks one."""
        return write_ladder_page(review_series(standings, self._publish, progress), path)

    def _digest(self, recording: Recording) -> Digest:
        self.truth(recording)
        return digest_of(recording)

    def _publish(self, recording: Recording, progress: Progress = lambda *_: None) -> Digest:
        self.truth(recording)
        return ensure_page(recording, progress)
