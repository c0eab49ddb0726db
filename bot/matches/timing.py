"""How long frames take, and the garbage collection that would otherwise strike at random."""

import gc
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from bot.bridge.transport import Transport

FIRST_TIMED_FRAME = 10
"""Venues leave the earlier frames to start-up."""
_YOUNG_OBJECTS = 2000
_YOUNG_COLLECTIONS = 10
_MIDDLE_COLLECTIONS = 50


class Stopwatch:
    """A transport that knows how long the frame in hand has been held."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self.memory = transport.memory
        self._restart()

    def wait(self) -> None:
        self._transport.wait()
        self._restart()

    def reply(self) -> None:
        self._transport.reply()

    def close(self) -> None:
        self._transport.close()

    def held_ms(self) -> tuple[float, float]:
        """By the wall clock, and by this thread's CPU time."""
        return (time.perf_counter() - self._wall) * 1000, (time.thread_time() - self._cpu) * 1000

    def _restart(self) -> None:
        self._wall, self._cpu = time.perf_counter(), time.thread_time()


def summarize(times_ms: Sequence[float]) -> dict[str, float]:
    times = np.array(times_ms or [0.0])
    figures = {"mean": times.mean(), "p99": np.percentile(times, 99), "max": times.max()}
    return {name: round(float(value), 3) for name, value in figures.items()}


@contextmanager
def manual_collection() -> Iterator[None]:
    """Leave collection to `collect_due`, and hide from it all that exists now.

    A full collection over numba's own objects takes longer than a venue allows a frame.
    """
    if not gc.isenabled():  # the other bot in this process is in charge
        yield
        return
    gc.collect()  # or what the last match left would be frozen too
    gc.disable()
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
        gc.enable()


def collect_due() -> None:
    young, middle, old = gc.get_count()
    if young > _YOUNG_OBJECTS:
        gc.collect(2 if old > _MIDDLE_COLLECTIONS else 1 if middle > _YOUNG_COLLECTIONS else 0)
