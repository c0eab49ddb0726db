"""The work budget: the one place where time can change what the bot decides."""

import enum
import time
from collections.abc import Callable, Iterable

Cut = tuple[int, int, int]
"""A request that got less than it wanted: (frame, its number in that frame, units granted)."""


class Priority(float, enum.Enum):
    """The share of the frame's time after which work of this priority is shed."""

    LOW = 0.4
    NORMAL = 0.7
    HIGH = 1.0


class Budget:
    """Rations work by count: every request is granted whole, so equal inputs give equal games."""

    def __init__(self) -> None:
        self.cuts: list[Cut] = []
        """This frame's cuts, which a recording keeps."""
        self._frame = 0
        self._requests = 0

    def begin(self, frame: int) -> None:
        self.cuts = []
        self._frame = frame
        self._requests = 0

    def grant(self, wanted: int, unit_ms: float, priority: Priority = Priority.NORMAL) -> int:
        """How many of `wanted` units of work, each taking about `unit_ms`, may run now."""
        granted = self._ration(wanted, unit_ms, priority)
        if granted < wanted:
            self.cuts.append((self._frame, self._requests, granted))
        self._requests += 1
        return granted

    def allows(self, cost_ms: float, priority: Priority = Priority.NORMAL) -> bool:
        """Whether one job may run now. A refused job asks again on a later frame."""
        return self.grant(1, cost_ms, priority) == 1

    def _ration(self, wanted: int, unit_ms: float, priority: Priority) -> int:
        return wanted


class ClockBudget(Budget):
    """Rations work by the time that the frame has taken so far, for live games."""

    def __init__(self, frame_ms: float, clock: Callable[[], float] = time.perf_counter) -> None:
        super().__init__()
        self._frame_ms = frame_ms
        self._clock = clock
        self._started = clock()

    def begin(self, frame: int) -> None:
        super().begin(frame)
        self._started = self._clock()

    def _ration(self, wanted: int, unit_ms: float, priority: Priority) -> int:
        left_ms = self._frame_ms * priority.value - (self._clock() - self._started) * 1000
        return max(0, min(wanted, int(left_ms / unit_ms))) if unit_ms > 0 else wanted


class RecordedBudget(Budget):
    """Repeats the cuts of a recorded game."""

    def __init__(self, cuts: Iterable[Cut] = ()) -> None:
        super().__init__()
        self._recorded: dict[tuple[int, int], int] = {}
        self.expect(cuts)

    def expect(self, cuts: Iterable[Cut]) -> None:
        self._recorded.update({(frame, request): granted for frame, request, granted in cuts})

    def _ration(self, wanted: int, unit_ms: float, priority: Priority) -> int:
        return min(wanted, self._recorded.pop((self._frame, self._requests), wanted))
