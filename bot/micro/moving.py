"""The actions that get a squad where it is going, together."""

import numpy as np

from bot.bridge.codes import Do
from bot.bridge.observation import MAX_UNITS
from bot.micro import flocking
from bot.micro.formations import arc_about, arc_slots
from bot.micro.squad import Squad
from bot.orders import AttackArea, TakeFormation
from bot.rules import TILE_PX, UnitOrder, UnitType, units
from bot.runtime.arrays import Floats
from bot.world.table import NEVER

_STUCK_FRAMES = 16
_WEDGED_FRAMES = 96
_QUEUE_PX = 48
_WAIT_LIMIT_FRAMES = 120
_WAIT_REST_FRAMES = 72
_SPREAD_PX = 4 * TILE_PX
_SPREAD_PX_A_ROOT_UNIT = 28
_CLOSED_UP = 0.6
_SLOW = (UnitType.REAVER, UnitType.HIGH_TEMPLAR)
_SLOW_TRAIL_PX = 2 * TILE_PX
_AMBUSHERS = (UnitType.VULTURE, UnitType.SPIDER_MINE, UnitType.LURKER, UnitType.DARK_TEMPLAR)
_ARC_UNITS = 5
_ARC_FROM_PX = 6 * TILE_PX
_ARC_OUTSIDE_PX = 2.5 * TILE_PX
_ARC_FRAMES = 96
_ARC_REST_FRAMES = 360
_ARC_READY = 0.75
_WORTH_AN_ARC = 0.4  # the enemy's value against ours
_CROWD_PX_A_ROOT_UNIT = 24
_FORM_UP_PX = 10 * TILE_PX
_AT_SLOT_PX = 40
_SITE_REACH_PX = 4 * TILE_PX


def stay_out_of_it(squad: Squad) -> None:
    """Units that cannot be commanded, or should not be."""
    own = squad.units
    merging = own.order == UnitOrder.ARCHON_WARP.value
    squad.leave_be(own.disabled | (own.transport >= 0) | ~own.completed | merging)


def free_stuck(squad: Squad) -> None:
    """A unit that is trying to walk but has not budged is stopped, and later stepped aside.

    A dragoon that is ordered about in mid-shot can freeze until it is told to stop.
    """
    own, frame = squad.units, squad.world.frame
    if "rested_frames" not in squad.shared:
        squad.shared["rested_frames"] = np.zeros(MAX_UNITS, np.int32)
    rested = squad.shared["rested_frames"]
    rested[own.id[~own.moving | (own.cooldown > 0) | own.flying]] = frame
    still_frames = frame - np.maximum(own.moved_frame, rested.take(own.id))
    stuck = still_frames > _STUCK_FRAMES
    if not stuck.any():
        return
    stopped = squad.kept
    for index in (stuck & squad.free).nonzero()[0].tolist():
        unit = own[index]
        if squad.in_range[index] or frame - stopped.get(unit.id, 0) < 2 * _STUCK_FRAMES:
            continue
        wedged = frame - unit.moved_frame >= _WEDGED_FRAMES
        if not wedged and len(squad.bodies.near(unit.at, _QUEUE_PX)) > 1:
            continue  # it is waiting its turn
        stopped[unit.id] = frame
        if not wedged and unit.type != UnitType.REAVER:
            squad.claim(index).order(Do.STOP, unit.id)  # it would destroy a reaver's scarab
        else:
            angle = frame * 0.7 + unit.id
            squad.step(squad.only(index), np.array([np.cos(angle), np.sin(angle)]))


def make_way(squad: Squad) -> None:
    """Step off a site on which a worker is about to build."""
    for kind, center_px in squad.world.building_sites:
        if not squad.units.near(center_px, _SITE_REACH_PX):
            continue
        offsets = squad.units.points - center_px
        half = np.array([units.TILES_WIDE[kind], units.TILES_HIGH[kind]]) * TILE_PX // 2 + 24
        on_site = squad.free & (np.abs(offsets) < half).all(axis=1) & ~squad.units.flying
        squad.step(on_site, offsets + 1)


