"""Attack animations: a new order that lands too early in one cancels the shot."""

from bot.rules import UnitType

WINDUP_FRAMES: dict[int, int] = {
    UnitType.PROBE: 2,
    UnitType.ZEALOT: 7,
    UnitType.DRAGOON: 7,
    UnitType.DARK_TEMPLAR: 9,
    UnitType.ARCHON: 9,
    UnitType.ARBITER: 4,
    UnitType.SCOUT: 2,
    UnitType.CORSAIR: 5,
    UnitType.SCV: 2,
    UnitType.MARINE: 8,
    UnitType.FIREBAT: 8,
    UnitType.GHOST: 3,
    UnitType.VULTURE: 2,
    UnitType.WRAITH: 2,
    UnitType.BATTLECRUISER: 2,
    UnitType.VALKYRIE: 40,
    UnitType.DRONE: 2,
    UnitType.ZERGLING: 4,
    UnitType.HYDRALISK: 3,
    UnitType.LURKER: 2,
    UnitType.ULTRALISK: 14,
    UnitType.DEVOURER: 9,
}
"""From the start of an attack until a new order is safe. The other types fire at once."""
