"""High templar: storm, and merging into archons."""

import numpy as np

from bot.micro import casting
from bot.micro.squad import Squad
from bot.rules import TILE_PX, Tech, UnitOrder, UnitType, units
from bot.world import Units

STORM_PX = 52
"""From a storm's centre to the centre of a unit that it surely touches."""
_CAST_PX = 10 * TILE_PX
_STORM_DAMAGE = 112
_WORTH_A_STORM = 300
_WORTH_A_SPARE_STORM = 200
_WORTH_A_LAST_STORM = 100
_SPARE_ENERGY = 150
_FRIENDLY_FIRE_WEIGHT = 1.5
_HIDDEN_WEIGHT = 2.0  # nothing else can hurt them
_SWARM_VALUE = 45
_STORMERS_KEPT = 4
_SPENT_ENERGY = 35


def storm(squad: Squad) -> None:
    """On the most costly clump that is not being stormed already, and holds few of our own."""
    if not squad.enemies:
        return
    world, enemies = squad.world, squad.enemies
    for index, templar in casting.ready_casters(squad, UnitType.HIGH_TEMPLAR, Tech.PSIONIC_STORM):
        exposed = ~(enemies.invincible | units.IS_BUILDING[enemies.type])
        victims = enemies.where(exposed & (enemies.visible | enemies.burrowed))
        victims = victims.near(templar.at, _CAST_PX + STORM_PX).without(UnitType.SPIDER_MINE)
        if not victims:
            continue
        falling = casting.storms_px(world) + casting.casts_px(squad, Tech.PSIONIC_STORM)
        victims = victims.where(~casting.covered(victims, falling, STORM_PX + TILE_PX))
        friends = (world.army + world.workers).near_any(victims, 3 * STORM_PX)
        gains = _damage(victims) * np.where(victims.hidden, _HIDDEN_WEIGHT, 1)
        worth = np.concatenate([gains, -_FRIENDLY_FIRE_WEIGHT * _damage(friends)])
        at_px, total = casting.best_clump(victims + friends, worth, STORM_PX, templar.at, _CAST_PX)
        needed = _WORTH_A_SPARE_STORM if templar.energy >= _SPARE_ENERGY else _WORTH_A_STORM
        if total >= (_WORTH_A_LAST_STORM if casting.is_last_chance(squad, index) else needed):
            casting.cast(squad, index, Tech.PSIONIC_STORM, at_px)


def _damage(group: Units) -> np.ndarray:
    """In cost. Cheap, quick units are worth more than their price, as they come in swarms."""
    share = np.minimum(_STORM_DAMAGE / np.maximum(group.hp + group.shields, 1), 1)
    return np.maximum(units.VALUE[group.type], _SWARM_VALUE) * share


def merge_archons(squad: Squad) -> None:
    """Templar that are spent in a fight, or more than storm needs, merge in pairs."""
    if not squad.has(UnitType.HIGH_TEMPLAR):
        return
    world = squad.world
    templar = sorted(squad.each_free(UnitType.HIGH_TEMPLAR), key=lambda pair: pair[1].energy)
    if len(templar) < 2:
        return
    storms = (
        world.researched[Tech.PSIONIC_STORM] or Tech.PSIONIC_STORM.value in world.buildings.tech
    )
    unmerged = world.army.of(UnitType.HIGH_TEMPLAR).order != UnitOrder.ARCHON_WARP.value
    spare = np.count_nonzero(unmerged) - _STORMERS_KEPT * storms
    (first, one), (second, other) = templar[:2]
    if spare >= 2 or (other.energy < _SPENT_ENERGY and squad.enemies.armed):
        squad.claim(second, one.id)
        squad.claim(first, other.id).cast_on(one.id, Tech.ARCHON_WARP, other.id)
