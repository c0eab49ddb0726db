"""Defilers: dark swarm, plague and consume."""

import numpy as np

from bot.micro import Squad, When, action, casting
from bot.micro.traits import IS_FOILED_BY_SWARM
from bot.rules import TILE_PX, Tech, UnitOrder, UnitType, units

_DEFILER = UnitType.DEFILER
_CAST_PX = 11 * TILE_PX
_SWARM_PX, _PLAGUE_PX = 80, 64
_SWARM_WORTH, _PLAGUE_WORTH = 300, 800
_FULL_ENERGY = 150
_MEAL_PX = 6 * TILE_PX


@action(has=_DEFILER, faces=IS_FOILED_BY_SWARM | units.type_mask(UnitType.SIEGED_TANK))
def swarm(squad: Squad) -> None:
    """Over those of ours that are under fire, and that can hit back from under it."""
    own = squad.units
    for index, defiler in casting.ready_casters(squad, _DEFILER, Tech.DARK_SWARM):
        bare = ~casting.covered(own, casting.casts_px(squad, Tech.DARK_SWARM), 2 * _SWARM_PX)
        exposed = bare & (squad.margin_px < 0) & ~own.flying & ~own.under_swarm
        ours = own.where(exposed & ~IS_FOILED_BY_SWARM.take(own.type))
        at_px, total = casting.best_clump(
            ours, 1.0 * np.maximum(units.VALUE.take(ours.type), 50), _SWARM_PX, defiler.at, _CAST_PX
        )
        if total >= _SWARM_WORTH:
            casting.cast(squad, index, Tech.DARK_SWARM, at_px)


@action(has=_DEFILER, when=When.ENEMY_IN_SIGHT)
def plague(squad: Squad) -> None:
    """On the costliest clump that is not plagued yet, and holds few of our own."""
    enemies = squad.enemies
    for index, defiler in casting.ready_casters(squad, _DEFILER, Tech.PLAGUE):
        prey = enemies.where(enemies.visible & ~(enemies.plagued | enemies.invincible)).armed
        prey = prey.where(~casting.covered(prey, casting.casts_px(squad, Tech.PLAGUE), 96))
        friends = squad.world.army.near_any(prey, 3 * _PLAGUE_PX)
        worth = 1.0 * np.concatenate([units.VALUE.take(prey.type), -units.VALUE.take(friends.type)])
        at_px, total = casting.best_clump(prey + friends, worth, _PLAGUE_PX, defiler.at, _CAST_PX)
        if total >= _PLAGUE_WORTH / (1 + casting.is_last_chance(squad, index)):
            casting.cast(squad, index, Tech.PLAGUE, at_px)


@action(has=_DEFILER)
def consume(squad: Squad) -> None:
    """A defiler that is short of energy eats the nearest zergling that is not fighting."""
    own = squad.units
    squad.leave_be(own.order == UnitOrder.CAST_CONSUME.value)
    for index, defiler in casting.ready_casters(squad, _DEFILER, Tech.CONSUME, 12):
        spare = squad.free & own.are(UnitType.ZERGLING) & ~squad.in_range
        way_px = np.where(spare, own.distances_to(defiler.at), np.inf)
        if defiler.energy < _FULL_ENERGY and way_px.min() < _MEAL_PX:
            meal = int(way_px.argmin())
            squad.claim(meal, defiler.id).move(own[meal].id, defiler.at)
            squad.claim(index, own[meal].id).cast_on(defiler.id, Tech.CONSUME, own[meal].id)
