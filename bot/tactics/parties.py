"""Picking the units for a detachment."""

from collections.abc import Sequence

import numpy as np

from bot.rules import UnitType, races, techs, units
from bot.tactics.doctrine import Doctrine, Spell
from bot.tactics.squads import first
from bot.world import Units, World

PARTY_SIZE = 4
_SPLIT_ABOVE_VALUE = 1500
_FLEET_VALUE = 1600


def nobody(group: Units) -> Units:
    return first(group, 0)


def transports(group: Units, world: World, doctrine: Doctrine) -> Units:
    """Those that can carry, the healthiest first."""
    if not all(world.upgrades[upgrade] for upgrade in doctrine.transport_needs):
        return nobody(group)
    found = group.of(world.types.transport)
    return found.take((-found.health).argsort(kind="stable"))


def load(group: Units, transport: Units, kinds: Sequence[UnitType] | None = None) -> Units:
    """The nearest riders that fit into one transport, of these types in turn or else of any."""
    carrier = transport[0]
    riders = group.where(((group.transport < 0) | (group.transport == carrier.id)) & ~group.flying)
    riders = riders.nearest_first(carrier.at)
    riders = riders.take((riders.transport < 0).argsort(kind="stable"))
    if kinds is not None:
        riders = sum((riders.of(kind) for kind in kinds), nobody(riders))
    return riders.where(units.SPACE[riders.type].cumsum() <= units.SPACE_GIVEN[carrier.type])


def drop_party(group: Units, world: World, doctrine: Doctrine, kinds: Sequence[UnitType]) -> Units:
    """A transport with the doctrine's best cargo or a full load; nobody if there is neither."""
    transport = first(transports(group, world, doctrine), 1)
    if not (transport and kinds):
        return nobody(group)
    riders = load(group, transport, kinds)
    is_full = units.SPACE[riders.type].sum() > 0.7 * units.SPACE_GIVEN[world.types.transport]
    is_potent = len(kinds) > 1 and riders.of(kinds[0])
    return transport + riders if is_full or is_potent else nobody(group)


def wing(group: Units, doctrine: Doctrine, share: float) -> Units:
    """A share of a large squad, in the same mix."""
    able = group.where(group.are(*doctrine.line) & (group.transport < 0))
    if able.value < _SPLIT_ABOVE_VALUE:
        return nobody(group)
    able = able.take(np.lexsort((able.id, able.type)))
    return able.where(np.diff((np.arange(len(able) + 1) * share).astype(int)) > 0)


def harassers(group: Units, doctrine: Doctrine) -> Units:
    able = group.where(group.are(*doctrine.harassers) & (group.transport < 0))
    return first(able, PARTY_SIZE) if len(able) >= PARTY_SIZE else nobody(group)


def fleet(group: Units, doctrine: Doctrine) -> Units:
    able = group.of(*doctrine.bombers)
    return able if able.value >= _FLEET_VALUE else nobody(group)


def caster(group: Units, world: World, spell: Spell | None) -> Units:
    """The one with the most energy, if it can cast now."""
    if spell is None or not world.researched[spell.tech]:
        return nobody(group)
    able = group.where(group.are(spell.caster) & (group.energy >= techs.ENERGY[spell.tech]))
    return able.take((-able.energy).argsort(kind="stable")[:1])


def named(group: Units, wanted: Sequence[tuple[UnitType, int]]) -> Units:
    """So many of each type, or all of it for a count of 0; nobody until all are there."""
    found = nobody(group)
    for kind, count in wanted:
        able = group.where(races.USUAL_FORM[group.type] == kind)
        if len(able) < max(count, 1):
            return nobody(group)
        found += first(able, count or len(able))
    return found
