"""The search, by Optuna's TPE, and the confirmation of its winner on fresh seeds."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any

import optuna

from bot.lab.files import Journal, Row
from bot.lab.runner import Runner
from bot.lab.scenes.drill import interval
from bot.lab.tuning.grounds import Ground
from bot.lab.tuning.space import Space, Values, as_overrides
from bot.lab.workers import Job
from bot.runtime.errors import InputError

_FINALISTS = 4
_FINAL_SEEDS, _FRESH_SEEDS = 100_000, 200_000
START, SEARCH, FINAL, CONFIRM = "start", "search", "final", "confirm"


@dataclass
class _Trial:
    stage: str
    values: Values
    """With none, the settings that the tuning began from."""
    runs: list[tuple[Ground, int]]
    number: int = -1
    """Optuna's."""
    scores: dict[int, float | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Effort:
    trials: int
    runs: int
    """For each trial. They go round the grounds."""
    confirming_runs: int
    seed: int


class Study:
    """Every trial plays the same seeds. Each finished one is a line of `trials.jsonl`."""

    def __init__(
        self, folder: Path, space: Space, grounds: Sequence[Ground], effort: Effort, runner: Runner
    ) -> None:
        self._space, self._effort, self._runner = space, effort, runner
        self._grounds = random.Random(effort.seed).sample(list(grounds), len(grounds))
        self._journal = Journal(folder / "trials.jsonl", _fault)
        self._scales: dict[str, float] = {}
        self.tell: Callable[[Row], None] = lambda row: None
        """Is called with each trial as it ends."""

    def run(self) -> dict[str, Any]:
        effort = self._effort
        (start,) = self._play_once(START, [{}], self._runs(effort.seed, effort.runs))
        self._scale_by(start)
        self._search()
        # The best of many noisy trials is partly lucky, so the leaders play again.
        ranked = sorted(self._rows(SEARCH), key=lambda row: -self._mean(row))
        leaders = list({str(row["values"]): row["values"] for row in ranked}.values())[:_FINALISTS]
        final = self._runs(effort.seed + _FINAL_SEEDS, 2 * effort.runs)
        best = max(self._play_once(FINAL, leaders, final), key=self._mean)["values"]
        fresh = self._runs(effort.seed + _FRESH_SEEDS, effort.confirming_runs)
        tuned, before = map(self._scaled, self._play_once(CONFIRM, [best, {}], fresh))
        pairs = [(a, b) for a, b in zip(tuned, before, strict=True) if not (a is None or b is None)]
        bounds = interval([a - b for a, b in pairs])
        return {
            "best": best,
            "confirmed": bool(bounds and bounds[0] > 0),
            "score": round(fmean(a for a, _ in pairs), 3) if pairs else None,
            "score_before": round(fmean(b for _, b in pairs), 3) if pairs else None,
            "interval": bounds and [round(bound, 3) for bound in bounds],
            "confirming_runs": len(pairs),
            "trials": len(ranked),
        }

    def _search(self) -> None:
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        done, effort = self._rows(SEARCH), self._effort
        sampler = optuna.samplers.TPESampler(
            n_startup_trials=max(effort.trials // 3, 2), seed=effort.seed + len(done)
        )
        study = optuna.create_study(direction="maximize", sampler=sampler)
        for row in done:
            study.add_trial(
                optuna.trial.create_trial(
                    params=row["values"], distributions=self._space, value=self._mean(row)
                )
            )

        def proposals() -> Iterator[_Trial]:
            for _ in range(effort.trials - len(done)):
                asked = study.ask(self._space)
                values = {name: self._rounded(name, v) for name, v in asked.params.items()}
                yield _Trial(SEARCH, values, self._runs(effort.seed, effort.runs), asked.number)

        for trial, row in self._play(proposals()):
            study.tell(trial.number, self._mean(row))

    def _rounded(self, name: str, value: Any) -> Any:
        allowed = self._space[name]
        if not isinstance(allowed, optuna.distributions.FloatDistribution):
            return value
        return min(max(float(f"{value:.3g}"), allowed.low), allowed.high)

    def _play_once(
        self, stage: str, candidates: list[Values], runs: list[tuple[Ground, int]]
    ) -> list[Row]:
        """A row for each candidate, which is played unless the journal has it."""

        def found(values: Values) -> Row | None:
            rows = (row for row in self._rows(stage) if len(row["scores"]) == len(runs))
            return next((row for row in rows if row["values"] == values), None)

        list(self._play([_Trial(stage, one, runs) for one in candidates if not found(one)]))
        return [row for one in candidates if (row := found(one))]

    def _play(self, trials: Iterable[_Trial]) -> Iterator[tuple[_Trial, Row]]:
        def jobs() -> Iterator[tuple[tuple[_Trial, int, Job], Job]]:
            for trial in trials:
                for index, (ground, seed) in enumerate(trial.runs):
                    job = ground.job(as_overrides(trial.values), seed)
                    yield (trial, index, job), job

        for (trial, index, job), result in self._runner.results(jobs()):
            trial.scores[index] = trial.runs[index][0].score(job, result)
            if len(trial.scores) == len(trial.runs):
                scores = [score for _, score in sorted(trial.scores.items())]
                if all(score is None for score in scores):
                    raise InputError(f"no run of a trial came to its end: {result.reason}")
                measures = [ground.measure for ground, _ in trial.runs]
                row = {"stage": trial.stage, "values": trial.values, "scores": scores}
                self._journal.add(row := row | {"measures": measures})
                self.tell(row | {"mean": self._mean(row)})
                yield trial, row

    def _runs(self, first_seed: int, count: int) -> list[tuple[Ground, int]]:
        """Later stages go on round the grounds, and so meet those that earlier ones did not."""
        grounds, effort = self._grounds, self._effort
        skipped = {0: 0, _FINAL_SEEDS: effort.runs}.get(first_seed - effort.seed, 3 * effort.runs)
        return [(grounds[(skipped + n) % len(grounds)], first_seed + n) for n in range(count)]

    def _rows(self, stage: str) -> list[Row]:
        return [row for row in self._journal.rows if row["stage"] == stage]

    def _scale_by(self, start: Row) -> None:
        """Different measures count as shares of what the first settings scored."""
        kinds = {ground.measure for ground in self._grounds}
        for kind in kinds if len(kinds) > 1 else ():
            pairs = zip(start["measures"], start["scores"], strict=True)
            sizes = [abs(score) for measure, score in pairs if measure == kind and score]
            self._scales[kind] = fmean(sizes) if sizes else 1

    def _scaled(self, row: Row) -> list[float | None]:
        pairs = zip(row["measures"], row["scores"], strict=True)
        return [score and score / self._scales.get(measure, 1) for measure, score in pairs]

    def _mean(self, row: Row) -> float:
        return fmean(score for score in self._scaled(row) if score is not None)


def _fault(row: Row) -> str | None:
    scores, measures = row.get("scores"), row.get("measures")
    is_sound = (
        isinstance(row.get("stage"), str)
        and isinstance(row.get("values"), dict)
        and isinstance(scores, list)
        and isinstance(measures, list)
        and len(scores) == len(measures)
        and all(isinstance(score, int | float | None) for score in scores)
        and any(score is not None for score in scores)
    )
    return None if is_sound else "not a trial as `tune` writes it"