def regroup(squad: Squad) -> None:
    """The leaders of a strung-out squad wait for the rest, so that it closes up forwards."""
    own = squad.units
    if len(own) < 3 or (to_go_px := _to_go_px(squad)) is None:
        return
    walkers = np.sort(to_go_px[~own.flying])
    limit_px = _SPREAD_PX + _SPREAD_PX_A_ROOT_UNIT * len(own) ** 0.5
    _wait(squad, walkers[3 * len(walkers) // 4] - to_go_px, limit_px)


def await_support(squad: Squad) -> None:
    """The squad keeps to the pace of its slow units: reavers, templar, and a needed observer."""
    if not squad.has(*_SLOW, UnitType.OBSERVER) or (to_go_px := _to_go_px(squad)) is None:
        return
    own = squad.units
    slow = own.are(*_SLOW) & (own.transport < 0)
    support_px = to_go_px[slow].min() - _SLOW_TRAIL_PX if slow.any() else 0
    if squad.has(UnitType.OBSERVER) and squad.world.remembered_enemies.of(*_AMBUSHERS):
        lead = np.where(own.flying, np.inf, to_go_px).argmin()
        # The map is a walker's, and overstates the way of an observer that is over a cliff.
        by_air_px = to_go_px[lead] + own.distances_to(own[lead].at)
        eyes_px = np.minimum(to_go_px, by_air_px)[own.are(UnitType.OBSERVER)].min()
        support_px = max(support_px, eyes_px)
    _wait(squad, np.where(slow, 0, support_px - to_go_px), 3 * TILE_PX)


def _to_go_px(squad: Squad) -> Floats | None:
    """Each unit's way to the goal, if the squad is on a march that allows for waiting."""
    order, own = squad.order, squad.units
    if not isinstance(order, AttackArea) or order.hurry or not (squad.free & ~own.flying).any():
        return None
    if squad.in_range.any() or squad.margin_px[~own.flying].min() < 0:
        return None
    if order.route is None:
        return own.distances_to(order.goal_px)
    to_go_px = order.route.at_many(own.x, own.y)
    return to_go_px if np.isfinite(to_go_px[~own.flying]).all() else None


def _wait(squad: Squad, lead_px: Floats, limit_px: float) -> None:
    """From when a walker's lead passes the limit until it is well within it, or for long enough."""
    notes, frame = squad.memory.notes, squad.world.frame
    lead_px = np.where(squad.units.flying, 0, lead_px)
    waited_frames = frame - notes.get(squad.action, NEVER)
    if waited_frames > _WAIT_LIMIT_FRAMES + _WAIT_REST_FRAMES and lead_px.max() > limit_px:
        notes[squad.action], waited_frames = frame, 0
    if waited_frames < _WAIT_LIMIT_FRAMES:
        if lead_px.max() < _CLOSED_UP * limit_px:
            notes[squad.action] = NEVER
        squad.hold((lead_px > _CLOSED_UP * limit_px) & ~flocking.in_the_way(squad))


def fan_out(squad: Squad) -> None:
    """Just short of an enemy that stands its ground, spread into an arc to arrive together."""
    order, own, notes = squad.order, squad.units, squad.memory.notes
    if not (squad.enemies and squad.fights and isinstance(order, AttackArea)) or order.hurry:
        return
    frame, margin_px = squad.world.frame, np.where(own.flying, np.inf, squad.margin_px)
    formed_frames = frame - notes.get("fan_out", NEVER)
    if _ARC_FRAMES < formed_frames < _ARC_REST_FRAMES or not 0 < margin_px.min() < _ARC_FROM_PX:
        return
    walkers = squad.free & ~own.flying & (own.ground_dpf > 0) & (margin_px < 3 * _ARC_FROM_PX)
    threat = squad.their_threats[margin_px.argmin()]
    if np.count_nonzero(walkers) < _ARC_UNITS or squad.in_range.any() or threat.flying:
        return
    if squad.enemies.armed.value < _WORTH_AN_ARC * own.value or squad.enemies.attacking.any():
        return
    radius_px = max(threat.ground_range, own.ground_range[walkers].max()) + _ARC_OUTSIDE_PX
    front = squad.enemies.armed.near(threat.at, _ARC_FROM_PX)
    radius_px += front.distances_to(front.center).mean()
    places = arc_about(squad.world, own.where(walkers).points, front.center, radius_px)
    if places is None:
        return
    if formed_frames >= _ARC_REST_FRAMES:
        notes["fan_out"] = frame
    points = own.points
    points[walkers] = places
    if np.mean(np.hypot(*(points - own.points)[walkers].T) < 1.5 * TILE_PX) > _ARC_READY:
        notes["fan_out"] = frame - _ARC_FRAMES - 1
    else:
        squad.move(walkers, points)


def form_up(squad: Squad) -> None:
    """Take places in an arc, melee units in front."""
    order, own = squad.order, squad.units
    if not isinstance(order, TakeFormation) or order.facing_px == order.goal_px:
        return
    arrived = squad.free & (own.distances_to(order.goal_px) < _FORM_UP_PX + 6 * len(own))
    if not arrived.any():
        return
    slots = arc_slots(squad.world, order, len(own), squad.shared)
    points = slots[np.lexsort((own.id, own.ground_range)).argsort() % len(slots)]
    apart_px = np.abs(points - own.points).max(axis=1)
    squad.hold(arrived & (apart_px < _AT_SLOT_PX) & (own.order != UnitOrder.MOVE.value))
    squad.move(arrived, points)


def advance(squad: Squad) -> None:
    """Follow the order's distance map. A crowd that has arrived does not jostle for the goal."""
    if not squad.free.any():
        return
    order, own = squad.order, squad.units
    room_px = _CROWD_PX_A_ROOT_UNIT * (len(own) - 1) ** 0.5
    there = own.distances_to(order.goal_px) < room_px
    squad.leave_be(there & (own.idle | (own.order == UnitOrder.MOVE.value)))
    squad.move(squad.free, squad.waypoints(order.route, order.goal_px))
