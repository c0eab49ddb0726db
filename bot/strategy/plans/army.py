"""The plans that make soldiers."""

import math
from collections.abc import Iterator

from bot.bridge.gate import price_of
from bot.economy import Wish
from bot.economy.production import maker_of
from bot.economy.purse import HORIZON_FRAMES
from bot.rules import UnitType, units
from bot.rules.races import MAX_SUPPLY
from bot.strategy.plans import unhurried
from bot.strategy.situation import Posture, Situation, part_of
from bot.strategy.steps import Cue
from bot.world.stance import Goal

_STOPGAP_SHARE = 0.01
_STOPGAP_MINERALS = 250
"""In the opening, the filler stands in for the mix only with this much lying unspent."""
_SUPPLY_A_SUPPORT = 35
_LITTLE_ROOM, _LAST_SUPPLY = 40, 2
_BATTLE_FRAMES = 120
_HUNTERS = 3
_HUNT_FRAME = 12_000


def army(now: Situation) -> Iterator[Wish]:
    """For each producer that falls idle soon, the type most lacking that we can pay for."""
    world, production = now.world, now.economy.production
    if Cue.CUT_ARMY in now.build.cues and now.posture is not Posture.VULNERABLE:
        return
    shares = dict(now.makeable_mix)
    if not now.is_building_up or world.stock.minerals > _STOPGAP_MINERALS:
        shares.setdefault(now.filler, _STOPGAP_SHARE)
    makers: dict[UnitType, list[UnitType]] = {}
    for kind in sorted(shares, key=lambda kind: -shares[kind]):
        makers.setdefault(maker_of(part_of(kind)), []).append(kind)
    have = {kind: float(_fielded(now, kind) * units.VALUE[kind]) for kind in shares}
    room = MAX_SUPPLY - world.stock.supply_used
    main = next(iter(makers), None)
    for maker, kinds in reversed(makers.items()):  # the main one takes what the others leave
        never_rests = maker is main or now.has_bank or now.filler in kinds
        if maker is main and room < _LITTLE_ROOM:
            room -= _supply_kept(now, have, maker)
        for idle_in in production.frames_until_idle(maker):
            if idle_in > HORIZON_FRAMES:
                break
            total = sum(have.values()) + 200
            lack = {kind: shares[kind] - have[kind] / total for kind in kinds}
            wanted = [
                kind
                for kind in sorted(kinds, key=lambda kind: -lack[kind])
                if (lack[kind] > 0 or (never_rests and (maker is main or room > _LITTLE_ROOM)))
                and units.SUPPLY[part_of(kind)] <= room
                and have[kind] < now.playbook.limits.get(kind, math.inf) * units.VALUE[kind]
            ]
            choice = _soon_affordable(now, wanted, idle_in)
            if choice is None:
                break
            trained = part_of(choice)
            have[choice] += units.VALUE[trained] * (1 + units.IS_PAIR[trained])
            room -= int(units.SUPPLY[trained])
            yield Wish(trained, now.expected(trained) + 1)


def _fielded(now: Situation, kind: UnitType) -> float:
    """A merged type counts the parts that are waiting to merge."""
    part = part_of(kind)
    if part is kind:
        return now.expected(kind)
    return now.expected(kind) + max(now.expected(part) - unmerged(now, part), 0) / 2


def _supply_kept(now: Situation, have: dict[UnitType, float], main: UnitType) -> int:
    """As a battle frees supply, quick producers would leave none for a slow one that is ready."""
    total = sum(have.values())
    lacking = {
        kind: min(share * total / units.VALUE[kind], now.playbook.limits.get(kind, math.inf))
        for kind, share in now.makeable_mix.items()
        if maker_of(part_of(kind)) is not main
    } | {kind: count for kind, count in now.strategy.keep.items() if now.can_make(kind)}
    due = [k for k, n in lacking.items() if int(n) > now.expected(k) and _could_begin(now, k)]
    if not now.world.army.hurt_since(now.world.frame - _BATTLE_FRAMES):
        due = []
    vital = sum(
        max(need.count - now.expected(need.what), 0) * int(units.SUPPLY[need.what])
        for need in now.needs
        if need.is_vital and isinstance(need.what, UnitType)
    )
    return int(units.SUPPLY[due].max(initial=0)) + vital


def _could_begin(now: Situation, kind: UnitType) -> bool:
    production, trained = now.economy.production, part_of(kind)
    is_free = any(frames <= HORIZON_FRAMES for frames in production.frames_until_able(trained))
    return is_free and production.purse.frames_until(price_of(trained)) is not None


def _soon_affordable(now: Situation, wanted: list[UnitType], idle_in: int) -> UnitType | None:
    purse, patience = now.economy.production.purse, now.settings.strategy.patience_frames
    waits: dict[UnitType, int] = {}
    for kind in wanted:
        if (wait := purse.frames_until(price_of(part_of(kind)))) is not None:
            if not waits and wait <= idle_in + patience:
                return kind
            waits[kind] = max(wait, idle_in)
    soonest = min(waits.values(), default=0)
    return next((kind for kind, wait in waits.items() if wait <= soonest + patience), None)


