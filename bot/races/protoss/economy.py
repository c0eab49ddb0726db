"""How Protoss builds: a probe warps a building in and leaves, and most need a pylon's field."""

from bot.economy.race_rules import Builder, EconomyRules, WallRules
from bot.rules import UnitType

RULES = EconomyRules(
    builder=Builder.LEAVES,
    towers=(UnitType.PHOTON_CANNON,),
    power=UnitType.PYLON,
    roomy=UnitType.GATEWAY,
    wall=WallRules(
        pieces=(UnitType.FORGE, UnitType.GATEWAY),
        extras=(UnitType.PYLON, UnitType.PYLON, UnitType.CYBERNETICS_CORE),
        tower=UnitType.PHOTON_CANNON,
        towers=3,
        at=("natural", "ramp"),
    ),
)
