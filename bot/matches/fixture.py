"""A game to be played, and what came of it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from bot.agent import check_settings
from bot.bridge.observation import Game, Observation
from bot.matches.installation import find_openbw
from bot.matches.maps import load_map, scenario_file
from bot.matches.players import (
    DEFAULT_RACE,
    IDLE,
    PRAETOR,
    SELF,
    Own,
    Player,
    read_player,
)
from bot.matches.players import OPENBW as OPENBW
from bot.matches.referee import GAME_FRAMES
from bot.matches.session import Report
from bot.runtime.documents import fold
from bot.runtime.errors import InputError
from bot.runtime.settings import Settings

Judge = Callable[[int, Game, Observation], bool | None]
"""Is shown each frame of each seat in this process, and may say whether that seat has won."""


@dataclass(frozen=True)
class Fixture:
    """`player` has the first seat. Maps and players are as the user gives them, until `check`."""

    engine: str
    map: str
    opponent: str | Player
    settings: Settings
    seed: int = 0
    frames: int = GAME_FRAMES
    other_settings: Settings | None = None
    """What `self` plays with, if not `settings`."""
    venue: str | None = None
    by_cpu: bool = False
    """Whether the venue's referee counts our CPU time rather than wall time."""
    player: str | Player = PRAETOR
    race: str | None = None
    opponent_race: str | None = None

    @property
    def players(self) -> tuple[Player, Player]:
        """Of a checked fixture."""
        assert not isinstance(self.player, str) and not isinstance(self.opponent, str)
        return self.player, self.opponent


@dataclass
class Showing:
    """How one seat did. Only a seat in this process has a `report` and a `game`."""

    name: str
    race: str | None
    figures: dict[str, Any] = field(default_factory=dict)
    """`cpu_ms`, `launcher_cpu_ms` and `errors`, where they can be known."""
    failure: str | None = None
    """Why it gives its opponent no win."""
    report: Report | None = None
    game: Game | None = None

    def to_plain(self) -> dict[str, Any]:
        return {"name": self.name, "race": self.race, "cpu_ms": None, **self.figures}


@dataclass
class Outcome:
    report: Report
    """From the first seat."""
    seats: list[Showing]
    extras: dict[str, Any]
    """What only one engine reports."""


def check(fixture: Fixture) -> Fixture:
    """Raise `InputError` for what would keep the game from starting.

    What comes back has its players read, and the engine's defaults for an empty map or opponent.
    The kernels of the engine and of a user's bot are imported, to be warmed.
    """
    if fixture.engine == OPENBW:
        find_openbw(fixture.settings.openbw)
        scenario_file(fixture.map)
        fixture = replace(fixture, opponent=fixture.opponent or IDLE)
    else:
        from bot.arena import DEFAULT_MAP, DEFAULT_PARTNER

        fixture = replace(fixture, opponent=fixture.opponent or DEFAULT_PARTNER)
        fixture = replace(fixture, map=fixture.map or DEFAULT_MAP)
        if len(load_map(fixture.map, fixture.settings).start_tiles) < 2:
            raise InputError(f"{fixture.map}: a game needs a map with two start locations")
    first = seat(fixture, fixture.player, fixture.race)
    opponent = fixture.opponent
    if isinstance(opponent, str) and fold(opponent) == SELF:
        opponent = _double(fixture, first)
    second = seat(fixture, opponent, fixture.opponent_race)
    if fixture.engine != OPENBW and not any(isinstance(one, Own) for one in (first, second)):
        raise InputError(f"{first.name} and {second.name} cannot meet in the arena")
    return replace(fixture, player=first, opponent=second)


def seat(fixture: Fixture, who: str | Player, race: str | None = None) -> Player:
    """A player that can play on this fixture's engine."""
    if isinstance(who, str):
        who = read_player(who, fixture.settings, race, fixture.engine)
    if isinstance(who, Own):
        check_settings(who.settings, who.bot_class(), who.race)
    return who


def _double(fixture: Fixture, first: Player) -> Own:
    """`self` is the first seat's bot again. It learns nothing."""
    twin = first if isinstance(first, Own) else Own(SELF, DEFAULT_RACE, fixture.settings)
    settings, race = fixture.other_settings or twin.settings, fixture.opponent_race or twin.race
    return Own(SELF, race, settings, twin.bot).changed("strategy", learn=False)
