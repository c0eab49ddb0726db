"""Ability statistics, indexed by `Tech`."""

from bot.rules.table import Table

_TABLE = Table("techs")

BWAPI_NAME = _TABLE.texts("name")
RACE = _TABLE.ints("race")
MINERALS = _TABLE.ints("minerals")
GAS = _TABLE.ints("gas")
FRAMES = _TABLE.ints("frames")
ENERGY = _TABLE.ints("energy")
BUILDING = _TABLE.ints("building")
NEEDS = _TABLE.ints("needs")
WEAPON = _TABLE.ints("weapon")
ORDER = _TABLE.ints("order")

COUNT = len(RACE)
