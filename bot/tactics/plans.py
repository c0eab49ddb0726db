"""Plans: what the army and one detachment do in place of the script."""

import enum
import math
from dataclasses import dataclass

from bot.rules import TILE_PX, Point, UnitType, units
from bot.terrain import Terrain
from bot.world import Units, World

FEINT_FRAMES = 160
"""A drop lands this long after the feint that covers it arrives."""
MAXED_SUPPLY = 180
"""An army this large gains nothing by waiting."""
_MARCHING_SHARE = 0.9  # of top speed, what with corners and waiting for stragglers
_REAVER_PACE = 2.6
_LANDING_FIELD_PX = 12 * TILE_PX
_OVERWHELMING = 1.5


class Aim(enum.Enum):
    RAZE = "raze"
    """Destroy the base at the goal."""
    FIGHT = "fight"
    """Destroy the quarry, wherever it goes."""
    HOLD = "hold"
    """Wait at the post, and meet raids as the script would."""
    DROP = "drop"
    AMBUSH = "ambush"
    """Stand in an arc at the goal until an army walks into it, and meet raids likewise."""


@dataclass(frozen=True)
class Task:
    aim: Aim
    goal_px: Point
    via_px: Point | None = None
    quarry_ids: tuple[int, ...] = ()
    blocker_ids: tuple[int, ...] = ()
    """The neutrals to destroy at `via_px`."""
    facing_px: Point | None = None
    """Of an ambush."""

    @property
    def waits(self) -> bool:
        return self.aim in (Aim.HOLD, Aim.AMBUSH)

    def frames_from(self, at_px: Point, group: Units, terrain: Terrain) -> float:
        """How long a group needs to be in place, less the time by which it should be late."""
        if self.aim is Aim.DROP:
            speed = float(group.speed.max(initial=1))
            return math.dist(at_px, self.goal_px) / speed - FEINT_FRAMES
        distance = math.dist if group.flying.all() else terrain.ground_distance_px
        turn_px = self.via_px or at_px
        return (distance(at_px, turn_px) + distance(turn_px, self.goal_px)) / marching_speed(group)


@dataclass(frozen=True)
class Plan:
    name: str
    """The same plan has the same name from one decision to the next."""
    army: Task | None = None
    """None leaves the army to the script."""
    detachment: Task | None = None
    detached_ids: tuple[int, ...] = ()
    together: bool = False
    """The squads that are nearer their goal wait, so that all arrive at once."""
    caution: float = 1.0
    """Scales the gain that it must show: more where the model is rough and a mistake is costly."""

    @property
    def tasks(self) -> list[Task]:
        return [task for task in (self.army, self.detachment) if task]

    @property
    def only_delays(self) -> bool:
        """Whether it risks nothing but time: the script's attack follows it."""
        return self.army is not None and self.army.aim is Aim.AMBUSH


def is_hopeless(world: World, goal_px: Point, cargo: Units, after_feint: bool) -> bool:
    """Whether a drop would be overwhelmed. A feint may yet draw off the defenders that can move."""
    guards = world.enemies.near(goal_px, _LANDING_FIELD_PX).armed.that(~units.IS_WORKER)
    towers = guards.that(units.IS_BUILDING)
    defence = towers.value + (towers if after_feint else guards).value
    return defence > _OVERWHELMING * cargo.without(UnitType.SHUTTLE).value


def marching_speed(group: Units) -> float:
    """In pixels a frame. A squad waits for a reaver that has no shuttle."""
    speeds = group.speed[group.speed > 0]
    speed = _MARCHING_SHARE * float(speeds.mean()) if len(speeds) else _REAVER_PACE
    on_foot = group.are(UnitType.REAVER).any() and not group.are(UnitType.SHUTTLE).any()
    return min(speed, _REAVER_PACE) if on_foot else speed
