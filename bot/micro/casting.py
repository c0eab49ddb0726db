"""What area spells share: finding the richest clump, and remembering where spells are to fall."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.micro.squad import Squad
from bot.rules import BulletType, Point, Tech, UnitType, techs
from bot.runtime.arrays import Floats, IntGrid
from bot.runtime.kernels import kernel
from bot.world import Unit, Units, World

_LEAD_FRAMES = 10
_THINK_FRAMES = 4
_CAST_FRAMES = 40
"""A caster is left to it for at most this long."""


class Cast(NamedTuple):
    frame: int
    caster: int
    energy: int
    """The caster's, beforehand."""
    at_px: Point


def storms_px(world: World) -> list[Point]:
    if not len(world.bullets):
        return []
    shots = zip(*(world.bullets[field].tolist() for field in ("type", "x", "y")), strict=True)
    return [(x, y) for kind, x, y in shots if kind == BulletType.PSIONIC_STORM]


def casts_px(squad: Squad, tech: Tech) -> list[Point]:
    """Where any squad has just aimed this spell."""
    return [cast.at_px for cast in _recent(squad, tech)]


def is_casting(squad: Squad, tech: Tech, caster: Unit) -> bool:
    """Whether it has been told to cast, and has yet to pay or, as with recall, to finish."""
    busy = caster.order == techs.ORDER[tech]
    mine = (cast for cast in _recent(squad, tech) if cast.caster == caster.id)
    return any(busy or caster.energy >= cast.energy for cast in mine)


def ready_casters(
    squad: Squad, kind: UnitType, tech: Tech, every_frames: int = _THINK_FRAMES
) -> list[tuple[int, Unit]]:
    """The free units that could cast, every few frames. Those in mid-cast are claimed."""
    if not (squad.has(kind) and squad.world.researched[tech]):
        return []
    ready, due = [], squad.due(every_frames)
    for index, caster in squad.each_free(kind):
        if is_casting(squad, tech, caster):
            squad.claim(index)
        elif due and caster.energy >= techs.ENERGY[tech]:
            ready.append((index, caster))
    return ready


def cast(squad: Squad, index: int, tech: Tech, at_px: Point) -> None:
    caster = squad.units[index]
    if squad.claim(index).cast(caster.id, tech, at_px):
        casts = [*_recent(squad, tech), Cast(squad.world.frame, caster.id, caster.energy, at_px)]
        squad.shared[tech.name] = casts


def is_last_chance(squad: Squad, index: int) -> bool:
    """Whether a caster is about to die."""
    caster = squad.units.take(np.array([index]))
    attackers = squad.senses["attackers"][index]
    return bool(attackers >= 6 or (squad.margin_px[index] < 0 and caster.health[0] < 0.5))


def covered(group: Units, centers_px: list[Point], half_side_px: float) -> NDArray[np.bool_]:
    """Which units stand in any of these squares."""
    offsets = group.points[:, None] - np.reshape(centers_px, (1, -1, 2))
    return (np.abs(offsets).max(axis=2) <= half_side_px).any(axis=1)


def best_clump(
    group: Units, worth: NDArray[np.floating], half_side_px: int, from_px: Point, reach_px: float
) -> tuple[Point, float]:
    """The square within reach that will hold the most worth as a spell lands, and that worth.

    Units to be spared have a negative worth.
    """
    lead = np.stack([group.vx, group.vy], axis=1) * _LEAD_FRAMES
    points = group.points + lead.astype(np.int32)
    x, y, total = _best_square(points, worth.astype(np.float32), half_side_px, *from_px, reach_px)
    return (int(x), int(y)), total


def _recent(squad: Squad, tech: Tech) -> list[Cast]:
    casts = squad.shared.get(tech.name, ())
    return [cast for cast in casts if squad.world.frame - cast.frame < _CAST_FRAMES]


@kernel
def _best_square(
    points: IntGrid, worth: Floats, half_side: int, from_x: int, from_y: int, reach: float
) -> tuple[float, float, float]:
    """Tries nine squares about each unit."""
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
