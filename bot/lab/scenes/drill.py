"""A drill: runs of a scene with a skill and without it, and whether the skill made a difference."""

import math
import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from scipy.special import stdtrit

from bot.agent import Briefing, check_settings
from bot.api import Bot
from bot.bridge.transport import ServerGone
from bot.lab.scenes.ground import RECORDING_ENDING
from bot.lab.scenes.run import Result, Run
from bot.lab.scenes.scene import OURS, SCRIPT, THEIRS, Scene
from bot.lab.scenes.stage import Stage
from bot.matches.session import Watcher
from bot.replay.recorder import Recorder
from bot.runtime import compat
from bot.runtime.errors import InputError
from bot.runtime.folders import Folders
from bot.runtime.settings import Settings, load_settings

WITH, WITHOUT = "with", "without"


@dataclass(frozen=True)
class Options:
    engine: str
    runs: int | None = None
    """If not the scene's own number."""
    seed: int = 0
    config: str | None = None
    overrides: Sequence[str] = ()
    with_only: bool = False
    record: Path | None = None
    """A folder for recordings of the first run of each kind."""
    bot: type[Bot] | None = None


class Drill:
    """Making one raises `InputError` for what would keep it from being played."""

    def __init__(self, scene: Scene, options: Options) -> None:
        if options.engine not in scene.engines:
            raise InputError(f"{scene.source}: this drill runs only on {scene.engines[0]}")
        self.scene, self._options = scene, options
        self._briefings = {WITH: self._briefing()}
        if scene.compares and not options.with_only:
            self._briefings[WITHOUT] = self._briefing(scene.settings_without, scene.skill)
        self._theirs = their_briefing(scene)
        self._runs = options.runs or scene.runs
        self._restarts: list[str] = []
        self.total_runs = self._runs * len(self._briefings)

    def play(
        self, folders: Folders, after_run: Callable[[], None] = lambda: None
    ) -> dict[str, Any]:
        options, started = self._options, time.monotonic()
        stage = Stage(self.scene, options.engine, self._briefings[WITH].settings)
        results: dict[str, list[Result]] = {arm: [] for arm in self._briefings}
        for index in range(self._runs):
            for arm in self._briefings:
                results[arm].append(self._run(stage, arm, index, folders))
                after_run()
        return {
            "name": self.scene.name,
            "engine": options.engine,
            **verdict(self.scene, results[WITH], results.get(WITHOUT, [])),
            "unmodelled": dict(stage.unmodelled),
            "restarts": self._restarts,
            "seconds": round(time.monotonic() - started, 1),
        }

    def _run(self, stage: Stage, arm: str, index: int, folders: Folders) -> Result:
        """A run on which OpenBW breaks off is played again, once."""
        briefing = replace(self._briefings[arm], seed=self._options.seed + index)
        plain = arm == WITHOUT and self.scene.plain_without

        def attempt() -> Result:
            watchers = self._watchers(arm) if index == 0 else []
            return Run(stage, briefing, folders.cache, plain, self._options.bot, self._theirs).play(
                watchers
            )

        try:
            return attempt()
        except ServerGone as error:
            self._restarts.append(str(error))
            return attempt()

    def _watchers(self, arm: str) -> list[Watcher]:
        folder = self._options.record
        return [Recorder(folder / f"{self.scene.name}-{arm}{RECORDING_ENDING}")] if folder else []

    def _briefing(self, last: Sequence[str] = (), disabled: Sequence[str] = ()) -> Briefing:
        options = self._options
        settings = load_settings(options.config, [*self.scene.settings, *options.overrides, *last])
        micro = replace(settings.micro, disabled=(*settings.micro.disabled, *disabled))
        settings = replace(settings, micro=micro)
        return briefing_for(self.scene, OURS, settings, options.bot)


def briefing_for(scene: Scene, side: int, settings: Settings, bot: type[Bot] | None) -> Briefing:
    """Made once for all runs, as reading the catalog costs a fifth of one."""
    check_settings(settings, bot)
    strategies = (bot or compat.default_bot())._strategies(settings, scene.sides[side].race)
    return Briefing(settings, 0, strategies)


def their_briefing(scene: Scene) -> Briefing | None:
    """Their bosses keep the scene's own settings, whatever ours are tried with."""
    if scene.sides[THEIRS].played_by == SCRIPT:
        return None
    return briefing_for(scene, THEIRS, load_settings(None, scene.settings), None)


def verdict(scene: Scene, skilled: list[Result], unskilled: list[Result]) -> dict[str, Any]:
    """Passed means: no error, the skill fired in most runs, it helped, and the aim was met."""
    scores = [result.score for result in skilled]
    baseline = [result.score for result in unskilled]
    gains = [a - b for a, b in zip(scores, baseline, strict=False)]
    bounds = interval(gains)
    fired = sum(any(result.fired[name] for name in scene.fires) for result in skilled)
    errors = [error for result in (*skilled, *unskilled) for error in result.errors]
    aim, mean = scene.measure.at_least, statistics.fmean(scores)
    failures = {
        f"{len(errors)} errors, such as: {errors[:1]}": errors,
        "the skill fired in too few runs": scene.fires and 2 * fired <= len(skilled),
        "no gain beyond noise": gains and not (bounds and bounds[0] > 0),
        f"below the aim of {aim}": aim is not None and mean < aim,
    }
    return {
        "measure": scene.measure.kind,
        "runs": len(scores),
        WITH: round(mean, 3),
        WITHOUT: round(statistics.fmean(baseline), 3) if baseline else None,
        "real": scene.real_score,
        "interval": bounds and [round(bound, 3) for bound in bounds],
        "fired": fired if scene.fires else None,
        "passed": not any(failures.values()),
        "failures": [reason for reason, happened in failures.items() if happened],
        "errors": len(errors),
        "scores": {WITH: _rounded(scores), WITHOUT: _rounded(baseline)},
        "frames": round(statistics.fmean(result.tally.frames for result in skilled)),
        "counts": dict(sum((result.fired for result in skilled), Counter[str]()).most_common()),
    }


def interval(gains: Sequence[float]) -> tuple[float, float] | None:
    """Student's 95% interval for the mean. One value has none."""
    if len(gains) < 2:
        return None
    error = statistics.stdev(gains) / math.sqrt(len(gains))
    reach, mean = float(stdtrit(len(gains) - 1, 0.975)) * error, statistics.fmean(gains)
    return mean - reach, mean + reach


def _rounded(scores: list[float]) -> list[float]:
    return [round(score, 2) for score in scores]
