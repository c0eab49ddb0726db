"""Reads what a line of a build waits for: `14/17`, `6:30`, `@150 gas`, `@100% core`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bot.economy import Buyable
from bot.rules.races import MAX_SUPPLY
from bot.runtime.documents import Node
from bot.strategy.names import Names
from bot.strategy.steps import AtBank, AtShare, AtTime, Trigger

_FRAME_MS = 42
"""At the fastest game speed, which is the one that players' clocks go by."""
_LEAST_BANK = 50
"""Without `@`, a smaller number is a supply: `12 gas`."""
_AT = r"(?P<at>@\s*|at\s+)?(?:~\s*)?"
_MARK = r"\s*(?:-+>?|[:,>])\s*"
_REST = rf"(?:(?P<mark>{_MARK})|\s+)(?P<rest>\S.*)"
_FINISHES = r"(?:\s+(?:is\s+|are\s+|has\s+)?(?:done|ready|finish(?:e[sd])?|complete[sd]?))?"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_TIME = _pattern(rf"{_AT}(?P<minutes>\d{{1,3}}):(?P<seconds>\d\d){_REST}")
_BANK = _pattern(rf"{_AT}(?P<amount>\d+)\s*(?P<kind>minerals?|mins?|m|gas|g|vespene){_REST}")
_SHARE = _pattern(rf"(?:{_AT}(?P<percent>\d+)\s*%\s*(?:of\s+)?|(?:when|once|after)\s+)(?P<rest>.+)")
_SUPPLY = _pattern(
    rf"{_AT}(?P<supply>\d+)(?P<cap>\s*/\s*\d+|-\d+)?(?:\s*(?:supply|psi)(?={_MARK}))?{_REST}"
)
_QUALIFIER = _pattern(r"(?:[x*\u00d7]\s?\d|@|at\s|in\s)")
_TIMES = _pattern(r"[x*\u00d7]\s")
_SUBJECT = _pattern(rf"(?:the\s+)?(?:(?:1st|first)\s+)?(?P<name>.+?){_FINISHES}[\s:,>-]*")


class Head(NamedTuple):
    """The start of a line, and the rest of it."""

    supply: int
    may_be_count: bool
    """The supply is a bare number, as the 4 of `4 gates` is."""
    trigger: Trigger | None
    rest: str


def read_head(text: str, node: Node, names: Names, first_of: Callable[[Buyable], int]) -> Head:
    """`first_of` gives the number of the first of a thing that its latest step asks for."""
    if found := _trigger(text, node, names, first_of):
        return Head(0, False, *found)
    parts = _SUPPLY.fullmatch(text)
    if not parts or _TIMES.match(parts["rest"]):
        return Head(0, False, None, text)
    supply = int(parts["supply"])
    if supply > MAX_SUPPLY // 2:
        raise node.error(f"supply goes up to {MAX_SUPPLY // 2}, not {supply}")
    if found := _trigger(parts["rest"], node, names, first_of):
        return Head(supply, False, *found)
    return Head(supply, not (parts["at"] or parts["cap"] or parts["mark"]), None, parts["rest"])


def _trigger(
    text: str, node: Node, names: Names, first_of: Callable[[Buyable], int]
) -> tuple[Trigger, str] | None:
    if parts := _TIME.fullmatch(text):
        if int(parts["seconds"]) >= 60:
            raise node.error(f"a minute has 60 seconds, not {parts['seconds']}")
        seconds = 60 * int(parts["minutes"]) + int(parts["seconds"])
        return AtTime(seconds * 1000 // _FRAME_MS), parts["rest"]
    if (parts := _BANK.fullmatch(text)) and not _QUALIFIER.match(parts["rest"]):
        amount, is_gas = int(parts["amount"]), parts["kind"][0].lower() != "m"
        if parts["at"] or not is_gas or amount >= _LEAST_BANK:
            return AtBank(amount * (not is_gas), amount * is_gas), parts["rest"]
    if parts := _SHARE.fullmatch(text):
        percent = int(parts["percent"] or 100)
        if percent > 100:
            raise node.error(f"a share goes up to 100%, not {percent}%")
        what, rest = _subject(parts["rest"], node, names)
        return AtShare(percent / 100, what, first_of(what)), rest
    return None


def _subject(text: str, node: Node, names: Names) -> tuple[Buyable, str]:
    """Parts `core - dragoon` at its mark, or else `cybernetics core dragoon` after a name."""
    mark = re.search(r"\s-+>?\s*|[:,>]\s*", text)
    cuts = [mark.end()] if mark else [gap.end() for gap in re.finditer(r"[\s-]+", text)][::-1]
    for cut in cuts:
        parts = _SUBJECT.fullmatch(text[:cut])
        if parts and text[cut:] and (mark or names.find(parts["name"]) is not None):
            return names.read(parts["name"], node), text[cut:]
    raise node.error("expected what to wait for and then a step, as in `@100% core - dragoon`")
