"""Walking: around other bodies, and through a choke."""

import math
from typing import Annotated

import numpy as np

from bot.combat.fighters import Army, Gap
from bot.combat.templates import Body
from bot.runtime.arrays import ShortGrid, array_of
from bot.runtime.kernels import subroutine
from bot.runtime.records import Record, Records, blank, dtype_of


class Wall(Record):
    """A choke is a gap at (x, y) in a straight wall. (dx, dy) points through it, to their side."""

    x: float
    y: float
    dx: float
    dy: float
    half_gap_px: float
    near_height: int
    far_height: int
    stands: bool


WALL = dtype_of(Wall)
Walls = Annotated[Records[Wall], array_of(WALL)]

WALL_HALF_DEPTH_PX = 32
MIN_LANE_PX = 6  # even a body that is wider than the gap gets through
LEFT, TOP, RIGHT, BOTTOM = range(4)
_FAR_PX = 32000
_LANES = 64

_DETOURS = np.radians([0, 45, 90, -45, -90, 135])
_COS, _SIN = np.cos(_DETOURS), np.sin(_DETOURS)


def build_wall(ours: Army, theirs: Army, choke: Gap | None) -> Walls:
    """One `WALL`, square to the way from our army through the choke to theirs."""
    if choke is None or not (len(ours.fighters) and len(theirs.fighters)):
        return blank(Wall, 1)
    center = complex(*choke.center_px)
    near, far = (complex(_mean(army, "x"), _mean(army, "y")) - center for army in (ours, theirs))
    way = far / max(abs(far), WALL_HALF_DEPTH_PX) - near / max(abs(near), WALL_HALF_DEPTH_PX)
    way = way / abs(way) if way else 1
    heights = (round(_mean(army, "height")) // 2 for army in (ours, theirs))
    wall = blank(Wall, 1)
    wall[0] = (*choke.center_px, way.real, way.imag, choke.width_px / 2, *heights, True)
    return wall


def _mean(army: Army, field: str) -> float:
    return sum(army.fighters[field].tolist()) / len(army.fighters)


def empty_boxes(count: int) -> ShortGrid:
    """The four edges of each solid body, padded so that the overlap test is all vector code."""
    return np.full((4, count + -count % _LANES), _FAR_PX, np.int16)


@subroutine
def place(boxes: ShortGrid, index: int, body: Body) -> None:
    boxes[LEFT, index] = int(body.x - body.half_width) if body.solid else _FAR_PX
    boxes[TOP, index] = int(body.y - body.half_height)
    boxes[RIGHT, index] = int(body.x + body.half_width)
    boxes[BOTTOM, index] = int(body.y + body.half_height)


@subroutine
def walk(boxes: ShortGrid, wall: Wall, index: int, body: Body, stride_px: float) -> None:
    """Take one stride towards the body's goal, turning aside if the way is blocked."""
    dx, dy = body.goal_x - body.x, body.goal_y - body.y
    if wall.stands and not body.flyer:
        dx, dy = _heading_by_gap(wall, body)
    scale = stride_px / max(math.sqrt(dx * dx + dy * dy), 1e-6)
    dx, dy = dx * scale, dy * scale
    body.moving = True
    if body.flyer:
        body.x, body.y = body.x + dx, body.y + dy
        return
    boxes[LEFT, index] = _FAR_PX
    if body.hand == 0:
        body.hand = 1 - index % 2 * 2
    for detour in range(len(_COS) + 1):
        turn = detour % len(_COS)
        cos, sin = _COS[turn], _SIN[turn] * body.hand
        x, y = body.x + dx * cos - dy * sin, body.y + dx * sin + dy * cos
        if detour < len(_COS):
            free = _is_free(boxes, body, x, y)
        else:  # bodies that begin on top of each other must be able to part
            free = not _is_free(boxes, body, body.x, body.y)
        if free and not (wall.stands and _enters_wall(wall, body, x, y)):
            body.x, body.y = x, y
            body.swarm_left_px -= stride_px
            if _SIN[turn] < 0:  # keep to the side that was open, to get round a crowd
                body.hand = -body.hand
            break
    place(boxes, index, body)


@subroutine
def _is_free(boxes: ShortGrid, body: Body, x: float, y: float) -> bool:
    left, right = np.int16(x - body.half_width), np.int16(x + body.half_width)
    top, bottom = np.int16(y - body.half_height), np.int16(y + body.half_height)
    overlaps = np.bool_(False)
    for other in range(boxes.shape[1]):
        overlaps |= (
            (boxes[LEFT, other] < right)
            & (boxes[RIGHT, other] > left)
            & (boxes[TOP, other] < bottom)
            & (boxes[BOTTOM, other] > top)
        )
    return not overlaps


@subroutine
def _from_gap(wall: Wall, x: float, y: float) -> tuple[float, float]:
    """A point as pixels along the way through the gap, and across it."""
    x, y = x - wall.x, y - wall.y
    return x * wall.dx + y * wall.dy, y * wall.dx - x * wall.dy


@subroutine
def _enters_wall(wall: Wall, body: Body, x: float, y: float) -> bool:
    lane_px = max(wall.half_gap_px - body.half_width, MIN_LANE_PX)
    along, across = _from_gap(wall, x, y)
    if abs(along) >= WALL_HALF_DEPTH_PX or abs(across) <= lane_px:
        return False
    along, across = _from_gap(wall, body.x, body.y)
    return abs(along) >= WALL_HALF_DEPTH_PX or abs(across) <= lane_px  # or it began there


@subroutine
def _heading_by_gap(wall: Wall, body: Body) -> tuple[float, float]:
    """Where to head when the wall may be in the way. A body in the gap changes height here."""
    along, across = _from_gap(wall, body.x, body.y)
    goal_along, _ = _from_gap(wall, body.goal_x, body.goal_y)
    if abs(along) < WALL_HALF_DEPTH_PX:
        body.height = wall.far_height if along > 0 else wall.near_height
    if along * goal_along > 0:
        return body.goal_x - body.x, body.goal_y - body.y
    lane_px = max(wall.half_gap_px - body.half_width, MIN_LANE_PX)
    forward, sideways = goal_along - along, 0.0
    if abs(across) > lane_px:
        forward = math.copysign(WALL_HALF_DEPTH_PX, along) - along
        sideways = math.copysign(lane_px - MIN_LANE_PX, across) - across
    return forward * wall.dx - sideways * wall.dy, forward * wall.dy + sideways * wall.dx
