"""One run of a scene."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from bot.agent import Briefing
from bot.api import Bot
from bot.bridge.codes import GameCommand
from bot.bridge.memory import Memory
from bot.bridge.observation import Game, Observation, UnitRows
from bot.bridge.reader import Reader
from bot.bridge.writer import Command, Writer
from bot.lab.scenes.cues import SQUAD_ORDERS
from bot.lab.scenes.director import StagedAgent
from bot.lab.scenes.layout import lay_out
from bot.lab.scenes.measures import MEASURES, Tally
from bot.lab.scenes.scene import OURS, SCRIPT, THEIRS
from bot.lab.scenes.stage import Stage
from bot.lab.scenes.troupe import Troupe
from bot.matches.scripted.puppet import THINK_FRAMES, Puppet
from bot.matches.session import Report, Watcher
from bot.rules import UnitType
from bot.runtime.errors import InputError

_PREPARING_FRAMES = 360
_HASTY_FRAMES = 30
"""The armies of a real game are in sight of each other, and do not wait."""
_FIRST_FRAME = 1
"""The other side first sees its units as frame 0 ends."""
_ORDER_NAMES = {kind: name for name, kind in SQUAD_ORDERS.items()}


@dataclass
class Result:
    score: float
    tally: Tally
    fired: Counter[str]
    """How often each micro action took a unit, each note was made, and each order stood."""
    errors: list[str]


class Run:
    """`plain` has our units attack-move to their orders' goals.

    `bot` plays our side. `theirs` is the briefing of the bosses that play the other, if any do.
    """

    def __init__(
        self,
        stage: Stage,
        briefing: Briefing,
        cache: Path | None,
        plain: bool = False,
        bot: type[Bot] | None = None,
        theirs: Briefing | None = None,
    ) -> None:
        self._bot, self._their_briefing = bot, theirs or Briefing(briefing.settings, briefing.seed)
        self._their_agent: StagedAgent | None = None
        self._stage, self._briefing, self._cache, self._plain = stage, briefing, cache, plain
        self._scene = stage.scene
        self._cast = lay_out(stage.scene, stage.map, briefing.seed)
        self.troupes = [Troupe(one for one in self._cast if one.side == side) for side in (0, 1)]
        self._began_on: int | None = None
        self._tally: Tally | None = None
        self._reader: Reader | None = None
        self._fired: Counter[str] = Counter()
        self._errors: list[str] = []
        self.called_off = False
        """A watcher may set this, to end the run."""

    def play(self, watchers: Sequence[Watcher] = ()) -> Result:
        scene, seed, troupe = self._scene, self._briefing.seed, self.troupes[OURS]
        with self._stage.open(self._cast, seed, self._play_theirs) as client:
            match = client.next_match()
            frames = match.frames()
            first = next(frames)
            game = self._stage.as_seen(match.game, first)
            agent = StagedAgent(
                game, self._briefing, self._cache, scene, troupe, self._plain, self._bot
            )
            if level := self._briefing.settings.openbw.command_optimiser:
                client.writer.game_command(GameCommand.SET_COMMAND_OPTIMIZER_LEVEL, level)
            for watcher in watchers:
                watcher.start(agent, client)
            for seen in chain([first], frames):
                troupe.see(seen, match.game.me)
                if self._is_over(seen.frame) or self.called_off:
                    break
                agent.began_on = self._began_on
                for watcher in watchers:
                    watcher.before_frame(seen)
                commands = agent.step(seen)
                if self._began_on is None:
                    commands = troupe.prepare(seen.frame)
                client.writer.unit_commands(commands)
                self._note(agent)
                for watcher in watchers:
                    watcher.after_frame(seen, commands, sum(agent.trace.stage_ms.values()))
            else:  # the arena ends a match without showing the last death
                loser = self.troupes[THEIRS if match.won else OURS]
                loser.rows = loser.rows[:0]
        assert self._tally
        self._tally.add(seen.frame - (self._began_on or 0), self._counted())
        ours, theirs = (len(troupe.rows) for troupe in self.troupes)
        result = "draw" if bool(ours) == bool(theirs) else "win" if ours else "loss"
        agent.finish({"win": True, "loss": False}.get(result))
        for watcher in watchers:
            watcher.end(Report("script", scene.name, seed, result, seen.frame))
        score = MEASURES[scene.measure.kind](self._tally)
        return Result(score, self._tally, self._fired, self._errors)

    def _is_over(self, frame: int) -> bool:
        scene = self._scene
        if self._began_on is None or self._tally is None:
            self._begin_if_ready(frame)
            return False
        elapsed = frame - self._began_on
        if elapsed % THINK_FRAMES and elapsed < scene.frames:
            return False
        self._tally.add(elapsed, self._counted())
        wiped_out = any(
            side.groups and (troupe.rows["type"] == UnitType.SPIDER_MINE).all()
            for side, troupe in zip(scene.sides, self.troupes, strict=True)
            if any(group.type != UnitType.SPIDER_MINE for group in side.groups)
        )
        gone = scene.until_gone and not any(len(t.among(scene.until_gone)) for t in self.troupes)
        return bool(elapsed >= scene.frames or wiped_out or gone or self._tally.is_settled)

    def _begin_if_ready(self, frame: int) -> None:
        unready = sorted(self.troupes[OURS].unready | self.troupes[THEIRS].unready)
        waited_enough = self._scene.from_game and frame >= _HASTY_FRAMES
        if frame >= _FIRST_FRAME and (waited_enough or not unready):
            self._began_on = frame
            counted = self._counted()
            self._tally = Tally(self._scene.measure, self._scene.frames, counted, counted)
        elif frame > _PREPARING_FRAMES:
            raise InputError(
                f"{self._scene.source}: {unready[0]} did not burrow, cloak, arm or board on "
                f"{self._stage.engine}: check its research, energy and transport"
            )

    def _counted(self) -> tuple[UnitRows, UnitRows]:
        of = self._scene.measure.of
        ours, theirs = (t.among(of) if t.ids(of) else t.rows for t in self.troupes)
        return ours, theirs

    def _note(self, agent: StagedAgent) -> None:
        trace = agent.trace
        self._fired.update(claim.action for claim in trace.claims)
        self._fired.update(note.kind for note in trace.notes)
        plans = (note.text.split()[0] for note in trace.notes if note.kind == "search")
        self._fired.update(f"plan_{word}" for word in plans)
        self._errors += [note.text for note in trace.notes if note.kind == "error"]
        if trace.frame % THINK_FRAMES == 0:
            self._fired.update(
                _ORDER_NAMES.get(type(m.order), m.order.name) for m in agent.missions
            )

    def _play_theirs(self, memory: Memory) -> None:
        if not self._scene.sides[THEIRS].groups:
            return
        if self._reader is None:
            self._reader, self._writer = Reader(memory), Writer(memory)
            self._puppet = Puppet(self._reader.game)
        seen, troupe = self._reader.observe(), self.troupes[THEIRS]
        troupe.see(seen, self._reader.game.me)
        has_bosses = self._scene.sides[THEIRS].played_by != SCRIPT
        commands = self._ask_bosses(self._reader.game, seen) if has_bosses else []
        if self._began_on is None:
            self._writer.unit_commands(troupe.prepare(seen.frame))
        elif has_bosses:
            self._writer.unit_commands(commands)
        elif (seen.frame - self._began_on) % THINK_FRAMES == 0:
            self._pull_strings(seen, seen.frame - self._began_on)

    def _ask_bosses(self, game: Game, seen: Observation) -> list[Command]:
        if self._their_agent is None:
            game, troupe = self._stage.as_seen(game, seen), self.troupes[THEIRS]
            briefing = replace(self._their_briefing, seed=self._briefing.seed + 1)
            self._their_agent = StagedAgent(
                game, briefing, self._cache, self._scene, troupe, False, side=THEIRS
            )
        self._their_agent.began_on = self._began_on
        commands = self._their_agent.step(seen)
        notes = self._their_agent.trace.notes
        self._errors += [f"their side: {note.text}" for note in notes if note.kind == "error"]
        return commands

    def _pull_strings(self, seen: Observation, elapsed: int) -> None:
        troupe, ours = self.troupes[THEIRS], self.troupes[OURS].rows
        cues = self._scene.sides[THEIRS].cues
        roles = [(cue, troupe.ids(cue.who)) for cue in cues if cue.frame <= elapsed]
        quarry_px = ours[["x", "y"]].tolist()
        self._writer.unit_commands(self._puppet.commands(seen, roles, quarry_px))
