"""Killing what nothing detects, by firing at one of our own beside it."""

import math

import numpy as np

from bot.micro import Squad, When, action
from bot.rules import TILE_PX, Tech, UnitType, techs, units
from bot.world import Unit

_SPLASHERS = (UnitType.ARCHON, UnitType.REAVER)
_BAITS = (UnitType.ZEALOT, UnitType.PROBE, UnitType.DRAGOON)
_HELP_PX = 20 * TILE_PX
_CREW_PX = 9 * TILE_PX
_BESIDE_PX = {UnitType.ARCHON: 18, UnitType.REAVER: 36}
"""From the bait's centre to the hidden unit's. Burrowed units feel only the innermost splash."""


@action(has=_SPLASHERS, when=When.ENEMY_HIDDEN)
def splash_hidden(squad: Squad) -> None:
    """An archon or reaver fires at our cheapest unit, stood beside an enemy that nothing detects.

    Not if the bait costs more than its victims, or if a detector or a storm will do the job.
    """
    own, enemies = squad.units, squad.enemies
    planted = enemies.burrowed | (enemies.visible & (enemies.moved_frame < squad.world.frame - 8))
    hidden = enemies.where(enemies.hidden & planted & ~enemies.flying)
    victim = hidden.without(UnitType.SPIDER_MINE).nearest(squad.center_px)
    if victim is None or _help_is_coming(squad, victim):
        return
    distance_px = own.distances_to(victim.at)
    crew = squad.free & (distance_px < _CREW_PX + TILE_PX)
    splashers = crew & own.are(*_SPLASHERS) & (own.are(UnitType.ARCHON) | (own.ammo > 0))
    baits = crew & own.are(*_BAITS)
    if not (splashers.any() and baits.any()):
        return
    bait_index = int(np.where(baits, units.VALUE[own.type] + distance_px / 4, np.inf).argmin())
    bait = own[bait_index]
    if units.VALUE[bait.type] >= hidden.near(victim.at, 1.5 * TILE_PX).value:
        return
    squad.claim(bait_index, victim.id).move(bait.id, victim.at)
    for index in splashers.nonzero()[0].tolist():
        splasher = own[index]
        if math.dist(bait.at, victim.at) <= _BESIDE_PX[UnitType(splasher.type)]:
            squad.claim(index, bait.id).attack(splasher.id, bait.id)
        elif distance_px[index] > splasher.ground_range + TILE_PX:
            squad.claim(index).move(splasher.id, bait.at)
        else:
            squad.hold(squad.only(index))


def _help_is_coming(squad: Squad, victim: Unit) -> bool:
    world = squad.world
    near = world.army.near(victim.at, _HELP_PX)
    energy = near.of(UnitType.HIGH_TEMPLAR).energy
    storms = world.researched[Tech.PSIONIC_STORM] & (energy >= techs.ENERGY[Tech.PSIONIC_STORM])
    return bool(near.that(units.IS_DETECTOR) or storms.any())
