"""The plans that only Zerg has. A larva becomes a drone or a soldier, never both."""

import math
from collections.abc import Iterator

from bot.assessment import Sign
from bot.economy import Wish
from bot.rules import TILE_PX, Race, UnitType, Upgrade, units
from bot.rules.races import LARVA_FRAMES
from bot.strategy import Posture, Situation
from bot.strategy.plans import army as any_army
from bot.strategy.plans import cover, income, unhurried
from bot.world.query import IS_SOLDIER

_SUNKEN_STRENGTH = 350
_MOST_SUNKENS = 5
_DRONES_A_SUNKEN = 5
_FIRST_SUNKEN_FRAME, _SUNKEN_FRAMES = 4800, 14_000
_LINE_PX = 8 * TILE_PX
_DRONES_A_BASE = 13
_FEWEST_DRONES = 9
_ATTACK_SHARE = 0.3
_SPENT_A_LARVA, _MOST_HATCHERIES = 115, 10
_SPARE_MINERALS, _SPARE_GAS, _SPENDING_FRAMES = 300, 150, 2000
_FIRST_ATTACK_FRAME = 5000
_OUTFLOWN = 4
_SCOURGE_DAMAGE = 110
_MOST_SCOURGE = 12


def drones(now: Situation) -> Iterator[Wish]:
    """While the army and the sunkens are a match for what the enemy could bring."""
    needed = now.settings.strategy.drone_above * now.opponent.their_strength
    is_early = now.is_building_up and now.world.frame < _FIRST_ATTACK_FRAME
    if now.opponent.race == Race.ZERG:  # its next round of larvae can all be zerglings
        needed = now.opponent.their_strength
        is_early &= not now.world.finished_counts[UnitType.SPAWNING_POOL]
    is_safe = now.strength + _hatching(now) >= needed
    is_safe &= now.attackers.value < _ATTACK_SHARE * now.strength + 1
    if now.world.counts[UnitType.DRONE] < _FEWEST_DRONES or is_early:
        yield from income.workers(now)
    elif is_safe:
        flyer = UnitType.MUTALISK  # its gas is of no use to a drone
        if flyer in now.makeable_mix and now.world.stock.gas >= units.GAS[flyer]:
            yield Wish(flyer, now.expected(flyer) + now.world.stock.gas // int(units.GAS[flyer]))
        yield from income.workers(now)
    else:
        yield from army(now)
        yield from income.workers(now)  # with the larvae and the minerals that are left


def army(now: Situation) -> Iterator[Wish]:
    """Zerglings die first, and so always lack. While gas lies unspent, a larva is worth more."""
    dearer = [kind for kind in now.makeable_mix if kind in (UnitType.HYDRALISK, UnitType.MUTALISK)]
    kind = max(dearer, key=now.makeable_mix.__getitem__, default=None)
    for wish in any_army.army(now):
        if kind and wish.what is UnitType.ZERGLING and now.world.stock.gas > _SPARE_GAS:
            yield Wish(kind, now.expected(kind) + 1)
        else:
            yield wish


def listed_steps(now: Situation) -> Iterator[Wish]:
    """The opening, and the build's soldiers and research, come before drones: larvae keep."""
    for later in (False, True):
        for _, wish in now.build.due(later):
            is_research = not isinstance(wish.what, UnitType)
            if _is_for_soldiers(wish) or is_research or (not later and now.is_building_up):
                yield wish
    for later in (False, True) if now.posture is not Posture.VULNERABLE else ():
        yield from filter(_is_for_soldiers, now.build.coming(later))


def _is_for_soldiers(wish: Wish) -> bool:
    return isinstance(wish.what, UnitType) and bool(IS_SOLDIER[wish.what])


@unhurried
def hatcheries(now: Situation) -> Iterator[Wish]:
    """As many as give larvae for our money. Where it is safe, every other one is a base."""
    world, mining, have = now.world, now.economy.mining, now.world.counts[UnitType.HATCHERY]
    rate = mining.mineral_rate + mining.gas_rate + world.stock.minerals / _SPENDING_FRAMES
    is_left_to_the_build = now.is_building_up and now.build.next_step_for(UnitType.HATCHERY)
    if is_left_to_the_build or world.counts[UnitType.LARVA] > have // 2:
        return
    rising = have - world.finished_counts[UnitType.HATCHERY]
    is_hoarding = world.stock.minerals > _SPARE_MINERALS * (1 + rising)
    is_outgrown = have + 1 <= rate * LARVA_FRAMES / _SPENT_A_LARVA
    if (is_hoarding or is_outgrown) and have < _MOST_HATCHERIES:
        if now.posture is Posture.VULNERABLE and world.stock.minerals < _SPARE_MINERALS:
            return
        is_safe = now.posture in (Posture.LEVEL, Posture.AHEAD)
        is_crowded = have >= 2 * len(world.our_bases)
        base = list(income.next_base(now)) if is_safe and is_crowded else []
        yield from base or [Wish(UnitType.HATCHERY, have + 1)]


def _hatching(now: Situation) -> int:
    """The cost of the soldiers that are still in their eggs."""
    world, kinds = now.world, now.playbook.fighters
    return sum((world.counts[k] - world.finished_counts[k]) * int(units.VALUE[k]) for k in kinds)


@unhurried
def sunkens(now: Situation) -> Iterator[Wish]:
    """At the front base, for as much of the enemy's known army as ours is no match for."""
    if now.posture is not Posture.VULNERABLE:
        yield from emergency_sunkens(now)
        yield from _against_vultures(now)


def _against_vultures(now: Situation) -> Iterator[Wish]:
    """Nothing of ours catches them, so each mineral line needs one."""
    world = now.world
    if world.remembered_enemies.of(UnitType.VULTURE) and world.counts[UnitType.SPAWNING_POOL]:
        for base in world.our_bases:
            if len(world.workers.near(base.center_px, _LINE_PX)) >= _DRONES_A_SUNKEN:
                yield from cover.towers_at(now, UnitType.SUNKEN_COLONY, base, 1)


@unhurried
def emergency_sunkens(now: Situation) -> Iterator[Wish]:
    """The same, ahead of the army when we are rushed."""
    world, home = now.world, now.world.home
    if not world.counts[UnitType.SPAWNING_POOL] or world.frame > _SUNKEN_FRAMES:
        return
    opponent = now.opponent
    lack = opponent.army.on_ground.value - opponent.our_strength
    if opponent.race != Race.TERRAN:  # whose tanks would outrange them
        lack += round(opponent.unseen_value)
    most = min(_MOST_SUNKENS, len(world.workers) // _DRONES_A_SUNKEN)
    may_come = world.frame > _FIRST_SUNKEN_FRAME and not now.has_seen(Sign.FAST_EXPANSION)
    least = now.is_rushed or (may_come and now.opponent.race != Race.ZERG)
    wanted = min(max(round(lack / _SUNKEN_STRENGTH), int(least)), most)
    natural = home.natural
    is_out = natural is not None and world.depots.finished.near(natural.center_px, 64)
    if base := natural if is_out else home.main:
        place = now.places["sunken" if is_out else "guard"]
        yield from cover.towers_near(
            now, UnitType.SUNKEN_COLONY, base.center_px, place, base, wanted
        )


@unhurried
def air_cover(now: Situation) -> Iterator[Wish]:
    """Spores, unless our own spire is as early as theirs: a drone each would lose that race."""
    world = now.world
    flocks = len(now.opponent.army.of(UnitType.MUTALISK)) - world.counts[UnitType.MUTALISK]
    if not world.counts[UnitType.SPIRE] or flocks >= _OUTFLOWN:
        yield from cover.air_cover(now)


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
    """Once there is a spire, enough to kill their flyers; mutalisks only with gas to spare."""
    if now.can_make(UnitType.SCOURGE):
        flyers = now.opponent.army.that(units.IS_FLYER).without(UnitType.OBSERVER, UnitType.SCOURGE)
        if now.world.stock.gas < now.world.stock.minerals + _SPARE_GAS:
            flyers = flyers.without(UnitType.MUTALISK)
        needed = math.ceil(int((flyers.hp + flyers.shields).sum()) / _SCOURGE_DAMAGE)
        yield Wish(UnitType.SCOURGE, min(needed, _MOST_SCOURGE))
