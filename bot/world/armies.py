"""Units in the form that the fight simulator takes, with guesses for what is unreadable."""

from bot.combat.fighters import Fighter, Fighters
from bot.combat.templates import IS_CARRIER, IS_REAVER
from bot.rules import TILE_PX, UnitOrder, UnitType, units
from bot.runtime.arrays import BoolGrid, ByteGrid
from bot.runtime.kernels import kernel, subroutine
from bot.world.query import UnitRecords
from bot.world.table import Unit

_BUNKER_CREW = 4
_USUAL_AMMO = 4
_USUAL_ENERGY = 75
_STORM_CASTER = UnitType.HIGH_TEMPLAR.value  # an enemy's too


@kernel
def describe_ours(
    rows: UnitRecords, heights: ByteGrid, detected: BoolGrid, storms: bool, fighters: Fighters
) -> None:
    """`detected` is where the enemy detects, and `storms` whether we have researched storm."""
    for i in range(len(rows)):
        unit, fighter = rows[i], fighters[i]
        _describe(unit, heights, fighter)
        cloaked = unit.cloaked or unit.burrowed
        fighter.hidden = cloaked and not detected[unit.x // TILE_PX, unit.y // TILE_PX]
        fighter.attacking = True
        if unit.type == _STORM_CASTER and not storms:
            fighter.energy = 0


@kernel
def describe_theirs(rows: UnitRecords, heights: ByteGrid, fighters: Fighters) -> None:
    for i in range(len(rows)):
        unit, fighter = rows[i], fighters[i]
        _describe(unit, heights, fighter)
        if unit.type == UnitType.BUNKER.value:
            fighter.ammo = _BUNKER_CREW
        elif IS_REAVER[unit.type] or (IS_CARRIER[unit.type] and not unit.visible):
            fighter.ammo = max(unit.ammo, _USUAL_AMMO)
        if units.MAX_ENERGY[unit.type]:
            fighter.energy = _USUAL_ENERGY


@subroutine
def _describe(unit: Unit, heights: ByteGrid, fighter: Fighter) -> None:
    fighter.id, fighter.type, fighter.x, fighter.y = unit.id, unit.type, unit.x, unit.y
    fighter.hp, fighter.shields, fighter.energy = unit.hp, unit.shields, unit.energy
    fighter.cooldown, fighter.ammo, fighter.attacking = unit.cooldown, unit.ammo, unit.attacking
    fighter.hidden, fighter.burrowed = unit.hidden, unit.burrowed
    fighter.stimmed, fighter.under_swarm = unit.stimmed, unit.under_swarm
    fighter.height = heights[unit.x // TILE_PX, unit.y // TILE_PX] & 6
    unpowered = units.NEEDS_PSI[unit.type] and not unit.powered
    fighter.disabled = unit.disabled or unpowered or not unit.completed
    fighter.repairing = unit.order == UnitOrder.REPAIR.value
