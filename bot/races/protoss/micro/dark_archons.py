"""Dark archons: feedback, maelstrom, and merging into them."""

from dataclasses import dataclass, field

import numpy as np

from bot.micro import Squad, When, action, casting
from bot.races.protoss.micro.templar import merge, spare
from bot.rules import TILE_PX, Tech, UnitType, units
from bot.world.query import IS_SOLDIER
from bot.world.table import NEVER

_CAST_PX = 11 * TILE_PX
_MAELSTROM_PX = 52
_MAELSTROM_SHARE = 0.7  # of what a stasis must be worth: its victims can be shot
_FRIENDS_PX = 8 * TILE_PX
_FRIEND_WEIGHT = 1.5
_RECHARGE_FRAMES = 1600  # in which a caster regains 50 energy
_FEEDBACK_PREY = IS_SOLDIER & (units.MAX_ENERGY > 0) & (units.VALUE >= 200) & (units.MAX_HP <= 200)
"""Casters that their own energy may kill. An enemy's energy cannot be read."""


@dataclass
class _Burnt:
    frames: dict[int, int] = field(default_factory=dict)
    """When each enemy was last fed back, by id."""


@action(has=UnitType.DARK_ARCHON, faces=_FEEDBACK_PREY, when=When.ENEMY_IN_SIGHT)
def feedback(squad: Squad) -> None:
    """Burn the energy of the costliest caster in reach that has not been burnt lately."""
    enemies, frame, burnt = squad.enemies, squad.world.frame, squad.shared_state(_Burnt).frames
    for index, archon in casting.ready_casters(squad, UnitType.DARK_ARCHON, Tech.FEEDBACK):
        prey = enemies.where(enemies.attackable).that(_FEEDBACK_PREY).near(archon.at, _CAST_PX)
        charged = (u for u in prey if frame - burnt.get(u.id, NEVER) > _RECHARGE_FRAMES)
        if victim := max(charged, key=lambda unit: units.VALUE[unit.type], default=None):
            burnt[victim.id] = frame
            casting.cast(squad, index, Tech.FEEDBACK, victim)


@action(has=UnitType.DARK_ARCHON, faces=units.IS_ORGANIC & IS_SOLDIER, when=When.ENEMY_IN_SIGHT)
def maelstrom(squad: Squad) -> None:
    """Stun the costliest clump of flesh, if we have units near to make use of it."""
    enemies, army = squad.enemies, squad.world.army
    for index, archon in casting.ready_casters(squad, UnitType.DARK_ARCHON, Tech.MAELSTROM):
        flesh = units.IS_ORGANIC.take(enemies.type) & IS_SOLDIER.take(enemies.type)
        victims = enemies.where(flesh & enemies.visible & ~enemies.disabled)
        victims = victims.near_any(army.armed, _FRIENDS_PX)
        aimed_at = casting.covered(victims, casting.casts_px(squad, Tech.MAELSTROM), _MAELSTROM_PX)
        friends = army.that(units.IS_ORGANIC).near_any(victims, 3 * _MAELSTROM_PX)
        gains, costs = units.VALUE[victims.type] * ~aimed_at, units.VALUE[friends.type]
        worth = np.concatenate([gains, -_FRIEND_WEIGHT * costs])
        at_px, total = casting.best_clump(
            victims + friends, worth, _MAELSTROM_PX, archon.at, _CAST_PX - TILE_PX
        )
        if total >= _MAELSTROM_SHARE * squad.settings.stasis_worth:
            casting.cast(squad, index, Tech.MAELSTROM, at_px)


@action(has=UnitType.DARK_TEMPLAR)
def merge_dark_archons(squad: Squad) -> None:
    """Out of a fight, dark templar beyond those that strategy says to keep merge in pairs."""
    kind = UnitType.DARK_TEMPLAR
    if kind in squad.stance.keep and not squad.enemies and spare(squad, kind, 0) >= 2:
        merge(squad, squad.free & squad.units.are(kind), Tech.DARK_ARCHON_MELD)
