"""Writes the unit records and unit events that one side may read."""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from bot.arena.fighting import SHOOTING_FRAMES
from bot.arena.mining import IS_HARVEST
from bot.arena.state import NOBODY, Bodies, Body, order_mask
from bot.bridge import layout
from bot.bridge.codes import EventType
from bot.rules import Race, Tech, UnitOrder, UnitType, Upgrade, units
from bot.rules.races import IS_EGG
from bot.runtime.arrays import array_of
from bot.runtime.kernels import kernel, subroutine

KNOWN = np.dtype(
    [("readable", "?"), ("completed", "?"), ("kind", "i8"), ("owner", "i8")], align=True
)
"""What a side was last told of a unit. `kind` is -1 until the frame after its creation."""

_Records = Annotated[NDArray[np.void], array_of(layout.UNIT_DATA)]
_Known = Annotated[NDArray[np.void], array_of(KNOWN)]
_Events = Annotated[NDArray[np.void], array_of(layout.EVENT)]

_BUILDS = order_mask(
    UnitOrder.PLACE_BUILDING, UnitOrder.CONSTRUCTING_BUILDING, UnitOrder.BUILD_ADDON
)
_UNFINISHED = np.select(
    [units.RACE == Race.PROTOSS, units.RACE == Race.ZERG],
    [UnitOrder.INCOMPLETE_WARPING.value, UnitOrder.INCOMPLETE_MORPHING.value],
    UnitOrder.INCOMPLETE_BUILDING.value,
)

# The events of one unit on one frame, in the order that the server gives them.
_EVENTS = np.array(
    [
        *(EventType.UNIT_CREATE, EventType.UNIT_COMPLETE, EventType.UNIT_DISCOVER),
        *(EventType.UNIT_SHOW, EventType.UNIT_MORPH, EventType.UNIT_RENEGADE),
        *(EventType.UNIT_HIDE, EventType.UNIT_EVADE, EventType.UNIT_DESTROY),
    ]
)


def blank_record() -> NDArray[np.void]:
    """The record of a unit in fog."""
    blank = np.zeros(1, layout.UNIT_DATA)
    links = (
        "buildUnit target orderTarget rallyUnit addon nydusExit powerUp transport carrier hatchery"
    )
    for name in links.split():
        blank[name] = -1
    blank["type"], blank["player"], blank["order"] = UnitType.UNKNOWN, NOBODY, UnitOrder.UNKNOWN
    blank["buildType"], blank["tech"], blank["upgrade"] = UnitType.NONE, Tech.NONE, Upgrade.NONE
    for name in ("position", "targetPosition", "orderTargetPosition"):
        blank[f"{name}X"], blank[f"{name}Y"] = 32000, 32064
    return blank


@kernel
def write_units(
    bodies: Bodies,
    side: int,
    frame: int,
    known: _Known,
    blank: _Records,
    records: _Records,
    events: _Events,
) -> int:
    """Returns the number of events."""
    count = 0
    for index in range(len(bodies)):
        unit, last = bodies[index], known[index]
        seen = unit.seen_by >> side & 1 == 1 or (frame == 0 and unit.owner == NOBODY)
        now, before = unit.alive and seen, last.readable
        completed, came, went = unit.build_left == 0, now and not before, before and not now
        happened = (
            now and last.kind < 0,
            now and completed and not last.completed,
            came,
            came,
            now and before and last.kind != unit.kind,
            now and before and last.owner != unit.owner,
            went,
            went,
            went and not unit.alive,
        )
        for step in range(len(happened)):
            if happened[step] and count < len(events):
                events[count].type, events[count].v1, events[count].v2 = _EVENTS[step], index, 0
                count += 1
        last.readable, last.kind, last.owner = now, unit.kind, unit.owner
        if unit.alive and (now or before):
            records[index] = blank[0]
        if now:
            last.completed = completed
            _write(unit, side, frame, records[index])
            if unit.builder >= 0 and unit.build_left:
                scv = bodies[unit.builder]
                on_job = scv.task.order == UnitOrder.CONSTRUCTING_BUILDING
                if scv.alive and on_job and scv.task.target == unit.id:
                    records[index].buildUnit = scv.id
        elif went:
            records[index].exists = False
    return count


