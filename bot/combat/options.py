"""The few targets that each of our units may sensibly choose. The searches choose among these."""

from typing import Annotated

import numpy as np
from numba import from_dtype, types
from numpy.typing import NDArray

from bot.combat.damage import accuracy, attacks_to_kill, gap_px, gun_for, is_armed_against
from bot.combat.fighters import Fighter, Fighters
from bot.combat.templates import IS_CARRIER, IS_UNBORN, MELEE_PX, Bodies, Body
from bot.rules import UnitType, units
from bot.runtime.arrays import Ints, array_of
from bot.runtime.kernels import kernel, subroutine
from bot.runtime.records import Record, Records, dtype_of

MAX_OPTIONS = 6
_KNOWN_WEAPONS = 7  # an enemy remembers the bite of this many


class Option(Record):
    """One shooter's attack on one target."""

    target: int
    merit: float
    bite: float  # the share of the target's health that an attack takes
    walk_frames: float
    switch_frames: float  # lost by leaving the current target for this one
    flight_frames: float
    cooldown_frames: float
    preference: float  # for being near, and for being the current target
    room: float  # the share of the space around the target that a melee attacker fills


class Shooter(Record):
    options: int
    ready_frame: float
    slot: int
    next_frame: float


class Mark(Record):
    """An enemy, as a target."""

    class_weight: float
    worth: float
    health: float  # the share of it that the shots now in the air will leave
    nearness: float
    left: float
    crowd: float
    dies_frame: float
    weapons: Annotated[NDArray[np.int32], (np.int32, _KNOWN_WEAPONS)]
    bites: Annotated[NDArray[np.float64], (np.float64, _KNOWN_WEAPONS)]


Options = Annotated[Records[Option], array_of(dtype_of(Option), 2)]
Shooters = Annotated[Records[Shooter], types.Array(from_dtype(dtype_of(Shooter)), 1, "C")]
Marks = Annotated[Records[Mark], types.Array(from_dtype(dtype_of(Mark)), 1, "C")]

# The classes of target. A lower class is an option only when it is much nearer.
DANGEROUS, HARMLESS, BUILDING, WORTHLESS = 1.0, 0.1, 0.008, 0.0001
OUT_OF_RANGE = 0.35
HALF_APPEAL_FRAMES = 12  # of walking
SHORTLIST = 0.4  # of the best appeal; above OUT_OF_RANGE, so nobody walks past an equal target
RANGE_SLACK_PX = 6
LOYALTY = 1.4
IMMINENT_FRAMES = 7  # of cooldown: a new order would arrive as the attack begins, and cancel it
SWITCH_FRAMES = 16  # what a search must gain to change a target, or it would dither
MELEE_LOYALTY = 2.5  # turning to another target costs a melee unit a swing
REACHABLE_SHARE = 0.5  # of a target's outline

# Worth is in damage per frame: what a kill saves us, plus a little for the cost.
WORTH_PER_RESOURCE = 0.001
SUPPORT_WORTH = 0.7
CASTER_WORTH = 2.0
SPLASH_WORTH = 1.5
MAX_GUN_WORTH = 4.0


@kernel
def appraise_marks(bodies: Bodies, ours: int, split: int, theirs: Fighters, marks: Marks) -> None:
    """Say how much it matters to kill each enemy."""
    we_walk = we_fly = we_hide = False
    for index in range(ours):
        body = bodies[index]
        we_walk, we_fly = we_walk or not body.flyer, we_fly or body.flyer
        we_hide = we_hide or body.cloaked or units.IS_ALWAYS_CLOAKED[body.kind]
    for row in range(len(theirs)):
        body, fighter, mark = bodies[split + row], theirs[row], marks[row]
        danger = 0.0
        for gun, exposed in ((body.ground, we_walk), (body.air, we_fly)):
            if exposed and gun.hits and body.active:
                rate = min(gun.damage * gun.hits / gun.cooldown_frames, MAX_GUN_WORTH)
                danger = max(danger, rate * (SPLASH_WORTH if gun.blast else 1.0))
        if IS_CARRIER[body.kind]:
            danger *= max(fighter.ammo, 1)
        if body.worker and not fighter.attacking:
            danger = 0.0
        if body.active:
            danger = max(danger, _indirect_danger(body, fighter, we_hide))
        mark.class_weight = DANGEROUS if danger > 0 else BUILDING if body.building else HARMLESS
        if body.building and (body.ground.hits or body.air.hits):
            mark.class_weight = max(mark.class_weight, HARMLESS / 3)  # before other buildings
        if IS_UNBORN[body.kind] or body.kind == UnitType.INTERCEPTOR:
            mark.class_weight = WORTHLESS
        mark.worth = mark.class_weight * (danger + WORTH_PER_RESOURCE * max(body.cost, 100.0))
        mark.health = 1.0


