"""The plans that only Zerg has. A larva becomes a drone or a soldier, never both."""

import math
from collections.abc import Iterator

from bot.assessment import Sign
from bot.economy import Wish
from bot.rules import Race, UnitType, Upgrade, units
from bot.strategy import Posture, Situation
from bot.strategy.plans import army, cover, income, unhurried
from bot.world.query import IS_SOLDIER

_SUNKEN_STRENGTH = 350
_MOST_SUNKENS = 5
_DRONES_A_SUNKEN = 5
_SUNKEN_FRAMES = 14_000
_DRONES_A_BASE = 13
_FEWEST_DRONES = 9
_FIRST_ATTACK_FRAME = 5000
_SCOURGE_DAMAGE = 110
_MOST_SCOURGE = 12


def drones(now: Situation) -> Iterator[Wish]:
    """While the army and the sunkens are a match for what the enemy could bring."""
    needed = now.settings.strategy.drone_above * now.opponent.their_strength
    if now.opponent.race == Race.ZERG:  # its next round of larvae can all be zerglings
        needed = now.opponent.their_strength
    is_safe = now.strength + _hatching(now) >= needed
    is_early = now.is_building_up and now.world.frame < _FIRST_ATTACK_FRAME
    if is_safe or is_early or now.world.counts[UnitType.DRONE] < _FEWEST_DRONES:
        yield from income.workers(now)
    else:
        yield from army.army(now)
        yield from income.workers(now)  # with the larvae and the minerals that are left


def listed_steps(now: Situation) -> Iterator[Wish]:
    """The opening and the build's soldiers come before drones, since larvae keep."""
    for later in (False, True):
        for _, wish in now.build.due(later):
            is_soldier = isinstance(wish.what, UnitType) and IS_SOLDIER[wish.what]
            if is_soldier or (not later and now.is_building_up):
                yield wish


def _hatching(now: Situation) -> int:
    """The cost of the soldiers that are still in their eggs."""
    world, kinds = now.world, now.playbook.fighters
    return sum((world.counts[k] - world.finished_counts[k]) * int(units.VALUE[k]) for k in kinds)


@unhurried
def sunkens(now: Situation) -> Iterator[Wish]:
    """At the front base, for as much of the enemy's known army as ours is no match for."""
    if now.posture is not Posture.VULNERABLE:
        yield from emergency_sunkens(now)


@unhurried
def emergency_sunkens(now: Situation) -> Iterator[Wish]:
    """The same, ahead of the army when we are rushed."""
    world, home = now.world, now.world.home
    if not world.counts[UnitType.SPAWNING_POOL] or world.frame > _SUNKEN_FRAMES:
        return
    lack = now.opponent.army.on_ground.value - now.opponent.our_strength
    most = min(_MOST_SUNKENS, len(world.workers) // _DRONES_A_SUNKEN)
    wanted = min(max(round(lack / _SUNKEN_STRENGTH), int(now.is_rushed)), most)
    natural = home.natural
    is_out = natural is not None and world.depots.finished.near(natural.center_px, 64)
    if base := natural if is_out else home.main:
        place = now.places["sunken" if is_out else "guard"]
        yield from cover.towers_near(
            now, UnitType.SUNKEN_COLONY, base.center_px, place, base, wanted
        )


@unhurried
def detection(now: Situation) -> Iterator[Wish]:
    """Overlords detect, but keep up with an army only once they are fast."""
    if now.has_seen(Sign.CLOAK) and now.world.finished_counts[UnitType.LAIR]:
        yield Wish(Upgrade.PNEUMATIZED_CARAPACE)


@unhurried
def expand(now: Situation) -> Iterator[Wish]:
    """Sooner than the other races: a base is also larvae."""
    world = now.world
    is_full = len(world.workers) >= _DRONES_A_BASE * len(world.our_bases)
    if is_full and now.posture in (Posture.LEVEL, Posture.AHEAD):
        yield from income.next_base(now)
    else:
        yield from income.expand(now)


@unhurried
def scourge(now: Situation) -> Iterator[Wish]:
    """Once there is a spire, enough to kill the enemy's costly flyers."""
    if now.can_make(UnitType.SCOURGE):
        flyers = now.opponent.army.that(units.IS_FLYER).without(UnitType.MUTALISK, UnitType.SCOURGE)
        flyers = flyers.without(UnitType.OBSERVER)
        needed = math.ceil(int((flyers.hp + flyers.shields).sum()) / _SCOURGE_DAMAGE)
        yield Wish(UnitType.SCOURGE, min(needed, _MOST_SCOURGE))
