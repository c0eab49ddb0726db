"""Wraiths and battlecruisers."""

import numpy as np

from bot.micro import Squad, When, action, casting
from bot.rules import TILE_PX, Tech, UnitType, techs, units

_CLOAK_ENERGY = 45
_CLOAK_PX, _SAFE_PX = 3 * TILE_PX, 9 * TILE_PX
_YAMATO_PX = 12 * TILE_PX
_YAMATO_DAMAGE = 260
_YAMATO_WORTH = 140


@action(has=UnitType.WRAITH)
def cloak_wraiths(squad: Squad) -> None:
    """Cloak as the enemy's range comes near, unless it can detect. Save energy once it is far."""
    world, own = squad.world, squad.units
    if not world.researched[Tech.CLOAKING_FIELD]:
        return
    for index in own.are(UnitType.WRAITH).nonzero()[0].tolist():
        wraith, margin_px = own[index], squad.margin_px[index]
        is_detected = world.threat.detected[wraith.x // TILE_PX, wraith.y // TILE_PX]
        if margin_px < _CLOAK_PX and wraith.energy >= _CLOAK_ENERGY and not is_detected:
            squad.gate.cloak(wraith.id)
        elif margin_px > _SAFE_PX:
            squad.gate.cloak(wraith.id, on=False)


@action(has=UnitType.BATTLECRUISER, when=When.ENEMY_IN_SIGHT)
def yamato(squad: Squad) -> None:
    """At the armed enemy of which one shot destroys the most. No two fire at the same."""
    enemies = squad.enemies
    for index, cruiser in casting.ready_casters(squad, UnitType.BATTLECRUISER, Tech.YAMATO_GUN):
        taken = squad.units.target[squad.units.order == techs.ORDER[Tech.YAMATO_GUN]].tolist()
        taken += [cast.target for cast in casting.recent(squad, Tech.YAMATO_GUN)]
        prey = enemies.where(enemies.attackable & ~np.isin(enemies.id, taken))
        prey = prey.armed.near(cruiser.at, _YAMATO_PX)
        whole = units.MAX_HP.take(prey.type) + units.MAX_SHIELDS.take(prey.type)
        share = np.minimum(prey.hp + prey.shields, _YAMATO_DAMAGE) / whole
        worth = units.VALUE.take(prey.type) * share * np.where(prey.air_dpf > 0, 2, 1)
        if prey and worth.max() >= _YAMATO_WORTH:
            casting.cast(squad, index, Tech.YAMATO_GUN, prey[worth.argmax()])
