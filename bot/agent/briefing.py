"""Everything apart from observations that the bot's decisions depend on."""

from dataclasses import dataclass, field
from typing import Any

from bot.bridge.observation import Game
from bot.micro import ACTIONS
from bot.runtime import documents
from bot.runtime.errors import InputError, unknown_name
from bot.runtime.folders import Folders
from bot.runtime.settings import Settings
from bot.strategy import Catalog, add_game, read_documents, read_history

STAGES = ("world", "opponent", "strategy", "economy", "tactics", "micro")


@dataclass(frozen=True)
class Briefing:
    settings: Settings
    seed: int
    strategies: dict[str, Any] = field(default_factory=dict)
    """The catalog's documents by name, as plain data."""
    history: list[dict[str, Any]] = field(default_factory=list)
    """Earlier games against this opponent, oldest first."""
    warnings: list[str] = field(default_factory=list)

    def catalog(self) -> Catalog:
        """Without documents of its own, a briefing goes by the catalog on disk."""
        docs = {name: documents.from_plain(doc, name) for name, doc in self.strategies.items()}
        return Catalog(docs or read_documents(self.settings.strategy.folder))

    def to_plain(self) -> dict[str, Any]:
        return {**vars(self), "settings": self.settings.to_plain()}

    @staticmethod
    def from_plain(plain: dict[str, Any]) -> "Briefing":
        return Briefing(**{**plain, "settings": Settings.from_plain(plain["settings"])})


def check_settings(settings: Settings) -> None:
    """Raise `InputError` for a mistake that would otherwise show only once a match had begun."""
    catalog = Catalog(read_documents(settings.strategy.folder))
    if documents.fold(settings.strategy.opening) != "auto":
        catalog.named(settings.strategy.opening)
    actions = [action.__name__ for action in ACTIONS]
    for key, what, names, valid in (
        ("micro.disabled", "action", settings.micro.disabled, actions),
        ("runtime.inject_faults", "stage", settings.runtime.inject_faults, STAGES),
    ):
        for name in names:
            if name not in valid:
                raise InputError(f"{key}: {unknown_name(what, name, valid)}")


def brief(game: Game, settings: Settings, seed: int, folders: Folders) -> Briefing:
    """Read the catalog, and what has been learnt about this opponent."""
    docs = read_documents(settings.strategy.folder)
    warnings: list[str] = []
    history = (
        read_history(game.enemy.name, folders, warnings.append) if settings.strategy.learn else []
    )
    strategies = {name: documents.to_plain(doc) for name, doc in docs.items()}
    return Briefing(settings, seed, strategies, history, warnings)


def debrief(game: Game, briefing: Briefing, lesson: dict[str, Any], folders: Folders) -> None:
    """Add a finished game to the opponent's learning file."""
    if briefing.settings.strategy.learn:
        add_game(game.enemy.name, briefing.history, lesson, folders)
