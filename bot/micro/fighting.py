"""The actions of an ordinary fight."""

import numpy as np

from bot.micro.squad import Squad
from bot.orders import Scout
from bot.rules import TILE_PX, UnitType, units

_PRESSED_PX = 4 * TILE_PX
_RETREAT_TILES = 7
_WOUNDED = 0.4
_WINNING_SCORE = 0.45


def kite(squad: Squad) -> None:
    """Between shots, back away from an enemy that we outrange, for as long as it stays in range."""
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


def close_in(squad: Squad) -> None:
    """Between shots, step up: under a sieged tank, after a beaten enemy, or to let those behind fire."""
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


def fire_while_fleeing(squad: Squad) -> None:
    """Take the shots that cost no ground: at pursuers that we outrange, or cannot outrun."""
    if not squad.enemies or squad.fights or isinstance(squad.order, Scout):
        return
    own, targets = squad.units, squad.their_targets
    outranges = own.ground_range >= targets.ground_range + TILE_PX
    caught = (targets.speed > own.speed) & (squad.margin_px < 8)
    safe = squad.margin_px > TILE_PX
    worth_it = (outranges | caught | safe) & ~units.IS_BUILDING[targets.type]
    squad.attack(squad.in_range & ~squad.reloading & worth_it)


def flee(squad: Squad) -> None:
    """Fall back together while any of us is pressed, and then gather out of the enemy's reach."""
    if not squad.enemies or squad.fights or isinstance(squad.order, Scout):
        return
    if squad.margin_px.min() < _PRESSED_PX:
        points = squad.waypoints(squad.way_home, squad.world.home.center_px, _RETREAT_TILES)
        homeward, pushes = points - squad.units.points, squad.senses
        cut_off = homeward[:, 0] * pushes["push_x"] + homeward[:, 1] * pushes["push_y"] < -64
        if (sidestep := squad.free & cut_off & squad.units.flying).any():
            squad.move(sidestep, squad.steps(sidestep, squad.away))
        squad.move(squad.free, points)
    else:
        squad.hold(squad.margin_px < _PRESSED_PX + 2 * TILE_PX)
