"""The actions of an ordinary fight."""

import numpy as np

from bot.micro.squad import Squad
from bot.rules import TILE_PX, UnitType, units
from bot.world.query import IS_SOLDIER

_WOUNDED = 0.4
_WINNING_SCORE = 0.45
_SIEGE_SHARE = 0.25


def kite(squad: Squad) -> None:
    """Between shots, back away from an enemy that we outrange, while it stays in range."""
    if not squad.enemies or not squad.fights:
        return
    threats, own = squad.their_threats, squad.units
    outranges = (threats.ground_range + TILE_PX <= own.ground_range) & (squad.senses["threat"] >= 0)
    closing_px = threats.speed * own.cooldown
    too_near = squad.senses["threat_gap_px"] - closing_px < own.ground_range - TILE_PX
    pressed = squad.margin_px < 2 * TILE_PX + closing_px / 4
    mask = squad.free & squad.is_ranged & squad.reloading & outranges & too_near & pressed
    mask &= (own.speed >= 3) & (threats.speed > 0) & ~squad.their_targets.are(UnitType.SIEGED_TANK)
    if mask.any():
        squad.move(mask, squad.steps(mask, squad.away))


def pull_back_wounded(squad: Squad) -> None:
    """A ranged unit that is being shot down steps out, so that the enemy turns on a fresh one."""
    if not squad.enemies or not squad.fights or len(squad.units) < 2:
        return
    own = squad.units
    health = own.health
    mask = squad.free & squad.is_ranged & (health < _WOUNDED) & (health < health.max() - 0.2)
    mask &= (squad.senses["attackers"] > 0) & (squad.margin_px < TILE_PX) & squad.reloading
    mask &= squad.their_threats.ground_range < 8 * TILE_PX
    if mask.any():
        squad.move(mask, squad.steps(mask, squad.away))


def outrange(squad: Squad) -> None:
    """Against towers alone, those that outrange them do the work, and the rest keep out."""
    if not squad.enemies or not squad.fights:
        return
    armed, own = squad.enemies.where(squad.enemies.ground_dpf > 0), squad.units
    towers = armed.that(units.IS_BUILDING)
    if not towers or armed.that(IS_SOLDIER):
        return
    longer = own.ground_range >= towers.ground_range.max() + TILE_PX
    if own.where(longer).value < _SIEGE_SHARE * own.value:
        return
    exposed = squad.free & (squad.margin_px < np.where(longer, 4, TILE_PX)) & ~own.flying
    squad.move(exposed & (squad.reloading | ~longer), squad.steps(exposed, squad.away, TILE_PX * 2))
    squad.hold(~longer & (squad.margin_px < 3 * TILE_PX) & (own.ground_dpf > 0))


def close_in(squad: Squad) -> None:
    """Between shots, step under a sieged tank, after a beaten enemy, or out of others' way."""
    if not squad.enemies or not squad.fights:
        return
    mask = squad.free & squad.is_ranged & squad.reloading & (squad.targets >= 0)
    if not mask.any():
        return
    targets, own, gap_px = squad.their_targets, squad.units, squad.senses["target_gap_px"]
    offsets = targets.points - own.points
    fleeing = targets.vx * offsets[:, 0] + targets.vy * offsets[:, 1] > 2 * gap_px
    waiting = np.count_nonzero((squad.targets >= 0) & ~squad.in_range & squad.is_ranged)
    crowded = waiting > max(len(own) // 4, 1)
    beaten = squad.memory.verdict.score > _WINNING_SCORE
    tank = targets.are(UnitType.SIEGED_TANK) & (gap_px > TILE_PX)
    no_safer_afar = (targets.ground_range + TILE_PX > own.ground_range) | (targets.ground_dpf == 0)
    mask &= tank | ((gap_px > 2.5 * TILE_PX) & ((fleeing & beaten) | (crowded & no_safer_afar)))
    mask &= own.speed >= 3
    if mask.any():
        squad.move(mask, squad.steps(mask, offsets, 2 * TILE_PX))


def attack(squad: Squad) -> None:
    if squad.enemies and squad.fights:
        squad.attack(squad.free)
