"""The actions of an ordinary fight."""

import math

import numpy as np

from bot.micro.squad import Squad
from bot.rules import TILE_PX, UnitType, units
from bot.runtime.arrays import Bools
from bot.world.query import IS_SOLDIER

_WOUNDED = 0.5
_HURT_FRAMES = 12
_NIMBLE = 3  # pixels a frame
_WINNING_SCORE = 0.62
_LINE_SHARE = 0.6
_LINE_DEPTH_PX = 40
_DEPTH_PX_A_UNIT = 6
_SIEGE_SHARE = 0.25


def kite(squad: Squad) -> None:
    """Between shots, back away from an enemy that we outrange, while it stays in range."""
    if not (squad.enemies and squad.fights and (mask := _between_shots(squad)).any()):
        return
    threats, own = squad.their_threats, squad.units
    outranges = (threats.ground_range + TILE_PX <= own.ground_range) & (squad.senses["threat"] >= 0)
    closing_px = threats.speed * own.cooldown
    too_near = squad.senses["threat_gap_px"] - closing_px < own.ground_range - TILE_PX
    pressed = squad.margin_px < 2 * TILE_PX + closing_px / 4
    mask &= outranges & too_near & pressed
    mask &= (
        (own.speed >= _NIMBLE)
        & (threats.speed > 0)
        & ~squad.their_targets.are(UnitType.SIEGED_TANK)
    )
    squad.back_off(mask)


def pull_back_wounded(squad: Squad) -> None:
    """A ranged unit that is being shot down steps out, so that the enemy turns on a fresh one."""
    if not squad.enemies or not squad.fights or len(squad.units) < 2:
        return
    if not (mask := _between_shots(squad)).any():
        return
    own, attackers = squad.units, squad.senses["attackers"]
    health = own.health
    under_fire = (attackers > 0) | (own.hurt_frame > squad.world.frame - _HURT_FRAMES)
    mask &= under_fire & (squad.margin_px < TILE_PX)
    mask &= (health < health.max() - 0.2) & (own.speed >= _NIMBLE)
    mask &= (health < _WOUNDED) | (attackers > 1)
    if mask.any():
        squad.back_off(mask & (squad.their_threats.ground_range < 8 * TILE_PX))


def keep_abreast(squad: Squad) -> None:
    """Against guns of our own range, nobody runs ahead: one by one, each would be shot by all."""
    if not squad.enemies or not squad.fights or squad.memory.verdict.score > _WINNING_SCORE:
        return
    own, enemies = squad.units, squad.enemies
    guns = enemies.where((enemies.ground_range >= 4 * TILE_PX) & (enemies.speed >= _NIMBLE))
    line = squad.is_ranged & ~own.flying & (own.speed >= _NIMBLE)
    if len(guns) < 2 or np.count_nonzero(line) < 3 or squad.faces(UnitType.SIEGED_TANK):
        return
    x, y = np.subtract(guns.center, squad.center_px) / max(
        math.dist(guns.center, squad.center_px), 1
    )
    if ((guns.vx * x + guns.vy * y > _NIMBLE) & ~guns.attacking).all():  # they are on the run
        return
    away_px = own.distances_to_nearest(guns)
    needed = min(len(guns), int(_LINE_SHARE * np.count_nonzero(line)))
    line_px = np.sort(away_px[line])[needed] - _LINE_DEPTH_PX - needed * _DEPTH_PX_A_UNIT
    ahead = (away_px < line_px) & ~own.flying & (squad.margin_px < 2 * TILE_PX)
    ahead &= line | (away_px > 2 * TILE_PX)
    squad.back_off(ahead & (squad.reloading | ~squad.in_range), 2 * TILE_PX)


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
    squad.back_off(exposed & (squad.reloading | ~longer), 2 * TILE_PX)
    squad.hold(~longer & (squad.margin_px < 3 * TILE_PX) & (own.ground_dpf > 0))


def close_in(squad: Squad) -> None:
    """Between shots, step under a sieged tank, after a beaten enemy, or out of others' way."""
    if not squad.enemies or not squad.fights:
        return
    mask = _between_shots(squad) & (squad.targets >= 0)
    if not mask.any():
        return
    targets, own, gap_px = squad.their_targets, squad.units, squad.senses["target_gap_px"]
    offsets = targets.points - own.points
    fleeing = targets.vx * offsets[:, 0] + targets.vy * offsets[:, 1] > 2 * gap_px
    waiting = np.count_nonzero((squad.targets >= 0) & ~squad.in_range & squad.is_ranged)
    crowded = waiting > max(len(own) // 3, 3)
    beaten = squad.memory.verdict.score > _WINNING_SCORE
    tank = targets.are(UnitType.SIEGED_TANK) & (gap_px > TILE_PX)
    no_safer_afar = (targets.ground_range + TILE_PX > own.ground_range) | (targets.ground_dpf == 0)
    spared = (own.shields > 0) & (squad.senses["attackers"] < 2)
    chases, packs = fleeing & beaten, crowded & no_safer_afar & ~fleeing
    mask &= tank | ((gap_px > 2.5 * TILE_PX) & spared & (chases | packs))
    squad.step(mask & (own.speed >= _NIMBLE), offsets, 2 * TILE_PX)


def attack(squad: Squad) -> None:
    if squad.enemies and squad.fights:
        squad.attack(squad.free)


def _between_shots(squad: Squad) -> Bools:
    return squad.free & squad.is_ranged & squad.reloading
