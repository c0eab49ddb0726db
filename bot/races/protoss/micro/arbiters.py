"""Arbiters: stasis, recall, and the cloaking field."""

import math

import numpy as np

from bot.micro import Squad, When, action, casting
from bot.micro.squad import unit_vectors
from bot.micro.transport import can_land
from bot.orders import AttackArea, DefendArea, Drop
from bot.rules import TILE_PX, Point, Tech, UnitType, techs, units
from bot.world import Units
from bot.world.query import IS_SOLDIER

STASIS_PX = 56
_CAST_PX = 10 * TILE_PX
_WORTH_A_LAST_STASIS = 150
_KEY_UNITS = (UnitType.SIEGED_TANK, UnitType.SCIENCE_VESSEL, UnitType.REAVER, UnitType.DEFILER)
_KEY_WEIGHT = 1.4
_FRIEND_WEIGHT = 1.5
_BATTLE_PX = 14 * TILE_PX
_WALKOVER = 3.0  # our value against theirs, above which stasis only puts off their end
_HOPELESS = 0.25  # and below which it saves nobody
_RAMP_PX = 4 * TILE_PX
_RAMP_LENGTH_PX = 2.5 * TILE_PX
_CUT_OFF_WEIGHT = 0.7
_RECALL_PX = 72
_AT_GOAL_PX = 4 * TILE_PX
_RECALL_FROM_PX = 24 * TILE_PX
_WORTH_A_RECALL = 700
_SHELLED_PX = 13 * TILE_PX
_CLOAK_PX = 4 * TILE_PX  # the half side of a square that the field covers
_THINK_FRAMES = 4
_IN_PLACE_PX = 1.5 * TILE_PX


@action(has=UnitType.ARBITER, when=When.ENEMY_NEAR)
def stasis(squad: Squad) -> None:
    """Freeze the clump that matters most to a fight in doubt; sooner when about to die."""
    world, enemies = squad.world, squad.enemies
    for index, arbiter in casting.ready_casters(squad, UnitType.ARBITER, Tech.STASIS_FIELD):
        active = enemies.where(IS_SOLDIER[enemies.type] & ~enemies.disabled)
        friends = world.army.near(arbiter.at, _BATTLE_PX)
        friends = friends.where(friends.id != arbiter.id)
        last_chance = casting.is_last_chance(squad, index)
        if not (last_chance or _HOPELESS * active.value < friends.value < _WALKOVER * active.value):
            continue
        victims = active.where(active.visible & ~active.burrowed)
        storms = casting.storms_px(squad)
        stormed = victims.under_storm | casting.covered(victims, storms, STASIS_PX)
        taken = casting.covered(victims, casting.casts_px(squad, Tech.STASIS_FIELD), STASIS_PX + 16)
        worth = units.VALUE[victims.type] * victims.health
        worth *= np.where(victims.are(*_KEY_UNITS), _KEY_WEIGHT, 1)
        worth += _cut_off(squad, victims, active)
        worth = np.where(stormed, -4 * worth, worth * ~taken)
        worth = np.concatenate([worth, -_FRIEND_WEIGHT * units.VALUE[friends.type]])
        at_px, total = casting.best_clump(victims + friends, worth, STASIS_PX, arbiter.at, _CAST_PX)
        if total >= (_WORTH_A_LAST_STASIS if last_chance else squad.settings.stasis_worth):
            casting.cast(squad, index, Tech.STASIS_FIELD, at_px)


def _cut_off(squad: Squad, victims: Units, active: Units) -> np.ndarray:
    """For units that plug a narrow choke, their share of the value of the walkers behind them."""
    shares = np.zeros(len(victims))
    for choke in squad.world.terrain.chokes:
        if choke.width_px > _RAMP_PX or math.dist(choke.center_px, squad.center_px) > _BATTLE_PX:
            continue
        plug = ~victims.flying & (victims.distances_to(choke.center_px) < _RAMP_LENGTH_PX)
        if 2 * units.WIDTH_PX[victims.type[plug]].sum() >= choke.width_px:
            plug_px, walkers = victims.where(plug).center, active.on_ground
            onward = unit_vectors(np.subtract([plug_px], squad.center_px))[0]
            beyond = walkers.where((walkers.points - plug_px) @ onward > STASIS_PX)
            shares[plug] = _CUT_OFF_WEIGHT * beyond.value / np.count_nonzero(plug)
    return shares


