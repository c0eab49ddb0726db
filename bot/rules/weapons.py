"""Weapon statistics before upgrades, indexed by `Weapon`."""

from bot.rules.table import Table

_TABLE = Table("weapons")

BWAPI_NAME = _TABLE.texts("name")
DAMAGE = _TABLE.ints("damage")
BONUS = _TABLE.ints("bonus")  # per upgrade level
FACTOR = _TABLE.ints("factor")  # projectiles per use; armour counts against each
COOLDOWN_FRAMES = _TABLE.ints("cooldown")
UPGRADE = _TABLE.ints("upgrade")
DAMAGE_TYPE = _TABLE.ints("damage_type")
EXPLOSION = _TABLE.ints("explosion")
MIN_RANGE_PX = _TABLE.ints("min_range")
RANGE_PX = _TABLE.ints("range")
INNER_SPLASH_PX = _TABLE.ints("inner")  # full damage
MEDIAN_SPLASH_PX = _TABLE.ints("median")  # half
OUTER_SPLASH_PX = _TABLE.ints("outer")  # a quarter
HITS_AIR = _TABLE.ints("air")
HITS_GROUND = _TABLE.ints("ground")
