"""All that the bot knows of a game: one `Game`, and then one `Observation` a frame."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules import MapData, Point, Race
from bot.rules.races import DEFAULT_RACE
from bot.runtime.arrays import array_of

MAX_UNITS = 10_000
"""Unit ids are below this."""

_INTS = (
    "id player type x y hp shields energy resources cooldown spell_cooldown "
    "ammo "  # scarabs, interceptors or spider mines
    "build_type queue_length tech upgrade "
    "build_frames_left "  # until this unit is finished
    "work_frames_left "  # until what it trains or researches is
    "order target goal_x goal_y "  # the order's target unit (or -1) and position
    "transport "
    "addon parent "  # a building's add-on; a larva's hatchery or an interceptor's carrier; or -1
    "build_unit "  # an SCV and what it builds name each other, as do a trainer and its trainee
    "matrix "  # the points left in a defensive matrix
    "carrying"  # 1 for gas, 2 for minerals
)
_FLOATS = "angle vx vy"
_FLAGS = (
    "completed detected cloaked burrowed lifted powered invincible idle moving "
    "attacking attack_frame starting_attack hallucination "
    "disabled "  # in stasis, lockdown or maelstrom
    "irradiated stimmed under_storm under_swarm under_web plagued ensnared "
    "morphing constructing"
)
UNIT = np.dtype(
    [(name, "<i4") for name in _INTS.split()]
    + [(name, "<f4") for name in _FLOATS.split()]
    + [(name, "?") for name in _FLAGS.split()],
    align=True,
)
"""A readable unit. Positions are centres in pixels, and velocities pixels a frame."""

BULLET = np.dtype(
    [(name, "<i4") for name in ("id", "player", "type", "source", "target", "x", "y")]
    + [("goal_x", "<i4"), ("goal_y", "<i4"), ("frames_left", "<i4"), ("vx", "<f4"), ("vy", "<f4")],
    align=True,
)

UnitRows = Annotated[NDArray[np.void], array_of(UNIT)]
BulletRows = Annotated[NDArray[np.void], array_of(BULLET)]


class Player(NamedTuple):
    name: str
    race: Race


@dataclass(frozen=True, eq=False)
class Game:
    """What is fixed at the start of a match."""

    map: MapData
    players: tuple[Player, ...]
    """By player id."""
    me: int
    """Our player id, or -1 in a replay."""
    enemies: tuple[int, ...]
    allies: tuple[int, ...]
    start_tile: Point | None
    latency_frames: int
    is_replay: bool = False

    @property
    def viewpoint(self) -> int:
        """Whose stock is observed: ours. In a replay, Praetor's, or else the first of its race."""
        if self.me >= 0:
            return self.me
        ranks = [(p.name.startswith("Praetor"), p.race == DEFAULT_RACE) for p in self.players]
        return ranks.index(max(ranks)) if ranks else 0

    @property
    def enemy(self) -> Player:
        return self.players[self.enemies[0]] if self.enemies else Player("", Race.NONE)


class Event(NamedTuple):
    """`type` is an `EventType`. `a` is a unit or player id, or with `b` a position."""

    type: int
    a: int
    b: int


class Stock(NamedTuple):
    """Our resources. Supply is twice what the game displays."""

    minerals: int = 0
    gas: int = 0
    supply_used: int = 0
    supply_total: int = 0
    gathered_minerals: int = 0
    gathered_gas: int = 0


@dataclass(frozen=True, eq=False)
class Observation:
    """One frame. Its arrays may be views of the server's memory: `copy` it to keep it."""

    frame: int
    units: UnitRows
    """Every readable unit, by rising id."""
    bullets: BulletRows
    events: list[Event]
    """Those that `units` does not imply: destroyed units, nukes, and players who left."""
    stock: Stock
    upgrades: NDArray[np.int32]
    """Our levels, by `Upgrade`."""
    researched: NDArray[np.bool_]
    """By `Tech`."""
    enemy_upgrades: NDArray[np.int32]
    """The levels that readable enemy units give away."""
    visible: NDArray[np.bool_]
    """By tile."""
    creep: NDArray[np.bool_]
    """By tile, and false in fog."""
    turn_age: int = 0
    """Frames since the network turn began, by which a command sent now beats the full latency."""

    def copy(self) -> "Observation":
        """One that outlives the frame. The tables of units and bullets are never views."""
        return Observation(
            self.frame,
            self.units,
            self.bullets,
            self.events,
            self.stock,
            self.upgrades.copy(),
            self.researched.copy(),
            self.enemy_upgrades.copy(),
            self.visible.copy(),
            self.creep.copy(),
            self.turn_age,
        )
