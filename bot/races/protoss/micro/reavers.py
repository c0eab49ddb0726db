"""Reavers, and the shuttles that carry them into and out of a fight."""

import math
from dataclasses import dataclass, field

import numpy as np

from bot.bridge.codes import Do
from bot.micro import Squad, When, action
from bot.micro.transport import board, can_land, has_room
from bot.orders import Drop, Scout, TakeFormation
from bot.rules import TILE_PX, UnitType, units
from bot.world import Unit, Units
from bot.world.geometry import toward

_RANGE_PX = 8 * TILE_PX + 24
_LAND_PX = _RANGE_PX + TILE_PX
_WALK_PX = 10 * TILE_PX
_JUST_FIRED_FRAMES = (34, 54)  # of the cooldown; landing sets it to 30
_LIFT_FRAMES = 20
_GUNS_TO_DOWN = 6
_TIME_TO_CRAWL_FRAMES = 22
_SHIELDS, _EXPOSED_PX = 3, 2.5 * TILE_PX


@dataclass
class _Lifts:
    until_frames: dict[int, int] = field(default_factory=dict)
    """By a reaver's id: until when it wants to be picked up."""


@action(has=UnitType.REAVER)
def shuttle_reaver(squad: Squad) -> None:
    """Carry a reaver on the march, land it in range, and lift it when it is threatened."""
    order = squad.order
    if isinstance(order, Scout) or (isinstance(order, Drop) and order.ferry):
        return
    own = squad.units
    for index, shuttle in squad.each_free(UnitType.SHUTTLE):
        reavers = own.are(UnitType.REAVER)
        aboard = own.where(reavers & (own.transport == shuttle.id))
        afoot = (reavers & squad.free).nonzero()[0]
        afoot = afoot[own.take(afoot).distances_to(shuttle.at).argsort()].tolist()
        needy = [i for i in afoot if _wants_a_lift(squad, i) and has_room(own, shuttle, own[i])]
        if needy:
            board(squad, index, needy[0])
        elif aboard:
            _deliver(squad, index, shuttle, aboard[aboard.ammo.argmax()])
        elif afoot:
            reaver = own[afoot[0]]
            if squad.margin_px[index] < 0 and squad.senses["attackers"][index]:
                squad.back_off(squad.only(index))
            else:
                squad.claim(index).move(shuttle.id, reaver.at)


@action(has=UnitType.REAVER, when=When.FIGHTING | When.PRESSED)
def shelter_reaver(squad: Squad) -> None:
    """A reaver reloads out of reach. On guard, it also lets the line take the first shots."""
    own, margin_px = squad.units, squad.margin_px
    reavers, has_time = own.are(UnitType.REAVER), own.cooldown > _TIME_TO_CRAWL_FRAMES
    exposed = has_time & (margin_px < TILE_PX)
    line_px = np.sort(margin_px[~own.flying & ~reavers & (own.ground_dpf > 0)])
    if isinstance(squad.order, TakeFormation) and len(line_px) >= _SHIELDS:
        is_ahead = margin_px < min(line_px[_SHIELDS - 1], _EXPOSED_PX)
        exposed |= is_ahead & (has_time | ~squad.in_range)
    squad.back_off(reavers & exposed, 2 * TILE_PX)


def _prey(squad: Squad) -> Units:
    enemies = squad.enemies
    prey = enemies.where(enemies.attackable & ~enemies.flying).without(UnitType.SPIDER_MINE)
    return prey.armed if isinstance(squad.order, Drop) else prey


def _wants_a_lift(squad: Squad, index: int) -> bool:
    reaver, frame = squad.units[index], squad.world.frame
    if not _prey(squad).near(reaver.at, _LAND_PX + 3 * TILE_PX):
        far = math.dist(reaver.at, squad.order.goal_px) > _WALK_PX
        return reaver.ammo >= 2 and far  # it cannot make scarabs aboard
    until_frames = squad.shared_state(_Lifts).until_frames
    just_fired = _JUST_FIRED_FRAMES[0] < reaver.cooldown < _JUST_FIRED_FRAMES[1]
    if squad.margin_px[index] < TILE_PX and just_fired and not _is_no_safer_aloft(squad, reaver):
        until_frames[reaver.id] = frame + _LIFT_FRAMES
    return frame < until_frames.get(reaver.id, 0)


def _is_no_safer_aloft(squad: Squad, reaver: Unit) -> bool:
    """So many guns would shoot the shuttle down, with its next scarabs unfired."""
    guns = squad.enemies.near(reaver.at, _LAND_PX)
    return len(guns.where(guns.air_dpf > 0)) >= _GUNS_TO_DOWN


def _deliver(squad: Squad, index: int, shuttle: Unit, reaver: Unit) -> None:
    order, own = squad.order, squad.units
    prey, margin_px = _prey(squad), squad.margin_px[own.id == reaver.id][0]
    army = own.where((own.transport < 0) & ~own.flying).armed.without(UnitType.REAVER)
    dying = shuttle.shields == 0 and shuttle.hp < 0.6 * units.MAX_HP[UnitType.SHUTTLE]
    in_range = bool(prey.near(shuttle.at, _LAND_PX))
    arrived = not prey and math.dist(shuttle.at, order.goal_px) < _WALK_PX / 2
    safe = margin_px > 1.5 * TILE_PX or (army and squad.fights and margin_px > 0)
    safe = safe or (army and squad.fights and _is_no_safer_aloft(squad, reaver))
    wanted = (in_range and safe) or arrived or (dying and margin_px < 0)
    if wanted and can_land(squad, shuttle.at):
        squad.claim(index, reaver.id).order(Do.UNLOAD, shuttle.id, reaver.id)
    elif min(margin_px, squad.margin_px[index]) < 1.5 * TILE_PX:
        squad.back_off(squad.only(index), 5 * TILE_PX)
    elif army and not isinstance(order, Drop):
        ahead_px = toward(squad.center_px, order.goal_px, TILE_PX * squad.fights)
        squad.claim(index).move(shuttle.id, ahead_px)
