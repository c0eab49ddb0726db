"""The actions that get a squad where it is going, together."""

import numpy as np

from bot.bridge.codes import Do
from bot.micro.formations import arc_slots
from bot.micro.squad import Squad
from bot.orders import AttackArea, TakeFormation
from bot.rules import TILE_PX, UnitOrder, UnitType, units

_STUCK_FRAMES = 16
_WEDGED_FRAMES = 96
_REGROUP_LIMIT_FRAMES = 120
_REGROUP_REST_FRAMES = 72
_SPREAD_PX = 4 * TILE_PX
_SPREAD_PX_A_ROOT_UNIT = 28
_FORM_UP_PX = 10 * TILE_PX
_AT_SLOT_PX = 40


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
    still_frames = frame - own.moved_frame
    stuck = own.moving & (still_frames > _STUCK_FRAMES) & (own.cooldown == 0) & ~own.flying
    if not stuck.any():
        return
    stopped = squad.memory.notes.setdefault("free_stuck", {})
    for index in (stuck & squad.free).nonzero()[0].tolist():
        unit = own[index]
        if squad.in_range[index] or frame - stopped.get(unit.id, 0) < 2 * _STUCK_FRAMES:
            continue
        stopped[unit.id] = frame
        if still_frames[index] < _WEDGED_FRAMES:
            squad.claim(index).order(Do.STOP, unit.id)
        else:
            alone = np.arange(len(own)) == index
            angle = frame * 0.7 + unit.id
            squad.move(
                alone, squad.steps(alone, np.tile([np.cos(angle), np.sin(angle)], (len(own), 1)))
            )


def make_way(squad: Squad) -> None:
    """Step off a site on which a worker is about to build."""
    for kind, center_px in squad.world.building_sites:
        offsets = squad.units.points - center_px
        half = np.array([units.TILES_WIDE[kind], units.TILES_HIGH[kind]]) * TILE_PX // 2 + 24
        on_site = squad.free & (np.abs(offsets) < half).all(axis=1) & ~squad.units.flying
        if on_site.any():
            squad.move(on_site, squad.steps(on_site, offsets + 1))


def regroup(squad: Squad) -> None:
    """The leaders of a strung-out squad wait for the rest, so that it closes up forwards."""
    order, own, notes = squad.order, squad.units, squad.memory.notes
    if not isinstance(order, AttackArea) or order.hurry or order.route is None or len(own) < 3:
        return
    walkers = ~own.flying
    to_go_px = order.route.at_many(own.x, own.y)
    if not walkers.any() or not np.isfinite(to_go_px[walkers]).all():
        return
    rear_px = np.sort(to_go_px[walkers])[3 * np.count_nonzero(walkers) // 4]
    if squad.has(UnitType.REAVER):
        rear_px = max(rear_px, to_go_px[own.are(UnitType.REAVER)].min() + 3 * TILE_PX)
    lead_px, limit_px = rear_px - to_go_px, _SPREAD_PX + _SPREAD_PX_A_ROOT_UNIT * len(own) ** 0.5
    frame, since = squad.world.frame, notes.get("regroup", -10_000)
    if (
        frame - since > _REGROUP_LIMIT_FRAMES + _REGROUP_REST_FRAMES
        and lead_px[walkers].max() > limit_px
    ):
        notes["regroup"] = since = frame
    if frame - since < _REGROUP_LIMIT_FRAMES:
        if lead_px[walkers].max() < 0.6 * limit_px:
            notes["regroup"] = -10_000
        squad.hold(walkers & (lead_px > 0.6 * limit_px) & (squad.margin_px > TILE_PX))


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
    """Follow the order's distance map."""
    squad.move(squad.free, squad.waypoints(squad.order.route, squad.order.goal_px))
