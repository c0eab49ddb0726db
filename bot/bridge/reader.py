"""Turns the shared memory into a `Game` and its `Observation`s."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from bot.bridge import layout
from bot.bridge.codes import EventType
from bot.bridge.memory import Memory, decode
from bot.bridge.observation import (
    BULLET,
    MAX_UNITS,
    UNIT,
    BulletRows,
    Event,
    Game,
    Observation,
    Player,
    Stock,
    UnitRows,
)
from bot.rules import NEUTRAL, MapData, Race, UnitType, upgrades
from bot.runtime.arrays import Bools, array_of
from bot.runtime.errors import InputError
from bot.runtime.kernels import kernel
from bot.runtime.records import zeros

MAX_MAP_TILES = 256
_PLAYABLE_RACES = 3
_PASSED_ON = (EventType.UNIT_DESTROY, EventType.NUKE_DETECT, EventType.PLAYER_LEFT)

_UnitRecords = Annotated[NDArray[np.void], array_of(layout.UNIT_DATA)]
_BulletRecords = Annotated[NDArray[np.void], array_of(layout.BULLET_DATA)]


def events_in(memory: Memory) -> list[tuple[int, int, int]]:
    return memory["events"][: memory.number("eventCount")].tolist()


class Reader:
    """Reads one match. Make it on the frame of MatchStart, and call `observe` on every frame."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        # `exists` cannot be trusted alone: a slot may still hold a unit of the previous match.
        self._live = np.zeros(MAX_UNITS, np.bool_)
        self._track(events_in(memory))
        self.game = game = self._read_game()
        race = game.players[game.viewpoint].race if game.players else 0
        race = min(race, _PLAYABLE_RACES - 1)
        # Views are made once: finding a field of a record costs more than reading it.
        players, (width, height) = memory["players"], game.map.size_tiles
        me = players[game.viewpoint : game.viewpoint + 1]
        supplies = me["supplyUsed"][:, race], me["supplyTotal"][:, race]
        self._stock = (
            me["minerals"],
            me["gas"],
            *supplies,
            me["gatheredMinerals"],
            me["gatheredGas"],
        )
        self._upgrades, self._researched = me["upgradeLevel"][0], me["hasResearched"][0]
        self._their_upgrades = [players["upgradeLevel"][enemy] for enemy in game.enemies]
        self._visible = memory["isVisible"][:width, :height]
        self._creep = memory["hasCreep"][:width, :height]

    def observe(self) -> Observation:
        memory, game = self._memory, self.game
        events = events_in(memory)
        self._track(events)
        remaining_frames = memory.number("remainingLatencyFrames") or game.latency_frames
        enemy_upgrades = np.zeros(upgrades.COUNT, np.int32)
        for levels in self._their_upgrades:
            np.maximum(enemy_upgrades, levels, out=enemy_upgrades)
        bullets = zeros(len(memory["bullets"]), BULLET)
        return Observation(
            frame=memory.number("frameCount"),
            units=self._units(),
            bullets=bullets[: _copy_bullets(memory["bullets"], bullets)],
            events=[Event(*event) for event in events if event[0] in _PASSED_ON],
            stock=Stock(*[view.item(0) for view in self._stock]),
            upgrades=self._upgrades,
            researched=self._researched,
            enemy_upgrades=enemy_upgrades,
            visible=self._visible,
            creep=self._creep,
            turn_age=max(0, game.latency_frames - remaining_frames),
        )

    def _track(self, events: list[tuple[int, int, int]]) -> None:
        for kind, unit, _ in events:
            if kind in (EventType.UNIT_DISCOVER, EventType.UNIT_EVADE) and 0 <= unit < MAX_UNITS:
                self._live[unit] = kind == EventType.UNIT_DISCOVER

    def _units(self) -> UnitRows:
        rows = zeros(int(np.count_nonzero(self._live)), UNIT)
        return rows[: _copy_units(self._memory["units"], self._live, rows)]

    def _read_game(self) -> Game:
        memory = self._memory
        records = memory["players"][: memory.number("playerCount")]
        me, neutral = memory.number("self"), memory.number("neutral")
        others = [i for i in range(len(records)) if me >= 0 and i not in (me, neutral)]
        allies = tuple(i for i in others if records[me]["isAlly"][i])
        enemies = tuple(i for i in others if records[me]["isEnemy"][i] and i not in allies)
        start = None
        if me >= 0 and records[me]["startLocationX"] < MAX_MAP_TILES:
            start = int(records[me]["startLocationX"]), int(records[me]["startLocationY"])
        return Game(
            map=self._read_map(neutral),
            players=tuple(Player(decode(p["name"]), Race(p["race"])) for p in records),
            me=me,
            enemies=enemies,
            allies=allies,
            start_tile=start,
            latency_frames=memory.number("latencyFrames"),
            is_replay=bool(memory["isReplay"]),
        )

    def _read_map(self, neutral_player: int) -> MapData:
        memory = self._memory
        width, height = memory.number("mapWidth"), memory.number("mapHeight")
        if not (0 < width <= MAX_MAP_TILES and 0 < height <= MAX_MAP_TILES):
            raise InputError(f"the map is {width} by {height} tiles; the limits are 1 and 256")
        units = self._units()
        units = units[units["player"] == neutral_player]  # readable in fog on this frame only
        neutrals = np.zeros(len(units), NEUTRAL)
        for name in NEUTRAL.names or ():
            neutrals[name] = units[name]
        starts = memory["startLocations"][: memory.number("startLocationCount")]
        return MapData(
            name=memory.text("mapName") or memory.text("mapFileName"),
            walkable=memory["isWalkable"][: width * 4, : height * 4].copy(),
            buildable=memory["isBuildable"][:width, :height].copy(),
            height=memory["getGroundHeight"][:width, :height].astype(np.uint8),
            start_tiles=tuple(starts.tolist()),
            neutrals=neutrals,
        )


