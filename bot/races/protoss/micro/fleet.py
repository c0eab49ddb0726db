"""Carriers and corsairs."""

import numpy as np

from bot.micro import Squad, When, action, casting
from bot.rules import TILE_PX, Tech, UnitType, units

_LAUNCH_PX = 8 * TILE_PX
_LEASH_PX = 9.5 * TILE_PX  # interceptors turn back at ten tiles
_LAUNCHED_SHARE = 0.7
_WEB_PX = 52
_WEB_CAST_PX = 10 * TILE_PX
_WORTH_A_WEB = 400
_TOWER_WEIGHT = 2.0


@action(has=UnitType.CARRIER, when=When.ENEMY_NEAR)
def leash_interceptors(squad: Squad) -> None:
    """With its interceptors out, a carrier draws back to the end of their leash."""
    own, gap_px = squad.units, squad.senses["target_gap_px"]
    carriers = own.are(UnitType.CARRIER)
    interceptors = squad.world.own.of(UnitType.INTERCEPTOR).near_any(own, 2 * _LAUNCH_PX)
    at_work = np.count_nonzero((interceptors.transport < 0) & (interceptors.target >= 0))
    if at_work >= max(_LAUNCHED_SHARE * own.ammo[carriers].sum(), 1):
        pressed = (squad.margin_px < 3 * TILE_PX) & (gap_px < _LEASH_PX)
        squad.back_off(carriers & pressed, 4 * TILE_PX)
    if not squad.fights:  # they fire on the move, so a retreat need not be silent
        squad.attack(carriers & (gap_px < _LAUNCH_PX) & (squad.world.frame % 48 < 8))


@action(has=UnitType.CORSAIR, when=When.ENEMY_ARMED)
def web(squad: Squad) -> None:
    """Disruption web over towers and ranged units that stand and shoot at our army."""
    world, enemies = squad.world, squad.enemies
    for index, corsair in casting.ready_casters(squad, UnitType.CORSAIR, Tech.DISRUPTION_WEB):
        friends = world.army.on_ground
        reach_px = enemies.ground_range + 2 * TILE_PX
        firing = (enemies.distances_to_nearest(friends) < reach_px) & ~enemies.moving
        ranged = (enemies.ground_range > 2 * TILE_PX) & ~enemies.flying & ~enemies.under_web
        victims = enemies.where(firing & ranged & enemies.visible)
        webbed = casting.covered(
            victims, casting.casts_px(squad, Tech.DISRUPTION_WEB), _WEB_PX + 16
        )
        weight = np.where(victims.speed == 0, _TOWER_WEIGHT, 1) * ~webbed
        worth = np.concatenate([units.VALUE[victims.type] * weight, -units.VALUE[friends.type]])
        at_px, total = casting.best_clump(
            victims + friends, worth, _WEB_PX, corsair.at, _WEB_CAST_PX
        )
        if total >= _WORTH_A_WEB:
            casting.cast(squad, index, Tech.DISRUPTION_WEB, at_px)
