"""A squad on one frame, as the micro actions see it and command it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.bridge.codes import Do
from bot.bridge.gate import Gate
from bot.combat import Verdict
from bot.micro.senses import SENSE, sense
from bot.micro.steering import steer
from bot.orders import Order
from bot.rules import TILE_PX, Point
from bot.runtime.arrays import Bools, Floats, IntGrid, Ints
from bot.terrain import Body, DistanceMap
from bot.world import Unit, Units, World

WAYPOINT_TILES = 10


@dataclass
class SquadMemory:
    """What the unit boss keeps about a squad between frames."""

    verdict: Verdict = field(default_factory=Verdict)
    fights: bool = True
    in_contact: bool = False
    pressed: bool = True
    put_off_frames: int = 0
    targets: dict[int, int] = field(default_factory=dict)
    notes: dict[str, Any] = field(default_factory=dict)
    """Each action's own, under its name."""


@dataclass
class Squad:
    """Commanding a unit claims it: it leaves `free`, and later actions pass it over."""

    world: World
    gate: Gate
    order: Order
    units: Units
    enemies: Units
    """Those near the squad, remembered ones included."""
    memory: SquadMemory
    shared: dict[str, Any]
    """Notes that all squads share, such as where storms are about to fall."""

    def __post_init__(self) -> None:
        self.free: Bools = np.ones(len(self.units), np.bool_)
        self.targets: Ints = np.full(len(self.units), -1, np.int32)
        """For each unit, an index into `enemies`, or -1."""
        self.action = ""
        self.claims: dict[int, tuple[str, int]] = {}
        self._ids = self.units.id.tolist()
        self._types = set(self.units.type.tolist())
        self._enemy_types = set(self.enemies.type.tolist())

    @property
    def fights(self) -> bool:
        """The verdict: fight, or flee."""
        return self.memory.fights

    def has(self, *types: int) -> bool:
        return not self._types.isdisjoint(types)

    def faces(self, *types: int) -> bool:
        return not self._enemy_types.isdisjoint(types)

    @property
    def kept(self) -> dict[Any, Any]:
        """The running action's notes by unit id, which outlast squads as they split and merge."""
        return self.shared.setdefault(self.action, {})

    def due(self, every_frames: int) -> bool:
        """True at most this often for the running action: for what is costly to think over."""
        notes, key = self.memory.notes, f"{self.action} is due"
        if self.world.frame < notes.get(key, 0):
            return False
        notes[key] = self.world.frame + every_frames
        return True

    def only(self, index: int) -> Bools:
        """A mask of one unit."""
        return np.arange(len(self.units)) == index

    @cached_property
    def bodies(self) -> Units:
        """Whatever may stand in a unit's way."""
        return self.units + self.enemies

    @cached_property
    def senses(self) -> NDArray[np.void]:
        """A row of `senses.SENSE` for each unit."""
        senses = np.zeros(len(self.units), SENSE)
        sense(self.units.rows, self.enemies.rows, self.targets, senses)
        return senses

    @property
    def margin_px(self) -> Floats:
        return self.senses["margin_px"]

    @cached_property
    def in_range(self) -> Bools:
        """Whether each unit can hit its target from where it stands."""
        return self.senses["target_gap_px"] <= self.senses["range_px"]

    @cached_property
    def reloading(self) -> Bools:
        """Whether each unit has time to move before it must turn back to fire."""
        return self.units.cooldown > self.world.game.latency_frames + 6

    @cached_property
    def is_ranged(self) -> Bools:
        return self.units.ground_range >= 3 * TILE_PX

    @cached_property
    def their_targets(self) -> Units:
        """Each unit's target. The row means nothing where `targets` is -1."""
        return self.enemies.take(self.targets)

    @cached_property
    def their_threats(self) -> Units:
        """Each unit's most pressing threat, likewise."""
        return self.enemies.take(self.senses["threat"])

    @cached_property
    def fighters(self) -> Units:
        """The units that others should stay with: armed walkers, if there are any."""
        return self.units.armed.on_ground or self.units.armed or self.units

    @cached_property
    def center_px(self) -> Point:
        return self.fighters[self.fighters.distances_to(self.fighters.center).argmin()].at

    @cached_property
    def way_home(self) -> DistanceMap:
        return self.world.paths.to_point(self.world.home.center_px, Body.LARGE)

    def each_free(self, *types: int) -> Iterator[tuple[int, Unit]]:
        """The unclaimed units of these types, with their indices."""
        if self.has(*types):
            for index in (self.free & self.units.are(*types)).nonzero()[0].tolist():
                yield index, self.units[index]

    def waypoints(
        self, route: DistanceMap | None, goal_px: Point, tiles: int = WAYPOINT_TILES
    ) -> IntGrid:
        """For every unit, where to head for next."""
        if route is None:
            return np.tile(np.array(goal_px, np.int32), (len(self.units), 1))
        return route.waypoints(self.units.x, self.units.y, tiles)

    def steps(self, mask: Bools, wishes: NDArray[Any], step_px: float = 3 * TILE_PX) -> IntGrid:
        """For every unit in the mask, the end of a step along its wish that avoids obstacles."""
        points = self.units.points
        chosen = points[mask]
        passable = self.world.paths.passable(Body.LARGE)
        steer(
            self.units.where(mask).rows,
            np.ascontiguousarray(wishes[mask], np.float32),
            self.bodies.rows,
            passable,
            step_px,
            chosen,
        )
        points[mask] = chosen
        return points

    @cached_property
    def away(self) -> NDArray[np.float32]:
        """For every unit, a vector that points from its threats, and a little towards home."""
        push = np.stack([self.senses["push_x"], self.senses["push_y"]], axis=1)
        homeward = self.way_home.waypoints(self.units.x, self.units.y, 4) - self.units.points
        return unit_vectors(push) + 0.6 * unit_vectors(homeward)

    def move(self, mask: Bools, points: IntGrid, urgent: bool = False) -> None:
        """Send each free unit in the mask to its own row of `points`."""
        rows = points.tolist()
        for index in self._claim(mask):
            self.gate.move(self._ids[index], rows[index], urgent)

    def step(
        self, mask: Bools, wishes: NDArray[Any], step_px: float = 3 * TILE_PX, urgent: bool = False
    ) -> None:
        """Move each free unit in the mask by its row of `steps`. One wish may stand for all."""
        if (mask := mask & self.free).any():
            wishes = np.broadcast_to(wishes, (len(mask), 2))
            self.move(mask, self.steps(mask, wishes, step_px), urgent)

    def back_off(self, mask: Bools, step_px: float = 3 * TILE_PX, urgent: bool = False) -> None:
        """Step `away`, which is worked out only if a unit needs it."""
        if (mask & self.free).any():
            self.step(mask, self.away, step_px, urgent)

    def attack(self, mask: Bools) -> None:
        """Have each free unit in the mask attack its target."""
        enemy_ids, targets = self.enemies.id.tolist(), self.targets.tolist()
        for index in self._claim(mask & (self.targets >= 0)):
            self.claims[self._ids[index]] = (self.action, enemy_ids[targets[index]])
            self.gate.attack(self._ids[index], enemy_ids[targets[index]])

    def hold(self, mask: Bools) -> None:
        for index in self._claim(mask):
            self.gate.order(Do.HOLD_POSITION, self._ids[index])

    def leave_be(self, mask: Bools) -> None:
        """Claim units without a command."""
        self._claim(mask)

    def claim(self, index: int, target: int = -1) -> Gate:
        """Claim one unit, for any command: `squad.claim(index).cast(unit.id, tech, at)`."""
        self.free[index] = False
        self.claims[self._ids[index]] = (self.action, target)
        return self.gate

    def _claim(self, mask: Bools) -> list[int]:
        indices = (mask & self.free).nonzero()[0].tolist()
        if indices:
            self.free[indices] = False
            self.claims.update({self._ids[index]: (self.action, -1) for index in indices})
        return indices


Action = Callable[[Squad], None]


def unit_vectors(vectors: NDArray[Any]) -> NDArray[np.float32]:
    lengths = np.maximum(np.hypot(vectors[:, 0], vectors[:, 1]), 1e-6)
    return (vectors / lengths[:, None]).astype(np.float32)
