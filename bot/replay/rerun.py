"""Feeds a recording back to the bot, with no engine."""

import gc
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from bot.agent import Agent, check_settings
from bot.api import Bot
from bot.bridge.observation import Observation
from bot.bridge.writer import Command
from bot.replay.names import command_text
from bot.replay.recorder import Recorder
from bot.replay.recording import Frame, Recording
from bot.runtime.budget import RecordedBudget
from bot.runtime.errors import InputError
from bot.runtime.settings import Settings
from bot.runtime.trace import Trace

Step = Callable[[Agent, Observation], list[Command]]


def new_agent(
    recording: Recording,
    overrides: Iterable[str] = (),
    cache: Path | None = None,
    bot: type[Bot] | None = None,
) -> Agent:
    """The bot as it was before frame 0. `overrides` change its recorded settings.

    `bot` is Praetor by default, which is refused for a game that another bot played.
    """
    briefing = recording.briefing
    if briefing is None:
        raise InputError(f"{recording.path} is of a watched replay: the bot did not play in it")
    briefing = replace(
        briefing, settings=Settings.from_plain(briefing.settings.to_plain(), overrides)
    )
    check_settings(briefing.settings, bot)
    agent = Agent(recording.game, briefing, RecordedBudget(), Trace(), cache, bot)
    if bot is None and (played := recording.header.get("bot")) not in (None, agent.name):
        raise InputError(f"{recording.path} was played by {played!r}: name its file with --bot")
    return agent


@dataclass
class Rerun:
    """One agent's pass over a recording, and how it has compared so far."""

    recording: Recording
    agent: Agent
    next_frame: int = 0
    recorder: Recorder | None = None
    """Keeps the new decisions beside the old observations."""
    first_difference: dict[str, Any] | None = None
    differing_frames: int = 0
    errors: list[str] = field(default_factory=list)
    cpu_ms: dict[int, float] = field(default_factory=dict)
    """By frame."""
    stage_ms: Counter[str] = field(default_factory=Counter)

    def run(
        self,
        until: int | None = None,
        keep_going: bool = False,
        step: Step = lambda agent, observation: agent.step(observation),
    ) -> None:
        """Play up to and including frame `until`, or to the first difference."""
        gc.freeze()  # or a collection over numba's objects would be timed as a slow frame
        try:
            for frame in self.recording.frames(
                self.next_frame, until if until is None else until + 1
            ):
                self._compare(frame, self._decide(frame, step))
                self.next_frame = frame.number + 1
                if self.first_difference and not keep_going:
                    break
        finally:
            gc.unfreeze()

    def _decide(self, frame: Frame, step: Step) -> list[Command]:
        agent, commands = self.agent, []
        assert isinstance(agent.budget, RecordedBudget)
        agent.budget.expect(frame.cuts)
        if self.recorder:
            self.recorder.before_frame(frame.observation)
        started = time.thread_time()
        try:
            commands = step(agent, frame.observation)
        except Exception as error:  # a live game plays on too, with no commands on that frame
            if agent.briefing.settings.runtime.fatal_errors:
                raise
            self.errors.append(f"frame {frame.number}: {error!r}")
        self.cpu_ms[frame.number] = (time.thread_time() - started) * 1000
        self.stage_ms.update(agent.trace.stage_ms)
        self.errors += [
            f"frame {n.frame}: {n.text}" for n in agent.trace.notes if n.kind == "error"
        ]
        if self.recorder:
            self.recorder.after_frame(frame.observation, commands, self.cpu_ms[frame.number])
        return commands

    def _compare(self, frame: Frame, commands: list[Command]) -> None:
        if frame.answered and commands != frame.commands:
            self.differing_frames += 1
            self.first_difference = self.first_difference or {
                "frame": frame.number,
                "recorded": _only_in(frame.commands, commands),
                "now": _only_in(commands, frame.commands),
            }


def _only_in(these: list[Command], those: list[Command]) -> list[str]:
    """The commands that the other list lacks, or all of them if only the order differs."""
    ours, theirs = Counter(these), Counter(those)
    shown = these if ours == theirs else (ours - theirs).elements()
    return [f"#{command.unit} {command_text(command)}" for command in shown]