@action(has=UnitType.ARBITER, orders=(Drop, DefendArea, AttackArea))
def recall(squad: Squad) -> None:
    """Fetch the best clump that is not fighting: to a drop, a failing defence or an attack."""
    order = squad.order
    is_drop = isinstance(order, Drop)
    for index, arbiter in casting.ready_casters(
        squad, UnitType.ARBITER, Tech.RECALL, every_frames=1 if is_drop else _THINK_FRAMES
    ):
        wanted = _is_the_place(squad, index)
        if not (wanted or is_drop):
            continue
        at_px, total = _best_to_fetch(squad, arbiter.at, _BATTLE_PX if is_drop else _RECALL_FROM_PX)
        opposed = squad.enemies.armed.that(~units.IS_WORKER).value
        is_enough = total >= max(_WORTH_A_RECALL, opposed - squad.units.value)
        if is_enough and wanted:
            casting.cast(squad, index, Tech.RECALL, at_px)
        elif is_drop and (is_enough or squad.margin_px[index] > 2 * TILE_PX):
            squad.move(squad.only(index), squad.waypoints(order.route, order.goal_px, 6))


def _is_the_place(squad: Squad, index: int) -> bool:
    order, at_px = squad.order, squad.units[index].at
    distance_px = math.dist(at_px, order.goal_px)
    if isinstance(order, Drop):
        if distance_px < _AT_GOAL_PX:  # over a building too: they appear round it
            return True
        wanted = distance_px < _BATTLE_PX and casting.is_last_chance(squad, index)
    elif isinstance(order, DefendArea):
        wanted = distance_px < _BATTLE_PX and not squad.fights
    else:
        wanted = _could_reinforce(squad, index)
    return wanted and can_land(squad, at_px)


def _best_to_fetch(squad: Squad, to_px: Point, beyond_px: float) -> tuple[Point, float]:
    army, guns = squad.world.army, squad.world.enemies.armed.that(~units.IS_WORKER)
    far = army.where(army.distances_to(to_px) > beyond_px)
    far = far.where(far.distances_to_nearest(guns) > 8 * TILE_PX)
    far = far.where(~casting.covered(far, casting.casts_px(squad, Tech.RECALL), _RECALL_PX))
    worth = units.VALUE[far.type] * (far.transport < 0) * 1.0
    return casting.best_clump(far, worth, _RECALL_PX, to_px, math.inf)


def _could_reinforce(squad: Squad, index: int) -> bool:
    """At their base, with a fight that we want, a safe place to land, and a stasis left in hand."""
    own = squad.units
    energy = np.where(own.are(UnitType.ARBITER), own.energy, 0)
    energy[index] -= techs.ENERGY[Tech.RECALL]
    if energy.max() < techs.ENERGY[Tech.STASIS_FIELD] and not _is_walkover(squad):
        return False
    is_there = squad.world.enemy_buildings.near(own[index].at, _BATTLE_PX)
    is_shelled = squad.enemies.of(UnitType.SIEGED_TANK).near(own[index].at, _SHELLED_PX)
    return bool(squad.fights and is_there and not is_shelled)


def _is_walkover(squad: Squad) -> bool:
    return squad.units.value > _WALKOVER * squad.enemies.that(IS_SOLDIER).value


@action(has=UnitType.ARBITER)
def cloak(squad: Squad) -> None:
    """Hover where the field covers the most that nothing else hides, out of the enemy's reach."""
    own = squad.units
    arbiters = own.are(UnitType.ARBITER)
    cloakable = ~(arbiters | units.IS_ALWAYS_CLOAKED[own.type]) & (own.transport < 0)
    if not np.count_nonzero(cloakable):
        return
    if not squad.due(_THINK_FRAMES):
        squad.leave_be(arbiters)
        return
    wards = own.where(cloakable)
    fields_px: list[Point] = []
    for index, arbiter in squad.each_free(UnitType.ARBITER):
        bare = wards.where(~casting.covered(wards, fields_px, _CLOAK_PX)) or wards
        exposure = 1.0 + (bare.distances_to_nearest(squad.enemies) < 8 * TILE_PX)
        worth = units.VALUE[bare.type] * exposure
        at_px, _ = casting.best_clump(bare, worth, _CLOAK_PX, arbiter.at, math.inf)
        at_px = bare.near(at_px, 1.5 * _CLOAK_PX + 2 * TILE_PX).center
        fields_px.append(at_px)
        margin_px, in_place = squad.margin_px[index], math.dist(arbiter.at, at_px) < _IN_PLACE_PX
        if margin_px < 8 and squad.senses["attackers"][index]:
            squad.back_off(squad.only(index), 2 * TILE_PX)
        elif (in_place or margin_px < TILE_PX) and squad.enemies and squad.fights:
            squad.hold(squad.only(index))  # it fires from there
        else:
            squad.claim(index).move(arbiter.id, at_px)
