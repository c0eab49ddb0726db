"""Terran units by their part in tactics."""

from bot.rules import Tech, UnitType
from bot.tactics.doctrine import Doctrine

DOCTRINE = Doctrine(
    detector=UnitType.SCIENCE_VESSEL,
    air_scouts=(UnitType.WRAITH, UnitType.SCIENCE_VESSEL, UnitType.DROPSHIP),
    air_force=((UnitType.WRAITH, 8),),
    line=(UnitType.MARINE, UnitType.VULTURE, UnitType.GOLIATH, UnitType.FIREBAT),
    cargo=(UnitType.MARINE, UnitType.VULTURE, UnitType.GOLIATH),
    harassers=(UnitType.VULTURE,),
    hunters=(UnitType.WRAITH, UnitType.VALKYRIE),
    bombers=(UnitType.BATTLECRUISER, UnitType.WRAITH),
    siege_breakers=((Tech.TANK_SIEGE_MODE, 1), (UnitType.SIEGE_TANK, 6)),
)
