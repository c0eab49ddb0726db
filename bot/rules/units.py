"""Unit statistics before upgrades, indexed by `UnitType`. Supply is twice what the game shows."""

import numpy as np
from numpy.typing import NDArray

from bot.rules.table import Table
from bot.rules.unit_types import UnitType

_TABLE = Table("units")

BWAPI_NAME = _TABLE.texts("name")
RACE = _TABLE.ints("race")
MAX_HP = _TABLE.ints("hp")
MAX_SHIELDS = _TABLE.ints("shields")
MAX_ENERGY = _TABLE.ints("energy")
ARMOR = _TABLE.ints("armor")
ARMOR_UPGRADE = _TABLE.ints("armor_upgrade")
SIZE = _TABLE.ints("size")

MINERALS = _TABLE.ints("minerals")  # buys both of a pair, and only the last step of a morph
GAS = _TABLE.ints("gas")
BUILD_FRAMES = _TABLE.ints("frames")
SUPPLY = _TABLE.ints("supply")
SUPPLY_GIVEN = _TABLE.ints("supply_given")
BUILDER = _TABLE.ints("builder")
BUILDER_COUNT = _TABLE.ints("builder_count")
NEEDS = _TABLE.lists("needs")
NEEDS_TECH = _TABLE.ints("needs_tech")
ABILITIES = _TABLE.lists("abilities")
SPACE = _TABLE.ints("space")
SPACE_GIVEN = _TABLE.ints("space_given")

TILES_WIDE = _TABLE.ints("tiles_wide")
TILES_HIGH = _TABLE.ints("tiles_high")
LEFT_PX = _TABLE.ints("left")  # from the centre to each edge
UP_PX = _TABLE.ints("up")
RIGHT_PX = _TABLE.ints("right")
DOWN_PX = _TABLE.ints("down")
SIGHT_PX = _TABLE.ints("sight")
SEEK_PX = _TABLE.ints("seek")

GROUND_WEAPON = _TABLE.ints("ground_weapon")
GROUND_HITS = _TABLE.ints("ground_hits")
AIR_WEAPON = _TABLE.ints("air_weapon")
AIR_HITS = _TABLE.ints("air_hits")
SPEED = _TABLE.floats("speed")  # pixels a frame
ACCELERATION = _TABLE.ints("acceleration")  # 1/256 pixel a frame squared; 1 for walkers
HALT_DISTANCE = _TABLE.ints("halt")  # 1/256 pixel
TURN_RATE = _TABLE.ints("turn")  # 1/256 circle a frame

IS_FLYER = _TABLE.trait("flyer")
CAN_MOVE = _TABLE.trait("moves")
CAN_ATTACK = _TABLE.trait("attacks")
CAN_PRODUCE = _TABLE.trait("produces")
REGENERATES = _TABLE.trait("regenerates")
IS_CASTER = _TABLE.trait("caster")
IS_ALWAYS_CLOAKED = _TABLE.trait("cloaked")
IS_INVINCIBLE = _TABLE.trait("invincible")
IS_ORGANIC = _TABLE.trait("organic")
IS_MECHANICAL = _TABLE.trait("mechanical")
IS_ROBOTIC = _TABLE.trait("robotic")
IS_DETECTOR = _TABLE.trait("detector")
IS_DEPOT = _TABLE.trait("depot")
IS_REFINERY = _TABLE.trait("refinery")
IS_WORKER = _TABLE.trait("worker")
NEEDS_PSI = _TABLE.trait("psi")
NEEDS_CREEP = _TABLE.trait("creep")
IS_PAIR = _TABLE.trait("pair")
CAN_BURROW = _TABLE.trait("burrows")
CAN_CLOAK = _TABLE.trait("cloaks")
IS_BUILDING = _TABLE.trait("building")
IS_ADDON = _TABLE.trait("addon")
CAN_LIFT = _TABLE.trait("lifts")
IS_NEUTRAL = _TABLE.trait("neutral")
IS_HERO = _TABLE.trait("hero")
IS_POWERUP = _TABLE.trait("powerup")
IS_BEACON = _TABLE.trait("beacon")
IS_SPECIAL = _TABLE.trait("special")
IS_SPELL = _TABLE.trait("spell")
IS_MINERAL = _TABLE.trait("mineral")
IS_CRITTER = _TABLE.trait("critter")

COUNT = len(RACE)
WIDTH_PX = LEFT_PX + RIGHT_PX + 1
HEIGHT_PX = UP_PX + DOWN_PX + 1


def type_mask(*types: int) -> NDArray[np.bool_]:
    """A table that is true for the given types."""
    mask = np.zeros(COUNT, np.bool_)
    mask[list(types)] = True
    return mask


def _value(kind: int) -> int:
    price = int(MINERALS[kind] + GAS[kind]) // (2 if IS_PAIR[kind] else 1)
    earlier = int(BUILDER[kind])
    morphed = RACE[kind] == RACE[UnitType.DRONE] and earlier not in (UnitType.LARVA, UnitType.NONE)
    merged = BUILDER_COUNT[kind] == 2
    if kind != UnitType.LARVA and (morphed or merged):
        price += int(BUILDER_COUNT[kind]) * _value(earlier)
    return price


VALUE = np.array([_value(kind) for kind in range(COUNT)], np.int32)
"""Minerals plus gas for one unit, its earlier forms included."""
