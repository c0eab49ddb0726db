"""Upgrade statistics, indexed by `Upgrade`, and then by the level already reached."""

from bot.rules.table import Table

_TABLE = Table("upgrades")

BWAPI_NAME = _TABLE.texts("name")
RACE = _TABLE.ints("race")
LEVELS = _TABLE.ints("levels")
BUILDING = _TABLE.ints("building")
USERS = _TABLE.lists("users")
MINERALS = _TABLE.lists("minerals")
GAS = _TABLE.lists("gas")
FRAMES = _TABLE.lists("frames")
NEEDS = _TABLE.lists("needs")

COUNT = len(RACE)
