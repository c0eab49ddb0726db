"""The actions of a squad that would lose the fight."""

import numpy as np

from bot.micro.squad import Squad, unit_vectors
from bot.orders import Scout
from bot.rules import TILE_PX, UnitType, units

_PRESSED_PX = 4 * TILE_PX
_RETREAT_TILES = 7
_SCOUT_MARGIN_PX = 3 * TILE_PX


def evade(squad: Squad) -> None:
    """A scout keeps out of reach, sliding round the enemy towards its goal."""
    if not (squad.enemies and isinstance(squad.order, Scout)):
        return
    if squad.fights and not squad.has(UnitType.PROBE):
        return
    chased = squad.free & (squad.margin_px < _SCOUT_MARGIN_PX)
    if chased.any():
        onward = squad.waypoints(squad.order.route, squad.order.goal_px, 5) - squad.units.points
        push = np.stack([squad.senses["push_x"], squad.senses["push_y"]], axis=1)
        squad.move(
            chased,
            squad.steps(chased, unit_vectors(push) + 0.8 * unit_vectors(onward), 4 * TILE_PX),
        )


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
        onward = squad.waypoints(squad.order.route, squad.order.goal_px) - squad.units.points
        nears = (onward * (squad.their_threats.points - squad.units.points)).sum(axis=1) > 0
        squad.hold(nears & (squad.margin_px < _PRESSED_PX + 2 * TILE_PX))
