"""Scores the fight-or-flee verdict on real battles, and fits the allowances that it makes.

    python scripts/fit_verdicts.py FOLDER... [--write]

Each folder is one that `praetor stage` has harvested battles into. A call is made at the first
blow, from what the bot knew, and is wrong if the other side had the better of the trade.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from bot.assessment import allowances, fights, fitted
from bot.combat.verdict import advantage
from bot.replay import Recording
from bot.rules import TILE_PX
from bot.runtime.settings import MicroSettings
from bot.runtime.trace import Trace
from bot.terrain import Paths, analyse
from bot.world import World
from bot.world.world import GRID_FRAMES

SQUAD_PX = 14 * TILE_PX
TRUST = 10
"""The simulator's score is scaled by this, so that the fit shrinks only the allowances."""


class Sample(NamedTuple):
    rival: str
    score: float
    features: Any
    trade: float


def sample_of(world: World, battle: dict[str, Any]) -> Sample | None:
    """None for a battle that no soldier of ours saw coming."""
    squad = world.army.near(tuple(battle["at_px"]), SQUAD_PX)
    if not (squad.armed and (front := fights.combatants(fights.enemies_near(world, squad)))):
        return None
    theirs = fights.their_side(world, front, squad.center)
    ours = fights.our_side(world, squad, front)
    score = advantage(fights.predict(world, ours, theirs, squad.center))
    lost, killed = battle["losses"]
    return Sample(
        battle["opponent"], score, allowances.features(world, ours, theirs), killed - lost
    )


def samples_in(folder: Path) -> Iterator[Sample]:
    index = json.loads((folder / "index.json").read_text("utf-8"))["battles"]
    for path, group in groupby(index, lambda battle: battle["recording"]):
        recording, battles = Recording(path), list(group)
        terrain = analyse(recording.game.map)
        world = World(recording.game, terrain, Paths(terrain), Trace())
        for frame in recording.frames(0, max(battle["met_frame"] for battle in battles) + 1):
            if frame.observation.events or frame.number % GRID_FRAMES == 0:
                world.update(frame.observation)
                due = (battle for battle in battles if battle["met_frame"] == frame.number)
                yield from filter(None, (sample_of(world, battle) for battle in due))


def fit(scores: Any, features: Any, trades: Any) -> Any:
    """A clear result counts for more."""
    model = LogisticRegression(C=0.2, fit_intercept=False)
    weights = np.sqrt(np.abs(trades) / np.abs(trades).mean())
    found = model.fit(np.column_stack([TRUST * scores, features]), trades > 0, weights).coef_[0]
    return found[1:] / (TRUST * found[0])


def study(samples: list[Sample]) -> dict[str, float]:
    rivals, scores, features, trades = map(np.array, zip(*samples, strict=True))
    left_out = np.zeros(len(samples))
    for rival in set(rivals) if len(set(rivals)) > 1 else ():
        old, new = rivals != rival, rivals == rival
        left_out[new] = features[new] @ fit(scores[old], features[old], trades[old])
    shipped = features @ allowances.WEIGHTS
    for name, added in (("none", 0), ("shipped", shipped), ("fitted to other rivals", left_out)):
        wrong = (scores + added > MicroSettings().caution) != (trades > 0)
        print(f"allowances {name}: {wrong.sum()} wrong calls of {len(samples)}")
    weights = fit(scores, features, trades).round(3).tolist()
    return dict(zip(allowances.FEATURES, weights, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the shipped numbers")
    arguments = parser.parse_args()
    weights = study([sample for folder in arguments.folders for sample in samples_in(folder)])
    print(weights)
    if arguments.write:
        fitted.write("verdicts", weights)


if __name__ == "__main__":
    main()
