"""A scene, as its file describes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bot.matches.players import ARENA as ARENA
from bot.matches.players import OPENBW as OPENBW
from bot.matches.scripted.cue import Cue as Cue
from bot.rules import Point, Race, Tech, UnitType, Upgrade, units

OURS, THEIRS = 0, 1
SCRIPT, UNIT_BOSS, BOTH_BOSSES = "script", "unit_boss", "both_bosses"
"""Who plays their side."""


@dataclass(frozen=True)
class Group:
    """Units of one type that start together. None leaves a value as it is on a new unit."""

    name: str
    type: UnitType
    center_px: Point
    count: int = 1
    columns: int | None = None
    spacing_px: int | None = None
    jitter_px: int = 0
    hp: int | None = None
    shields: int | None = None
    energy: int | None = None
    ammo: int = 0
    state: str = ""
    """`burrowed` or `cloaked`."""
    inside: str = ""
    """The group of transports or bunkers that these board before the scene begins."""


@dataclass(frozen=True)
class Side:
    groups: tuple[Group, ...] = ()
    cues: tuple[Cue, ...] = ()
    techs: tuple[Tech, ...] = ()
    upgrades: Mapping[Upgrade, int] = field(default_factory=dict)
    minerals: int = 0
    gas: int = 0
    start_px: Point | None = None
    """The side's start location is the one nearest to this."""
    played_by: str = SCRIPT
    """Of their side only."""

    @property
    def race(self) -> Race:
        races = (Race(units.RACE[group.type]) for group in self.groups)
        return next((race for race in races if race <= Race.PROTOSS), Race.PROTOSS)


@dataclass(frozen=True)
class Deposit:
    """What the patch or geyser nearest to a place holds, or all those within a distance of it."""

    at_px: Point
    amount: int
    within_px: int = 0


@dataclass(frozen=True)
class Measure:
    kind: str = "trade"
    of: tuple[str, ...] = ()
    """The groups that count. If it names none of a side's, all of that side count."""
    to_px: Point | None = None
    within_px: int = 0
    at_least: float | None = None


@dataclass(frozen=True)
class Scene:
    name: str
    source: Path
    terrain: str
    """As `load_map` takes it."""
    sides: tuple[Side, Side]
    about: str = ""
    engines: tuple[str, ...] = (OPENBW,)
    frames: int = 720
    runs: int = 10
    until_gone: tuple[str, ...] = ()
    in_charge: tuple[str, ...] = ()
    """The layers above the unit boss that play as they would in a game."""
    stance: Mapping[str, Any] = field(default_factory=dict)
    settings: tuple[str, ...] = ()
    """As `--set` takes them."""
    skill: tuple[str, ...] = ()
    """The micro actions that the runs without the skill leave out."""
    settings_without: tuple[str, ...] = ()
    plain_without: bool = False
    """Whether the runs without the skill are a plain attack-move."""
    fires: tuple[str, ...] = ()
    measure: Measure = Measure()
    deposits: tuple[Deposit, ...] = ()
    from_game: bool = False
    """Whether it was taken from a real game, of which not every unit can be staged."""
    real_score: float | None = None
    """How it went in that game."""

    @property
    def compares(self) -> bool:
        return bool(self.skill or self.settings_without or self.plain_without)
