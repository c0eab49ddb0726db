"""Spider mines: shooting them, keeping off them, and dragging them into the enemy."""

from dataclasses import dataclass, field

import numpy as np

from bot.bridge.observation import MAX_UNITS
from bot.combat.templates import HOVERS
from bot.micro.dodging import scatter
from bot.micro.senses import Senses
from bot.micro.squad import Squad
from bot.micro.steering import direction
from bot.micro.traits import DRAGS_MINES, MAKES_AMMO
from bot.micro.triggers import action
from bot.rules import TILE_PX, UnitType, Weapon, units, weapons
from bot.runtime.arrays import Bools, FloatGrid, IntGrid, Ints
from bot.runtime.kernels import kernel, subroutine
from bot.world import Unit
from bot.world.query import UnitRecords, distance_px

_MINE = UnitType.SPIDER_MINE.value
_TRIGGER_PX = int(units.SEEK_PX[_MINE]) + 20
"""From a mine's centre to a walker's, along either axis."""
_BERTH_PX = 40
_BLAST_PX = int(weapons.OUTER_SPLASH_PX[Weapon.SPIDER_MINES])
_SHOOTERS_A_MINE = 2
_PATIENCE_FRAMES = 360
"""A mine that cannot be passed or shot is walked over in the end."""
_DRAG_PX = 5 * TILE_PX
_VOLUNTEER_PX = 8 * TILE_PX
_WORTH_A_DRAG = 200


@action(has=DRAGS_MINES, faces=_MINE)
def drag_mines(squad: Squad) -> None:
    """A cheap melee unit leads a mine to costly enemies: one that chases it, or lies near them."""
    drags = _drags(squad.units.rows, squad.enemies.rows, squad.senses, squad.fights)
    for index, unit, victim, x, y in drags.tolist():
        squad.claim(index, victim).move(unit, (x, y), True)


@kernel
def _drags(ours: UnitRecords, theirs: UnitRecords, senses: Senses, fights: bool) -> IntGrid:
    """For each drag: the runner's index and id, the victim's id, and where to run."""
    drags, count = np.empty((len(ours), 5), np.int32), 0
    taken, led_to = np.zeros(len(ours), np.bool_), np.zeros(len(theirs), np.bool_)
    for j in range(len(theirs)):
        mine = theirs[j]
        runner = _runner(ours, senses, taken, mine) if mine.type == _MINE else -1
        if runner < 0:
            continue
        chased = ours[runner].id == mine.target
        victim, worth = _richest_blast(theirs, mine, _DRAG_PX + _TRIGGER_PX * chased)
        if victim >= 0 and (chased or (fights and worth >= _WORTH_A_DRAG and not led_to[victim])):
            taken[runner] = led_to[victim] = True
            drags[count, 0], drags[count, 1] = runner, ours[runner].id
            drags[count, 2] = theirs[victim].id
            drags[count, 3], drags[count, 4] = _drag_goal(ours[runner], mine, theirs[victim])
            count += 1
    return drags[:count]


@subroutine
def _runner(ours: UnitRecords, senses: Senses, taken: Bools, mine: Unit) -> int:
    """The one that the mine chases, or else the nearest volunteer; or -1."""
    runner, least_px = -1, float(_VOLUNTEER_PX)
    for i in range(len(ours)):
        if DRAGS_MINES[ours[i].type] and senses[i].free and not taken[i]:
            apart_px = -1.0 if ours[i].id == mine.target else distance_px(ours[i], mine.x, mine.y)
            if apart_px <= least_px:
                runner, least_px = i, apart_px
    return runner


@subroutine
def _richest_blast(theirs: UnitRecords, mine: Unit, reach_px: float) -> tuple[int, int]:
    """The enemy within reach of a mine at which it would destroy the most, and that value."""
    victim, best = -1, 0
    for j in range(len(theirs)):
        if not (_is_prey(theirs[j]) and distance_px(theirs[j], mine.x, mine.y) <= reach_px):
            continue
        worth = 0
        for k in range(len(theirs)):
            caught = distance_px(theirs[k], theirs[j].x, theirs[j].y) < 0.75 * _BLAST_PX
            worth += units.VALUE[theirs[k].type] * (caught and _is_prey(theirs[k]))
        if worth > best:
            victim, best = j, worth
    return victim, best


@subroutine
def _is_prey(enemy: Unit) -> bool:
    spared = enemy.flying or enemy.invincible or units.IS_BUILDING[enemy.type]
    return not (spared or enemy.type == _MINE)