@kernel
def _copy_units(records: _UnitRecords, live: Bools, rows: UnitRows) -> int:
    count = 0
    for unit in range(len(live)):
        record = records[unit]
        if not (live[unit] and record.exists and 0 <= record.type < UnitType.NONE.value):
            continue
        row = rows[count]
        count += 1
        row.id, row.player, row.type = unit, record.player, record.type
        row.x, row.y, row.angle = record.positionX, record.positionY, record.angle
        row.vx, row.vy = record.velocityX, record.velocityY
        row.hp, row.shields, row.energy = record.hitPoints, record.shields, record.energy
        row.resources, row.carrying = record.resources, record.carryResourceType
        row.cooldown = max(record.groundWeaponCooldown, record.airWeaponCooldown)
        row.spell_cooldown = record.spellCooldown
        row.ammo = max(record.scarabCount, record.interceptorCount, record.spiderMineCount)
        row.build_type, row.queue_length = record.buildType, record.trainingQueueCount
        row.tech, row.upgrade = record.tech, record.upgrade
        row.build_frames_left = record.remainingBuildTime
        row.work_frames_left = max(
            record.remainingTrainTime, record.remainingResearchTime, record.remainingUpgradeTime
        )
        row.order, row.transport = record.order, record.transport
        row.target = record.orderTarget if record.orderTarget >= 0 else record.target
        row.goal_x, row.goal_y = record.orderTargetPositionX, record.orderTargetPositionY
        row.completed, row.detected = record.isCompleted, record.isDetected
        row.cloaked, row.burrowed, row.lifted = record.isCloaked, record.isBurrowed, record.isLifted
        row.powered, row.invincible = record.isPowered, record.isInvincible
        row.idle, row.moving, row.attacking = record.isIdle, record.isMoving, record.isAttacking
        row.attack_frame, row.starting_attack = record.isAttackFrame, record.isStartingAttack
        row.hallucination = record.isHallucination
        row.disabled = record.stasisTimer + record.lockdownTimer + record.maelstromTimer > 0
        row.irradiated, row.stimmed = record.irradiateTimer > 0, record.stimTimer > 0
        row.under_storm, row.under_swarm = record.isUnderStorm, record.isUnderDarkSwarm
        row.under_web, row.matrix = record.isUnderDWeb, record.defenseMatrixPoints
        row.plagued, row.ensnared = record.plagueTimer > 0, record.ensnareTimer > 0
        row.addon, row.parent = record.addon, max(record.hatchery, record.carrier)
        row.build_unit = record.buildUnit
        row.morphing, row.constructing = record.isMorphing, record.isConstructing
    return count


@kernel
def _copy_bullets(records: _BulletRecords, rows: BulletRows) -> int:
    count = 0
    for slot in range(len(records)):
        record = records[slot]
        if record.exists:
            row = rows[count]
            count += 1
            row.id, row.player, row.type = record.id, record.player, record.type
            row.source, row.target = record.source, record.target
            row.x, row.y = record.positionX, record.positionY
            row.goal_x, row.goal_y = record.targetPositionX, record.targetPositionY
            row.vx, row.vy, row.frames_left = record.velocityX, record.velocityY, record.removeTimer
    return count
