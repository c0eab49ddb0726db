"""Protoss units by their part in tactics."""

from bot.rules import Tech, UnitType, Upgrade
from bot.tactics.doctrine import Doctrine, Spell

DOCTRINE = Doctrine(
    detector=UnitType.OBSERVER,
    air_scouts=(UnitType.OBSERVER, UnitType.CORSAIR, UnitType.SCOUT, UnitType.SHUTTLE),
    air_force=((UnitType.CARRIER, 4), (Upgrade.CARRIER_CAPACITY, 1)),
    line=(UnitType.ZEALOT, UnitType.DRAGOON, UnitType.ARCHON),
    cargo=(UnitType.REAVER, UnitType.ZEALOT),
    bombs=(UnitType.ZEALOT,),
    raiders=(UnitType.DARK_TEMPLAR,),
    harassers=(UnitType.ZEALOT,),
    hunters=(UnitType.CORSAIR,),
    bombers=(UnitType.CARRIER, UnitType.SCOUT),
    slow=(UnitType.REAVER,),
    recall=Spell(UnitType.ARBITER, Tech.RECALL),
    disable=Spell(UnitType.ARBITER, Tech.STASIS_FIELD),
    siege_breakers=(
        (Upgrade.LEG_ENHANCEMENTS, 1),
        (UnitType.SHUTTLE, 1),
        (UnitType.ARBITER, 2),
        (Tech.STASIS_FIELD, 1),
        (Tech.RECALL, 1),
    ),
)
