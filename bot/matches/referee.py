"""The venues' time limits."""

import time
from typing import NamedTuple

from bot.matches.timing import FIRST_TIMED_FRAME

GAME_FRAMES = 86_400
"""Every venue ends a game here."""


class Limits(NamedTuple):
    slow_frames: tuple[tuple[int, int], ...] = ()
    """(ms, count): a bot forfeits on its `count`th frame over `ms`."""
    game_minutes: float = float("inf")
    """In real time."""


_AIIDE = Limits(((55, 320), (1000, 10), (10_000, 1)))
LIMITS = {
    "aiide": _AIIDE,
    "cog": _AIIDE,
    "sscait": Limits(((85, 320), (1000, 10), (10_000, 1))),
    "basil": Limits(game_minutes=30),
}


class Referee:
    """Judges one match, by the wall clock or, on a shared machine, by the bot's CPU time."""

    def __init__(self, limits: Limits, by_cpu: bool = False) -> None:
        self._limits, self._by_cpu = limits, by_cpu
        self._slow = [0] * len(limits.slow_frames)
        self._started = time.monotonic()
        self._used_ms = 0.0

    def breaches(self, frame: int, wall_ms: float, cpu_ms: float) -> list[str]:
        """The limits that this frame broke."""
        ms = cpu_ms if self._by_cpu else wall_ms
        broken = []
        for index, (limit_ms, count) in enumerate(self._limits.slow_frames):
            if frame >= FIRST_TIMED_FRAME and ms > limit_ms:
                self._slow[index] += 1
                if self._slow[index] == count:
                    frames = "a frame" if count == 1 else f"{count} frames"
                    broken.append(f"{frames} over {limit_ms} ms, by frame {frame}")
        self._used_ms += ms
        seconds = self._used_ms / 1000 if self._by_cpu else time.monotonic() - self._started
        if seconds > self._limits.game_minutes * 60:
            broken.append(f"over {self._limits.game_minutes:g} minutes, by frame {frame}")
        return broken
