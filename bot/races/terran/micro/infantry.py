"""Marines, firebats and medics."""

import numpy as np

from bot.bridge.codes import Do
from bot.micro import Squad, When, action
from bot.orders import AttackArea, Scout, TakeFormation
from bot.rules import TILE_PX, Tech, UnitType, units
from bot.world import Units

_STIMMED = (UnitType.MARINE, UnitType.FIREBAT)
_HEALED = (*_STIMMED, UnitType.MEDIC, UnitType.GHOST)
_STIM_HP, _UNHEALED_STIM_HP = 25, 35
_HEAL_PX, _RESCUE_PX = 8 * TILE_PX, 3 * TILE_PX
_BUNKER_PX = 12 * TILE_PX
_BUNKER_SEATS = 4
_BUNKER_REACH_PX = 10 * TILE_PX


@action(has=_STIMMED, when=When.FIGHTING | When.ENEMY_ARMED | When.ENEMY_IN_SIGHT)
def stim(squad: Squad) -> None:
    """As the target comes in range. Without a medic, only those that can spare the health."""
    own = squad.units
    if not squad.world.researched[Tech.STIM_PACKS]:
        return
    near = squad.senses["target_gap_px"] < squad.senses["range_px"] + TILE_PX
    is_worth_it = squad.their_targets.ground_dpf + squad.their_targets.air_dpf > 0
    healthy = own.hp > (_STIM_HP if squad.has(UnitType.MEDIC) else _UNHEALED_STIM_HP)
    ready = own.are(*_STIMMED) & ~own.stimmed & (own.transport < 0) & (squad.targets >= 0)
    for unit in own.id[ready & near & is_worth_it & healthy].tolist():
        squad.gate.stim(unit)


@action(has=UnitType.MEDIC)
def heal(squad: Squad) -> None:
    """Each medic takes a patient of its own, the dying first. The others keep among the guns."""
    own = squad.units
    if squad.enemies and not squad.fights:
        return
    infantry = own.where(own.are(*_HEALED) & (own.transport < 0))
    wounded = infantry.where(infantry.hp < units.MAX_HP.take(infantry.type))
    guns = infantry.of(*_STIMMED)
    for index, medic in squad.each(own.are(UnitType.MEDIC) & (own.energy > 0)):
        others = wounded.where(wounded.id != medic.id)
        failing = others.where(others.hp <= _STIM_HP).near(medic.at, _RESCUE_PX).nearest(medic.at)
        if patient := failing or others.near(medic.at, _HEAL_PX).nearest(medic.at):
            wounded, gate = wounded.where(wounded.id != patient.id), squad.claim(index, patient.id)
            if failing:
                gate.cast_on(medic.id, Tech.HEALING, patient.id)
            else:
                gate.attack_move(medic.id, patient.at)  # it heals on its way
        elif guns and squad.flags & When.PRESSED:
            squad.claim(index).attack_move(medic.id, guns.center)


@action(has=UnitType.MARINE, orders=TakeFormation)
def man_bunker(squad: Squad) -> None:
    """Marines that are posted near a bunker fill it."""
    world = squad.world
    if not world.finished_counts[UnitType.BUNKER]:
        return
    bunkers = world.buildings.of(UnitType.BUNKER).finished
    for bunker in bunkers.near(squad.order.goal_px, 2 * _BUNKER_PX):
        seats = _BUNKER_SEATS - len(_inside(world.army, bunker.id))
        walk_px = squad.units.distances_to(bunker.at)
        marines = squad.each(squad.units.are(UnitType.MARINE) & (walk_px < _BUNKER_PX))
        for index, marine in sorted(marines, key=lambda pair: walk_px[pair[0]])[:seats]:
            squad.claim(index, bunker.id).order(Do.RIGHT_CLICK_UNIT, marine.id, bunker.id)


@action(has=UnitType.MARINE, orders=(AttackArea, Scout, TakeFormation), when=When.HELPLESS)
def leave_bunker(squad: Squad) -> None:
    """When they are wanted far from it, and it has nothing to shoot at."""
    world, own = squad.world, squad.units
    for bunker in world.buildings.of(UnitType.BUNKER):
        is_needed = world.enemies.armed.near(bunker.at, _BUNKER_REACH_PX)
        is_far = np.hypot(*np.subtract(bunker.at, squad.order.goal_px)) > 2 * _BUNKER_PX
        if is_far and not is_needed and _inside(own, bunker.id):
            squad.gate.order(Do.UNLOAD_ALL, bunker.id)


def _inside(group: Units, bunker: int) -> Units:
    return group.where(group.transport == bunker)
