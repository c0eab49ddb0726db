"""Fits the chance of winning and the unseen army to recorded games, and tests them on other rivals.

    python scripts/fit_games.py FOLDER... [--write chance unseen]

The unseen army is fitted to the games that have their truth, which `praetor view FOLDER` makes.
"""

import argparse
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression, QuantileRegressor
from sklearn.metrics import brier_score_loss

from bot.assessment import Assessment, chance, fitted
from bot.assessment.assessment import UPDATE_FRAMES
from bot.assessment.unseen import CLUES
from bot.replay import Recording
from bot.replay.truth import Truth
from bot.rules import Race, units
from bot.rules.races import RACE_TYPES
from bot.runtime.trace import Trace
from bot.terrain import Paths, analyse
from bot.world import World
from bot.world.query import IS_SOLDIER

FIRST_FRAME, EVERY_FRAMES = 4000, 480
QUANTILES = {"expected": 0.5, "high": 0.85}
OTHER_RACES = 0.3
PRIOR = np.array([1.6, 1.6, 0.6, 3.0, 0.0])
"""The chance's weights are shrunk towards these proportions: a game's moments are much alike."""
BINS = np.linspace(0, 1, 6)


class Sample(NamedTuple):
    rival: str
    won: bool | None
    """None for a draw."""
    features: tuple[float, ...]
    race: Race
    clues: list[float]
    known: float
    cost_lead: float
    """The first feature, if armies went by their cost alone."""
    true_army: float
    """NaN without the truth."""


def samples_of(recording: Recording) -> list[Sample]:
    game, truth, samples = recording.game, Truth.beside(recording), []
    armies = {}
    for seen in truth.observations() if truth else ():
        if seen.frame % EVERY_FRAMES == 0:
            rows = seen.units[np.isin(seen.units["player"], game.enemies) & seen.units["completed"]]
            armies[seen.frame] = float((units.VALUE * IS_SOLDIER)[rows["type"]].sum())
    terrain = analyse(game.map)
    world = World(game, terrain, Paths(terrain), Trace())
    assessment = Assessment(world)
    for frame in recording.frames():
        if not (frame.observation.events or frame.number % UPDATE_FRAMES in (0, 1, 8, 16)):
            continue
        world.trace.begin(frame.number)
        world.update(frame.observation)
        assessment.update()
        if frame.number >= FIRST_FRAME and frame.number % EVERY_FRAMES == 0:
            clues = [assessment.unseen.clues[name] for name in CLUES]
            features = chance.features(*assessment.standings)
            won = {"win": True, "loss": False}.get(recording.result or "")
            true_army = armies.get(frame.number, np.nan)
            known, race = assessment.army.value, assessment.race
            floor = chance.ARMY_FLOOR
            lead = np.log((assessment.our_strength + floor) / (assessment.army_value + floor))
            samples.append(
                Sample(game.enemy.name, won, features, race, clues, known, lead, true_army)
            )
    return samples


def fit_chance(features: Any, won: Any) -> Any:
    """The prior's scale and the bias are scaled up, so that the fit hardly shrinks them."""
    basis = np.column_stack([10 * PRIOR, np.diag([1, 1, 1, 1, 3])])
    model = LogisticRegression(C=0.003, fit_intercept=False)
    return basis @ model.fit(features @ basis, won).coef_[0]


def fit_plainly(features: Any, won: Any) -> Any:
    return LogisticRegression(fit_intercept=False).fit(features, won).coef_[0]


def chances(features: Any, weights: Any) -> Any:
    return 1 / (1 + np.exp(-features @ weights))


def left_out(rivals: Any, predict: Any) -> Any:
    """Each rival's samples, as `predict(taught, asked)` gives them when it is not taught those."""
    found = np.zeros(len(rivals))
    for rival in set(rivals):
        found[rivals == rival] = predict(rivals != rival, rivals == rival)
    return found


def study_chance(samples: list[Sample]) -> dict[str, float]:
    rivals, won, features = (np.array(column) for column in list(zip(*samples, strict=True))[:3])
    counts = np.array([(s.cost_lead, *s.features[1::3]) for s in samples])  # workers, and bias
    forecasts = {"shipped": chances(features, chance.WEIGHTS)}
    models = (("fitted", features, fit_chance), ("army and workers alone", counts, fit_plainly))
    for name, table, fit in models:
        forecasts[name] = left_out(
            rivals, lambda old, new, x=table, fit=fit: chances(x[new], fit(x[old], won[old]))
        )
    for name, forecast in forecasts.items():
        bins = np.digitize(forecast, BINS[1:-1])
        gaps = [(bins == b).mean() * abs((forecast - won)[bins == b].mean()) for b in set(bins)]
        score = brier_score_loss(won, forecast)
        print(f"chance, {name}: Brier {score:.3f}, miscalibrated by {100 * sum(gaps):.0f} points")
    return dict(zip(chance.FEATURES, fit_chance(features, won).round(3).tolist(), strict=True))


def fit_unseen(samples: list[Sample], race: Race) -> dict[str, dict[str, float]]:
    """Other races count too, as a race has few rivals."""
    *_, races, clues, known, _, true = map(np.array, zip(*samples, strict=True))
    unseen = np.maximum(true - known, 0)
    weights = np.where(races == race, 1, OTHER_RACES)
    fits = {}
    for level, quantile in QUANTILES.items():
        model = QuantileRegressor(quantile=quantile, alpha=0, fit_intercept=False)
        found = model.fit(clues, unseen, weights).coef_.clip(0).round(3)
        fits[level] = dict(zip(CLUES, found.tolist(), strict=True))
    return fits


def study_unseen(samples: list[Sample]) -> dict[str, Any]:
    total, errors = sum(sample.true_army for sample in samples), {"shipped": 0.0, "fitted": 0.0}
    for rival, race in {(sample.rival, sample.race) for sample in samples}:
        fits = {
            "shipped": fitted.GAMES["unseen"][race.name.lower()],
            "fitted": fit_unseen([sample for sample in samples if sample.rival != rival], race),
        }
        for name, fit in fits.items():
            weights = [fit["expected"].get(clue, 0) for clue in CLUES]
            theirs = (s for s in samples if (s.rival, s.race) == (rival, race))
            errors[name] += sum(
                abs(s.known + np.dot(s.clues, weights) - s.true_army) for s in theirs
            )
    for name, error in errors.items():
        print(f"their army, {name}: off by {error / total:.0%}")
    return {race.name.lower(): fit_unseen(samples, race) for race in RACE_TYPES}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument(
        "--write", nargs="+", choices=("chance", "unseen"), default=(), help="numbers to replace"
    )
    arguments = parser.parse_args()
    paths = sorted(path for folder in arguments.folders for path in folder.rglob("*.rec"))
    games = [game for game in map(Recording, paths) if game.result in ("win", "loss", "draw")]
    samples = [sample for game in games for sample in samples_of(game)]
    with_truth = [s for s in samples if s.race in RACE_TYPES and not np.isnan(s.true_army)]
    if len({sample.rival for sample in with_truth}) < 2:
        parser.error("it takes games with their truth against at least two rivals")
    print(f"{len(games)} games, {len(samples)} moments, {len(with_truth)} of them with the truth")
    decided = [sample for sample in samples if sample.won is not None]
    numbers = {"unseen": study_unseen(with_truth), "chance": study_chance(decided)}
    print(numbers)
    if arguments.write:
        fitted.write("games", fitted.GAMES | {name: numbers[name] for name in arguments.write})


if __name__ == "__main__":
    main()
