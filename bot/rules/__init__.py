"""Game facts. The statistics are arrays indexed by id, which kernels can read as constants."""

from bot.rules.maps import NEUTRAL, TILE_PX, WALK_PX, MapData, Point
from bot.rules.order_types import UnitOrder
from bot.rules.research_types import Race, Tech, Upgrade
from bot.rules.unit_types import UnitType
from bot.rules.weapon_types import BulletType, DamageType, Explosion, Size, Weapon

__all__ = [
    "NEUTRAL",
    "TILE_PX",
    "WALK_PX",
    "BulletType",
    "DamageType",
    "Explosion",
    "MapData",
    "Point",
    "Race",
    "Size",
    "Tech",
    "UnitOrder",
    "UnitType",
    "Upgrade",
    "Weapon",
]
