"""Target selection: the threat rule, and three searches that improve on it while allowed."""

import math

import numpy as np
from numpy.typing import NDArray

from bot.combat.bodies import make_bodies
from bot.combat.fighters import Army
from bot.combat.options import (
    MAX_OPTIONS,
    Mark,
    Marks,
    Option,
    Options,
    Shooter,
    Shooters,
    appraise_marks,
    list_options,
)
from bot.combat.queues import QUEUE_LENGTH, draw, fitness, follow_threat
from bot.combat.templates import NOBODY
from bot.runtime.arrays import Floats, IntGrid, Ints
from bot.runtime.kernels import kernel, subroutine
from bot.runtime.records import blank

METHODS = ("threat", "random", "climb", "anneal", "genetic")
"""The ways to share out targets: a rule, the rule with noise, and three searches."""
_THREAT, _RANDOM, _CLIMB, _ANNEAL, _GENETIC = range(len(METHODS))
DEFAULT_EVALUATIONS = 96
"""How many plans a search tries when it has time."""
POPULATION = 8
START_HEAT = 0.1  # of one shooter's share of the fitness

# Rows of the plans. Climbing and annealing have a population of one.
_BEST, _TRIAL, _FIRST_PARENT = range(3)


def choose_targets(
    ours: Army, theirs: Army, current: NDArray[np.int32], method: str, evaluations: int, seed: int
) -> NDArray[np.int32]:
    """For each of our fighters, the index of the enemy to attack, or -1 if it can hit none.

    `current` holds the present targets in the same form. A search plays out `evaluations` plans,
    starting from the threat rule's, and returns the best.
    """
    count, enemies = len(ours.fighters), len(theirs.fighters)
    if method not in METHODS or len(current) != count:
        raise ValueError(f"expected one of {METHODS}, and a current target for each fighter")
    bodies, split = make_bodies(ours, theirs)
    marks, shooters = blank(Mark, enemies), blank(Shooter, count)
    options = blank(Option, (count, MAX_OPTIONS + 1))
    appraise_marks(bodies, count, split, theirs.fighters, marks)
    held = np.asarray(current, np.int32)
    list_options(bodies, split, held, marks, shooters, options)
    plans = np.zeros((_FIRST_PARENT + POPULATION, count * QUEUE_LENGTH), np.int32)
    scores, chosen = np.zeros(len(plans), np.float32), np.empty(count, np.int32)
    state = np.array([int(seed) * 2654435761 % 0x7FFFFFFE + 1], np.int32)
    _choose(
        shooters, options, marks, METHODS.index(method), evaluations, plans, scores, state, chosen
    )
    return chosen


def evaluation_ms(n_ours: int, n_theirs: int) -> float:
    """Roughly what one evaluation costs, for the work budget."""
    return 1e-4 + 2.5e-5 * n_ours + 2e-6 * n_theirs


@kernel
def _choose(
    shooters: Shooters,
    options: Options,
    marks: Marks,
    method: int,
    evaluations: int,
    plans: IntGrid,
    scores: Floats,
    state: Ints,
    chosen: Ints,
) -> None:
    follow_threat(shooters, options, marks, plans, state, method == _RANDOM)
    undecided = 0  # until the end, `chosen` lists the shooters that have a choice
    for index in range(len(shooters)):
        if shooters[index].options > 1:
            chosen[undecided] = index
            undecided += 1
    for evaluation in range(evaluations if method >= _CLIMB and undecided else 0):
        parents = POPULATION if method == _GENETIC else 1
        if evaluation == 0:
            _copy(plans, _BEST, _TRIAL)
        else:
            _breed(plans, scores, state, parents)
            _mutate(plans, state, shooters, chosen[draw(state, undecided)])
        scores[_TRIAL] = fitness(shooters, options, marks, plans, _TRIAL)
        heat = START_HEAT * (1 - evaluation / evaluations) * scores[_BEST] / len(shooters)
        _select(plans, scores, state, parents, heat if method == _ANNEAL else 0.0, evaluation == 0)
    for index in range(len(shooters)):
        option = options[index, plans[_BEST, index * QUEUE_LENGTH]]
        chosen[index] = option.target if shooters[index].options else NOBODY


@subroutine
def _copy(plans: IntGrid, source: int, destination: int) -> None:
    for gene in range(plans.shape[1]):
        plans[destination, gene] = plans[source, gene]


@subroutine
def _breed(plans: IntGrid, scores: Floats, state: Ints, parents: int) -> None:
    """Cross the fitter of two parents with a third, at a random shooter."""
    mother, rival = _FIRST_PARENT + draw(state, parents), _FIRST_PARENT + draw(state, parents)
    if scores[rival] > scores[mother]:
        mother = rival
    father = _FIRST_PARENT + draw(state, parents)
    cut = draw(state, plans.shape[1] // QUEUE_LENGTH + 1) * QUEUE_LENGTH
    for gene in range(plans.shape[1]):
        plans[_TRIAL, gene] = plans[mother, gene] if gene < cut else plans[father, gene]


@subroutine
def _mutate(plans: IntGrid, state: Ints, shooters: Shooters, index: int) -> None:
    """Change one place in a queue. A target that is already in the queue swaps places."""
    count, queue = shooters[index].options, index * QUEUE_LENGTH
    gene = queue + draw(state, QUEUE_LENGTH + 1) % QUEUE_LENGTH  # the head, more often
    old = plans[_TRIAL, gene]
    new = (old + 1 + draw(state, count - 1)) % count
    for other in range(queue, queue + QUEUE_LENGTH):
        if plans[_TRIAL, other] == new:
            plans[_TRIAL, other] = old
    plans[_TRIAL, gene] = new


@subroutine
def _select(
    plans: IntGrid, scores: Floats, state: Ints, parents: int, heat: float, founding: bool
) -> None:
    """The trial replaces the weakest parent if it is fitter; with heat, sometimes if it is not."""
    weakest = _FIRST_PARENT
    for parent in range(_FIRST_PARENT, _FIRST_PARENT + parents):
        if scores[parent] < scores[weakest]:
            weakest = parent
    tolerance = -heat * math.log((draw(state, 1000) + 1) / 1000)
    for row in range(_FIRST_PARENT + parents):
        improves = row == _BEST and scores[_TRIAL] > scores[row]
        survives = row == weakest and scores[_TRIAL] > scores[row] - tolerance
        if founding or improves or survives:
            _copy(plans, _TRIAL, row)
            scores[row] = scores[_TRIAL]
