"""What a trial of some settings plays: scenes, or games against opponents."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from bot.api import load_bot
from bot.lab.games import GameJob, score, to_row
from bot.lab.scenes.drill import WITH, Drill, Options
from bot.lab.scenes.scene import Scene
from bot.lab.workers import Job, Result, show_life
from bot.matches.fixture import Fixture
from bot.matches.players import Own, Player
from bot.runtime.folders import Folders
from bot.runtime.settings import Settings


class Ground(Protocol):
    """One scene, or one opponent."""

    @property
    def name(self) -> str: ...

    @property
    def measure(self) -> str:
        """Scores of one measure can be added up."""

    def job(self, overrides: Sequence[str], seed: int) -> Job: ...

    def score(self, job: Job, result: Result) -> float | None:
        """Higher is better. None for a run that broke off through no fault of the settings."""


@dataclass(frozen=True)
class SceneJob:
    scene: Scene
    options: Options
    bot: Path | None

    def prepare(self) -> None:
        self._drill()

    def run(self, scratch: Path) -> float:
        show_life()
        return float(self._drill().play(Folders.local())["scores"][WITH][0])

    def _drill(self) -> Drill:
        return Drill(
            self.scene, replace(self.options, bot=load_bot(self.bot) if self.bot else None)
        )


@dataclass(frozen=True)
class SceneGround:
    scene: Scene
    options: Options
    bot: Path | None

    @property
    def name(self) -> str:
        return self.scene.name

    @property
    def measure(self) -> str:
        return self.scene.measure.kind

    def job(self, overrides: Sequence[str], seed: int) -> Job:
        changes = [*self.options.overrides, *overrides]
        options = replace(self.options, runs=1, seed=seed, overrides=changes, with_only=True)
        return SceneJob(self.scene, options, self.bot)

    def score(self, job: Job, result: Result) -> float | None:
        return result.value


@dataclass(frozen=True)
class GameGround:
    pattern: Fixture
    player: Own
    opponent: Player
    maps: Sequence[str]
    adjudicates: bool
    measure = "points"

    @property
    def name(self) -> str:
        return self.opponent.name

    def job(self, overrides: Sequence[str], seed: int) -> Job:
        settings = Settings.from_plain(self.player.settings.to_plain(), overrides)
        player = replace(self.player, settings=settings)
        fixture = replace(self.pattern, map=self.maps[seed % len(self.maps)], seed=seed)
        fixture = replace(fixture, player=player, opponent=self.opponent)
        return GameJob(fixture, records=False, adjudicates=self.adjudicates)

    def score(self, job: Job, result: Result) -> float | None:
        assert isinstance(job, GameJob)
        return score(to_row(job.fixture, result), self.player.name)
