"""Everything apart from observations that the bot's decisions depend on."""

from dataclasses import dataclass, field
from typing import Any

from bot.bridge.observation import Game
from bot.runtime.folders import Folders
from bot.runtime.settings import Settings


@dataclass(frozen=True)
class Briefing:
    settings: Settings
    seed: int
    strategies: dict[str, Any] = field(default_factory=dict)
    """The catalog's documents by name, as plain data."""
    history: list[dict[str, Any]] = field(default_factory=list)
    """Earlier games against this opponent, oldest first."""

    def to_plain(self) -> dict[str, Any]:
        return {**vars(self), "settings": self.settings.to_plain()}

    @staticmethod
    def from_plain(plain: dict[str, Any]) -> "Briefing":
        return Briefing(**{**plain, "settings": Settings.from_plain(plain["settings"])})


def check_settings(settings: Settings) -> None:
    """Raise `InputError` for a mistake that would otherwise show only once a match had begun."""


def brief(game: Game, settings: Settings, seed: int, folders: Folders) -> Briefing:
    """Read the catalog, and what has been learnt about this opponent."""
    return Briefing(settings, seed)


def debrief(game: Game, briefing: Briefing, lesson: dict[str, Any], folders: Folders) -> None:
    """Add a finished game to the opponent's learning file."""
