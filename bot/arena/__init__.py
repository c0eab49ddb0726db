"""The arena: an approximate practice engine that acts as a BWAPI server."""

from bot.arena.arena import Arena
from bot.arena.maps import DEFAULT_MAP, own_maps, read_map
from bot.arena.partners import DEFAULT_PARTNER, PARTNERS
from bot.arena.scenes import Piece, Scene
from bot.arena.server import serve

__all__ = [
    "DEFAULT_MAP",
    "DEFAULT_PARTNER",
    "PARTNERS",
    "Arena",
    "Piece",
    "Scene",
    "own_maps",
    "read_map",
    "serve",
]
