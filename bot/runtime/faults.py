"""Keeps an exception small: it is counted, logged once, and the rest of the bot plays on."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from bot.runtime.trace import Trace


class Faults:
    def __init__(self, trace: Trace, fatal: bool) -> None:
        self._trace, self._fatal = trace, fatal
        self.count = 0
        self._logged: set[tuple[str, str, int | None]] = set()

    @contextmanager
    def contain(self, part: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.report(part, error)

    def report(self, part: str, error: Exception) -> None:
        if self._fatal:
            raise error
        self.count += 1
        *_, (frame, line) = traceback.walk_tb(error.__traceback__)
        if (place := (part, frame.f_code.co_name, line)) not in self._logged:
            self._logged.add(place)
            details = "".join(traceback.format_exception(error))
            self._trace.note("error", f"{part}: {error!r}", traceback=details)
