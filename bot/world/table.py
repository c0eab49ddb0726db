"""The table of every unit that the bot knows of, indexed by id, and how a frame updates it."""

import enum
from typing import Annotated, NamedTuple, get_type_hints

import numpy as np
from numpy.typing import NDArray

from bot.bridge.observation import UnitRows
from bot.rules import TILE_PX, Point, UnitType, races, units
from bot.runtime.arrays import BoolGrid, FloatGrid, Ints, array_of
from bot.runtime.kernels import kernel, subroutine

NEVER = -1_000_000
"""A frame long before the game began."""
_MISSES_UNTIL_GONE = 4


class Side(enum.IntEnum):
    NONE = 0
    OWN = 1
    ENEMY = 2
    NEUTRAL = 3
    ALLY = 4


class Unit(NamedTuple):
    """A unit as last seen: the fields of `bridge.observation.UNIT`, and what follows from them."""

    id: int
    type: int
    x: int
    y: int
    hp: int
    shields: int
    energy: int
    resources: int
    cooldown: int
    ammo: int
    build_type: int
    queue_length: int
    tech: int
    upgrade: int
    build_frames_left: int
    work_frames_left: int
    order: int
    target: int
    goal_x: int
    goal_y: int
    transport: int
    carrying: int
    side: int
    first_seen: int
    last_seen: int
    hurt_frame: int
    moved_frame: int
    misses: int
    """Frames for which its place has been in sight without it."""
    vx: float
    vy: float
    ground_range: float
    air_range: float
    ground_dpf: float
    """Damage per frame, or 0 if it cannot attack the ground as it stands."""
    air_dpf: float
    speed: float
    completed: bool
    hidden: bool
    """Cloaked or burrowed, and not detected."""
    cloaked: bool
    burrowed: bool
    flying: bool
    powered: bool
    invincible: bool
    idle: bool
    moving: bool
    attacking: bool
    disabled: bool
    irradiated: bool
    stimmed: bool
    under_storm: bool
    under_swarm: bool
    under_web: bool
    visible: bool
    placed: bool
    """False once its last known place has been seen empty."""
    plagued: bool = False
    ensnared: bool = False
    matrix: int = 0
    """The points left of a defensive matrix."""

    @property
    def at(self) -> Point:
        """Its centre, in pixels."""
        return self.x, self.y


_CODES = {int: "i4", float: "f4", bool: "?"}
KNOWN = np.dtype([(name, _CODES[kind]) for name, kind in get_type_hints(Unit).items()], align=True)
Rows = Annotated[NDArray[np.void], array_of(KNOWN)]


@kernel
def absorb(
    table: Rows,
    known: Ints,
    seen: UnitRows,
    sides: Ints,
    own_arms: FloatGrid,
    enemy_arms: FloatGrid,
    frame: int,
    changed: Ints,
) -> int:
    """Copy a frame's units in. Lists those that are new or changed form, and returns how many.

    `known` is how many ids are in use, and then those ids in rising order.
    `arms` are rows by unit type of ground range, air range, their damage per frame, and speed.
    """
    count = 0
    for i in range(len(seen)):
        new, row = seen[i], table[seen[i].id]
        side = sides[new.player] if 0 <= new.player < len(sides) else Side.NEUTRAL.value
        flying = units.IS_FLYER[new.type] or new.lifted
        reborn = row.side != side or row.type != new.type
        brood = row.build_type if races.IS_EGG[new.type] and not reborn else UnitType.NONE.value
        moved = row.x != new.x or row.y != new.y
        if reborn or row.flying != flying or (units.IS_BUILDING[new.type] and moved and not flying):
            changed[count] = new.id
            count += 1
        if row.side == Side.NONE.value:
            _insert(known, new.id)
        if reborn:
            row.first_seen, row.hurt_frame = frame, NEVER
            row.hp, row.shields = units.MAX_HP[new.type], units.MAX_SHIELDS[new.type]
        if new.detected:  # an undetected unit's health reads 0
            if not reborn and not row.hidden and new.hp + new.shields < row.hp + row.shields:
                row.hurt_frame = frame
            row.hp, row.shields = new.hp, new.shields
        if reborn or moved:
            row.moved_frame = frame
        row.side, row.flying, row.last_seen = side, flying, frame
        row.visible, row.placed, row.misses = True, True, 0
        _copy(row, new)
        if row.build_type == UnitType.NONE.value:  # an egg no longer says, once it begins to hatch
            row.build_type = brood
        arms = own_arms if side == Side.OWN.value else enemy_arms
        armed = new.completed and (new.powered or not units.NEEDS_PSI[new.type])
        row.ground_range, row.air_range = arms[0, new.type], arms[1, new.type]
        row.ground_dpf, row.air_dpf = arms[2, new.type] * armed, arms[3, new.type] * armed
        row.speed = arms[4, new.type]
    return count


