"""How Terran builds: an SCV stays until the building is finished, and repairs it afterwards."""

from bot.economy import Place, Rule
from bot.economy.race_rules import Builder, EconomyRules, WallRules
from bot.rules import UnitType

_OUT_OF_THE_WAY = Place(
    "back", (Rule("near", "main", 1), Rule("far", "ramp", 0.7), Rule("beyond", "minerals", 6.5))
)
"""It leaves the side towards the ramp to what makes soldiers."""
_TOWARDS_THE_RAMP = Place(
    "yard", (Rule("near", "main", 1), Rule("near", "ramp", 0.2), Rule("beyond", "minerals", 8))
)
_AT_THE_RAMP = Place(
    "ramp", (Rule("in", "main"), Rule("near", "ramp", 1), Rule("near", "main", 0.3))
)
_BY_THE_MINERALS = Place("minerals", (Rule("near", "minerals", 1), Rule("near", "base", 0.3)))

RULES = EconomyRules(
    builder=Builder.STAYS,
    towers=(UnitType.BUNKER, UnitType.MISSILE_TURRET),
    anywhere=_OUT_OF_THE_WAY,
    places={
        UnitType.BARRACKS: _TOWARDS_THE_RAMP,
        UnitType.FACTORY: _TOWARDS_THE_RAMP,
        UnitType.BUNKER: _AT_THE_RAMP,
        UnitType.MISSILE_TURRET: _BY_THE_MINERALS,
    },
    wall=WallRules(
        pieces=(UnitType.BARRACKS, UnitType.SUPPLY_DEPOT),
        extras=(UnitType.SUPPLY_DEPOT,),
        tower=UnitType.BUNKER,
        towers=1,
        at=("ramp", "natural"),
    ),
    repair_crews={
        UnitType.BUNKER: 5,
        UnitType.MISSILE_TURRET: 3,
        UnitType.COMMAND_CENTER: 3,
        UnitType.SUPPLY_DEPOT: 2,
        UnitType.BARRACKS: 2,
    },
    worker_strength=1.2,
)
