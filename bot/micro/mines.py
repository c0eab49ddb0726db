"""Spider mines: shooting them, keeping off them, and dragging them into the enemy."""

import math

import numpy as np

from bot.micro.dodging import scatter
from bot.micro.squad import Squad, unit_vectors
from bot.rules import TILE_PX, UnitType, Weapon, units, weapons
from bot.world import Unit, Units

_TRIGGER_PX = int(units.SEEK_PX[UnitType.SPIDER_MINE]) + 20
"""From a mine's centre to a walker's, along either axis."""
_BERTH_PX = 40
_BLAST_PX = int(weapons.OUTER_SPLASH_PX[Weapon.SPIDER_MINES])
_SHOOTERS_A_MINE = 2
_PATIENCE_FRAMES = 360
"""A mine that cannot be passed or shot is walked over in the end."""
_DRAG_PX = 5 * TILE_PX
_VOLUNTEER_PX = 8 * TILE_PX
_WORTH_A_DRAG = 200
_HOVERS = (UnitType.PROBE, UnitType.ARCHON, UnitType.DARK_ARCHON)


def drag_mines(squad: Squad) -> None:
    """A zealot leads a mine to costly enemies: one that chases it, or one that lies near them."""
    if not (squad.faces(UnitType.SPIDER_MINE) and squad.has(UnitType.ZEALOT)):
        return
    own, enemies = squad.units, squad.enemies
    prey = enemies.where(~(enemies.flying | units.IS_BUILDING[enemies.type] | enemies.invincible))
    prey = prey.without(UnitType.SPIDER_MINE)
    led_to: set[int] = set()
    for mine in enemies.of(UnitType.SPIDER_MINE):
        zealots = squad.free & own.are(UnitType.ZEALOT)
        chased = zealots & (own.id == mine.target)
        victim, worth = _richest_blast(prey.near(mine.at, _DRAG_PX + _TRIGGER_PX * chased.any()))
        if victim is None or not zealots.any():
            continue
        if chased.any():
            index = int(chased.argmax())
        else:
            distance_px = np.where(zealots, own.distances_to(mine.at), np.inf)
            index = int(distance_px.argmin())
            too_far = distance_px[index] > _VOLUNTEER_PX
            if too_far or not squad.fights or worth < _WORTH_A_DRAG or victim.id in led_to:
                continue
        led_to.add(victim.id)
        zealot = own[index]
        squad.claim(index, victim.id).move(zealot.id, _drag_goal(zealot, mine, victim), True)


def _richest_blast(prey: Units) -> tuple[Unit | None, int]:
    if not prey:
        return None, 0
    offsets = prey.points[:, None] - prey.points[None]
    worth = (np.hypot(offsets[..., 0], offsets[..., 1]) < 0.75 * _BLAST_PX) @ units.VALUE[prey.type]
    return prey[worth.argmax()], int(worth.max())


def _drag_goal(zealot: Unit, mine: Unit, victim: Unit) -> tuple[int, int]:
    """Past the victim, as the mine bursts behind the zealot; by the mine, if it would sleep on."""
    way = np.linspace(zealot.at, victim.at, 8)
    if mine.burrowed and np.abs(way - mine.at).max(axis=1).min() > _TRIGGER_PX - 20:
        return mine.at
    share = 1 + 1.5 * TILE_PX / max(math.dist(zealot.at, victim.at), 1)
    x, y = (zealot.at + share * np.subtract(victim.at, zealot.at)).astype(int).tolist()
    return x, y


def dodge_mines(squad: Squad) -> None:
    """Shoot the mines that can be seen, go round the rest, and scatter when one springs."""
    if not squad.faces(UnitType.SPIDER_MINE):
        return
    own, frame = squad.units, squad.world.frame
    walkers = ~own.flying & ~own.are(*_HOVERS)
    mines = squad.enemies.of(UnitType.SPIDER_MINE)
    mines = mines.near_any(own, 7 * TILE_PX).nearest_first(squad.center_px)
    for mine, attackable in zip(mines, mines.attackable.tolist(), strict=True):
        if attackable:
            _shoot(squad, mine)
        if not mine.burrowed:
            scatter(squad, mine, _BLAST_PX)
            continue
        offsets = own.points - mine.at
        near = squad.free & walkers & (np.abs(offsets).max(axis=1) < _TRIGGER_PX + _BERTH_PX)
        near &= ~squad.in_range & (squad.margin_px > 0)
        if near.any() and frame - squad.kept.setdefault(mine.id, frame) < _PATIENCE_FRAMES:
            squad.step(near, _round(squad, offsets), 2 * TILE_PX)


def _shoot(squad: Squad, mine: Unit) -> None:
    own = squad.units
    spare_px = own.ground_range + 1.5 * TILE_PX - own.distances_to(mine.at)
    able = squad.free & squad.is_ranged & (spare_px > 0) & ~own.are(UnitType.REAVER)
    able &= squad.fights | (squad.margin_px > TILE_PX)
    keenness = np.where(able, spare_px - 8 * own.cooldown + 500 * (own.target == mine.id), -np.inf)
    for index in keenness.argsort()[-_SHOOTERS_A_MINE:].tolist():
        if able[index]:
            squad.claim(index, mine.id).attack(own[index].id, mine.id)


def _round(squad: Squad, offsets: np.ndarray) -> np.ndarray:
    """The way on, less the part of it that leads towards the mine."""
    ahead = squad.waypoints(squad.order.route, squad.order.goal_px) - squad.units.points
    onward, outward = unit_vectors(ahead) if squad.fights else squad.away, unit_vectors(offsets)
    tangent = outward[:, ::-1] * [-1, 1]
    sideways = np.where((onward * tangent).sum(axis=1) < 0, -1, 1)[:, None] * tangent
    leaving = (onward * outward).sum(axis=1) > 0.3
    return np.where(leaving[:, None], onward, sideways + 0.6 * outward)
