"""One game from start to finish, on either engine."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from bot.bridge.memory import Memory
from bot.bridge.transport import Transport
from bot.matches import timing
from bot.matches.duel import play_duel
from bot.matches.fixture import OPENBW as OPENBW
from bot.matches.fixture import Fixture as Fixture
from bot.matches.fixture import Judge, Showing
from bot.matches.fixture import Outcome as Outcome
from bot.matches.fixture import check as check
from bot.matches.hindsight import NEVER_MINED, never_mined
from bot.matches.installation import find_openbw
from bot.matches.maps import load_map, scenario_file
from bot.matches.mirror import Mirror
from bot.matches.openbw import Guest, open_table
from bot.matches.players import IDLE, SELF, Own, Player, Rival, Script, titles
from bot.matches.referee import LIMITS, Referee
from bot.matches.scripted import rush
from bot.matches.session import Report, Session, Watcher
from bot.matches.watchers import Pulse
from bot.rules import Race
from bot.runtime.budget import Budget, ClockBudget
from bot.runtime.folders import Folders

NO_LEARNING = "strategy.learn=false"
_SEEN_FROM_OPPOSITE = {"win": "loss", "loss": "win"}


def play_game(
    fixture: Fixture,
    folders: Folders,
    watchers: Sequence[Watcher] = (),
    replay: Path | None = None,
    homes: Sequence[Path | None] = (None, None),
    judge: Judge | None = None,
    pulse: Callable[[int], None] = lambda frame: None,
) -> Outcome:
    """Play a checked fixture with warm kernels.

    `homes` are folders with each seat's `read` and `write`. Without one, the first seat learns in
    `folders`, and the second not at all. `watchers` follow the first seat that is an `Own`.
    `pulse` is called with the frame now and then. `replay` is for OpenBW.
    """
    match = _Match(fixture, folders, watchers, homes, judge, pulse)
    outcome = match.on_openbw(replay) if fixture.engine == OPENBW else match.in_arena()
    outcome.report.opponent = fixture.players[1].name
    if not outcome.seats[0].report:
        first = outcome.seats[0]
        outcome.report.bot, outcome.report.race = first.name, first.race or "random"
        outcome.report.errors = first.figures.get("errors", 0)
        outcome.report.frame_cpu_ms = first.figures.get("cpu_ms", {})
    for showing in outcome.seats:
        if showing.failure:
            outcome.report.result = "draw"
            outcome.extras["rival_crash"] = showing.failure
    return outcome


@dataclass
class _Match:
    fixture: Fixture
    folders: Folders
    watchers: Sequence[Watcher]
    homes: Sequence[Path | None]
    judge: Judge | None
    pulse: Callable[[int], None]

    def __post_init__(self) -> None:
        self.players = self.fixture.players
        self.seats = [Showing(player.name, player.race) for player in self.players]
        kinds = [
            isinstance(player, Rival) + (not isinstance(player, Own)) for player in self.players
        ]
        self.near = kinds.index(min(kinds))
        """The seat that this thread plays: a bot of ours if there is one, or else a script."""
        self.far = 1 - self.near

    def in_arena(self) -> Outcome:
        from bot.arena import Arena

        near, far = self.players[self.near], self.players[self.far]
        mirror = None
        if isinstance(far, Own):
            seed = self.fixture.seed + self.far
            mirror = _Timed(Mirror(far.settings, seed, self.folders, far.bot_class()))
        game_map = load_map(self.fixture.map, self.fixture.settings)
        ours, theirs = Race[_race(near).upper()], Race[far.race.upper()] if far.race else None
        arena = Arena(game_map, far.name, self.fixture.seed, mirror, None, ours, theirs)
        self._play(self.near, Budget(), arena.transport())
        if mirror:
            self.seats[self.far].figures["cpu_ms"] = mirror.summary()
        return self._outcome({"unmodelled": dict(arena.unmodelled)})

    def on_openbw(self, replay: Path | None) -> Outcome:
        fixture, near, far = self.fixture, self.players[self.near], self.players[self.far]
        if isinstance(near, Rival):
            return play_duel(fixture, self.homes, replay, self.pulse)
        names = titles(*self.players)
        other: Rival | Guest | None = None
        if isinstance(far, Rival):
            other = replace(far, name=names[self.far])
        elif far.name != IDLE:
            other = Guest(names[self.far], _race(far), partial(self._play, self.far, None))
        installation = find_openbw(fixture.settings.openbw)
        with open_table(
            installation,
            scenario_file(fixture.map),
            other,
            rival_files=self.homes[self.far],
            name=names[self.near],
            race=_race(near),
            idle_race=_race(far),
            seed=fixture.seed + self.far,
        ) as table:
            report = self._play(self.near, None, table.transport)
            table.finish(replay)
            for index, seat in zip((self.near, self.far), table.seats, strict=False):
                self.seats[index].figures |= seat.figures()
            if report.result == "win":
                self.seats[self.far].failure = table.rival_failure()
            saved = table.seats[0].launcher.replay
            if isinstance(other, Rival) and never_mined(installation, saved, other.name, report):
                self.seats[self.far].failure = self.seats[self.far].failure or NEVER_MINED
        return self._outcome({"replay": str(replay) if replay and replay.exists() else None})

    def _play(self, index: int, budget: Budget | None, transport: Transport) -> Report:
        fixture, player, showing = self.fixture, self.players[index], self.seats[index]
        is_near = index == self.near
        if isinstance(player, Script):
            game, report = rush.play_script(transport, player.name, fixture.frames, self.pulse)
        else:
            assert isinstance(player, Own)
            player, folders = self._with_folders(index, player)
            session = Session(transport, player.settings, folders, bot=player.bot_class())
            match = session.client.next_match()
            game = match.game
            # By CPU time, so that a busy machine slows the game down and leaves its quality alone.
            budget = budget or ClockBudget(
                player.settings.runtime.frame_budget_ms, time.thread_time
            )
            venue = fixture.venue if player.name != SELF else None
            referee = Referee(LIMITS[venue], fixture.by_cpu) if venue else None
            judge = partial(self.judge, index, game) if self.judge else None
            watchers = [Pulse(self.pulse), *self.watchers] if is_near else []
            report = session.play(
                match, fixture.seed + index, budget, watchers, fixture.frames, referee, judge
            )
            showing.figures |= {"cpu_ms": report.frame_cpu_ms, "errors": report.errors}
        showing.report, showing.game = report, game
        showing.race = game.players[game.me].race.name.lower()
        if is_near and game.enemy.race <= Race.PROTOSS:
            self.seats[self.far].race = game.enemy.race.name.lower()
        return report

    def _with_folders(self, index: int, player: Own) -> tuple[Own, Folders]:
        if home := self.homes[index]:
            return player, replace(self.folders, read=home / "read", write=home / "write")
        return player.changed("strategy", learn=False) if index else player, self.folders

    def _outcome(self, extras: dict[str, object]) -> Outcome:
        report = self.seats[self.near].report
        assert report
        if self.near:
            result = _SEEN_FROM_OPPOSITE.get(report.result, report.result)
            report = Report("", report.map, self.fixture.seed, result, report.frames)
        return Outcome(report, self.seats, extras)


def _race(player: Player) -> str:
    return player.race or ("random" if player.name == IDLE else rush.RACE)


class _Timed:
    """The arena's second seat, and the CPU time of each of its frames."""

    def __init__(self, mirror: Mirror) -> None:
        self._mirror = mirror
        self._times_ms: list[float] = []

    def __call__(self, memory: Memory) -> None:
        started = time.thread_time()
        self._mirror(memory)
        self._times_ms.append((time.thread_time() - started) * 1000)

    def summary(self) -> dict[str, float]:
        return timing.summarize(self._times_ms[timing.FIRST_TIMED_FRAME :])