@subroutine
def _drag_goal(runner: Unit, mine: Unit, victim: Unit) -> tuple[float, float]:
    """Past the victim, as the mine bursts behind the runner; by the mine, if it would sleep on."""
    dx, dy, least_px = victim.x - runner.x, victim.y - runner.y, np.inf
    for step in range(8):
        x, y = runner.x + dx * step / 7, runner.y + dy * step / 7
        least_px = min(least_px, max(abs(x - mine.x), abs(y - mine.y)))
    if mine.burrowed and least_px > _TRIGGER_PX - 20:
        return float(mine.x), float(mine.y)
    on_x, on_y = direction(dx, dy)
    return victim.x + 1.5 * TILE_PX * on_x, victim.y + 1.5 * TILE_PX * on_y


@dataclass
class _Patience:
    until_frames: Ints = field(default_factory=lambda: np.zeros(MAX_UNITS, np.int32))
    """By a mine's id: when to stop going round it, or 0 before it has been in anyone's way."""


@action(faces=_MINE)
def dodge_mines(squad: Squad) -> None:
    """Shoot the mines that can be seen, go round the rest, and scatter when one springs."""
    own, enemies, frame = squad.units.rows, squad.enemies, squad.world.frame
    squad.attack(squad.free, _shots(own, enemies.rows, squad.senses, squad.fights))
    for index in (enemies.are(_MINE) & (enemies.target >= 0)).nonzero()[0].tolist():
        if not (mine := enemies[index]).burrowed:
            scatter(squad, mine, _BLAST_PX)
    until_frames = squad.shared_state(_Patience).until_frames
    near, outward = _beside_a_mine(own, enemies.rows, squad.senses, until_frames, frame)
    if np.count_nonzero(near):
        order = squad.order
        onward = squad.away
        if squad.fights:
            ahead = squad.waypoints(order.route, order.goal_px) - squad.units.points
            onward = ahead.astype(np.float32)
        squad.step(near, _round(onward, outward), 2 * TILE_PX)


@kernel
def _shots(ours: UnitRecords, theirs: UnitRecords, senses: Senses, fights: bool) -> Ints:
    """The mine that each unit should shoot, or -1. Each mine gets the two readiest."""
    targets = np.full(len(ours), -1, np.int32)
    for j in range(len(theirs)):
        mine = theirs[j]
        attackable = mine.type == _MINE and mine.visible and not (mine.hidden or mine.invincible)
        for _ in range(_SHOOTERS_A_MINE if attackable else 0):
            shooter, best = -1, -np.inf
            for i in range(len(ours)):
                unit, sense = ours[i], senses[i]
                spare_px = unit.ground_range + 1.5 * TILE_PX - distance_px(unit, mine.x, mine.y)
                able = sense.free and sense.ranged and targets[i] < 0 and not MAKES_AMMO[unit.type]
                keenness = spare_px - 8 * unit.cooldown + 500 * (unit.target == mine.id)
                if able and spare_px > 0 and (fights or sense.margin_px > TILE_PX):
                    shooter, best = (i, keenness) if keenness > best else (shooter, best)
            if shooter >= 0:
                targets[shooter] = j
    return targets


@kernel
def _beside_a_mine(
    ours: UnitRecords, theirs: UnitRecords, senses: Senses, until_frames: Ints, frame: int
) -> tuple[Bools, FloatGrid]:
    """The walkers that are about to spring a mine, each with the direction from the nearest."""
    mask, outward = np.zeros(len(ours), np.bool_), np.zeros((len(ours), 2), np.float32)
    for i in range(len(ours)):
        unit, sense = ours[i], senses[i]
        busy = sense.in_range or sense.margin_px <= 0 or not sense.free
        least_px = _TRIGGER_PX + _BERTH_PX
        for j in range(0 if busy or unit.flying or HOVERS[unit.type] else len(theirs)):
            mine = theirs[j]
            apart_px = max(abs(unit.x - mine.x), abs(unit.y - mine.y))
            if mine.type != _MINE or not mine.burrowed or apart_px >= least_px:
                continue
            if until_frames[mine.id] == 0:
                until_frames[mine.id] = frame + _PATIENCE_FRAMES
            if frame < until_frames[mine.id]:
                mask[i], least_px = True, apart_px
                outward[i, 0], outward[i, 1] = direction(unit.x - mine.x, unit.y - mine.y)
    return mask, outward


@kernel
def _round(onward: FloatGrid, outward: FloatGrid) -> FloatGrid:
    """The way on, less the part of it that leads towards the mine."""
    for i in range(len(onward)):
        (on_x, on_y), out_x, out_y = (
            direction(onward[i, 0], onward[i, 1]),
            outward[i, 0],
            outward[i, 1],
        )
        if on_x * out_x + on_y * out_y <= 0.3:
            side = -1 if on_y * out_x - on_x * out_y < 0 else 1
            onward[i, 0], onward[i, 1] = 0.6 * out_x - side * out_y, 0.6 * out_y + side * out_x
    return onward
