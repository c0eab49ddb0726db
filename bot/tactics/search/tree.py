"""Monte Carlo tree search over plans, replies and second thoughts. It can stop at any playout.

The tree is open-loop: a node is a sequence of moves, and each visit plays it in another sampled
world. Every plan meets the same worlds in the same order, so the luck of the draw cancels out of
the difference between a plan and the script.
"""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.runtime.arrays import array_of
from bot.runtime.kernels import kernel, subroutine
from bot.tactics.search.evaluation import assets, evaluate, worth_of_a_resource
from bot.tactics.search.graph import Graph, Graphs
from bot.tactics.search.playout import CARRY_ON, REPLIES, SECOND_THOUGHTS, Plans, play
from bot.tactics.search.rollout import take_stock
from bot.tactics.search.sampling import Beliefs, sample
from bot.tactics.search.state import OURS, THEIRS, Record, Sides, record, records_of

SCRIPT = 0
"""The index of the plan that leaves everything to the script."""
FIRST_VISITS = 24
_PLAN_EXPLORATION = 0.15
_MOVE_EXPLORATION = 0.05
_BRANCHES = (REPLIES, SECOND_THOUGHTS, REPLIES)
_NODES_A_PLAN = 1 + REPLIES * (1 + SECOND_THOUGHTS * (1 + REPLIES))

NODE = record("total gain gain_squares", "visits first_child")
"""`total` sums scores. A plan's node also sums its gains on the script, world by world."""
SCRATCH = record("", "size", moves=(np.int64, (3,)), path=(np.int64, (4,)))
Nodes = Annotated[NDArray[np.void], records_of(NODE)]
Scratch = Annotated[NDArray[np.void], records_of(SCRATCH)]
Words = Annotated[NDArray[np.int64], array_of(np.int64, 2)]
Scores = Annotated[NDArray[np.float64], array_of(np.float64)]


class Estimate(NamedTuple):
    """How much better a plan is than the script, in resources."""

    gain: float
    error: float
    playouts: int


class Tree:
    def __init__(
        self, graph: Graph, sides: Sides, belief: Beliefs, plans: Plans, most_playouts: int
    ) -> None:
        self._graph, self._belief, self._plans = graph, belief, plans
        self._sides = np.zeros_like(sides)
        self._nodes = np.zeros(len(plans) * _NODES_A_PLAN, NODE)
        self._scratch = np.zeros(1, SCRATCH)
        self._scratch["size"] = len(plans)
        self._script_scores = np.zeros(most_playouts)
        self._start_words, self._words = (
            state.view(np.int64).reshape(2, -1) for state in (sides, self._sides)
        )
        self._resources = 0.0
        self.playouts_left = most_playouts

    def grow(self, playouts: int) -> None:
        playouts = min(playouts, self.playouts_left)
        self.playouts_left -= playouts
        self._resources += _grow(
            self._graph.arrays, self._belief, self._plans, self._sides, self._start_words,
            self._words, self._nodes, self._scratch, self._script_scores, playouts,
        )  # fmt: skip

    def estimates(self) -> list[Estimate]:
        """By plan."""
        estimates = []
        played = len(self._script_scores) - self.playouts_left
        scale = self._resources / max(played, 1)  # of a score of 1
        for _, gain, squares, visits, _ in self._nodes[: len(self._plans)].tolist():
            mean = gain / max(visits, 1)
            variance = max(squares / visits - mean**2, 0) / (visits - 1) if visits > 1 else 1
            estimates.append(Estimate(mean * scale, variance**0.5 * scale, visits))
        return estimates


@kernel
def _grow(
    graphs: Graphs,
    beliefs: Beliefs,
    plans: Plans,
    sides: Sides,
    start_words: Words,
    side_words: Words,
    nodes: Nodes,
    scratches: Scratch,
    script_scores: Scores,
    playouts: int,
) -> float:
    """Returns the sum of both sides' assets over the playouts. The words are two states' memory."""
    graph, scratch, ours, theirs = graphs[0], scratches[0], sides[OURS], sides[THEIRS]
    resources = 0.0
    for _ in range(playouts):
        plan = _choose_plan(nodes, len(plans))
        root, world = nodes[plan], nodes[plan].visits
        for side in range(2):
            for word in range(start_words.shape[1]):
                side_words[side, word] = start_words[side, word]
        alert = sample(graph, beliefs[0], ours, theirs, world)
        take_stock(ours)
        take_stock(theirs)
        ours.spent += assets(ours)
        theirs.spent += assets(theirs)
        stake, weights = assets(ours) + assets(theirs) + 1, beliefs[0].weights
        resource = worth_of_a_resource(weights, ours, theirs)
        before, resources = evaluate(weights, ours, theirs, resource), resources + stake
        depth = _descend(nodes, scratch, plan, alert)
        play(graph, ours, theirs, plans[plan], scratch.moves)
        # Like a chance, the score levels off: a rout is not worth much more than a clear win.
        score = math.tanh((evaluate(weights, ours, theirs, resource) - before) / stake)
        for level in range(depth + 1):
            nodes[scratch.path[level]].visits += 1
            nodes[scratch.path[level]].total += score
        if plan == SCRIPT:
            script_scores[world] = score
        gain = score - script_scores[world]
        gain *= plans[plan].regret if gain < 0 else 1.0
        root.gain += gain
        root.gain_squares += gain**2
    return resources


@subroutine
def _choose_plan(nodes: Any, count: int) -> int:
    """By upper confidence bound. The script goes first into a world that it has not yet met."""
    best, best_bound = SCRIPT, -np.inf
    bonus = _PLAN_EXPLORATION * math.sqrt(math.log(nodes[SCRIPT].visits + 2))
    for plan in range(1, count):
        visits = nodes[plan].visits
        if visits < FIRST_VISITS:
            bound = 100.0 - visits
        else:
            bound = nodes[plan].gain / visits + bonus / math.sqrt(visits)
        if bound > best_bound:
            best, best_bound = plan, bound
    return best if nodes[best].visits < nodes[SCRIPT].visits else SCRIPT


@subroutine
def _descend(nodes: Any, scratch: Record, plan: int, alert: bool) -> int:
    """Choose moves down to a new node, below which everyone carries on. Returns its depth."""
    node, depth = nodes[plan], 0
    scratch.path[0] = plan
    for level in range(3):
        scratch.moves[level] = CARRY_ON
    while depth < 3 and node.visits > 0:
        if node.first_child == 0:
            node.first_child, scratch.size = scratch.size, scratch.size + _BRANCHES[depth]
        if depth == 1 or alert:
            sign = 1.0 if depth == 1 else -1.0
            scratch.moves[depth] = _choose_move(nodes, node, _BRANCHES[depth], sign)
        scratch.path[depth + 1] = node.first_child + scratch.moves[depth]
        depth += 1
        node = nodes[scratch.path[depth]]
    return depth


@subroutine
def _choose_move(nodes: Any, parent: Record, count: int, sign: float) -> int:
    best, best_bound = CARRY_ON, -np.inf
    bonus = _MOVE_EXPLORATION * math.sqrt(math.log(parent.visits + 1))
    for move in range(count):
        child = nodes[parent.first_child + move]
        if child.visits == 0:
            return move
        bound = sign * child.total / child.visits + bonus / math.sqrt(child.visits)
        if bound > best_bound:
            best, best_bound = move, bound
    return best
