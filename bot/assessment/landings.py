"""Whether a drop has a chance. Both bosses ask: one before it sets out, the other on the way."""

from bot.rules import TILE_PX, Point, units
from bot.world.query import Units
from bot.world.world import World

FIELD_PX = 12 * TILE_PX
"""Within this of a drop's goal, a unit has landed and an enemy defends."""
_OVERWHELMING = 1.5
_TOWER_WEIGHT = 2.0


def is_hopeless_drop(world: World, goal_px: Point, squad: Units, after_feint: bool = False) -> bool:
    """Whether the defence in sight would overwhelm the cargo. A feint draws off what can move."""
    guards = world.enemies.near(goal_px, FIELD_PX).armed.that(~units.IS_WORKER)
    towers = guards.that(units.IS_BUILDING).value
    defence = _TOWER_WEIGHT * towers + (0 if after_feint else guards.value - towers)
    return defence > _OVERWHELMING * squad.without(world.types.transport).value
