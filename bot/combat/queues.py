"""Attack queues: the threat rule that makes them, and the fitness that judges them.

A plan is an array [plan, shooter * QUEUE_LENGTH + place] of indices into the shooter's options.
"""

import numpy as np

from bot.combat.options import Mark, Marks, Option, Options, Shooter, Shooters
from bot.runtime.arrays import IntGrid, Ints
from bot.runtime.kernels import subroutine

QUEUE_LENGTH = 2
HORIZON_FRAMES = 64
TICK_FRAMES = 16
DEAD = 1e-6  # health, allowing for rounding
DOOMED = 0.01  # the appeal of a target that others will kill
CROWDED = 0.25  # the appeal of a target with no room left around it
NEAR_BEST = 0.5  # the randomised rule draws among targets with this share of the best appeal
WOUND_CREDIT = 0.6  # of a kill's worth, for taking all its health; the rest is for how soon it dies
PREFERENCE_CREDIT = 0.3


@subroutine
def draw(state: Ints, below: int) -> int:
    """A random number from 0 up to `below`, by the Park-Miller generator."""
    state[0] = np.int64(state[0]) * 48271 % 0x7FFFFFFF
    return int(np.int64(state[0]) * below >> 31)


@subroutine
def follow_threat(
    shooters: Shooters, options: Options, marks: Marks, plans: IntGrid, state: Ints, noisy: bool
) -> None:
    """Make plan 0: each shooter takes the most danger for the time to kill, unless it is doomed."""
    for mark in marks:
        mark.left, mark.crowd = mark.health, 0.0
    for turn in range(2 * len(shooters)):
        index = turn % len(shooters)
        shooter = shooters[index]
        # Those who can shoot at once choose first.
        prompt = options[index, 0].walk_frames == 0 and shooter.ready_frame < TICK_FRAMES
        if shooter.options == 0 or prompt != (turn < len(shooters)):
            continue
        first = second = 0
        best = runner_up = 0.0
        for slot in range(shooter.options):
            option = options[index, slot]
            appeal = _appeal(option, marks[option.target])
            if noisy:
                appeal *= NEAR_BEST + (1 - NEAR_BEST) * draw(state, 1000) / 1000
            if appeal > best:
                first, best, second, runner_up = slot, appeal, first, best
            elif appeal > runner_up:
                second, runner_up = slot, appeal
        plans[0, index * QUEUE_LENGTH], plans[0, index * QUEUE_LENGTH + 1] = first, second
        option = options[index, first]
        marks[option.target].crowd += option.room
        if option.walk_frames < TICK_FRAMES and not noisy:
            marks[option.target].left -= option.bite


@subroutine
def _appeal(option: Option, mark: Mark) -> float:
    appeal = mark.worth * option.preference * option.bite
    appeal *= DOOMED if mark.left < DEAD else 1 / max(mark.left, option.bite)
    if option.walk_frames > 0 and option.room > 0:
        # A melee unit that has yet to arrive gains little by joining others, and needs room.
        appeal *= max(mark.left, option.bite)
        if mark.crowd + option.room > 1:
            appeal *= CROWDED / (mark.crowd + option.room) ** 2
    return appeal


@subroutine
def fitness(shooters: Shooters, options: Options, marks: Marks, plans: IntGrid, plan: int) -> float:
    """Play a plan out: the damage and kills dealt, and the enemy fire that early kills prevent."""
    total = 0.0
    for mark in marks:
        mark.left, mark.crowd = mark.health, 0.0
        mark.dies_frame = 0.0 if mark.health < DEAD else np.inf
    for index in range(len(shooters)):
        shooter = shooters[index]
        shooter.slot, shooter.next_frame = 0, np.inf
        if shooter.options:
            option = options[index, plans[plan, index * QUEUE_LENGTH]]
            mark = marks[option.target]
            mark.crowd += option.room
            # Beyond the horizon and between ties, the rule's own measure decides.
            total += (
                PREFERENCE_CREDIT * _appeal(option, mark) / (1 + option.walk_frames * mark.crowd)
            )
            if option.walk_frames < TICK_FRAMES:  # or that measure would reward overkill
                mark.left -= option.bite
            if mark.crowd <= 1 or option.walk_frames == 0:
                shooter.next_frame = max(shooter.ready_frame, option.walk_frames)
                shooter.next_frame += option.switch_frames
    for mark in marks:
        mark.left = mark.health
    for tick_end in range(TICK_FRAMES, HORIZON_FRAMES + 1, TICK_FRAMES):
        for index in range(len(shooters)):
            shooter = shooters[index]
            while shooter.next_frame < tick_end:
                option = options[index, plans[plan, index * QUEUE_LENGTH + shooter.slot]]
                mark = marks[option.target]
                if mark.dies_frame > shooter.next_frame:
                    total += _attack(shooter, option, mark)
                elif shooter.slot + 1 < QUEUE_LENGTH:
                    shooter.slot += 1
                    following = options[index, plans[plan, index * QUEUE_LENGTH + shooter.slot]]
                    shooter.next_frame += following.walk_frames + TICK_FRAMES / 4
                else:  # the queue is spent; it would find something about as good
                    spare = (HORIZON_FRAMES - shooter.next_frame) / option.cooldown_frames
                    total += spare * WOUND_CREDIT * mark.worth * min(option.bite, 0.1) / 2
                    shooter.next_frame = np.inf
    return total


@subroutine
def _attack(shooter: Shooter, option: Option, mark: Mark) -> float:
    """The credit for one attack: none if shots already in the air will kill the target."""
    lands_frame = shooter.next_frame + option.flight_frames
    shooter.next_frame += option.cooldown_frames
    if mark.left < DEAD:
        return 0.0
    credit = WOUND_CREDIT * min(option.bite, mark.left)
    mark.left -= option.bite
    if mark.left < DEAD:
        mark.dies_frame = lands_frame
        credit += (1 - WOUND_CREDIT) * max(1 - lands_frame / (2 * HORIZON_FRAMES), 0.0)
    return credit * mark.worth
