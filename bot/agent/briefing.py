"""Everything apart from observations that the bot's decisions depend on."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from bot.agent.mind import Mind
from bot.bridge.observation import Game
from bot.rules import Race
from bot.runtime import compat
from bot.runtime.errors import InputError, unknown_name
from bot.runtime.folders import Folders
from bot.runtime.learning_files import add_game, read_history
from bot.runtime.settings import Settings

if TYPE_CHECKING:
    from bot.strategy import Catalog

STAGES = ("world", "opponent", "strategy", "economy", "tactics", "micro", "bot")


@dataclass(frozen=True)
class Briefing:
    """What a bot is given before a match. A recording keeps it, so that a rerun is the same."""

    settings: Settings
    seed: int
    strategies: dict[str, Any] = field(default_factory=dict)
    """The catalog's documents by name, as plain data."""
    history: list[dict[str, Any]] = field(default_factory=list)
    """Earlier games against this opponent, oldest first."""
    warnings: list[str] = field(default_factory=list)

    def catalog(self) -> "Catalog":
        """Without documents of its own, a briefing goes by the catalog on disk."""
        return compat.default_bot()._catalog(self)

    def to_plain(self) -> dict[str, Any]:
        """As JSON can hold it."""
        return {**vars(self), "settings": self.settings.to_plain()}

    @staticmethod
    def from_plain(plain: dict[str, Any]) -> "Briefing":
        """The inverse of `to_plain`."""
        return Briefing(**{**plain, "settings": Settings.from_plain(plain["settings"])})


def check_settings(
    settings: Settings, bot: type[Mind] | None = None, race: str | None = None
) -> None:
    """Raise `InputError` for a mistake that would otherwise show only once a match had begun.

    `race` names the one to be played, if it is known.
    """
    (bot or compat.default_bot())._check(settings, Race[race.upper()] if race else None)
    for name in settings.runtime.inject_faults:
        if name not in STAGES:
            raise InputError(f"runtime.inject_faults: {unknown_name('stage', name, STAGES)}")


def brief(
    game: Game, settings: Settings, seed: int, folders: Folders, bot: type[Mind] | None = None
) -> Briefing:
    """Read the catalog, and what has been learnt about this opponent."""
    strategies = (bot or compat.default_bot())._strategies(settings, game.players[game.me].race)
    warnings: list[str] = []
    history = (
        read_history(game.enemy.name, folders, warnings.append) if settings.strategy.learn else []
    )
    return Briefing(settings, seed, strategies, history, warnings)


def debrief(game: Game, briefing: Briefing, lesson: dict[str, Any], folders: Folders) -> None:
    """Add a finished game to the opponent's learning file."""
    if briefing.settings.strategy.learn:
        add_game(game.enemy.name, briefing.history, lesson, folders)
