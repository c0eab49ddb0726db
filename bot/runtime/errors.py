"""The error that reaches the user as one line."""

import difflib
from collections.abc import Iterable


class InputError(Exception):
    """Bad input or a missing installation. The message names the cause in one line."""


def unknown_name(what: str, name: object, valid: Iterable[str]) -> str:
    """A message for a misspelt name that offers the nearest valid one."""
    nearest = difflib.get_close_matches(str(name).lower(), list(valid), n=1, cutoff=0)
    hint = f"; the nearest is {nearest[0]!r}" if nearest else ""
    return f"unknown {what} {name!r}{hint}"