@subroutine
def _insert(known: Ints, unit: int) -> None:
    place = known[0]
    while place > 0 and known[place] > unit:
        place -= 1
    if place == 0 or known[place] != unit:
        known[0] += 1
        for i in range(known[0] - place - 1):
            known[known[0] - i] = known[known[0] - i - 1]
        known[place + 1] = unit


@subroutine
def _copy(row: np.record, new: np.record) -> None:
    row.id, row.type, row.x, row.y, row.vx, row.vy = new.id, new.type, new.x, new.y, new.vx, new.vy
    row.energy, row.resources, row.cooldown = new.energy, new.resources, new.cooldown
    row.ammo, row.build_type, row.queue_length = new.ammo, new.build_type, new.queue_length
    row.tech, row.upgrade, row.transport = new.tech, new.upgrade, new.transport
    row.build_frames_left, row.work_frames_left = new.build_frames_left, new.work_frames_left
    row.order, row.target, row.goal_x, row.goal_y = new.order, new.target, new.goal_x, new.goal_y
    row.carrying, row.completed, row.hidden = new.carrying, new.completed, not new.detected
    row.cloaked, row.burrowed, row.powered = new.cloaked, new.burrowed, new.powered
    row.invincible, row.idle, row.moving = new.invincible, new.idle, new.moving
    row.attacking, row.disabled, row.irradiated = new.attacking, new.disabled, new.irradiated
    row.stimmed, row.under_storm = new.stimmed, new.under_storm
    row.under_swarm, row.under_web = new.under_swarm, new.under_web
    row.plagued, row.ensnared, row.matrix = new.plagued, new.ensnared, new.matrix


@kernel
def fade(
    table: Rows, known: Ints, visible: BoolGrid, detected: BoolGrid, frame: int, gone: Ints
) -> int:
    """Age the units not seen on this frame. Lists those now missed from their places."""
    count, listed, known[0] = 0, known[0], 0
    for i in range(listed):
        unit = known[i + 1]
        row = table[unit]
        if row.side == Side.NONE.value:
            continue
        known[0] += 1
        known[known[0]] = unit
        if row.last_seen == frame:
            continue
        row.visible, row.vx, row.vy, row.cooldown = False, 0, 0, 0
        if row.side == Side.OWN.value or not row.placed:  # ours vanish only into a refinery
            continue
        x, y = row.x // TILE_PX, row.y // TILE_PX
        if not (0 <= x < visible.shape[0] and 0 <= y < visible.shape[1]):
            continue
        digs = row.burrowed or row.type in (UnitType.SPIDER_MINE.value, UnitType.LURKER.value)
        if digs and row.misses == 0 and frame - row.last_seen == 1 and visible[x, y]:
            row.burrowed = True
        row.hidden = row.burrowed or units.IS_ALWAYS_CLOAKED[row.type]
        in_sight = detected[x, y] and visible[x, y] if row.burrowed else visible[x, y]
        row.misses = row.misses + 1 if in_sight else 0
        if row.misses >= _MISSES_UNTIL_GONE:
            row.placed = False
            gone[count] = unit
            count += 1
    return count
