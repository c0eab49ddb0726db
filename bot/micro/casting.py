"""What spells share: who is ready, the richest clump, and what has just been cast."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.micro.squad import Squad
from bot.micro.steering import in_squares
from bot.rules import BulletType, Point, Tech, UnitType, techs
from bot.runtime.arrays import Bools, Floats
from bot.runtime.kernels import kernel
from bot.world import Unit, Units
from bot.world.query import UnitRecords, health_of
from bot.world.table import NEVER

_LEAD_FRAMES = 10
_THINK_FRAMES = 4
_CAST_FRAMES = 40
"""A caster is left to it for at most this long."""


class Cast(NamedTuple):
    frame: int
    tech: Tech
    caster: int
    energy: int
    """The caster's, beforehand."""
    at_px: Point
    target: int
    """An id, or -1 for a spell on the ground."""


@dataclass
class _Spells:
    casts: list[Cast] = field(default_factory=list)
    storms_frame: int = NEVER
    storms_px: list[Point] = field(default_factory=list)


def storms_px(squad: Squad) -> list[Point]:
    """Where storms are falling, anyone's, and where ours are about to."""
    world, spells = squad.world, squad.shared_state(_Spells)
    if spells.storms_frame != world.frame:
        spells.storms_frame, spells.storms_px = world.frame, []
        if BulletType.PSIONIC_STORM.value in world.bullets["type"].tolist():
            shots = zip(*(world.bullets[f].tolist() for f in ("type", "x", "y")), strict=True)
            spells.storms_px = [(x, y) for kind, x, y in shots if kind == BulletType.PSIONIC_STORM]
    if not spells.casts:
        return spells.storms_px
    return spells.storms_px + casts_px(squad, Tech.PSIONIC_STORM)


def recent(squad: Squad, tech: Tech) -> list[Cast]:
    """The casts of a spell that any squad has just begun."""
    casts = squad.shared_state(_Spells).casts
    while casts and squad.world.frame - casts[0].frame >= _CAST_FRAMES:
        del casts[0]
    return [cast for cast in casts if cast.tech is tech]


def casts_px(squad: Squad, tech: Tech) -> list[Point]:
    """Where any squad has just aimed this spell."""
    return [cast.at_px for cast in recent(squad, tech)]


def is_casting(squad: Squad, tech: Tech, caster: Unit) -> bool:
    """Whether it has been told to cast, and has yet to pay or, as with recall, to finish."""
    busy = caster.order == techs.ORDER[tech]
    mine = (cast for cast in recent(squad, tech) if cast.caster == caster.id)
    return any(busy or caster.energy >= cast.energy for cast in mine)


def ready_casters(
    squad: Squad, kind: UnitType, tech: Tech, every_frames: int = _THINK_FRAMES
) -> list[tuple[int, Unit]]:
    """The free units that could cast, every few frames. Those in mid-cast are claimed."""
    if not (squad.world.researched[tech] or techs.MINERALS[tech] == 0):
        return []
    if recent(squad, tech):
        for index, caster in squad.each_free(kind):
            if is_casting(squad, tech, caster):
                squad.claim(index)
    if not squad.due(every_frames):
        return []
    return list(squad.each(squad.units.are(kind) & (squad.units.energy >= techs.ENERGY[tech])))


def cast(squad: Squad, index: int, tech: Tech, at: Point | Unit) -> None:
    """Claim a caster, and have it cast at a point or on a unit."""
    caster = squad.units[index]
    if isinstance(at, Unit):
        sent, at_px, target = (
            squad.claim(index, at.id).cast_on(caster.id, tech, at.id),
            at.at,
            at.id,
        )
    else:
        sent, at_px, target = squad.claim(index).cast(caster.id, tech, at), at, -1
    if sent:
        begun = Cast(squad.world.frame, tech, caster.id, caster.energy, at_px, target)
        squad.shared_state(_Spells).casts.append(begun)


def is_last_chance(squad: Squad, index: int) -> bool:
    """Whether a caster is about to die."""
    attackers, in_range = squad.senses["attackers"][index], squad.margin_px[index] < 0
    return bool(attackers >= 6 or (in_range and health_of(squad.units[index]) < 0.5))


def covered(group: Units, centers_px: list[Point], half_side_px: float) -> Bools:
    """Which units stand in any of these squares."""
    return in_squares(group.rows, np.array(centers_px, np.int32).reshape(-1, 2), half_side_px)


def best_clump(
    group: Units, worth: NDArray[np.floating], half_side_px: int, from_px: Point, reach_px: float
) -> tuple[Point, float]:
    """The square within reach that will hold the most worth as a spell lands, and that worth.

    Units to be spared have a negative worth.
    """
    x, y, total = _best_square(
        group.rows, worth.astype(np.float32), half_side_px, *from_px, reach_px
    )
    return (int(x), int(y)), total


@kernel
def _best_square(
    group: UnitRecords, worth: Floats, half_side: int, from_x: int, from_y: int, reach: float
) -> tuple[float, float, float]:
    """Tries nine squares about each unit."""
    points = np.empty((len(group), 2), np.int32)
    for i in range(len(group)):
        points[i, 0] = group[i].x + int(group[i].vx * _LEAD_FRAMES)
        points[i, 1] = group[i].y + int(group[i].vy * _LEAD_FRAMES)
    best_x, best_y, best = 0.0, 0.0, 0.0
    for i in range(len(points)):
        for shift in range(9 if worth[i] > 0 else 0):
            x = points[i, 0] + (shift % 3 - 1) * half_side * 0.6
            y = points[i, 1] + (shift // 3 - 1) * half_side * 0.6
            if np.hypot(x - from_x, y - from_y) > reach:
                continue
            total = 0.0
            for j in range(len(points)):
                apart = max(abs(points[j, 0] - x), abs(points[j, 1] - y))
                if apart <= half_side:  # of two equal squares, the better centred wins
                    total += worth[j] * (1 - 0.1 * (apart / half_side) ** 2)
            if total > best:
                best_x, best_y, best = x, y, total
    return best_x, best_y, best