@subroutine
def _indirect_danger(body: Body, fighter: Fighter, we_hide: bool) -> float:
    if body.kind == UnitType.BUNKER:
        return SUPPORT_WORTH * max(fighter.ammo, int(body.priority == 1))
    if body.detection_px > 0 and we_hide:
        return MAX_GUN_WORTH
    if fighter.repairing:
        return CASTER_WORTH
    if body.heals:
        return SUPPORT_WORTH
    if units.IS_CASTER[body.kind] and not (body.building or body.shoots_ground or body.shoots_air):
        return CASTER_WORTH
    return SUPPORT_WORTH / 4 if body.detection_px > 0 else 0.0


@kernel
def list_options(
    bodies: Bodies, split: int, current: Ints, marks: Marks, shooters: Shooters, options: Options
) -> None:
    """Fill in each shooter's options: its current target, and those of the most merit."""
    for index in range(len(shooters)):
        body, shooter, held = bodies[index], shooters[index], current[index]
        shooter.ready_frame = body.ready_frame
        best = 0.0
        for row in range(len(marks)):
            marks[row].nearness = _nearness(body, bodies[split + row])
            best = max(best, marks[row].class_weight * marks[row].nearness)
        committed = 0 <= held < len(marks) and _is_committed(body, bodies[split + held])
        for row in range(len(marks)):
            mark, target = marks[row], bodies[split + row]
            listed = (
                row == held if committed else mark.class_weight * mark.nearness >= SHORTLIST * best
            )
            if listed and mark.nearness > 0:
                merit = mark.worth * mark.nearness * _bite(body, target, mark)
                _insert(options, index, shooter, row, np.inf if row == held else merit)
        for slot in range(shooter.options):
            option = options[index, slot]
            mark = marks[option.target]
            _describe(option, body, bodies[split + option.target], mark, option.target == held)
            option.switch_frames = SWITCH_FRAMES * (held >= 0 and option.target != held)
            mark.health -= option.bite * committed


@subroutine
def _insert(options: Options, index: int, shooter: Shooter, target: int, merit: float) -> None:
    """Keep the options in order of merit. The last drops into a spare slot."""
    slot = shooter.options
    shooter.options = min(slot + 1, MAX_OPTIONS)
    while slot > 0 and options[index, slot - 1].merit < merit:
        above, below = options[index, slot - 1], options[index, slot]
        below.target, below.merit = above.target, above.merit
        slot -= 1
    options[index, slot].target, options[index, slot].merit = target, merit


@subroutine
def _bite(body: Body, target: Body, mark: Mark) -> float:
    """The share of the target's present health that one attack takes."""
    gun = gun_for(body, target)
    known = gun.weapon % _KNOWN_WEAPONS
    if mark.weapons[known] != gun.weapon + 1:
        mark.weapons[known] = gun.weapon + 1
        mark.bites[known] = 1 / attacks_to_kill(gun, target, target.hp, target.shields)
    bite = mark.bites[known] * accuracy(body, gun, target)
    return min(bite * body.ammo, 1.0) if IS_CARRIER[body.kind] else bite


@subroutine
def _walk_frames(body: Body, target: Body) -> float:
    gun, distance_px = gun_for(body, target), gap_px(body, target)
    if gun.min_range_px <= distance_px <= gun.range_px + RANGE_SLACK_PX:
        return 0.0
    if body.speed == 0 or body.burrowed or distance_px < gun.min_range_px:
        return np.inf
    return (distance_px - gun.range_px) / body.speed


@subroutine
def _nearness(body: Body, target: Body) -> float:
    """1 for a target in range, less for one to walk to, and 0 for one that cannot be hurt."""
    if target.hp <= 0 or target.hidden or target.sheltered or not is_armed_against(body, target):
        return 0.0
    if body.kind == UnitType.HIGH_TEMPLAR or accuracy(body, gun_for(body, target), target) == 0:
        return 0.0
    walk_frames = _walk_frames(body, target)
    if walk_frames == 0:
        return 1.0
    return OUT_OF_RANGE * HALF_APPEAL_FRAMES / (HALF_APPEAL_FRAMES + walk_frames)


@subroutine
def _is_committed(body: Body, target: Body) -> bool:
    """Whether an attack on the target is too near to redirect, or has begun and has yet to land."""
    gun = gun_for(body, target)
    flight_frames = body.windup_frames + gap_px(body, target) * gun.frames_per_px
    fired = gun.cooldown_frames - body.ready_frame < flight_frames - 1
    return (fired or body.ready_frame <= IMMINENT_FRAMES) and _nearness(body, target) == 1


@subroutine
def _describe(option: Option, body: Body, target: Body, mark: Mark, held: bool) -> None:
    gun = gun_for(body, target)
    option.bite = _bite(body, target, mark)
    option.walk_frames = _walk_frames(body, target)
    option.flight_frames = body.windup_frames + gap_px(body, target) * gun.frames_per_px
    option.cooldown_frames = gun.cooldown_frames
    melee = gun.range_px <= MELEE_PX and not body.flyer
    option.preference = mark.nearness
    if held:
        option.preference *= MELEE_LOYALTY if melee and option.walk_frames == 0 else LOYALTY
    girth_px = body.half_width + body.half_height
    outline_px = 4 * (target.half_width + target.half_height + girth_px)
    option.room = melee * girth_px / (outline_px * REACHABLE_SHARE)
