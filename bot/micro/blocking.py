"""Blocking with bodies: holding a line, letting our own through it, and screening the weak."""

import math

import numpy as np

from bot.micro.formations import assign, line_slots
from bot.micro.squad import Squad
from bot.orders import HoldLine, TakeFormation
from bot.rules import TILE_PX, UnitType, units
from bot.rules.formulas import edge_distance_px
from bot.runtime.arrays import Bools, IntGrid
from bot.world import Units
from bot.world.geometry import toward

MELEE = (UnitType.ZEALOT, UnitType.DARK_TEMPLAR, UnitType.ARCHON)
_MELEE_PX = 2 * TILE_PX
_JOIN_PX = 9 * TILE_PX
_IN_PLACE_PX = 6
_JOSTLED_PX = 40
_RESERVE_PX = 56
_ASIDE_PX = (3.5 * TILE_PX, 2 * TILE_PX)  # back, and to the side
_BROKEN_FRAMES = 96
_OPEN_FRAMES = 24
_TRAVELLER_PX = 5 * TILE_PX
_SCREEN_PX = 56
_SHOULDER_PX = 30
_WARDS_PX = 7 * TILE_PX


def let_through(squad: Squad) -> None:
    """The line stands back while one of ours has to cross it, unless the enemy would get in too."""
    order, world, own = squad.order, squad.world, squad.units
    if not isinstance(order, HoldLine):
        return
    if _fighters(squad).near(_middle_px(order), _TRAVELLER_PX):
        return
    passing = (world.workers + world.army.on_ground).near(_middle_px(order), _TRAVELLER_PX)
    crossing = ~np.isin(passing.id, own.id) | (_depth_px(order, passing) < -TILE_PX)
    if (passing.moving & crossing).any():
        squad.memory.notes["let_through"] = world.frame + _OPEN_FRAMES
    if world.frame < squad.memory.notes.get("let_through", 0):
        near = own.are(*MELEE) & (own.distances_to(_middle_px(order)) < _TRAVELLER_PX)
        inward = _inward(order)
        side = np.where(own.id % 2, 1, -1)[:, None] * [-inward[1], inward[0]]
        aside = _middle_px(order) + inward * _ASIDE_PX[0] + side * _ASIDE_PX[1]
        squad.move(near, aside.astype(np.int32))


def hold_line(squad: Squad) -> None:
    """Melee units stand shoulder to shoulder across a choke, with the rest of them in reserve.

    Any walker will do against what cannot be seen. The line is given up when it has too few
    bodies, is shot at from afar, or has most of the enemy behind it.
    """
    order, own = squad.order, squad.units
    if not isinstance(order, HoldLine):
        return
    enemies, slots = _fighters(squad), line_slots(order.ends_px)
    near = squad.free & ~own.flying & (own.distances_to(_middle_px(order)) < _JOIN_PX)
    bodies = near & own.are(*MELEE)
    if enemies.hidden.any() and np.count_nonzero(bodies) < len(slots):
        bodies = near & (own.ground_dpf > 0)
    engaged = (squad.margin_px[bodies] < TILE_PX).any()
    if np.count_nonzero(bodies) < (len(slots) / 2 + 0.5 if engaged else len(slots)):
        return
    inside = _depth_px(order, enemies) > TILE_PX
    shooters = enemies.where(enemies.visible & (enemies.ground_range > _MELEE_PX))
    shot_at = shooters.distances_to(_middle_px(order)) < shooters.ground_range + 2 * TILE_PX
    if shot_at.any() or 2 * np.count_nonzero(inside) > len(enemies):
        squad.memory.notes["hold_line"] = squad.world.frame + _BROKEN_FRAMES
    if squad.world.frame < squad.memory.notes.get("hold_line", 0):
        return
    blockers, places = assign(own.points, bodies, slots)
    for index in blockers.nonzero()[0].tolist() if engaged else ():
        _strike(squad, index, places[index], enemies)
    _stand(squad, blockers, places)
    if not inside.any():
        behind = (slots + _inward(order) * _RESERVE_PX).astype(np.int32)
        _stand(squad, *assign(own.points, near & own.are(*MELEE) & ~blockers, behind))


def _strike(squad: Squad, index: int, place: np.ndarray, enemies: Units) -> None:
    """Hit the weakest that can be hit without a step. Left to hold, a unit spreads its blows."""
    unit = squad.units[index]
    if np.abs(place - unit.at).max() > _JOSTLED_PX:
        return
    standing = enemies.moved_frame < squad.world.frame - 1  # a runner would draw it out of line
    close = enemies.where(enemies.attackable & ~enemies.flying & standing).near(
        unit.at, 2 * TILE_PX
    )
    in_reach = [
        (enemy.hp + enemy.shields, enemy.id)
        for enemy in close
        if edge_distance_px(unit.type, *unit.at, enemy.type, *enemy.at) <= unit.ground_range
    ]
    if in_reach:
        _, target_id = min(in_reach)
        squad.claim(index, target_id).attack(unit.id, target_id)


def _stand(squad: Squad, mask: Bools, places: IntGrid) -> None:
    apart_px = np.abs(places - squad.units.points).max(axis=1)
    squad.hold(mask & (apart_px <= _IN_PLACE_PX))
    squad.move(mask, places)


def _fighters(squad: Squad) -> Units:
    enemies = squad.enemies
    armed = (enemies.ground_dpf > 0) & (enemies.attacking | ~units.IS_WORKER[enemies.type])
    return enemies.where(armed & enemies.visible)


def _middle_px(order: HoldLine) -> tuple[int, int]:
    (x1, y1), (x2, y2) = order.ends_px
    return (x1 + x2) // 2, (y1 + y2) // 2


def _inward(order: HoldLine) -> np.ndarray:
    """The unit vector at right angles to the line, on the side of the goal."""
    (x1, y1), (x2, y2) = order.ends_px
    normal = np.array([y1 - y2, x2 - x1]) / max(math.dist(*order.ends_px), 1)
    return normal if normal @ np.subtract(order.goal_px, (x1, y1)) >= 0 else -normal


def _depth_px(order: HoldLine, group: Units) -> np.ndarray:
    """How far behind the line each unit is."""
    return (group.points - _middle_px(order)) @ _inward(order)


def screen(squad: Squad) -> None:
    """On guard, melee units await a melee charge just in front of the guns, or the probes."""
    if not (squad.enemies and isinstance(squad.order, TakeFormation) and squad.has(*MELEE)):
        return
    own, enemies = squad.units, _fighters(squad)
    if not enemies or enemies.attacking.any() or (enemies.ground_range > _MELEE_PX).any():
        return
    guards = squad.free & own.are(*MELEE)
    ranged = own.where(squad.is_ranged & ~own.flying) + squad.world.buildings.armed
    posted = own.where(guards)
    wards = ranged.near_any(posted, _WARDS_PX) or squad.world.workers.near_any(posted, _WARDS_PX)
    if not wards or squad.margin_px[guards].min() < TILE_PX:
        return
    gaps_px = wards.distances_to_nearest(enemies)
    if gaps_px.min() < _SCREEN_PX + TILE_PX:
        return
    front = wards[gaps_px.argmin()].at
    middle = toward(front, enemies.center, _SCREEN_PX)
    across = np.array([front[1] - middle[1], middle[0] - front[0]]) / _SCREEN_PX
    count = np.count_nonzero(guards)
    slots = middle + np.outer(np.arange(count) - (count - 1) / 2, across) * _SHOULDER_PX
    _stand(squad, *assign(own.points, guards, slots.astype(np.int32)))
