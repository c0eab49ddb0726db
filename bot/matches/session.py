"""The match loop. A tournament entry runs it too, so it imports nothing outside the live path."""

import traceback
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Protocol

from bot.agent import Agent, brief, debrief
from bot.api import Bot
from bot.bridge.client import Client, Match
from bot.bridge.codes import GameCommand
from bot.bridge.observation import Observation
from bot.bridge.transport import ServerGone, Transport
from bot.bridge.writer import Command
from bot.matches import timing
from bot.matches.log import Log
from bot.matches.referee import Referee, Score
from bot.runtime import compat, kernels
from bot.runtime.budget import Budget
from bot.runtime.folders import Folders
from bot.runtime.settings import Settings
from bot.runtime.trace import Trace

MINERAL_CHECK_FRAMES = (5000, 10_000)
_REPORTED_FAULTS = 10
_LEAVING_FRAMES = 100


@dataclass
class Report:
    """How one match went, as plain data."""

    opponent: str
    map: str
    seed: int
    result: str = "draw"
    """`win`, `loss` or `draw`; `crash` if the game broke off."""
    frames: int = 0
    errors: int = 0
    frame_ms: dict[str, float] = field(default_factory=dict)
    frame_cpu_ms: dict[str, float] = field(default_factory=dict)
    minerals_gathered: dict[str, int] = field(default_factory=dict)
    breaches: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """The first few errors, as the log has them."""
    lesson: dict[str, Any] = field(default_factory=dict)
    bot: str = "Praetor"
    race: str = "protoss"
    build: list[dict[str, Any]] = field(default_factory=list)
    """Each step of the builds taken up, with its last `state`, and the `frame` of that."""
    stalls: list[dict[str, Any]] = field(default_factory=list)
    """What the watchdog noticed: each has `frame`, `what` and `text`."""

    def __str__(self) -> str:
        result = f"{self.result} against {self.opponent} on {self.map} at frame {self.frames}"
        return "\n".join([result, *self.faults])


class Watcher(Protocol):
    """Follows a match. Subclass it to leave methods out. One that raises is logged and dropped."""

    def start(self, agent: Agent, client: Client) -> None:
        """Frame 0 is in hand, and the agent has not seen it yet."""
        return

    def before_frame(self, observation: Observation) -> None:
        return

    def after_frame(self, observation: Observation, commands: list[Command], ms: float) -> None:
        """The commands are written, and the frame is still in hand."""
        return

    def end(self, report: Report) -> None:
        """Called however the match ended."""
        return


class Session:
    """A bot, by default Praetor, on one connection. `holding` is as for `Client`."""

    def __init__(
        self,
        transport: Transport,
        settings: Settings,
        folders: Folders,
        holding: bool = False,
        bot: type[Bot] | None = None,
    ) -> None:
        self.settings, self.folders = settings, folders
        self.bot: type[Bot] = bot or compat.default_bot()
        kernels.warm()  # a caller that keeps a server waiting has done so already
        self.stopwatch = timing.Stopwatch(transport)
        self.client = Client(self.stopwatch, holding)
        self.log = Log(folders.write)

    def play(
        self,
        match: Match,
        seed: int,
        budget: Budget,
        watchers: Sequence[Watcher] = (),
        last_frame: int | None = None,
        referee: Referee | None = None,
        judge: Callable[[Observation], bool | None] | None = None,
    ) -> Report:
        """Play `client.next_match()` to its end, or leave it after `last_frame` as a draw.

        `judge` sees each frame, and ends the match by saying whether we have won.
        """
        briefing = brief(match.game, self.settings, seed, self.folders, self.bot)
        agent = Agent(match.game, briefing, budget, Trace(), self.folders.cache, self.bot)
        if level := self.settings.openbw.command_optimiser:
            self.client.writer.game_command(GameCommand.SET_COMMAND_OPTIMIZER_LEVEL, level)
        run = _Run(self, agent, watchers, referee)
        frames, judged = match.frames(), None
        try:
            with timing.manual_collection():
                for observation in frames:
                    run.frame(observation)
                    judged = judge(observation) if judge else None
                    if judged is not None or run.report.breaches or observation.frame == last_frame:
                        break
        except BaseException:
            run.close("crash")
            raise
        won = match.won if judged is None else judged
        if referee and run.report.breaches:
            won = referee.verdict(run.score)
        agent.finish(won)
        run.take_notes()
        with run.guard("debrief"):
            run.report.lesson = agent.lesson(run.score.lesson(won))
            debrief(match.game, briefing, run.report.lesson, self.folders)
        run.close({True: "win", False: "loss", None: "draw"}[won])
        if match.won is None:
            self._leave(frames)
        return run.report

    def _leave(self, frames: Iterator[Observation]) -> None:
        """Leave in good order, so that the engine saves its replay."""
        self.client.writer.game_command(GameCommand.LEAVE_GAME)
        with suppress(ServerGone):
            for _ in islice(frames, _LEAVING_FRAMES):
                pass