@unhurried
def support(now: Situation) -> Iterator[Wish]:
    """The standing numbers of detectors, casters and transports, once their buildings are there."""
    world, playbook = now.world, now.playbook
    if MAX_SUPPLY - world.stock.supply_used == _LAST_SUPPLY:  # few soldiers fit
        fits = units.SUPPLY[playbook.detector] == _LAST_SUPPLY
        last = playbook.detector if fits else playbook.basic_unit
        yield Wish(last, world.counts[last] + 1)
    for kind in now.strategy.keep:
        if part_of(kind) is kind and (count := _kept(now, kind)):
            yield Wish(kind, count)
    for kind in _merged_types(now):
        if missing := _merges_wanted(now, kind):
            yield Wish(part_of(kind), unmerged(now, part_of(kind)) + 2 * missing)


def _kept(now: Situation, kind: UnitType) -> int:
    """The number under `keep` is reached as the army grows, and not before it would be of use."""
    essentials = now.playbook.essentials.get(kind, ())
    if not (now.can_make(kind) and all(map(now.economy.production.started, essentials))):
        return 0
    return min(now.strategy.keep.get(kind, 0), max(now.world.supply // _SUPPLY_A_SUPPORT, 1))


def unmerged(now: Situation, part: UnitType) -> int:
    """How many of a type that can merge are wanted as they are."""
    by_share = now.makeable_mix.get(part, 0) * now.opponent.our_strength / units.VALUE[part]
    by_intent = [n for intent in now.build.intents for kind, n in intent.units if kind is part]
    most = now.playbook.limits.get(part, MAX_SUPPLY)
    return max(_kept(now, part), min(math.ceil(by_share), most), *by_intent, 0)


def stay_unmerged(now: Situation) -> dict[int, int]:
    """For the stance: the unit boss merges those beyond these numbers, and no others."""
    keep = {}
    for kind in _merged_types(now):
        part, count = part_of(kind), now.world.counts[part_of(kind)]
        spare = count if kind in now.mix else 2 * _merges_wanted(now, kind)
        own = unmerged(now, part) if kind in now.mix or not now.build.merges_due(kind) else 0
        keep[int(part)] = max(own, count - spare) if spare else MAX_SUPPLY
    return keep


def _merged_types(now: Situation) -> list[UnitType]:
    return _MERGED.get(now.playbook.race, [])


_MERGED: dict[int, list[UnitType]] = {}
for _kind in UnitType:
    if units.BUILDER_COUNT[_kind] == 2 and not units.IS_HERO[_kind]:
        _MERGED.setdefault(int(units.RACE[_kind]), []).append(_kind)


def _merges_wanted(now: Situation, kind: UnitType) -> int:
    kept = _kept(now, kind) if kind in now.strategy.keep else 0
    return max(kept - now.world.counts[kind], now.build.merges_due(kind), 0)


@unhurried
def first_attack(now: Situation) -> Iterator[Wish]:
    """The units that it waits for, and those that the build's intents name."""
    wanted = [] if now.may_attack else list(now.strategy.attack.items())
    for intent in now.build.intents:
        wanted += [(kind, count or 1) for kind, count in intent.units]
        if intent.goal is Goal.DROP:
            wanted.append((now.world.types.transport, 1))
    for kind, count in wanted:
        if kind not in now.mix and now.build.next_step_for(kind) is None:
            part = part_of(kind)
            missing = count - now.world.counts[kind]
            yield Wish(kind, count) if part is kind else Wish(part, 2 * missing)


@unhurried
def vital_needs(now: Situation) -> Iterator[Wish]:
    """What the tactics boss cannot find or reach the enemy without."""
    return (Wish(need.what, need.count) for need in now.needs if need.is_vital)


@unhurried
def needs(now: Situation) -> Iterator[Wish]:
    """The tools that the tactics boss has a use for."""
    return (Wish(need.what, need.count) for need in now.needs if not need.is_vital)


@unhurried
def hunters(now: Situation) -> Iterator[Wish]:
    """Flyers, for the last buildings that are hidden, afloat or on an island."""
    world = now.world
    if world.frame < _HUNT_FRAME and not world.killed[units.IS_DEPOT].any():
        return
    places = [building.at for building in world.enemy_buildings.on_ground]
    if world.remembered_enemies and not world.enemy_buildings:  # they live at a start not yet seen
        places = [s.center_px for s in now.opponent.starts if world.last_seen_at(s.center_px) < 0]
    walkable = (
        math.isfinite(world.terrain.ground_distance_px(world.home.center_px, at_px))
        for at_px in places
    )
    if (
        now.settings.tactics.attack
        and not any(walkable)
        and world.army.value > now.opponent.army.value
    ):
        yield Wish(now.playbook.air_force, _HUNTERS + len(world.enemy_buildings.armed) * 2)
