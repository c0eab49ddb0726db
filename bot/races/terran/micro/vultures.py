"""Vultures lay mines. Their kiting is the common action's."""

from dataclasses import dataclass, field

from bot.combat.templates import HOVERS
from bot.micro import Squad, action
from bot.orders import TakeFormation
from bot.rules import TILE_PX, Tech, UnitOrder, UnitType, units
from bot.world.table import NEVER

_APART_PX = 2 * TILE_PX
_CLEAR_OF_TANKS_PX = 3 * TILE_PX
_THINK_FRAMES, _REST_FRAMES = 12, 120
_LAYING_FRAMES = 48
"""Where a mine does not fit, the game has the vulture try for ever, in everybody's way."""
_SETS_OFF = ~(HOVERS | units.IS_FLYER | units.IS_BUILDING | units.IS_WORKER)


@dataclass
class _Layers:
    cast_frames: dict[int, int] = field(default_factory=dict)


@action(has=UnitType.VULTURE)
def lay_mines(squad: Squad) -> None:
    """In the way of walkers that are coming, or in front of a post. Never beside our own tanks."""
    world, own, order = squad.world, squad.units, squad.order
    vultures = own.are(UnitType.VULTURE)
    cast_frames = squad.shared_state(_Layers).cast_frames
    is_laying = vultures & (own.order == UnitOrder.PLACE_MINE.value)
    for index, vulture in squad.each(is_laying & (squad.margin_px > -64)):
        if world.frame - cast_frames.setdefault(vulture.id, world.frame) < _LAYING_FRAMES:
            squad.leave_be(squad.only(index))
    if not world.researched[Tech.SPIDER_MINES] or not squad.due(_THINK_FRAMES):
        return
    walkers = squad.enemies.that(_SETS_OFF)
    if walkers:
        gaps_px = own.distances_to_nearest(walkers)
        wanted = (gaps_px > 4 * TILE_PX) & (gaps_px < 10 * TILE_PX)
    elif isinstance(order, TakeFormation):
        is_out = own.distances_to_nearest(world.buildings) > 6 * TILE_PX
        wanted = is_out & (own.ammo > 1) & (own.distances_to(order.goal_px) < order.radius_px)
    else:
        return
    tanks = world.army.of(UnitType.SIEGE_TANK, UnitType.SIEGED_TANK)
    wanted &= own.distances_to_nearest(tanks) > _CLEAR_OF_TANKS_PX
    wanted &= own.distances_to_nearest(world.own.of(UnitType.SPIDER_MINE)) > _APART_PX
    for index, vulture in squad.each(vultures & wanted & (own.ammo > 0)):
        if wanted[index] and world.frame - cast_frames.get(vulture.id, NEVER) > _REST_FRAMES:
            cast_frames[vulture.id] = world.frame
            wanted &= own.distances_to(vulture.at) > _APART_PX
            squad.claim(index).cast(vulture.id, Tech.SPIDER_MINES, vulture.at)
