"""What each of our units has around it, worked out once each time that its squad is controlled."""

import enum
from typing import Annotated

import numpy as np

from bot.assessment.fights import is_combatant
from bot.micro.traits import RANGED_PX
from bot.rules import TILE_PX, UnitOrder, UnitType, units
from bot.rules.formulas import edge_distance_px
from bot.runtime.arrays import Ints, array_of
from bot.runtime.kernels import kernel, subroutine
from bot.runtime.records import Float32, Int32, Record, Records, dtype_of
from bot.world import Unit
from bot.world.query import UnitRecords

FAR_PX = 10_000.0
STUCK_FRAMES = 16
NO_ACTION = -1
_FELT_PX = 160.0
_PRESSED_PX = 3 * TILE_PX
_TURN_FRAMES = 6


class When(enum.IntFlag):
    """What may be true of a squad on a frame. An action runs when all that it names are."""

    ALWAYS = 0
    ENEMY_NEAR = enum.auto()
    """Within ten tiles of its range; remembered enemies count."""
    ENEMY_IN_SIGHT = enum.auto()
    ENEMY_ARMED = enum.auto()
    """One of those near would count in a fight."""
    ENEMY_HIDDEN = enum.auto()
    """One is cloaked or burrowed, and undetected."""
    ENEMY_UNDER_SWARM = enum.auto()
    FIGHTING = enum.auto()
    """An enemy is near, and the verdict is to fight."""
    FLEEING = enum.auto()
    """An enemy is near, and the verdict is to flee."""
    PRESSED = enum.auto()
    """One of ours is within three tiles of being shot."""
    UNENGAGED = enum.auto()
    """None of ours has its target in range, and no walker is in the enemy's."""
    BETWEEN_SHOTS = enum.auto()
    """A ranged unit of ours has time to move before it fires again."""
    TRADING_SHOTS = enum.auto()
    """A ranged unit of ours is reloading, or has its target in range."""
    UNSHIELDED = enum.auto()
    """One of ours has lost half its shields."""
    STUCK = enum.auto()
    """One of ours is trying to walk, and has not budged."""
    IRRADIATED = enum.auto()
    HELPLESS = enum.auto()
    """One of ours takes no commands: it is disabled, aboard, unfinished or merging."""


class Sense(Record):
    """One of our units on one frame. Indices are into the squad's `enemies`, or -1."""

    margin_px: Float32  # how far outside the range of the most pressing threat; below 0 inside
    threat: Int32
    threat_gap_px: Float32
    push_x: Float32  # away from all threats, the nearer the stronger
    push_y: Float32
    attackers: Int32  # enemies that have it as their target
    target_gap_px: Float32
    range_px: Float32  # its own, against its target
    target: Int32
    action: Int32  # the place in the list of the action that claimed it
    action_target: Int32  # an id
    free: bool  # no action has claimed it
    in_range: bool  # it can hit its target from where it stands
    reloading: bool  # it has time to move before it must turn back to fire
    ranged: bool
    stuck: bool
    helpless: bool


class UnitMemory(Record):
    """What outlasts a frame, and a unit's squad. The table is indexed by id."""

    target_id: Int32
    rested_frame: Int32  # when it last had a reason to stand still
    stopped_frame: Int32  # when it was last freed from being stuck
    action: Int32
    action_target: Int32


SENSE = dtype_of(Sense)
Senses = Annotated[Records[Sense], array_of(SENSE)]
UnitMemories = Annotated[Records[UnitMemory], array_of(dtype_of(UnitMemory))]


@kernel
def sense(
    ours: UnitRecords,
    theirs: UnitRecords,
    memories: UnitMemories,
    frame: int,
    latency_frames: int,
    senses: Senses,
) -> int:
    """Fill in the senses, with the targets that the units had before. Returns the `When` flags."""
    flags = _sense_enemies(theirs)
    for i in range(len(ours)):
        unit, out, memory = ours[i], senses[i], memories[ours[i].id]
        out.free, out.action, out.action_target = True, NO_ACTION, -1
        out.ranged = unit.ground_range >= RANGED_PX
        out.reloading = unit.cooldown > latency_frames + _TURN_FRAMES
        if not unit.moving or unit.cooldown > 0 or unit.flying:
            memory.rested_frame = frame
        out.stuck = frame - max(unit.moved_frame, memory.rested_frame) > STUCK_FRAMES
        merging = unit.order in (UnitOrder.ARCHON_WARP.value, UnitOrder.DARK_ARCHON_MELD.value)
        out.helpless = unit.disabled or unit.transport >= 0 or not unit.completed or merging
        _sense_threats(unit, theirs, memory.target_id, out)
        _sense_target(unit, theirs, out)
        flags |= When.BETWEEN_SHOTS.value * (out.ranged and out.reloading)
        flags |= When.TRADING_SHOTS.value * (out.ranged and (unit.cooldown > 0 or out.in_range))
        flags |= When.UNSHIELDED.value * (2 * unit.shields < units.MAX_SHIELDS[unit.type])
        flags |= When.PRESSED.value * (out.margin_px < _PRESSED_PX)
        flags |= When.STUCK.value * out.stuck | When.HELPLESS.value * out.helpless
        flags |= When.IRRADIATED.value * unit.irradiated
    return flags | When.UNENGAGED.value * _is_unengaged(ours, senses)