@subroutine
def _write(unit: Body, side: int, frame: int, record: Any) -> None:
    record.exists, record.player, record.type = True, unit.owner, unit.kind
    record.positionX, record.positionY, record.angle = unit.x, unit.y, unit.angle
    record.velocityX, record.velocityY, record.isMoving = unit.vx, unit.vy, unit.walked > 0
    record.groundWeaponCooldown = record.airWeaponCooldown = unit.cooldown
    record.spellCooldown, record.isCompleted = unit.spell_cooldown, unit.build_left == 0
    record.isAttacking = unit.shooting > 0 or (unit.foe >= 0 and unit.walked == 0)
    record.isAttackFrame, record.isStartingAttack = (
        unit.shooting > 0,
        unit.shooting == SHOOTING_FRAMES,
    )
    record.isBurrowed, record.isLifted = unit.burrowed, unit.lifted
    record.isCloaked = unit.cloaked and not record.isBurrowed
    record.isVisible[side] = 1
    if unit.detected_by >> side & 1:
        _write_detected(unit, record)
        _write_task(unit, unit.owner == side and unit.promised_until > frame, record)
    if unit.owner == side:
        _write_own(unit, record)
    else:
        record.buildType = UnitType.NONE.value


@subroutine
def _write_detected(unit: Body, record: Any) -> None:
    record.isDetected, record.isPowered = True, unit.powered
    record.hitPoints, record.shields = math.ceil(unit.hp), math.ceil(unit.shields)
    record.resources, record.carryResourceType = unit.resources, unit.carrying
    record.scarabCount = unit.ammo if unit.kind == UnitType.REAVER else 0
    record.interceptorCount = unit.ammo if unit.kind == UnitType.CARRIER else 0
    record.spiderMineCount = unit.ammo if unit.kind == UnitType.VULTURE else 0
    record.stimTimer, record.addon, record.hatchery = (unit.stim + 7) // 8, unit.addon, unit.parent
    record.isMorphing = unit.build_left > 0 and units.RACE[unit.kind] == Race.ZERG
    record.stasisTimer, record.isUnderStorm = (unit.stasis + 7) // 8, unit.stormed > 0
    record.isInvincible = unit.stasis > 0 or units.IS_INVINCIBLE[unit.kind]


@subroutine
def _write_task(unit: Body, promised: bool, record: Any) -> None:
    task = unit.promise if promised else unit.task
    order, target = task.order, task.target
    if unit.foe >= 0 and not promised:
        target = unit.foe
        order = order if order == UnitOrder.HOLD_POSITION else UnitOrder.ATTACK_UNIT.value
    record.isIdle = (
        order == UnitOrder.PLAYER_GUARD
        and unit.build_left + unit.work_left + unit.queue_length == 0
    )
    if unit.tech != Tech.NONE:
        order = UnitOrder.RESEARCH_TECH.value
    elif unit.upgrade != Upgrade.NONE:
        order = UnitOrder.UPGRADE.value
    elif order == UnitOrder.PLAYER_GUARD and units.IS_BUILDING[unit.kind]:
        order = _UNFINISHED[unit.kind] if unit.build_left else UnitOrder.NOTHING.value
    elif order == UnitOrder.PLAYER_GUARD and unit.burrowed and unit.kind != UnitType.LURKER:
        order = UnitOrder.BURROWED.value
    elif unit.kind == UnitType.LARVA:
        order = UnitOrder.LARVA.value
    record.order, record.orderTarget, record.target = order, target, target
    record.orderTargetPositionX = record.targetPositionX = task.x
    record.orderTargetPositionY = record.targetPositionY = task.y
    record.isGathering = IS_HARVEST[order]
    if _BUILDS[order]:
        record.buildType = task.what
    record.isConstructing = _BUILDS[order] or (unit.build_left > 0 and unit.inside < 0)
    record.buildUnit = target if order == UnitOrder.CONSTRUCTING_BUILDING else -1


@subroutine
def _write_own(unit: Body, record: Any) -> None:
    record.energy, record.remainingBuildTime = math.ceil(unit.energy), unit.build_left
    record.tech, record.upgrade = unit.tech, unit.upgrade
    record.trainingQueueCount, record.trainingQueue[0] = unit.queue_length, unit.making
    record.isTraining = unit.queue_length > 0
    record.remainingTrainTime = unit.work_left if unit.queue_length else 0
    record.remainingResearchTime = unit.work_left if unit.tech != Tech.NONE else 0
    record.remainingUpgradeTime = unit.work_left if unit.upgrade != Upgrade.NONE else 0
    record.transport = -1 if unit.build_left else unit.inside
    if unit.build_left and unit.inside < 0:
        record.buildType = unit.making if IS_EGG[unit.kind] else unit.kind
