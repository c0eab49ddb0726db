"""Repeats a miner's order so that the engine looks at it just as it can start.

The engine looks at a unit's order on every ninth frame, so a worker that reaches its patch stands
idle for up to eight. A new order restarts that cycle. How long the rest of a trip takes is learnt
from earlier trips, by the pixel: workers soon settle into the same few tracks.
"""

import numpy as np

from bot.bridge.observation import MAX_UNITS
from bot.rules import UnitOrder
from bot.rules.formulas import edge_distance_px
from bot.runtime.arrays import IntGrid, Ints
from bot.runtime.kernels import kernel, subroutine
from bot.world import World
from bot.world.census import Group
from bot.world.table import Rows

_CYCLE_FRAMES = 9
_FIRST_LOOK_FRAMES = 10
"""From a gather order reaching the game to the first look at whether the worker is there."""
_MINING_FRAMES, _SLOW_MINING_FRAMES = 81, 83
_SHUFFLE_FRAMES, _FIRST_SHUFFLE_FRAME = 150, 8
"""This often the engine deals every unit a new place in the cycle."""
_NEAR_PX = 48
_LONGEST_WAIT_FRAMES = 30
"""For longer than this a worker is left to queue, which costs no commands."""
_SPOTS = 1 << 16
_TRACK_FRAMES = 24
_MOVED_FRAME, _BUSY_UNTIL, _TRACK = range(3)
"""The columns of `Arrivals._notes`. A track is a ring of the spots that a worker has passed."""


class Arrivals:
    def __init__(self, world: World) -> None:
        self._world = world
        self._frames_to_go = np.zeros(_SPOTS, np.int32)
        """By a hash of the patch and the pixel; 0 where nobody has walked."""
        self._notes = np.zeros((MAX_UNITS, _TRACK + _TRACK_FRAMES), np.int32)
        self._found = np.zeros(MAX_UNITS, np.int32)

    def due(self) -> list[int]:
        """The workers to tell again to gather their patch. Call on every frame."""
        world = self._world
        lead_frames = world.game.latency_frames + _FIRST_LOOK_FRAMES
        count = _find_due(
            world.table, world.ids_of(Group.WORKERS), world.frame, lead_frames,
            self._frames_to_go, self._notes, self._found,
        )  # fmt: skip
        return self._found[:count].tolist() if count else []


@kernel
def _find_due(
    table: Rows, workers: Ints, frame: int, lead: int, to_go: Ints, notes: IntGrid, found: Ints
) -> int:
    count = 0
    for unit in workers:
        row, note = table[unit], notes[unit]
        if row.target < 0:
            continue
        patch = table[row.target]
        if row.order == UnitOrder.MINING_MINERALS.value and note[_MOVED_FRAME]:
            notes[row.target, _BUSY_UNTIL] = frame + _mining_frames(frame)
            _learn(note, to_go)
        if row.order != UnitOrder.MOVE_TO_MINERALS.value or row.carrying:
            continue
        spot = (row.target * 40_503 + row.x * 257 + row.y) % _SPOTS
        if row.moved_frame == frame:
            note[_MOVED_FRAME], note[_TRACK + frame % _TRACK_FRAMES] = frame, spot
        gap_px = edge_distance_px(row.type, row.x, row.y, patch.type, patch.x, patch.y)
        walking = to_go[spot] if gap_px > 0 else 0
        waiting = notes[row.target, _BUSY_UNTIL] - frame
        if walking > lead or (not walking and gap_px > _NEAR_PX) or waiting > _LONGEST_WAIT_FRAMES:
            continue
        # One that is found waiting is sent off to another patch, so that look is put off too.
        is_due = (waiting - lead) % _CYCLE_FRAMES == 0 if waiting >= lead else walking == lead
        if is_due:
            found[count] = unit
            count += 1
    return count


@subroutine
def _mining_frames(frame: int) -> int:
    is_shuffled = (_FIRST_SHUFFLE_FRAME - frame) % _SHUFFLE_FRAMES <= _MINING_FRAMES
    return _SLOW_MINING_FRAMES if is_shuffled else _MINING_FRAMES


@subroutine
def _learn(note: Ints, to_go: Ints) -> None:
    """From the track of a worker that has begun to mine."""
    for frames in range(_TRACK_FRAMES):
        slot = _TRACK + (note[_MOVED_FRAME] - frames) % _TRACK_FRAMES
        to_go[note[slot]], note[slot] = frames, 0
    note[_MOVED_FRAME] = 0
