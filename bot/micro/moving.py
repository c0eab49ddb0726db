"""The actions that get units where they are going, and out of the way."""

import math
from dataclasses import dataclass, field

import numpy as np

from bot.bridge.codes import Do
from bot.micro.flocking import in_the_way
from bot.micro.formations import arc_slots, pair_up
from bot.micro.senses import STUCK_FRAMES, Senses, UnitMemories, When
from bot.micro.squad import Squad
from bot.micro.traits import IS_MELEE, IS_SLOW, MAKES_AMMO
from bot.micro.triggers import action
from bot.micro.widening import swing_out
from bot.orders import AttackArea, TakeFormation
from bot.rules import TILE_PX, UnitOrder, units
from bot.runtime.arrays import Bools, IntGrid
from bot.runtime.kernels import kernel
from bot.world.query import UnitRecords, distance_px
from bot.world.table import NEVER

_WEDGED_FRAMES = 96
_QUEUE_PX = 48
_ARC_UNITS = 5
_ARC_OUTSIDE_PX = 3 * TILE_PX
_ARC_DEPTH_PX_A_UNIT = 2
_ARC_FRAMES, _ARC_FRAMES_A_UNIT = 96, 3
_ARC_REST_FRAMES = 264
_BUSY_SHARE = 0.25  # of the enemy: with more of it firing, others of ours need us at once
_ARC_READY = 0.75
_WORTH_AN_ARC = 0.4  # the enemy's value against ours
_SURELY_WORTH_AN_ARC = 900
_CROWD_PX_A_ROOT_UNIT = 24
_FORM_UP_PX = 10 * TILE_PX
_AT_SLOT_PX = 40
_PLACES_KEPT_FRAMES = 480
_SITE_REACH_PX = 4 * TILE_PX


@action(when=When.HELPLESS)
def stay_out_of_it(squad: Squad) -> None:
    """Units that cannot be commanded, or should not be."""
    squad.leave_be(squad.senses["helpless"])


@action(when=When.STUCK)
def free_stuck(squad: Squad) -> None:
    """A unit that is trying to walk but has not budged is stopped, and later stepped aside.

    A dragoon that is ordered about in mid-shot can freeze until it is told to stop.
    """
    own, frame = squad.units.rows, squad.world.frame
    stuck = _to_free(own, squad.enemies.rows, squad.senses, squad.unit_memories, frame)
    for index, unit in squad.each(stuck):
        if frame - unit.moved_frame < _WEDGED_FRAMES and not MAKES_AMMO[unit.type]:
            squad.claim(index).order(Do.STOP, unit.id)  # it would destroy a reaver's scarab
        else:
            angle = frame * 0.7 + unit.id
            squad.step(squad.only(index), np.array([math.cos(angle), math.sin(angle)]))


@kernel
def _to_free(
    ours: UnitRecords, theirs: UnitRecords, senses: Senses, memories: UnitMemories, frame: int
) -> Bools:
    mask = np.zeros(len(ours), np.bool_)
    for i in range(len(ours)):
        unit, sense, memory = ours[i], senses[i], memories[ours[i].id]
        lately = frame - memory.stopped_frame < 2 * STUCK_FRAMES
        if not (sense.stuck and sense.free) or sense.in_range or lately:
            continue
        bodies = 0  # with another beside it, it is waiting its turn
        for k in range(len(ours) + len(theirs)):
            body = ours[k] if k < len(ours) else theirs[k - len(ours)]
            bodies += distance_px(body, unit.x, unit.y) <= _QUEUE_PX
        if bodies < 2 or frame - unit.moved_frame >= _WEDGED_FRAMES:
            mask[i], memory.stopped_frame = True, frame
    return mask


@action()
def make_way(squad: Squad) -> None:
    """Step off a site on which a worker is about to build."""
    for kind, center_px in squad.building_sites:
        if not squad.units.near(center_px, _SITE_REACH_PX):
            continue
        offsets = squad.units.points - center_px
        half = np.array([units.TILES_WIDE[kind], units.TILES_HIGH[kind]]) * TILE_PX // 2 + 24
        squad.step((np.abs(offsets) < half).all(axis=1) & ~squad.units.flying, offsets + 1)


@dataclass
class _Arc:
    begun_frame: int = NEVER


