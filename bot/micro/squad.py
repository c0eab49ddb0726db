"""A squad on one frame, as the micro actions see it and command it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from bot.bridge.codes import Do
from bot.bridge.gate import Gate
from bot.micro import claims, steering
from bot.micro.memory import Shared, SquadMemory, state_in
from bot.micro.senses import NO_ACTION, SENSE, Senses, When, sense, take_targets
from bot.orders import Order
from bot.rules import TILE_PX, Point
from bot.runtime.arrays import BoolGrid, Bools, Floats, IntGrid, Ints
from bot.runtime.lazy import lazy
from bot.runtime.records import zeros
from bot.runtime.settings import MicroSettings
from bot.terrain import DistanceMap
from bot.world import Stance, Unit, Units, World

S = TypeVar("S")

WAYPOINT_TILES = 10
_UNENGAGED, _FIGHTING, _FLEEING = int(When.UNENGAGED), int(When.FIGHTING), int(When.FLEEING)
_DEFAULT_SETTINGS, _NO_STANCE = MicroSettings(), Stance()


class Squad:
    """Commanding a unit claims it: it leaves `free`, and later actions pass it over.

    A mask is an array of booleans with one for each of `units`.
    """

    world: World
    gate: Gate
    order: Order
    units: Units
    enemies: Units
    """Those near the squad, remembered ones included."""
    memory: SquadMemory
    shared: dict[Any, Any]
    """Notes that all squads share. `shared_state` keeps typed ones here."""
    senses: Senses
    """A `senses.Sense` for each unit."""
    free: Bools
    """The units that no action has claimed."""

    def __init__(
        self,
        world: World,
        gate: Gate,
        order: Order,
        units: Units,
        enemies: Units,
        memory: SquadMemory,
        shared: dict[Any, Any],
        settings: MicroSettings = _DEFAULT_SETTINGS,
        stance: Stance | None = None,
        building_sites: Sequence[tuple[int, Point]] = (),
    ) -> None:
        self.world, self.gate, self.order, self.memory = world, gate, order, memory
        self.units, self.enemies, self.shared = units, enemies, shared
        self.settings, self.stance = settings, stance or _NO_STANCE
        self.building_sites = building_sites
        self.action, self.rank = "", NO_ACTION
        self.is_dodging = False
        self.types = frozenset(units.type.tolist())
        self.enemy_types = frozenset(enemies.type.tolist())
        self._shared = state_in(shared, Shared)
        self.unit_memories = self._shared.units
        self.senses = cast(Senses, zeros(len(units.rows), SENSE))
        latency_frames = world.game.latency_frames
        self._flags = sense(
            units.rows, enemies.rows, self.unit_memories, world.frame, latency_frames, self.senses
        )
        self.free = self.senses["free"]

    @property
    def fights(self) -> bool:
        """The verdict: fight, or flee."""
        return self.memory.fights

    @property
    def flags(self) -> int:
        """All the `When` flags that hold."""
        if not self.enemy_types:
            return self._flags
        return self._flags | (_FIGHTING if self.memory.fights else _FLEEING)

    def has(self, *types: int) -> bool:
        """Whether any of its units is of one of these types."""
        return not self.types.isdisjoint(types)

    def faces(self, *types: int) -> bool:
        """Whether any enemy near is."""
        return not self.enemy_types.isdisjoint(types)

    def state(self, kind: type[S]) -> S:
        """This squad's instance of a class that takes no arguments, kept from frame to frame."""
        return state_in(self.memory.notes, kind)

    def shared_state(self, kind: type[S]) -> S:
        """The instance that all squads share, which outlasts them as they split and merge."""
        return state_in(self.shared, kind)

    @property
    def kept(self) -> dict[Any, Any]:
        """Untyped notes of the running action, shared by all squads."""
        return self.shared.setdefault(self.action, {})

    def due(self, every_frames: int) -> bool:
        """True at most this often for the running action: for what is costly to think over."""
        notes, key = self.memory.notes, (self.action, "due")
        if self.world.frame < notes.get(key, 0):
            return False
        notes[key] = self.world.frame + every_frames
        return True

    def only(self, index: int) -> Bools:
        """A mask of one unit."""
        mask = np.zeros(len(self.units), np.bool_)
        mask[index] = True
        return mask

    def each_free(self, *types: int) -> Iterator[tuple[int, Unit]]:
        """The unclaimed units of these types, with their indices."""
        return self.each(self.units.are(*types)) if self.has(*types) else iter(())

    def each(self, mask: Bools) -> Iterator[tuple[int, Unit]]:
        """The unclaimed units in a mask, with their indices."""
        return ((i, self.units[i]) for i in (self.free & mask).nonzero()[0].tolist())

    def of(self, trait: Bools) -> Bools:
        """A mask of the unclaimed units whose type has a trait."""
        return self.free & trait.take(self.units.type)

    @property
    def targets(self) -> Ints:
        """For each unit, an index into `enemies`, or -1. Setting it aims the squad anew."""
        return self.senses["target"]

    @targets.setter
    def targets(self, targets: Ints) -> None:
        targets = self._fitted(targets, np.int32).clip(-1, len(self.enemies) - 1)
        own, enemies = self.units.rows, self.enemies.rows
        unengaged = take_targets(own, enemies, targets, self.unit_memories, self.senses)
        self._flags = self._flags & ~_UNENGAGED | _UNENGAGED * unengaged

    @property
    def margin_px(self) -> Floats:
        """How far each unit is outside the enemy's range; below 0 inside it."""
        return self.senses["margin_px"]

    @lazy
    def in_range(self) -> Bools:
        """Whether each unit can hit its target from where it stands."""
        return self.senses["in_range"]

    @lazy
    def reloading(self) -> Bools:
        """Whether each unit has time to move before it must turn back to fire."""
        return self.senses["reloading"]

    @lazy
    def is_ranged(self) -> Bools:
        """Whether each unit's weapon reaches three tiles."""
        return self.senses["ranged"]

    @lazy
    def bodies(self) -> Units:
        """Whatever may stand in a unit's way."""
        return self.units + self.enemies

    @lazy
    def their_targets(self) -> Units:
        """Each unit's target. The row means nothing where `targets` is -1."""
        return self.enemies.take(self.targets)

    @lazy
    def their_threats(self) -> Units:
        """Each unit's most pressing threat, likewise."""
        return self.enemies.take(self.senses["threat"])

    @lazy
    def fighters(self) -> Units:
        """The units that others should stay with: armed walkers, if there are any."""
        armed = self.units.armed
        return armed.on_ground or armed or self.units

    @lazy
    def center_px(self) -> Point:
        """Where the middlemost of `fighters` stands."""
        return steering.middle_px(self.units.rows)

    @lazy
    def way_home(self) -> DistanceMap:
        """A walker's way to our main."""
        return self.world.way_to(self.world.home.center_px)

    @lazy
    def passable(self) -> BoolGrid:
        """The tiles in which a large walker has room to stand."""
        return self._shared.passable(self.world)

    @lazy
    def away(self) -> NDArray[np.float32]:
        """For every unit, a vector that points from its threats, and a little towards home."""
        homeward = self.way_home.waypoints(self.units.x, self.units.y, 4)
        return steering.from_threats(self.units.rows, self.senses, homeward, 0.6)

    def waypoints(
        self, route: DistanceMap | None, goal_px: Point, tiles: int = WAYPOINT_TILES
    ) -> IntGrid:
        """For every unit, where to head for next."""
        if route is None:
            return self._pairs(goal_px, np.int32)
        return route.waypoints(self.units.x, self.units.y, tiles)

    def steps(self, mask: Bools, wishes: NDArray[Any], step_px: float = 3 * TILE_PX) -> IntGrid:
        """For every unit in the mask, the end of a step along its wish that avoids obstacles."""
        mask, wishes = self._fitted(mask, np.bool_), self._pairs(wishes, np.float32)
        own, enemies = self.units.rows, self.enemies.rows
        return steering.steer(own, enemies, mask, wishes, self.passable, step_px)

    def move(self, mask: Bools, points: IntGrid | Point, urgent: bool = False) -> None:
        """Send each free unit in the mask to its own row of `points`, or all to one point."""
        mask, points = self._fitted(mask, np.bool_), self._pairs(points, np.int32)
        news = claims.claim_to_move(self.units.rows, self.senses, mask, self.rank, points)
        self.is_dodging |= urgent
        for unit, x, y in news.tolist():
            self.gate.move(unit, (x, y), urgent)

    def step(
        self, mask: Bools, wishes: NDArray[Any], step_px: float = 3 * TILE_PX, urgent: bool = False
    ) -> None:
        """Move each free unit in the mask by its row of `steps`. One wish may stand for all."""
        if np.count_nonzero(mask := mask & self.free):
            self.move(mask, self.steps(mask, wishes, step_px), urgent)

    def back_off(self, mask: Bools, step_px: float = 3 * TILE_PX, urgent: bool = False) -> None:
        """Step `away`, which is worked out only if a unit needs it."""
        if np.count_nonzero(mask := mask & self.free):
            self.move(mask, self.steps(mask, self.away, step_px), urgent)

    def attack(self, mask: Bools, targets: Ints | int | None = None) -> None:
        """Have each free unit in the mask attack its target, or that of `targets`."""
        targets = self.targets if targets is None else self._fitted(targets, np.int32)
        mask, own, enemies = self._fitted(mask, np.bool_), self.units.rows, self.enemies.rows
        news = claims.claim_to_attack(own, self.senses, mask, self.rank, enemies, targets)
        for unit, target in news.tolist():
            self.gate.attack(unit, target)

    def hold(self, mask: Bools) -> None:
        """Have each free unit in the mask hold its position."""
        mask = self._fitted(mask, np.bool_)
        for unit in claims.claim_to_hold(self.units.rows, self.senses, mask, self.rank).tolist():
            self.gate.order(Do.HOLD_POSITION, unit)

    def leave_be(self, mask: Bools) -> None:
        """Claim units without a command."""
        claims.claim_to_hold(self.units.rows, self.senses, self._fitted(mask, np.bool_), self.rank)

    def claim(self, index: int, target: int = -1) -> Gate:
        """Claim one unit, for any command: `squad.claim(index).cast(unit.id, tech, at)`."""
        self.free[index] = False
        self.senses["action"][index], self.senses["action_target"][index] = self.rank, target
        return self.gate

    def _fitted(self, values: Any, dtype: Any) -> NDArray[Any]:
        """One value for each unit. Kernels check neither lengths nor types."""
        values = np.asarray(values, dtype)
        if values.shape == self.free.shape and values.flags.writeable:
            return values
        return np.full(self.free.shape, values)

    def _pairs(self, values: Any, dtype: Any) -> NDArray[Any]:
        """An x and a y for each unit, likewise."""
        values, shape = np.asarray(values, dtype), (len(self.free), 2)
        return values if values.shape == shape and values.flags.carray else np.full(shape, values)


Action = Callable[[Squad], None]
"""A micro action: a function that commands some of a squad's free units, or does nothing."""


def unit_vectors(vectors: NDArray[Any]) -> NDArray[np.float32]:
    lengths = np.maximum(np.hypot(vectors[:, 0], vectors[:, 1]), 1e-6)
    return (vectors / lengths[:, None]).astype(np.float32)
