"""Transports: boarding, landing, and the Drop order."""

import math
from dataclasses import dataclass, field

import numpy as np

from bot.assessment.landings import FIELD_PX, is_hopeless_drop
from bot.bridge.codes import Do
from bot.micro.squad import Squad
from bot.micro.traits import IS_TRANSPORT, MAKES_AMMO
from bot.micro.triggers import action
from bot.orders import Drop
from bot.rules import TILE_PX, Point, UnitType, units
from bot.runtime.arrays import Bools
from bot.terrain import Body
from bot.world import Unit, Units
from bot.world.table import NEVER

_LANDING_PX = 3 * TILE_PX
_BOMBING_PX = 1.5 * TILE_PX
_ABORT_FRAMES = 480
_WAIT_PX = 16 * TILE_PX
_SHORT_WALK_PX = 16 * TILE_PX


@dataclass
class _Abort:
    until_frame: int = NEVER


@dataclass
class _Ferried:
    goals_px: dict[int, Point] = field(default_factory=dict)
    """Where each unit has been ferried to, by id."""


@action(has=IS_TRANSPORT, orders=Drop)
def drop(squad: Squad) -> None:
    """Load, fly by the route and unload at the goal, or turn back from too strong a defence.

    A load that makes its own ammunition is left aboard, for the race's action that fights with it.
    """
    world, own, order, abort = squad.world, squad.units, squad.order, squad.state(_Abort)
    assert isinstance(order, Drop)
    if not order.committed and squad.due(8) and is_hopeless_drop(world, order.goal_px, own):
        abort.until_frame = world.frame + _ABORT_FRAMES
    aborted = world.frame < abort.until_frame and not order.committed
    at_goal = own.distances_to(order.goal_px) < FIELD_PX
    waiting = _waiting(squad, order, at_goal, aborted)
    for index, transport in squad.each(squad.of(IS_TRANSPORT)):
        cargo = own.where(own.transport == transport.id)
        reach_px = math.inf if order.ferry and not cargo else _WAIT_PX
        passenger = _next_passenger(squad, transport, waiting, reach_px)
        fights_from_it = at_goal[index] and MAKES_AMMO.take(cargo.type).all()
        if passenger is not None:
            board(squad, index, passenger)
        elif cargo and (aborted or order.ferry or not fights_from_it):
            _fly(squad, order, index, cargo, aborted)
    for transport in own.that(IS_TRANSPORT) if not aborted else ():
        for index, unit in squad.each(waiting):
            if has_room(own, transport, unit):
                squad.claim(index).move(unit.id, transport.at)
    if order.ferry:
        squad.hold(waiting)  # until a transport is back


def _waiting(squad: Squad, order: Drop, at_goal: Bools, aborted: bool) -> Bools:
    """The walkers that want to be picked up."""
    own = squad.units
    if aborted:
        return ~own.flying & at_goal & (not squad.fights)
    waiting = ~own.flying & ~at_goal & (squad.margin_px > 0)
    if order.ferry:
        way = squad.world.paths.to_point(order.goal_px, Body.SMALL)
        waiting |= ~own.flying & np.isinf(way.at_many(own.x, own.y))
        goals_px = squad.shared_state(_Ferried).goals_px
        waiting &= [goals_px.get(unit) != order.goal_px for unit in own.id.tolist()]
    return waiting


def _next_passenger(squad: Squad, transport: Unit, waiting: Bools, reach_px: float) -> int | None:
    own = squad.units
    walk_px = np.where(waiting & squad.free, own.distances_to(transport.at), np.inf)
    near = (i for i in walk_px.argsort(kind="stable").tolist() if walk_px[i] < reach_px)
    return next((i for i in near if has_room(own, transport, own[i])), None)


def _fly(squad: Squad, order: Drop, index: int, cargo: Units, aborted: bool) -> None:
    world, own, transport = squad.world, squad.units, squad.units[index]
    failing = transport.shields == 0 and transport.hp <= 0.6 * units.MAX_HP[transport.type]
    unshielded = transport.shields == 0 < units.MAX_SHIELDS[transport.type]
    dying = (failing or unshielded) and squad.senses["attackers"][index] > 0
    landed = ~own.flying & (own.transport < 0)
    goal_px, reach_px = order.goal_px, _LANDING_PX * (2.0 if np.count_nonzero(landed) else 1.0)
    tank = _tank_to_bomb(squad, transport) if order.committed else None
    if tank:
        goal_px, reach_px = tank.at, _BOMBING_PX
    arrived = not aborted and math.dist(transport.at, goal_px) < reach_px
    stops_short = not (aborted or order.committed or order.ferry) and _is_walk_safer(squad, index)
    if (arrived or dying or stops_short) and can_land(squad, transport.at):
        squad.claim(index, cargo[0].id).order(Do.UNLOAD, transport.id, cargo[0].id)
        if arrived and order.ferry:
            squad.shared_state(_Ferried).goals_px[cargo[0].id] = order.goal_px
    elif aborted and squad.margin_px[index] < 2 * TILE_PX:
        squad.back_off(squad.only(index), 5 * TILE_PX)
    elif aborted:
        squad.claim(index).move(transport.id, world.home.center_px)
    elif arrived:  # over a building or a cliff
        way = world.paths.to_point(goal_px, Body.LARGE)
        squad.claim(index).move(transport.id, (way.path(transport.at) or [world.home.center_px])[0])
    elif tank:
        squad.claim(index, tank.id).move(transport.id, tank.at)
    else:
        squad.move(squad.only(index), squad.waypoints(order.route, goal_px, 6))


def _is_walk_safer(squad: Squad, index: int) -> bool:
    """Whether a transport is about to be shot at, with only a short walk left for its load."""
    at_px, goal_px = squad.units[index].at, squad.order.goal_px
    if squad.margin_px[index] > 2 * TILE_PX or math.dist(at_px, goal_px) > FIELD_PX - TILE_PX:
        return False
    return squad.world.terrain.ground_distance_px(at_px, goal_px) < _SHORT_WALK_PX


def _tank_to_bomb(squad: Squad, transport: Unit) -> Unit | None:
    """The nearest sieged tank about the goal that has none of ours beside it yet."""
    tanks = squad.enemies.of(UnitType.SIEGED_TANK).near(squad.order.goal_px, FIELD_PX)
    army = squad.world.army
    landed = army.where(~army.flying & (army.transport < 0))
    unbombed = tanks.distances_to_nearest(landed) > 2.5 * TILE_PX
    return tanks.where(unbombed & ~tanks.disabled).nearest(transport.at)


def has_room(own: Units, transport: Unit, passenger: Unit) -> bool:
    """Whether a passenger fits beside those of `own` who are aboard."""
    taken = sum(units.SPACE.take(own.type[own.transport == transport.id]).tolist())
    return taken + units.SPACE[passenger.type] <= units.SPACE_GIVEN[transport.type]


def board(squad: Squad, transport_index: int, passenger_index: int) -> None:
    """Send a transport and a passenger to each other."""
    ship, rider = squad.units[transport_index], squad.units[passenger_index]
    squad.claim(transport_index, rider.id).order(Do.LOAD, ship.id, rider.id)
    squad.claim(passenger_index, ship.id).order(Do.RIGHT_CLICK_UNIT, rider.id, ship.id)


def can_land(squad: Squad, at_px: Point) -> bool:
    """Whether there is room to stand below a point."""
    return bool(squad.passable[at_px[0] // TILE_PX, at_px[1] // TILE_PX])