@action(orders=AttackArea, when=When.FIGHTING | When.UNENGAGED | When.ENEMY_ARMED)
def fan_out(squad: Squad) -> None:
    """Just short of the enemy, the first wait while the rest swing out, to go in as one arc."""
    order, own, frame, arc = squad.order, squad.units, squad.world.frame, squad.state(_Arc)
    assert isinstance(order, AttackArea)
    formed_frames, longest = frame - arc.begun_frame, _ARC_FRAMES + _ARC_FRAMES_A_UNIT * len(own)
    if order.hurry or len(own) < _ARC_UNITS or longest < formed_frames < longest + _ARC_REST_FRAMES:
        return
    walkers = squad.free & (own.ground_dpf > 0) & ~own.flying & ~IS_SLOW.take(own.type)
    at_the_edge = walkers & (squad.margin_px < _ARC_OUTSIDE_PX)
    if not np.count_nonzero(walkers & (squad.margin_px < 2 * _ARC_OUTSIDE_PX)):
        return
    armed = squad.enemies.armed.that(~units.IS_WORKER).on_ground
    is_busy = np.count_nonzero(armed.attacking) > _BUSY_SHARE * len(armed)
    if is_busy or armed.value < min(_WORTH_AN_ARC * own.value, _SURELY_WORTH_AN_ARC):
        return
    if formed_frames > longest:
        arc.begun_frame = frame
    depth_px = _ARC_OUTSIDE_PX + _ARC_DEPTH_PX_A_UNIT * len(own)
    if np.mean(squad.margin_px[walkers] < depth_px) > _ARC_READY:
        arc.begun_frame = frame - longest - 1
    else:
        squad.back_off(at_the_edge & (squad.margin_px < TILE_PX), TILE_PX)
        squad.hold(at_the_edge & ~in_the_way(squad))
        swing_out(squad, 1)


@dataclass
class _Formation:
    planned_for: tuple[object, ...] = ()
    places: IntGrid = field(default_factory=lambda: np.zeros((0, 2), np.int32))


@action(orders=TakeFormation)
def form_up(squad: Squad) -> None:
    """Take places in an arc, such that no two paths cross.

    Melee units stand in front, and so do slow guns, which would never get past the others.
    """
    order, own, formation = squad.order, squad.units, squad.state(_Formation)
    assert isinstance(order, TakeFormation)
    arrived = own.distances_to(order.goal_px) < _FORM_UP_PX + 6 * len(own)
    if order.facing_px == order.goal_px or not np.count_nonzero(arrived):
        return
    era = squad.world.frame // _PLACES_KEPT_FRAMES
    key = order.goal_px, order.facing_px, own.id.tobytes(), len(squad.building_sites), era
    if key != formation.planned_for:
        slots = arc_slots(squad, order)
        slots = slots[np.arange(len(own)) % len(slots)]
        leads = IS_MELEE.take(own.type) | (IS_SLOW.take(own.type) & (own.ground_dpf > 0))
        rows = np.where(own.flying, 2, ~leads).astype(np.int32)
        formation.planned_for, formation.places = key, pair_up(own.points, rows, slots)
    squad.hold(arrived & _in_place(own.rows, formation.places))
    squad.move(arrived, formation.places)


@kernel
def _in_place(ours: UnitRecords, places: IntGrid) -> Bools:
    mask = np.zeros(len(ours), np.bool_)
    for i in range(len(ours)):
        apart_px = max(abs(places[i, 0] - ours[i].x), abs(places[i, 1] - ours[i].y))
        mask[i] = apart_px < _AT_SLOT_PX and ours[i].order != UnitOrder.MOVE.value
    return mask


@action()
def advance(squad: Squad) -> None:
    """Follow the order's distance map. A crowd that has arrived does not jostle for the goal."""
    order = squad.order
    if len(squad.units) > 1:
        squad.leave_be(_in_the_crowd(squad.units.rows, *order.goal_px))
    squad.move(squad.free, squad.waypoints(order.route, order.goal_px))


@kernel
def _in_the_crowd(ours: UnitRecords, goal_x: int, goal_y: int) -> Bools:
    mask = np.zeros(len(ours), np.bool_)
    room_px = _CROWD_PX_A_ROOT_UNIT * np.sqrt(len(ours) - 1)
    for i in range(len(ours)):
        unit = ours[i]
        there = distance_px(unit, goal_x, goal_y) < room_px
        mask[i] = there and (unit.idle or unit.order == UnitOrder.MOVE.value)
    return mask
