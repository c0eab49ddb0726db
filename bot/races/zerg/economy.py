"""How Zerg builds: a drone becomes the building, on creep, and units come from larvae."""

from bot.economy import Place, Rule
from bot.economy.race_rules import Builder, EconomyRules
from bot.rules import UnitType

_ON_CREEP = Place("anywhere", (Rule("near", "main", 1), Rule("far", "ramp", 0.2)))
"""Creep is too scarce to keep off the mineral line's sides."""
_MACRO = Place("macro", (Rule("near", "base", 1), Rule("near", "ramp", 0.4)))
_BY_THE_HATCHERY = Place(
    "hatchery", (Rule("within", "base", 9), Rule("near", "base", 1), Rule("near", "center", 0.3))
)

RULES = EconomyRules(
    builder=Builder.IS_USED_UP,
    towers=(UnitType.CREEP_COLONY,),
    anywhere=_ON_CREEP,
    places={UnitType.HATCHERY: _MACRO, UnitType.CREEP_COLONY: _BY_THE_HATCHERY},
    macro_depots=True,
)
