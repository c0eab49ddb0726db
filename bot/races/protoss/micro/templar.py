"""High templar: storm, and merging into archons."""

import numpy as np

from bot.micro import Squad, When, action, casting
from bot.rules import TILE_PX, Tech, UnitOrder, UnitType, units
from bot.runtime.arrays import Bools
from bot.world import Units, World

STORM_PX = 52
"""From a storm's centre to the centre of a unit that it surely touches."""
_CAST_PX = 10 * TILE_PX
_STORM_DAMAGE = 112
_SPARE_STORM, _LAST_STORM = 2 / 3, 1 / 3  # of what a storm must be worth
_SPARE_ENERGY = 150
_FRIENDLY_FIRE_WEIGHT = 1.5
_HIDDEN_WEIGHT = 2.0  # nothing else can hurt them
_SWARM_VALUE = 45
_STORMERS_KEPT = 4
_SPENT_ENERGY = 35
_DANGER_PX = 6 * TILE_PX
_MERGING = (UnitOrder.ARCHON_WARP.value, UnitOrder.DARK_ARCHON_MELD.value)


@action(has=UnitType.HIGH_TEMPLAR, when=When.ENEMY_NEAR)
def storm(squad: Squad) -> None:
    """On the most costly clump that is not being stormed already, and holds few of our own."""
    world, enemies = squad.world, squad.enemies
    for index, templar in casting.ready_casters(squad, UnitType.HIGH_TEMPLAR, Tech.PSIONIC_STORM):
        exposed = ~(enemies.invincible | units.IS_BUILDING[enemies.type])
        victims = enemies.where(exposed & (enemies.visible | enemies.burrowed))
        victims = victims.near(templar.at, _CAST_PX + STORM_PX).without(UnitType.SPIDER_MINE)
        if not victims:
            continue
        falling = casting.storms_px(squad)
        victims = victims.where(~casting.covered(victims, falling, STORM_PX + TILE_PX))
        friends = (world.army + world.workers).near_any(victims, 3 * STORM_PX)
        gains = _damage(victims) * np.where(victims.hidden, _HIDDEN_WEIGHT, 1)
        worth = np.concatenate([gains, -_FRIENDLY_FIRE_WEIGHT * _damage(friends)])
        at_px, total = casting.best_clump(victims + friends, worth, STORM_PX, templar.at, _CAST_PX)
        needed = _SPARE_STORM if templar.energy >= _SPARE_ENERGY else 1
        needed = _LAST_STORM if casting.is_last_chance(squad, index) else needed
        if total >= needed * squad.settings.storm_worth:
            casting.cast(squad, index, Tech.PSIONIC_STORM, at_px)


def _damage(group: Units) -> np.ndarray:
    """In cost. Cheap, quick units are worth more than their price, as they come in swarms."""
    share = np.minimum(_STORM_DAMAGE / np.maximum(group.hp + group.shields, 1), 1)
    return np.maximum(units.VALUE[group.type], _SWARM_VALUE) * share


@action(has=UnitType.HIGH_TEMPLAR)
def merge_archons(squad: Squad) -> None:
    """Templar beyond those that strategy keeps merge in pairs, as do two spent ones in danger."""
    world, own = squad.world, squad.units
    templar = squad.free & own.are(UnitType.HIGH_TEMPLAR)
    if np.count_nonzero(templar) < 2:
        return
    if spare(squad, UnitType.HIGH_TEMPLAR, _STORMERS_KEPT * _has_storm(world)) < 2:
        templar &= (own.energy < _SPENT_ENERGY) & (squad.margin_px < _DANGER_PX)
    merge(squad, templar, Tech.ARCHON_WARP)


def _has_storm(world: World) -> bool:
    storm = Tech.PSIONIC_STORM
    return bool(world.researched[storm]) or storm.value in world.buildings.tech.tolist()


def spare(squad: Squad, kind: UnitType, kept_by_default: int) -> int:
    """How many of a type the whole army has beyond those that the stance keeps unmerged."""
    orders = squad.world.army.of(kind).order.tolist()
    unmerged = sum(order not in _MERGING for order in orders)
    return unmerged - squad.stance.keep.get(kind, kept_by_default)


def merge(squad: Squad, candidates: Bools, tech: Tech) -> None:
    """Merge the two with the least energy."""
    if np.count_nonzero(candidates) >= 2:
        pairs = sorted(squad.each(candidates), key=lambda pair: pair[1].energy)
        (first, one), (second, other) = pairs[:2]
        squad.claim(second, one.id)
        squad.claim(first, other.id).cast_on(one.id, tech, other.id)
