"""The work budget: the one place where time can change what the bot decides."""

import enum
import sys
import time
from collections.abc import Callable, Hashable, Iterable

Cut = tuple[int, int, int]
"""A request that got less than it wanted: (frame, its number in that frame, units granted)."""


class Priority(float, enum.Enum):
    """The share of the frame's time after which work of this priority is shed."""

    LOW = 0.4
    NORMAL = 0.7
    HIGH = 1.0


PATIENCE_FRAMES = {Priority.LOW: 12, Priority.NORMAL: 6, Priority.HIGH: 2}
"""A job that has been refused for this long runs, however little time is left."""
OVERDUE_MS = 3.0
"""What such a job gets, if its work comes in smaller units than this."""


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

    def grant(
        self,
        wanted: int,
        unit_ms: float,
        priority: Priority = Priority.NORMAL,
        job: Hashable = None,
    ) -> int:
        """How many of `wanted` units of work, each taking about `unit_ms`, may run now.

        A job that keeps asking gets some within `PATIENCE_FRAMES`. It is known by the place in the
        code that asks. Name it with `job` where one place asks for several, on different frames.
        """
        return self._request(wanted, unit_ms, priority, job)

    def allows(
        self, cost_ms: float, priority: Priority = Priority.NORMAL, job: Hashable = None
    ) -> bool:
        """Whether one job may run now. A refused job asks again on a later frame, as in `grant`."""
        return self._request(1, cost_ms, priority, job) == 1

    def _request(self, wanted: int, unit_ms: float, priority: Priority, job: Hashable) -> int:
        asker = sys._getframe(2)
        granted = self._ration(wanted, unit_ms, priority, (id(asker.f_code), asker.f_lasti, job))
        if granted < wanted:
            self.cuts.append((self._frame, self._requests, granted))
        self._requests += 1
        return granted

    def _ration(self, wanted: int, unit_ms: float, priority: Priority, job: Hashable) -> int:
        return wanted


class ClockBudget(Budget):
    """Rations work by the time that the frame has taken so far, for live games."""

    def __init__(self, frame_ms: float, clock: Callable[[], float] = time.perf_counter) -> None:
        super().__init__()
        self._frame_ms = frame_ms
        self._clock = clock
        self._started = clock()
        self._refused: dict[Hashable, bool] = {}
        self._waiting_since: dict[Hashable, int] = {}

    def begin(self, frame: int) -> None:
        for job, refused in self._refused.items():
            if refused:
                self._waiting_since.setdefault(job, self._frame)
            else:
                self._waiting_since.pop(job, None)
        self._refused.clear()
        super().begin(frame)
        self._started = self._clock()

    def _ration(self, wanted: int, unit_ms: float, priority: Priority, job: Hashable) -> int:
        if unit_ms <= 0 or wanted <= 0:
            return wanted
        left_ms = self._frame_ms * priority.value - (self._clock() - self._started) * 1000
        if self._frame - self._waiting_since.get(job, self._frame) >= PATIENCE_FRAMES[priority]:
            left_ms = max(left_ms, unit_ms, OVERDUE_MS)
        granted = max(0, min(wanted, int(left_ms / unit_ms)))
        self._refused[job] = not granted or self._refused.get(job, False)
        return granted


class RecordedBudget(Budget):
    """Repeats the cuts of a recorded game."""

    def __init__(self, cuts: Iterable[Cut] = ()) -> None:
        super().__init__()
        self._recorded: dict[tuple[int, int], int] = {}
        self.expect(cuts)

    def expect(self, cuts: Iterable[Cut]) -> None:
        self._recorded.update({(frame, request): granted for frame, request, granted in cuts})

    def _ration(self, wanted: int, unit_ms: float, priority: Priority, job: Hashable) -> int:
        return min(wanted, self._recorded.pop((self._frame, self._requests), wanted))