@kernel
def take_targets(
    ours: UnitRecords, theirs: UnitRecords, targets: Ints, memories: UnitMemories, senses: Senses
) -> bool:
    """Give the units new targets. Says whether the squad is then unengaged."""
    for i in range(len(ours)):
        senses[i].target = targets[i]
        memories[ours[i].id].target_id = theirs[targets[i]].id if targets[i] >= 0 else -1
        _sense_target(ours[i], theirs, senses[i])
    return _is_unengaged(ours, senses)


@kernel
def has_lost_a_target(ours: UnitRecords, senses: Senses, memories: UnitMemories) -> bool:
    lost = False
    for i in range(len(ours)):
        lost |= senses[i].target < 0 <= memories[ours[i].id].target_id
    return lost


@subroutine
def _sense_enemies(theirs: UnitRecords) -> int:
    flags = When.ENEMY_NEAR.value * (len(theirs) > 0)
    for j in range(len(theirs)):
        enemy = theirs[j]
        flags |= When.ENEMY_IN_SIGHT.value * enemy.visible | When.ENEMY_HIDDEN.value * enemy.hidden
        flags |= When.ENEMY_ARMED.value * is_combatant(enemy)
        flags |= When.ENEMY_UNDER_SWARM.value * enemy.under_swarm
    return flags


@subroutine
def _sense_threats(unit: Unit, theirs: UnitRecords, target_id: int, out: Sense) -> None:
    least_px, threat, threat_gap_px = FAR_PX, -1, FAR_PX
    push_x, push_y, attackers, target = 0.0, 0.0, 0, -1
    for j in range(len(theirs)):
        enemy = theirs[j]
        if enemy.id == target_id and enemy.visible:
            target = j
        aimed = enemy.visible and enemy.target == unit.id
        attackers += aimed
        if (enemy.air_dpf if unit.flying else enemy.ground_dpf) <= 0 or enemy.disabled:
            continue
        peaceful = units.IS_WORKER[enemy.type] and not (enemy.attacking or aimed)
        if peaceful or enemy.type == UnitType.SPIDER_MINE.value:
            continue
        gap_px = edge_distance_px(unit.type, unit.x, unit.y, enemy.type, enemy.x, enemy.y)
        margin_px = gap_px - (enemy.air_range if unit.flying else enemy.ground_range)
        if margin_px < least_px:
            least_px, threat, threat_gap_px = margin_px, j, gap_px
        if margin_px < _FELT_PX:
            dx, dy = unit.x - enemy.x, unit.y - enemy.y
            nearness = 1 - max(margin_px, 0.0) * (1 / _FELT_PX)
            weight = nearness * nearness / max(np.sqrt(dx * dx + dy * dy), 1.0)
            push_x, push_y = push_x + dx * weight, push_y + dy * weight
    out.margin_px, out.threat, out.threat_gap_px = least_px, threat, threat_gap_px
    out.push_x, out.push_y, out.attackers, out.target = push_x, push_y, attackers, target


@subroutine
def _sense_target(unit: Unit, theirs: UnitRecords, out: Sense) -> None:
    out.target_gap_px, out.range_px = FAR_PX, unit.ground_range
    if out.target >= 0:
        enemy = theirs[out.target]
        out.target_gap_px = edge_distance_px(
            unit.type, unit.x, unit.y, enemy.type, enemy.x, enemy.y
        )
        out.range_px = unit.air_range if enemy.flying else unit.ground_range
    out.in_range = out.target_gap_px <= out.range_px


@subroutine
def _is_unengaged(ours: UnitRecords, senses: Senses) -> bool:
    engaged = False
    for i in range(len(ours)):
        engaged |= senses[i].in_range or (senses[i].margin_px < 0 and not ours[i].flying)
    return not engaged
