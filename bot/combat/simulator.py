"""Plays a fight forward, a few frames at a step."""

import numpy as np
from numpy.typing import NDArray

from bot.combat.behavior import LOOK_FRAMES, STEP_FRAMES, fight, fly_sortie, recharge, support
from bot.combat.bodies import BUNKER_RANGE_PX, make_bodies
from bot.combat.damage import gap_px, land
from bot.combat.fighters import Army, Gap, Outcome
from bot.combat.movement import Wall, Walls, build_wall, empty_boxes, place, walk
from bot.combat.templates import NOBODY, Bodies, Body
from bot.rules import UnitType
from bot.runtime.arrays import ShortGrid
from bot.runtime.kernels import kernel, subroutine

SHIELDS_PER_FRAME, ENERGY_PER_FRAME = 7 / 256, 8 / 256
STALEMATE_FRAMES = 72
_USEFUL_ENERGY = 10


def simulate(ours: Army, theirs: Army, frames: int, choke: Gap | None = None) -> Outcome:
    """Predict a fight in which both armies attack-move, until it ends or `frames` have passed."""
    battle = Battle(ours, theirs, choke)
    battle.advance(frames)
    return battle.outcome()


class Battle:
    """A fight that can be played in parts. Their bodies begin at `split`."""

    def __init__(self, ours: Army, theirs: Army, choke: Gap | None = None) -> None:
        self.bodies, self.split = make_bodies(ours, theirs)
        self.frame = 0
        self._rows = len(ours.fighters), len(theirs.fighters)
        self._wall = build_wall(ours, theirs, choke)
        self._boxes = empty_boxes(len(self.bodies))
        self._start = _appraise(self.bodies)

    def advance(self, frames: int) -> bool:
        """Play on, and say whether the fight is still going."""
        start, self.frame = self.frame, self.frame + frames
        return _play(self.bodies, self.split, self._boxes, self._wall, start, self.frame)

    def order(self, targets: NDArray[np.int32]) -> None:
        """Give our fighters targets, as `choose_targets` returns them. -1 leaves one to itself."""
        ours, given = self.bodies[: len(targets)], targets >= 0
        ours["ordered"] = given
        ours["target"][given] = targets[given] + self.split

    def outcome(self) -> Outcome:
        hp = self.bodies["hp"]
        health = np.where(hp > 0, hp + self.bodies["shields"], 0)
        ours, theirs = health[: self._rows[0]], health[self.split : self.split + self._rows[1]]
        return Outcome(self._start[:2], _appraise(self.bodies)[:2], ours, theirs, self._start[2:])


@kernel
def _appraise(bodies: Bodies) -> tuple[float, float, float, float]:
    """Our value and theirs, and then the part of each that stands by."""
    ours = theirs = our_idle = their_idle = 0.0
    for body in bodies:
        if body.alive:
            value = body.cost * (body.hp + body.shields) / (body.max_hp + body.max_shields)
            fights = body.shoots_ground or body.shoots_air or body.heals or body.priority == 1
            idle = 0.0 if fights else value
            if body.side:
                theirs, their_idle = theirs + value, their_idle + idle
            else:
                ours, our_idle = ours + value, our_idle + idle
    return ours, theirs, our_idle, their_idle


@kernel
def _play(bodies: Bodies, split: int, boxes: ShortGrid, walls: Walls, start: int, end: int) -> bool:
    count = len(bodies)
    for index in range(count):
        place(boxes, index, bodies[index])
        bodies[index].hp *= bodies[index].alive
    if start == 0:
        _aim_march(bodies)
    last_stir = start
    for frame in range(start, end, STEP_FRAMES):
        if frame and frame % LOOK_FRAMES == 0:
            _detect(bodies)
        backwards = frame // STEP_FRAMES % 2  # neither side always moves first
        for turn in range(count):
            index = count - 1 - turn if backwards else turn
            if _act(bodies, split, boxes, walls[0], index, float(frame)):
                last_stir = frame
        if not _settle(bodies, boxes) or frame - last_stir > STALEMATE_FRAMES:
            return False
    return True


@subroutine
def _act(
    bodies: Bodies, split: int, boxes: ShortGrid, wall: Wall, index: int, frame: float
) -> bool:
    """Take one body's turn, and say whether it walked or its shot landed.

    A body that was killed earlier in this step still has its turn, so that order decides little.
    """
    body = bodies[index]
    wanted_px = 0.0
    if body.active:
        if body.flyer and body.host != NOBODY:
            wanted_px = fly_sortie(bodies, body, index, frame)
        elif (body.shoots_ground or body.shoots_air) and not body.heals:
            first, last = (0, split) if body.side else (split, len(bodies))
            wanted_px = fight(bodies, body, first, last, frame)
        elif body.speed > 0 and not body.sheltered:
            first, last = (split, len(bodies)) if body.side else (0, split)
            wanted_px = support(bodies, body, first, last, frame)
        elif body.kind == UnitType.SHIELD_BATTERY.value and body.energy >= _USEFUL_ENERGY:
            first, last = (split, len(bodies)) if body.side else (0, split)
            recharge(bodies, body, first, last)
    walks = wanted_px > 0 and frame >= body.still_frame
    if walks:
        walk(boxes, wall, index, body, min(wanted_px, body.speed * STEP_FRAMES))
    lands = body.shot_target != NOBODY and body.shot_frame < frame + STEP_FRAMES
    if lands:
        land(bodies, index, frame)
    return walks or lands


@subroutine
def _aim_march(bodies: Bodies) -> None:
    """Whoever has nothing to attack heads for the middle of the other army."""
    for side in range(2):
        x = y = count = 0.0
        for body in bodies:
            if body.side != side and body.alive and body.cost > 0:
                x, y, count = x + body.x, y + body.y, count + 1
        for body in bodies:
            if body.side == side:
                body.march_x, body.march_y = (x / count, y / count) if count else (body.x, body.y)


@subroutine
def _detect(bodies: Bodies) -> None:
    for body in bodies:
        if body.cloaked and body.alive:
            body.hidden = True
            for other in bodies:
                watches = other.detection_px > 0 and other.active and other.side != body.side
                if watches and gap_px(body, other) <= other.detection_px:
                    body.hidden = False


@subroutine
def _settle(bodies: Bodies, boxes: ShortGrid) -> bool:
    """Remove the dead and regenerate the living. Say whether anything is left to decide."""
    ours = theirs = last_shot = False
    for index in range(len(bodies)):
        body = bodies[index]
        last_shot |= body.shot_target != NOBODY and body.hp <= 0
        if not body.alive:
            continue
        if body.host != NOBODY and bodies[body.host].hp <= 0:
            _lose_host(body)
        if body.hp <= 0:
            body.alive = body.active = body.solid = False
            place(boxes, index, body)
            continue
        body.hp = min(body.hp + body.hp_per_frame * STEP_FRAMES, body.max_hp)
        body.shields = min(body.shields + SHIELDS_PER_FRAME * STEP_FRAMES, body.max_shields)
        body.energy += ENERGY_PER_FRAME * STEP_FRAMES
        if body.cost > 0:
            ours, theirs = ours or body.side == 0, theirs or body.side == 1
    return (ours and theirs) or last_shot


@subroutine
def _lose_host(body: Body) -> None:
    """Interceptors die with their carrier, and marines walk out of a fallen bunker."""
    body.host = NOBODY
    if body.flyer:
        body.hp = 0.0
        return
    body.sheltered, body.solid = False, True
    body.ground.range_px -= BUNKER_RANGE_PX
    body.air.range_px -= BUNKER_RANGE_PX
    body.seek_px -= BUNKER_RANGE_PX
