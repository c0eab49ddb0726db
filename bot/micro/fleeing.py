"""The actions of a squad that would lose the fight."""

from dataclasses import dataclass

import numpy as np

from bot.micro.flocking import danger_costs
from bot.micro.senses import Senses, When
from bot.micro.squad import Squad
from bot.micro.steering import direction, from_threats
from bot.micro.triggers import action
from bot.orders import Scout
from bot.rules import TILE_PX, units
from bot.runtime.arrays import Bools, FloatGrid, IntGrid
from bot.runtime.kernels import kernel
from bot.terrain import Body, DistanceMap
from bot.terrain.grids import window
from bot.world.query import UnitRecords
from bot.world.table import NEVER

_PRESSED_PX = 4 * TILE_PX
_GRAZE_PX = 2 * TILE_PX
_RETREAT_TILES = 7
_SCOUT_MARGIN_PX = 3 * TILE_PX
_LOOK_AHEAD_TILES = (7, 13, 19, 25)
_NEAR_HOME_PX = 28 * TILE_PX
_CLEAR_PX = 18 * TILE_PX
_ESCAPE_FRAMES = 48


@action(orders=Scout, when=When.PRESSED)
def evade(squad: Squad) -> None:
    """A scout keeps out of reach, sliding round the enemy towards its goal."""
    if not squad.fights or squad.has(squad.world.types.worker):
        onward = squad.waypoints(squad.order.route, squad.order.goal_px, 5)
        wishes = from_threats(squad.units.rows, squad.senses, onward, 0.8)
        squad.step(squad.margin_px < _SCOUT_MARGIN_PX, wishes, 4 * TILE_PX)


@action(when=When.FLEEING | When.ENEMY_IN_SIGHT)
def fire_while_fleeing(squad: Squad) -> None:
    """Take the shots that cost no ground: at pursuers that we outrange, or cannot outrun."""
    if not isinstance(squad.order, Scout):
        squad.attack(_free_shots(squad.units.rows, squad.enemies.rows, squad.senses))


@kernel
def _free_shots(ours: UnitRecords, theirs: UnitRecords, senses: Senses) -> Bools:
    mask = np.zeros(len(ours), np.bool_)
    for i in range(len(ours)):
        unit, sense = ours[i], senses[i]
        if sense.in_range and not sense.reloading:
            target = theirs[sense.target]
            outranges = unit.ground_range >= target.ground_range + TILE_PX
            caught = target.speed > unit.speed and sense.margin_px < 8
            safe = sense.margin_px > TILE_PX
            mask[i] = (outranges or caught or safe) and not units.IS_BUILDING[target.type]
    return mask


@action(when=When.FLEEING)
def flee(squad: Squad) -> None:
    """Fall back together while any of us is pressed, and then gather out of the enemy's reach."""
    own, order = squad.units.rows, squad.order
    if isinstance(order, Scout):
        return
    if _is_pressed(squad.enemies.rows, squad.senses):
        points = squad.waypoints(_way_out(squad), squad.world.home.center_px, _RETREAT_TILES)
        squad.back_off(_cut_off_flyers(own, squad.senses, points))
        squad.move(squad.free, points)
    else:
        onward = squad.waypoints(order.route, order.goal_px)
        nearing, skirting, wishes = _nearing(own, squad.enemies.rows, squad.senses, onward)
        squad.back_off(squad.margin_px < TILE_PX, TILE_PX)
        squad.step(skirting, wishes)
        squad.hold(nearing)


@dataclass
class _Escape:
    route: DistanceMap | None = None
    """None while the way home is open."""
    until_frame: int = NEVER


def _way_out(squad: Squad) -> DistanceMap:
    """Home; or, with the enemy in between, round it to the nearest base that it is away from."""
    world, escape = squad.world, squad.state(_Escape)
    if world.frame >= escape.until_frame:
        escape.route, escape.until_frame = None, world.frame + _ESCAPE_FRAMES
        if _is_cut_off(squad):
            refuges, guns = np.zeros(world.size_tiles, np.bool_), world.enemies.armed
            for base in world.terrain.bases:
                if not (guns + squad.units).near(base.center_px, _CLEAR_PX):
                    x, y = base.depot_tile
                    refuges[window(x - 1, y - 1, x + 4, y + 3)] = base not in world.enemy_bases
            route = world.paths.to_tiles(refuges, Body.LARGE, danger_costs(squad, guns))
            escape.route = route if np.isfinite(route.at(squad.center_px)) else None
    return escape.route or squad.way_home


def _is_cut_off(squad: Squad) -> bool:
    """Whether the way home is under more fire than the place where the squad stands."""
    way, threat, at_px = squad.way_home, squad.world.threat, squad.center_px
    if squad.units.flying.all() or way.at(at_px) < _NEAR_HOME_PX:
        return False
    ahead = (threat.ground_at(way.waypoint(at_px, tiles)) for tiles in _LOOK_AHEAD_TILES)
    return max(ahead) > threat.ground_at(at_px)


@kernel
def _cut_off_flyers(ours: UnitRecords, senses: Senses, homeward: IntGrid) -> Bools:
    mask = np.zeros(len(ours), np.bool_)
    for i in range(len(ours)):
        dx, dy = homeward[i, 0] - ours[i].x, homeward[i, 1] - ours[i].y
        mask[i] = ours[i].flying and dx * senses[i].push_x + dy * senses[i].push_y < -64
    return mask


@kernel
def _nearing(
    ours: UnitRecords, theirs: UnitRecords, senses: Senses, onward: IntGrid
) -> tuple[Bools, Bools, FloatGrid]:
    """The units whose way on leads into danger; those that can skirt it; and which way they go."""
    nearing, skirting = np.zeros(len(ours), np.bool_), np.zeros(len(ours), np.bool_)
    wishes = np.zeros((len(ours), 2), np.float32)
    for i in range(len(ours)):
        if senses[i].margin_px < _PRESSED_PX + 2 * TILE_PX:
            unit, threat = ours[i], theirs[senses[i].threat]
            dx, dy = direction(onward[i, 0] - unit.x, onward[i, 1] - unit.y)
            x, y = threat.x - unit.x, threat.y - unit.y
            aside_px = x * dy - y * dx
            least_margin_px = senses[i].margin_px - np.hypot(x, y) + abs(aside_px)
            berth_px = (_PRESSED_PX if threat.speed > 0 else _GRAZE_PX) + TILE_PX
            nearing[i] = x * dx + y * dy > 0 and least_margin_px < berth_px
            skirting[i] = nearing[i] and threat.speed == 0 and least_margin_px > -_GRAZE_PX
            wishes[i, 0], wishes[i, 1] = (-y, x) if aside_px > 0 else (y, -x)
    return nearing, skirting, wishes


@kernel
def _is_pressed(theirs: UnitRecords, senses: Senses) -> bool:
    """What cannot move presses only those in its range."""
    for i in range(len(senses)):
        sense = senses[i]
        if sense.threat >= 0 and sense.margin_px < _PRESSED_PX * (theirs[sense.threat].speed > 0):
            return True
    return False
