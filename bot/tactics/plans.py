"""Battle plans: what the army and its detachments do in place of the script."""

import enum
import math
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules import Point
from bot.tactics.doctrine import Doctrine
from bot.tactics.posts import Post
from bot.world import Units, World

FEINT_FRAMES = 160
"""A drop lands this long after the feint that covers it arrives."""
_MARCHING_SHARE = 0.9  # of top speed, what with corners and waiting for stragglers
_SLOW_PACE = 2.6


class Aim(enum.Enum):
    RAZE = "raze"
    """Destroy the base at the goal."""
    FIGHT = "fight"
    """Destroy the quarry, wherever it goes."""
    HOLD = "hold"
    """Wait at the army's post, and meet raids as the script would."""
    AMBUSH = "ambush"
    """Stand in an arc at the task's post until an army walks into it, and meet raids likewise."""
    CONTAIN = "contain"
    """The same outside their front, moving with it."""
    HARASS = "harass"
    """Kill workers, and move on to another base when the defence arrives."""
    HUNT = "hunt"
    """Kill flyers that stray from their cover."""
    DROP = "drop"
    BOMB = "bomb"
    """Land on top of the quarry as the army goes in."""
    DISABLE = "disable"
    """Go ahead of the army, and cast on the quarry's back row."""
    RECALL = "recall"
    """Fly to the goal, and bring the army there."""
    PACK = "pack"
    """Stand close together, to be recalled."""
    FERRY = "ferry"
    """Carry walkers to where they cannot walk."""
    RETURN = "return"
    """Fly home with whatever is left."""


BY_AIR = frozenset({Aim.DROP, Aim.BOMB, Aim.RECALL, Aim.FERRY, Aim.RETURN})
_WAITS = frozenset({Aim.HOLD, Aim.AMBUSH, Aim.CONTAIN})
_STANDS_ALONE = frozenset({Aim.RAZE, Aim.HARASS, Aim.HUNT, Aim.DROP, Aim.FERRY, Aim.RETURN})


@dataclass(frozen=True)
class Task:
    aim: Aim
    goal_px: Point
    via_px: Point | None = None
    quarry_ids: tuple[int, ...] = ()
    blocker_ids: tuple[int, ...] = ()
    """The neutrals to destroy at `via_px`."""
    post: Post | None = None
    """Of an ambush or a contain."""
    committed: bool = False
    """It goes on whatever the odds, or stays at the place that a build named."""
    boldness: float = 0.0
    """Added to the unit boss's verdicts, for an edge that it cannot see."""

    @property
    def waits(self) -> bool:
        return self.aim in _WAITS

    def frames_from(self, at_px: Point, group: Units, world: World, doctrine: Doctrine) -> float:
        """How long a group needs to be in place, less the time by which it should be late."""
        if self.aim in BY_AIR:
            speed = float(group.speed[group.flying].max(initial=1))
            return math.dist(at_px, self.goal_px) / speed - FEINT_FRAMES * (self.aim is Aim.DROP)
        distance = math.dist if group.flying.all() else world.terrain.ground_distance_px
        turn_px = self.via_px or at_px
        walk_px = distance(at_px, turn_px) + distance(turn_px, self.goal_px)
        return walk_px / marching_speed(group, must_walk(group, world, doctrine))


class Detachment(NamedTuple):
    task: Task
    unit_ids: tuple[int, ...]

    @staticmethod
    def of(group: Units, task: Task) -> "Detachment":
        return Detachment(task, tuple(group.id.tolist()))


@dataclass(frozen=True)
class BattlePlan:
    name: str
    """The same plan has the same name from one decision to the next."""
    army: Task | None = None
    """None leaves the army to the script."""
    detachments: tuple[Detachment, ...] = ()
    together: bool = False
    """The squads that are nearer their goal wait, so that all arrive at once."""
    caution: float = 1.0
    """Scales the gain that the search must show for it."""
    reason: str = ""
    """In plain words, for its squads' orders. By default, its name."""

    @property
    def tasks(self) -> list[Task]:
        return [*([self.army] if self.army else []), *(part.task for part in self.detachments)]

    @property
    def stands_alone(self) -> bool:
        """Whether it can run beside any other plan, and see for itself when to stop."""
        return not self.army and all(task.aim in _STANDS_ALONE for task in self.tasks)

    @property
    def only_delays(self) -> bool:
        """Whether it risks nothing but time: the script's attack follows it."""
        return self.army is not None and self.army.aim is Aim.AMBUSH


def must_walk(group: Units, world: World, doctrine: Doctrine) -> bool:
    """Whether a group has slow units and no transport for them."""
    return bool(group.are(*doctrine.slow).any() and not group.are(world.types.transport).any())


def marching_speed(group: Units, is_slowed: bool = False) -> float:
    """In pixels a frame."""
    speeds = group.speed[group.speed > 0]
    speed = _MARCHING_SHARE * float(speeds.mean()) if len(speeds) else _SLOW_PACE
    return min(speed, _SLOW_PACE) if is_slowed else speed
