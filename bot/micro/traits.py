"""What the core's actions know of a unit's type, so that they serve every race."""

from bot.combat.templates import HOVERS, TEMPLATES
from bot.rules import TILE_PX, units
from bot.world.query import IS_SOLDIER

MELEE_PX = 2 * TILE_PX
RANGED_PX = 3 * TILE_PX
_SLOW = 3.5  # pixels a frame
_EXPENDABLE_VALUE = 100

_GUN = TEMPLATES["ground"]
_WALKS = IS_SOLDIER & ~units.IS_FLYER
_HITS_GROUND = units.GROUND_HITS > 0

MAKES_AMMO = units.CAN_PRODUCE & IS_SOLDIER
"""It is harmless until it has made its ammunition."""
IS_UNARMED = ~(_HITS_GROUND | (units.AIR_HITS > 0) | MAKES_AMMO | units.IS_BUILDING)
IS_MELEE = _WALKS & _HITS_GROUND & (_GUN["range_px"] <= MELEE_PX) & ~TEMPLATES["suicidal"]
IS_SLOW = _WALKS & (units.SPEED > 0) & (units.SPEED < _SLOW)
"""An army that does not wait for it arrives without it."""
IS_TOWER = units.IS_BUILDING & (TEMPLATES["shoots_ground"] | (units.SPACE_GIVEN > 0))
"""A building that fires at the ground, or holds those who do."""
IS_FLYING_DETECTOR = units.IS_DETECTOR & units.IS_FLYER & ~units.IS_SPELL
IS_TRANSPORT = units.IS_FLYER & (units.SPACE_GIVEN > 0)
IS_AIR_TO_AIR = IS_SOLDIER & units.IS_FLYER & (units.AIR_HITS > 0) & ~_HITS_GROUND
DRAGS_MINES = IS_MELEE & ~HOVERS & (units.VALUE <= _EXPENDABLE_VALUE)
IS_FOILED_BY_SWARM = IS_SOLDIER & _GUN["can_miss"] & (_GUN["outer_px"] == 0)
FEARS_EMP = IS_SOLDIER & (
    ((units.MAX_ENERGY > 0) & (units.GAS >= 150)) | (units.MAX_SHIELDS >= 200)
)
