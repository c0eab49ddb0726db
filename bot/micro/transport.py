"""Shuttles: boarding, landing, and the Drop order."""

import math

import numpy as np

from bot.bridge.codes import Do
from bot.micro.squad import Squad
from bot.orders import Drop
from bot.rules import TILE_PX, Point, UnitType, units
from bot.terrain import Body
from bot.world import Unit, Units, World

_LANDING_PX = 3 * TILE_PX
_FIELD_PX = 12 * TILE_PX
"""Within this of the goal, a unit has been dropped, and an enemy defends."""
_TOO_STRONG = 1.5  # times the value of the drop
_TOWER_WEIGHT = 2.0
_ABORT_FRAMES = 480
_WAIT_PX = 16 * TILE_PX


def drop(squad: Squad) -> None:
    """Load, fly by the route and unload at the goal, or turn back from too strong a defence."""
    order = squad.order
    if not (isinstance(order, Drop) and squad.has(UnitType.SHUTTLE)):
        return
    world, own, notes = squad.world, squad.units, squad.memory.notes
    if _defence(world, order.goal_px) > _TOO_STRONG * own.without(UnitType.SHUTTLE).value:
        notes["drop"] = world.frame + _ABORT_FRAMES
    aborted = world.frame < notes.get("drop", 0)
    at_goal = own.distances_to(order.goal_px) < _FIELD_PX
    waiting = ~own.flying & (at_goal & (not squad.fights) if aborted else ~at_goal)
    if not aborted:
        waiting &= squad.margin_px > 0
    for index, shuttle in squad.each_free(UnitType.SHUTTLE):
        cargo = own.where(own.transport == shuttle.id)
        walk_px = np.where(waiting & squad.free, own.distances_to(shuttle.at), np.inf)
        fits = (i for i in walk_px.argsort().tolist() if has_room(own, shuttle, own[i]))
        passenger = next((i for i in fits if walk_px[i] < _WAIT_PX), None)
        if passenger is not None:
            board(squad, index, passenger)
        elif cargo and not (at_goal[index] and cargo.are(UnitType.REAVER).all() and not aborted):
            _fly(squad, index, shuttle, cargo, aborted)
    for shuttle in own.of(UnitType.SHUTTLE) if not aborted else ():
        for index in (waiting & squad.free).nonzero()[0].tolist():
            if has_room(own, shuttle, own[index]):
                squad.claim(index).move(own[index].id, shuttle.at)


def _fly(squad: Squad, index: int, shuttle: Unit, cargo: Units, aborted: bool) -> None:
    world, order = squad.world, squad.order
    dying = shuttle.shields == 0 and squad.senses["attackers"][index] > 0
    landed = ~squad.units.flying & (squad.units.transport < 0)
    reach_px = _LANDING_PX * (2 if landed.any() else 1)
    arrived = not aborted and math.dist(shuttle.at, order.goal_px) < reach_px
    if (arrived or dying) and can_land(world, shuttle.at):
        squad.claim(index, cargo[0].id).order(Do.UNLOAD, shuttle.id, cargo[0].id)
    elif aborted and squad.margin_px[index] < 2 * TILE_PX:
        squad.back_off(squad.only(index), 5 * TILE_PX)
    elif aborted:
        squad.claim(index).move(shuttle.id, world.home.center_px)
    elif arrived:  # over a building or a cliff
        way = world.paths.to_point(order.goal_px, Body.LARGE)
        squad.claim(index).move(shuttle.id, (way.path(shuttle.at) or [world.home.center_px])[0])
    else:
        squad.move(squad.only(index), squad.waypoints(order.route, order.goal_px, 6))


def _defence(world: World, goal_px: Point) -> float:
    guards = world.enemies.near(goal_px, _FIELD_PX).armed.that(~units.IS_WORKER)
    return guards.value + (_TOWER_WEIGHT - 1) * guards.that(units.IS_BUILDING).value


def has_room(own: Units, shuttle: Unit, passenger: Unit) -> bool:
    taken = units.SPACE[own.type[own.transport == shuttle.id]].sum()
    return taken + units.SPACE[passenger.type] <= units.SPACE_GIVEN[shuttle.type]


def board(squad: Squad, shuttle_index: int, passenger_index: int) -> None:
    """Send a shuttle and a passenger to each other."""
    shuttle, passenger = squad.units[shuttle_index], squad.units[passenger_index]
    squad.claim(shuttle_index, passenger.id).order(Do.LOAD, shuttle.id, passenger.id)
    squad.claim(passenger_index, shuttle.id).order(Do.RIGHT_CLICK_UNIT, passenger.id, shuttle.id)


def can_land(world: World, at_px: Point) -> bool:
    return bool(world.paths.passable(Body.LARGE)[at_px[0] // TILE_PX, at_px[1] // TILE_PX])
