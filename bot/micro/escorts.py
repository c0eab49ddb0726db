"""Units that serve the squad rather than fight: they stay with it, and stay alive."""

import numpy as np

from bot.micro.squad import Squad
from bot.orders import Scout
from bot.rules import TILE_PX, UnitType, Upgrade
from bot.world.geometry import toward

_WATCH_FROM_PX = 6 * TILE_PX
_AHEAD_TILES = 4
_BEHIND_TILES = 3


def observe(squad: Squad) -> None:
    """Watch over what is hidden, or else fly a little ahead; back off when shot at."""
    if not squad.has(UnitType.OBSERVER) or isinstance(squad.order, Scout):
        return
    world, own = squad.world, squad.units
    exposed = world.threat.detected[own.x // TILE_PX, own.y // TILE_PX] | (
        own.hurt_frame > world.frame - 48
    )
    in_danger = (
        squad.free & own.are(UnitType.OBSERVER) & exposed & (squad.margin_px < 1.5 * TILE_PX)
    )
    if in_danger.any():
        squad.move(in_danger, squad.steps(in_danger, squad.away, 5 * TILE_PX))
    if not own.armed:
        return
    lurking = squad.enemies.where(
        squad.enemies.cloaked | squad.enemies.burrowed | squad.enemies.hidden
    )
    lurking = lurking.without(UnitType.OBSERVER).nearest_first(squad.center_px)
    for rank, (index, observer) in enumerate(squad.each_free(UnitType.OBSERVER)):
        if rank < len(lurking):
            goal = toward(lurking[rank].at, squad.center_px, _WATCH_FROM_PX / 2)
        elif rank == 0 and squad.order.route and squad.fights:
            fighters = squad.fighters
            lead = fighters[squad.order.route.at_many(fighters.x, fighters.y).argmin()]
            goal = squad.order.route.waypoint(lead.at, _AHEAD_TILES)
        else:
            goal = squad.center_px
        squad.claim(index).move(observer.id, goal)


def stay_with_squad(squad: Squad) -> None:
    """Unarmed units keep just behind the fighters."""
    own = squad.units
    unarmed = squad.free & (own.ground_dpf + own.air_dpf == 0)
    if not unarmed.any() or not own.armed or not squad.enemies:
        return
    if (pressed := unarmed & (squad.margin_px < TILE_PX)).any():
        squad.move(pressed, squad.steps(pressed, squad.away))
    behind = squad.way_home.waypoint(squad.center_px, _BEHIND_TILES)
    squad.move(unarmed, np.tile(np.array(behind, np.int32), (len(own), 1)))


def refill(squad: Squad) -> None:
    """Keep scarabs and interceptors coming. This claims nobody, as they are made on the move."""
    world = squad.world
    for _, unit in squad.each_free(UnitType.REAVER, UnitType.CARRIER):
        is_reaver = unit.type == UnitType.REAVER
        room = 5 if is_reaver else 4 + 4 * world.upgrades[Upgrade.CARRIER_CAPACITY]
        if unit.queue_length == 0 and unit.ammo < room and world.frame % 8 < 4:
            squad.gate.train(unit.id, UnitType.SCARAB if is_reaver else UnitType.INTERCEPTOR)
