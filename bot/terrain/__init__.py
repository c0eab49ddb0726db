"""Areas, chokes and bases, and the distance maps that lead units between them."""

from bot.terrain.cache import load_terrain
from bot.terrain.distance_map import DistanceMap
from bot.terrain.footing import Body, body_of
from bot.terrain.paths import Paths
from bot.terrain.places import Area, Base, Choke
from bot.terrain.terrain import Terrain, analyse

__all__ = [
    "Area",
    "Base",
    "Body",
    "Choke",
    "DistanceMap",
    "Paths",
    "Terrain",
    "analyse",
    "body_of",
    "load_terrain",
]
