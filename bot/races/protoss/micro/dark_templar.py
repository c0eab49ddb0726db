"""Dark templar on their own: they keep out of detection, and go for detectors and workers."""

import math
from dataclasses import dataclass

import numpy as np

from bot.micro import Squad, When, action
from bot.micro.escorts import is_exposed
from bot.micro.flocking import Detour
from bot.orders import AttackArea
from bot.rules import TILE_PX, UnitType, units
from bot.runtime.arrays import BoolGrid
from bot.terrain import Body, DistanceMap
from bot.terrain.grids import window
from bot.world import Units
from bot.world.constraints import tile_of
from bot.world.table import NEVER

_BRAVED_DPF = 0.35
"""Fire that is worth walking into, for each dark templar: three take on a cannon."""
_REPLAN_FRAMES = 48
_BLOCKED_FRAMES = 48
_ARRIVED_PX = 4 * TILE_PX
_LOOK_TILES = 3
_WARY_TILES = 8
_DETECTORS_TO_BE = units.IS_DETECTOR | units.type_mask(
    UnitType.OBSERVATORY, UnitType.COMSAT_STATION
)
_HEAD_START_PX = np.select([_DETECTORS_TO_BE, units.IS_WORKER], [14 * TILE_PX, 8 * TILE_PX], 0)
_LOYALTY_PX = 24


class _CovertWay(Detour):
    pass


@dataclass
class _Progress:
    least_px: float = math.inf
    since_frame: int = NEVER


@action(has=UnitType.DARK_TEMPLAR)
def sneak(squad: Squad) -> None:
    """Run when seen and outgunned, and take a way on which that will not happen, or wait."""
    if not _is_raiding(squad):
        return
    world, own = squad.world, squad.units
    outgunned = world.threat.ground[own.x // TILE_PX, own.y // TILE_PX] > _BRAVED_DPF * len(own)
    squad.back_off(is_exposed(squad) & outgunned, 4 * TILE_PX, urgent=True)
    forbidden = _forbidden(squad)
    x, y = tile_of(squad.center_px)
    if not forbidden[window(x, y, x, y, _WARY_TILES)].any() or _prey(squad, forbidden):
        return
    points = _covert_route(squad, forbidden).waypoints(own.x, own.y, _LOOK_TILES)
    cornered = forbidden[points[:, 0] // TILE_PX, points[:, 1] // TILE_PX]
    squad.attack(cornered & squad.in_range)
    squad.hold(cornered)
    squad.move(squad.free, points)


@action(has=UnitType.DARK_TEMPLAR, when=When.ENEMY_NEAR)
def assassinate(squad: Squad) -> None:
    """Kill detectors before they are finished, then workers. A raid walks past all else."""
    if not _is_raiding(squad):
        return
    prey, order = _prey(squad, _forbidden(squad)), squad.order
    if not prey:
        if isinstance(order, AttackArea) and order.hurry and _is_getting_on(squad):
            squad.move(squad.free, squad.waypoints(order.route, order.goal_px))
        return
    for index, templar in squad.each_free(UnitType.DARK_TEMPLAR):
        head_start_px = _HEAD_START_PX[prey.type] + _LOYALTY_PX * (prey.id == templar.target)
        victim = prey[(prey.distances_to(templar.at) - head_start_px).argmin()]
        squad.claim(index, victim.id).attack(templar.id, victim.id)


def _is_raiding(squad: Squad) -> bool:
    return squad.types == {UnitType.DARK_TEMPLAR}


def _is_getting_on(squad: Squad) -> bool:
    """Whether the raid has lately come nearer its goal, as it does not at a blocked ramp."""
    order, frame, progress = squad.order, squad.world.frame, squad.state(_Progress)
    at_px = squad.center_px
    to_go_px = order.route.at(at_px) if order.route else math.dist(at_px, order.goal_px)
    if to_go_px < progress.least_px or frame - progress.since_frame > 4 * _BLOCKED_FRAMES:
        progress.least_px, progress.since_frame = to_go_px, frame
    return to_go_px > _ARRIVED_PX and frame - progress.since_frame < _BLOCKED_FRAMES


def _forbidden(squad: Squad) -> BoolGrid:
    threat = squad.world.threat
    return threat.detected & (threat.ground > _BRAVED_DPF * len(squad.units))


def _prey(squad: Squad, forbidden: BoolGrid) -> Units:
    """The workers and detectors that are safe to attack."""
    enemies = squad.enemies
    safe = ~forbidden[enemies.x // TILE_PX, enemies.y // TILE_PX]
    worthy = _HEAD_START_PX[enemies.type] > 0
    areas = squad.world.terrain.nearest_area_tiles[enemies.x // TILE_PX, enemies.y // TILE_PX]
    reachable = areas == squad.world.terrain.area_at(squad.center_px)
    reachable |= enemies.distances_to_nearest(squad.units) < 3 * TILE_PX
    return enemies.where(enemies.attackable & ~enemies.flying & safe & worthy & reachable)


def _covert_route(squad: Squad, forbidden: BoolGrid) -> DistanceMap:
    way = squad.state(_CovertWay)
    if (route := way.current(squad)) is None:
        cost = np.where(forbidden, np.float32(50), np.float32(1))
        route = way.plan(squad, Body.SMALL, cost, _REPLAN_FRAMES)
    return route
