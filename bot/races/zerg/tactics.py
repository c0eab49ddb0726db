"""Zerg units by their part in tactics."""

from bot.rules import Tech, UnitType, Upgrade
from bot.tactics.doctrine import Doctrine

DOCTRINE = Doctrine(
    detector=UnitType.OVERLORD,
    air_scouts=(UnitType.OVERLORD, UnitType.MUTALISK, UnitType.SCOURGE),
    air_force=((UnitType.MUTALISK, 12),),
    line=(UnitType.ZERGLING, UnitType.HYDRALISK, UnitType.ULTRALISK),
    transport_needs=(Upgrade.VENTRAL_SACS,),
    cargo=(UnitType.LURKER, UnitType.HYDRALISK, UnitType.ZERGLING),
    bombs=(UnitType.ZERGLING,),
    harassers=(UnitType.MUTALISK, UnitType.ZERGLING),
    bombers=(UnitType.MUTALISK, UnitType.GUARDIAN),
    siege_breakers=((UnitType.DEFILER, 2), (Tech.CONSUME, 1)),
)
