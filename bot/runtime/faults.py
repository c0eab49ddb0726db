"""Keeps an exception small: it is counted, logged once, and the rest of the bot plays on."""

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.runtime.trace import Trace

_NOT_USERS = (
    "<",
    *(
        str(Path(folder)) + os.sep
        for folder in (Path(__file__).parents[1], Path(os.__file__).parent)
    ),
)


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
        stack = list(traceback.walk_tb(error.__traceback__))
        users = [entry for entry in stack if _is_users(entry[0].f_code.co_filename)]
        frame, line = (users or stack)[-1]
        if (place := (part, frame.f_code.co_name, line)) not in self._logged:
            self._logged.add(place)
            details = "".join(traceback.format_exception(error))
            where = f" ({Path(frame.f_code.co_filename).name}, line {line})" if users else ""
            self._trace.note("error", f"{part}: {error!r}{where}", traceback=details)


def _is_users(file: str) -> bool:
    """Whether code is neither Praetor's, Python's nor a library's."""
    return not (file.startswith(_NOT_USERS) or "site-packages" in file)
