"""The venues' limits, and who has won when one of them ends a game."""

import math
import time
from typing import NamedTuple

from bot.bridge.codes import EventType
from bot.bridge.observation import Game, Observation
from bot.matches.timing import FIRST_TIMED_FRAME
from bot.rules import units

GAME_FRAMES = 86_400
"""Every venue ends a game here, or at an hour of 42 ms frames, and decides it by score."""
_HOUR_FRAMES = 85_700
_LULL_FRAMES = 7000
"""Five real minutes are at least this many frames."""
_CLEAR_LEAD = 1.1


class Limits(NamedTuple):
    slow_frames: tuple[tuple[int, int], ...] = ()
    """(ms, count): a bot forfeits on its `count`th frame over `ms`."""
    game_minutes: float = math.inf
    """Of real time, after which neither side wins."""
    start_seconds: float = math.inf
    """A bot that is not in the game by then forfeits."""
    lull_minutes: float = math.inf
    """Of real time in which no unit dies, after which the score decides."""


_AIIDE = Limits(((55, 320), (1000, 10), (10_000, 1)), start_seconds=60)
LIMITS = {
    "aiide": _AIIDE,
    "cog": _AIIDE,
    "sscait": Limits(((85, 320), (1000, 10), (10_000, 1)), start_seconds=60, lull_minutes=5),
    "basil": Limits(game_minutes=30),
}


class Score:
    """What each side has destroyed. It stands in for the score, half of which BWAPI hides."""

    def __init__(self, game: Game) -> None:
        self.killed = self.lost = 0
        self.last_death_frame = 0
        self._game = game
        self._last: Observation | None = None

    def watch(self, observation: Observation) -> None:
        for kind, unit, _ in observation.events:
            if kind == EventType.UNIT_DESTROY and self._last:
                self._count(unit, self._last, observation.frame)
        self._last = observation

    @property
    def leads(self) -> bool | None:
        """None if it is too close to call."""
        if max(self.killed, self.lost) <= _CLEAR_LEAD * min(self.killed, self.lost):
            return None
        return self.killed > self.lost

    def lesson(self, won: bool | None) -> bool | None:
        """The result to learn from. A venue ends a game by making both sides leave, so each is told
        that it lost, or the slower one that it won."""
        if won is None or self._last is None:
            return won
        rows, frame = self._last.units, self._last.frame
        buildings = units.IS_BUILDING[rows["type"][rows["player"] == self._game.me]].sum()
        after_lull = not won and buildings > 1 and frame - self.last_death_frame >= _LULL_FRAMES
        at_limit = frame >= _HOUR_FRAMES and not (won and frame - self.last_death_frame < 100)
        return self.leads if at_limit or after_lull else won

    def _count(self, unit: int, before: Observation, frame: int) -> None:
        for row in before.units[before.units["id"] == unit]:
            value = int(units.VALUE[row["type"]]) * (not row["hallucination"])
            is_ours, is_theirs = row["player"] == self._game.me, row["player"] in self._game.enemies
            self.lost += value * bool(is_ours)
            self.killed += value * is_theirs
            if value and (is_ours or is_theirs):
                self.last_death_frame = frame


class Referee:
    """Judges one match, by the wall clock or, on a shared machine, by the bot's CPU time."""

    def __init__(self, limits: Limits, by_cpu: bool = False) -> None:
        self._limits, self._by_cpu = limits, by_cpu
        self._slow = [0] * len(limits.slow_frames)
        self._started = time.monotonic()
        self._used_ms = self._last_death_seconds = 0.0
        self._has_forfeited = self._is_overtime = False

    def late_start(self, seconds: float) -> list[str]:
        """The limit that a bot broke by taking this long to answer frame 0."""
        limit = self._limits.start_seconds
        self._has_forfeited |= seconds > limit
        return [f"over {limit:g} s to start"] if seconds > limit else []

    def breaches(
        self, frame: int, wall_ms: float, cpu_ms: float, score: Score | None = None
    ) -> list[str]:
        """The limits that this frame broke. Any of them ends the game: ask `verdict` how."""
        ms, limits = cpu_ms if self._by_cpu else wall_ms, self._limits
        self._used_ms += ms
        broken = self.late_start(self._used_ms / 1000) if frame < FIRST_TIMED_FRAME else []
        for index, (limit_ms, count) in enumerate(limits.slow_frames):
            if frame >= FIRST_TIMED_FRAME and ms > limit_ms:
                self._slow[index] += 1
                if self._slow[index] == count:
                    frames = "a frame" if count == 1 else f"{count} frames"
                    broken.append(f"{frames} over {limit_ms} ms, by frame {frame}")
                    self._has_forfeited = True
        seconds = self._used_ms / 1000 if self._by_cpu else time.monotonic() - self._started
        if seconds > limits.game_minutes * 60:
            broken.append(f"over {limits.game_minutes:g} minutes, by frame {frame}")
            self._is_overtime = True
        if score is None or score.last_death_frame == frame:
            self._last_death_seconds = seconds
        if seconds - self._last_death_seconds > limits.lull_minutes * 60:
            broken.append(f"no unit died for {limits.lull_minutes:g} minutes, by frame {frame}")
        return broken

    def verdict(self, score: Score) -> bool | None:
        """Whether we have won a game that a breach has ended. None is a draw."""
        return False if self._has_forfeited else None if self._is_overtime else score.leads
