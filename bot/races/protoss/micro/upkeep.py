"""Ammunition and shields."""

from bot.bridge.codes import Do
from bot.micro import Squad, When, action
from bot.rules import TILE_PX, UnitOrder, UnitType, Upgrade, units

_REFILL_FRAMES = 6
_SCARABS = 5  # more would only be lost with the reaver
_BATTERY_IN_A_FIGHT_PX = 8 * TILE_PX  # it reaches four of them
_BATTERY_PX = 12 * TILE_PX
_LOW_SHIELDS = 0.3
_LOW_SHIELDS_AT_PEACE = 0.5
_USEFUL_ENERGY = 10
_SPARE_ENERGY = 100


@action(has=(UnitType.REAVER, UnitType.CARRIER))
def refill(squad: Squad) -> None:
    """Keep scarabs and interceptors coming. The unit's standing order goes on meanwhile."""
    if not squad.due(_REFILL_FRAMES):
        return
    interceptors = 4 + 4 * squad.world.upgrades[Upgrade.CARRIER_CAPACITY]
    for index, unit in squad.each_free(UnitType.REAVER, UnitType.CARRIER):
        is_reaver = unit.type == UnitType.REAVER
        kind, room = (
            (UnitType.SCARAB, _SCARABS) if is_reaver else (UnitType.INTERCEPTOR, interceptors)
        )
        if unit.queue_length == 0 and unit.ammo < room and squad.gate.train(unit.id, kind):
            squad.claim(index)


@action(when=When.UNSHIELDED)
def recharge(squad: Squad) -> None:
    """Units that are low on shields use a battery; at peace, only one with energy to spare."""
    world, own = squad.world, squad.units
    if not world.made[UnitType.SHIELD_BATTERY]:
        return
    batteries = world.own.of(UnitType.SHIELD_BATTERY).near_any(own, _BATTERY_PX).finished
    if not batteries:
        return
    squad.leave_be(own.order == UnitOrder.RECHARGE_SHIELDS_UNIT.value)
    fighting = squad.memory.in_contact
    charged = batteries.energy >= (_USEFUL_ENERGY if fighting else _SPARE_ENERGY)
    batteries = batteries.where(charged & batteries.powered)
    low = own.shields < units.MAX_SHIELDS[own.type] * (
        _LOW_SHIELDS if fighting else _LOW_SHIELDS_AT_PEACE
    )
    near = own.distances_to_nearest(batteries) < (
        _BATTERY_IN_A_FIGHT_PX if fighting else _BATTERY_PX
    )
    for index, unit in squad.each(low & near):
        battery = batteries[batteries.distances_to(unit.at).argmin()]
        squad.claim(index, battery.id).order(Do.RIGHT_CLICK_UNIT, unit.id, battery.id)
