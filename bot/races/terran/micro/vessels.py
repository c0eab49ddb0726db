"""Science vessels: irradiate, EMP and defensive matrix."""

import numpy as np

from bot.micro import Squad, When, action, casting
from bot.rules import TILE_PX, Tech, UnitType, units
from bot.rules.races import IS_EGG
from bot.world.query import IS_SOLDIER

_VESSEL = UnitType.SCIENCE_VESSEL
_CAST_PX = 11 * TILE_PX
_IRRADIATE_WORTH = 190
_IRRADIATE_PX = 48
_SICKENS = units.IS_ORGANIC & IS_SOLDIER & ~IS_EGG
_EMP_PX = 64
_EMP_WORTH = 600
"""In shields, with energy counted twice."""
_MATRIX_WORTH = 200


@action(has=_VESSEL, when=When.ENEMY_IN_SIGHT)
def irradiate(squad: Squad) -> None:
    """The costliest living thing, with those packed about it, away from our own infantry."""
    enemies = squad.enemies
    for index, vessel in casting.ready_casters(squad, _VESSEL, Tech.IRRADIATE):
        taken = [cast.target for cast in casting.recent(squad, Tech.IRRADIATE)]
        ours = squad.world.army.that(units.IS_ORGANIC)
        is_open = enemies.attackable & ~enemies.irradiated & ~np.isin(enemies.id, taken)
        is_open &= enemies.distances_to_nearest(ours) > 2 * _IRRADIATE_PX
        prey = enemies.where(is_open).that(_SICKENS).near(vessel.at, _CAST_PX)
        worths = [
            units.VALUE[one.type] + prey.near(one.at, _IRRADIATE_PX).value / 3 for one in prey
        ]
        if worths and max(worths) >= _IRRADIATE_WORTH:
            casting.cast(squad, index, Tech.IRRADIATE, prey[int(np.argmax(worths))])


@action(has=_VESSEL, when=When.ENEMY_IN_SIGHT)
def emp(squad: Squad) -> None:
    """On the clump with the most shields and casters."""
    enemies = squad.enemies
    for index, vessel in casting.ready_casters(squad, _VESSEL, Tech.EMP_SHOCKWAVE):
        prey = enemies.where(enemies.visible & ~units.IS_BUILDING.take(enemies.type))
        prey = prey.where(~casting.covered(prey, casting.casts_px(squad, Tech.EMP_SHOCKWAVE), 96))
        # The enemy's energy cannot be read. One that has lost its shields has been hit already.
        worth = prey.shields + 2.0 * units.MAX_ENERGY.take(prey.type) * (prey.shields > 20)
        at_px, total = casting.best_clump(prey, worth, _EMP_PX, vessel.at, _CAST_PX)
        if total >= _EMP_WORTH:
            casting.cast(squad, index, Tech.EMP_SHOCKWAVE, at_px)


@action(has=_VESSEL, when=When.FIGHTING | When.PRESSED)
def matrix(squad: Squad) -> None:
    """On the costliest of ours that several enemies are shooting at."""
    own = squad.units
    for index, vessel in casting.ready_casters(squad, _VESSEL, Tech.DEFENSIVE_MATRIX):
        shielded = [cast.target for cast in casting.recent(squad, Tech.DEFENSIVE_MATRIX)]
        in_need = (squad.senses["attackers"] > 1) & (own.matrix == 0) & (own.health > 0.4)
        in_need &= (own.id != vessel.id) & ~np.isin(own.id, shielded)
        in_need &= own.distances_to(vessel.at) < _CAST_PX
        worth = np.where(in_need, units.VALUE.take(own.type), 0)
        if worth.max() >= _MATRIX_WORTH:
            casting.cast(squad, index, Tech.DEFENSIVE_MATRIX, own[worth.argmax()])
