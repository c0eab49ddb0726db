"""The types that fill the same part in each race, and how one form of a unit counts as another."""

from functools import cache
from typing import NamedTuple

import numpy as np

from bot.rules import units
from bot.rules.research_types import Race
from bot.rules.unit_types import UnitType

MAX_SUPPLY = 400
"""Twice what the game shows."""


class RaceTypes(NamedTuple):
    """A race's type for each part that every race has."""

    worker: UnitType
    depot: UnitType
    """Where workers bring resources."""
    supply: UnitType
    refinery: UnitType
    transport: UnitType


RACE_TYPES = {
    Race.PROTOSS: RaceTypes(
        UnitType.PROBE, UnitType.NEXUS, UnitType.PYLON, UnitType.ASSIMILATOR, UnitType.SHUTTLE
    ),
    Race.TERRAN: RaceTypes(
        UnitType.SCV,
        UnitType.COMMAND_CENTER,
        UnitType.SUPPLY_DEPOT,
        UnitType.REFINERY,
        UnitType.DROPSHIP,
    ),
    Race.ZERG: RaceTypes(
        UnitType.DRONE, UnitType.HATCHERY, UnitType.OVERLORD, UnitType.EXTRACTOR, UnitType.OVERLORD
    ),
}
DEFAULT_RACE = Race.PROTOSS
"""Ours where a game names none, as in a replay."""

IS_EGG = units.type_mask(UnitType.EGG, UnitType.LURKER_EGG, UnitType.COCOON)
"""Its `build_type` says what it will become."""
HATCHES = (
    (units.RACE == Race.ZERG)
    & ~units.IS_BUILDING
    & (units.BUILDER != UnitType.NONE)
    & ~units.IS_BUILDING[units.BUILDER]
    & ~IS_EGG
)
"""It comes out of an egg or a cocoon."""
IS_MORPHED_BUILDING = units.IS_BUILDING & ~units.IS_ADDON & units.IS_BUILDING[units.BUILDER]
"""It grows out of another building, and still does that one's work: a lair, a sunken colony."""

USUAL_FORM = np.arange(units.COUNT, dtype=np.int32)
"""The type that a unit was bought as: a sieged tank is a siege tank."""
USUAL_FORM[UnitType.SIEGED_TANK] = UnitType.SIEGE_TANK


def _earlier_forms(kind: int) -> tuple[int, ...]:
    if not IS_MORPHED_BUILDING[kind]:
        return ()
    earlier = int(units.BUILDER[kind])
    return (earlier, *_earlier_forms(earlier))


EARLIER_FORMS = {kind: forms for kind in range(units.COUNT) if (forms := _earlier_forms(kind))}
"""What a morphed building also counts as, even while it morphs: a hive as a lair and a hatchery."""


@cache
def forms_of(kind: int) -> tuple[int, ...]:
    """Every type that counts as this one: for a hatchery, also a lair and a hive."""
    later = [form for form, earlier in EARLIER_FORMS.items() if kind in earlier]
    modes = [form for form in np.flatnonzero(kind == USUAL_FORM).tolist() if form != kind]
    return (int(kind), *later, *modes)


POWER = UnitType.PYLON
"""What a building that needs psi must stand near."""
WARP_FRAMES = 71
"""A Protoss building is finished this long after its listed build time."""
FINISH_FRAMES = np.where(units.RACE == Race.PROTOSS, WARP_FRAMES, 8).astype(np.int32)
"""By building: how much longer than its listed build time it takes."""
LARVA_FRAMES = 342
MAX_LARVAE = 3
"""A hatchery with this many makes no more."""
TAKES_ADDON = units.type_mask(*units.BUILDER[units.IS_ADDON].tolist())
ADDON_OFFSET_TILES = (4, 1)
"""From a building's top-left tile to its add-on's."""
ADDON_OFFSET_PX = (96, 16)
"""From a building's centre to its add-on's."""
LARGEST_ADDON = UnitType.CONTROL_TOWER
CANCEL_REFUND = 0.75
"""Of the price of an unfinished building."""
