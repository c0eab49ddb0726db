"""Fits the coarse fight model to the fight simulator, and tests it on other fights.

python scripts/fit_fights.py [--fights N] [--write]
"""

import argparse
import copy
import sys
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import least_squares

from bot.assessment import fitted
from bot.rules import units

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests.assessment import duels

SHAPE = ("tempo", "range_gain", "melee_crowd", "crowd_halved_px")
PULL = 0.35
"""Towards the numbers in use, so that a type that is in few fights keeps its own."""
MIXES = " ".join(duels.ATTACKERS + duels.DEFENDERS).split()
KINDS = sorted(set(MIXES) - {"dragoon", "medic"})
"""The dragoon's potency is 1 by definition, and the medic has no weapon."""


def numbers_from(logs: Any) -> dict[str, Any]:
    """Each number in use, times the exponential of its entry."""
    numbers, factors = copy.deepcopy(fitted.FIGHTS), iter(np.exp(logs).tolist())
    for name in SHAPE:
        numbers[name] *= next(factors)
    for kind in KINDS:
        numbers["potency"][kind] = numbers["potency"].get(kind, 1.0) * next(factors)
    return numbers


def play(numbers: dict[str, Any], fights: list[duels.Duel]) -> Any:
    duels.ratings().tune(numbers)
    return np.array([duels.modelled(fight) for fight in fights])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=700, help="to fit, and as many to test")
    parser.add_argument("--write", action="store_true", help="replace the shipped numbers")
    arguments = parser.parse_args()
    taught, unseen = (list(duels.random_duels(arguments.fights, seed)) for seed in (0, 1))
    truth, unseen_truth = (np.array([duels.simulated(f) for f in s]) for s in (taught, unseen))

    def errors(logs: Any) -> Any:
        return np.concatenate([(play(numbers_from(logs), taught) - truth).ravel(), PULL * logs])

    start = np.zeros(len(SHAPE) + len(KINDS))
    logs = least_squares(errors, start, loss="soft_l1", f_scale=0.2, max_nfev=8).x
    costs = [[counts @ units.VALUE for counts in fight.counts] for fight in unseen]
    print(f"cost alone names the winner in {duels.agreement(costs, unseen_truth)[0]:.1%}")
    for name, numbers in (("shipped", fitted.FIGHTS), ("fitted", numbers_from(logs))):
        same, error = duels.agreement(play(numbers, unseen), unseen_truth)
        print(f"{name}: the same winner in {same:.1%}; mean error in the share left {error:.3f}")
    if arguments.write:
        numbers |= {name: round(numbers[name], 2) for name in SHAPE}
        numbers["potency"] = {k: round(v, 2) for k, v in sorted(numbers["potency"].items())}
        fitted.write("fights", numbers)


if __name__ == "__main__":
    main()