class _Run:
    """One match in progress."""

    def __init__(
        self, session: Session, agent: Agent, watchers: Sequence[Watcher], referee: Referee | None
    ) -> None:
        self._session, self._agent, self._referee = session, agent, referee
        self._watchers = list(watchers)
        self._wall_ms, self._cpu_ms = array("f"), array("f")
        self._faulted: set[str] = set()
        self.score = Score(agent.game)
        self.report = Report(agent.game.enemy.name, agent.game.map.name, agent.briefing.seed)
        self.report.bot, self.report.race = agent.name, agent.world.race.name.lower()
        self._steps: dict[int, dict[str, Any]] = {}
        session.log.write(f"match against {self.report.opponent!r} on {self.report.map!r}")
        self._tell(lambda watcher: watcher.start(agent, session.client))

    def frame(self, observation: Observation) -> None:
        session, report, frame = self._session, self.report, observation.frame
        report.frames = frame
        self._tell(lambda watcher: watcher.before_frame(observation))
        commands: list[Command] = []
        try:  # entering the guard on every frame would cost a hundredth of the bot's time
            if commands := self._agent.step(observation):
                session.client.writer.unit_commands(commands)
        except Exception:
            with self.guard("step"):
                raise
        self.take_notes()
        self.score.watch(observation)
        timing.collect_due()
        wall_ms, cpu_ms = session.stopwatch.held_ms()
        if frame >= timing.FIRST_TIMED_FRAME:
            self._wall_ms.append(wall_ms)
            self._cpu_ms.append(cpu_ms)
        if frame in MINERAL_CHECK_FRAMES:
            report.minerals_gathered[str(frame)] = observation.stock.gathered_minerals
        if self._referee:
            report.breaches += self._referee.breaches(frame, wall_ms, cpu_ms, self.score)
        self._tell(lambda watcher: watcher.after_frame(observation, commands, wall_ms))

    def take_notes(self) -> None:
        for frame, kind, text, _, data in self._agent.trace.notes:
            if kind == "step":
                step = {key: data.get(key) for key in ("step", "state", "reason")}
                self._steps[data["index"]] = {**step, "frame": frame}
            elif kind == "stall":
                self.report.stalls.append({"frame": frame, "what": data.get("what"), "text": text})
            self._note(kind, text, data.get("traceback", ""))

    def close(self, result: str) -> None:
        report = self.report
        report.result = result
        report.errors += self._agent.errors
        report.build = [step for _, step in sorted(self._steps.items())]
        report.frame_ms = timing.summarize(self._wall_ms)
        report.frame_cpu_ms = timing.summarize(self._cpu_ms)
        self._tell(lambda watcher: watcher.end(report))
        self._note("end", f"{result}, {report.errors} errors, frame ms {report.frame_ms}")

    @contextmanager
    def guard(self, what: str) -> Iterator[None]:
        """Play on after whatever the agent's own guards do not cover."""
        try:
            yield
        except OSError as error:  # a full disk or an unwritable folder is no fault of the bot's
            self._note("unwritten", f"{what}: {error}")
        except Exception as error:
            if self._session.settings.runtime.fatal_errors:
                raise
            self.report.errors += 1
            if what not in self._faulted:
                self._faulted.add(what)
                self._note("error", f"{what}: {error!r}", traceback.format_exc())

    def _tell(self, news: Callable[[Watcher], None]) -> None:
        for watcher in self._watchers:
            try:
                news(watcher)
            except Exception:
                self._watchers = [other for other in self._watchers if other is not watcher]
                with self.guard(type(watcher).__name__):
                    raise

    def _note(self, kind: str, text: str, detail: str = "") -> None:
        line = f"frame {self.report.frames} {kind}: {text}"
        self._session.log.write(f"{line}\n{detail}")
        if kind in ("error", "unwritten") and len(self.report.faults) < _REPORTED_FAULTS:
            self.report.faults.append(line)
