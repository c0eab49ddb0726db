"""A frame's commands, cut down to what retail StarCraft takes in one network turn."""

from enum import IntEnum
from typing import NamedTuple

from bot.bridge.writer import Command

TURN_COMMANDS = 34
"""A turn holds 512 bytes, and selecting a unit and ordering it somewhere takes 15."""


class Haste(IntEnum):
    """How soon a command must go. Each turn that it waits raises it by a step."""

    ROUTINE = 0
    ATTACK = 1
    PURCHASE = 2
    ABILITY = 3
    URGENT = 4


class Letter(NamedTuple):
    command: Command
    haste: int
    urgent: bool


class Outbox:
    """Lets the hastiest commands go in the order that they came, and keeps the rest back."""

    def __init__(self) -> None:
        self.going: list[Command] = []
        """This frame's output so far."""
        self._going: dict[int, Letter] = {}
        self._kept: dict[int, Letter] = {}
        self._tickets = 0
        self._room = TURN_COMMANDS

    def post(self, letter: Letter) -> int:
        """Returns a ticket for `withdraw`."""
        self._tickets = ticket = self._tickets + 1
        going = self._going
        if len(going) < self._room:
            going[ticket] = letter
            self.going.append(letter.command)
            return ticket
        self._kept[ticket] = letter
        weakest = min(reversed(going), key=lambda other: going[other].haste, default=None)
        if weakest is not None and going[weakest].haste < letter.haste:
            self._kept[weakest] = self._recall(weakest)
            going[ticket] = self._kept.pop(ticket)
            self.going.append(letter.command)
        return ticket

    def withdraw(self, ticket: int) -> Letter | None:
        """Take back a command that is about to be replaced. None if it went on an earlier frame."""
        return self._recall(ticket) if ticket in self._going else self._kept.pop(ticket, None)

    def next_frame(self, new_turn: bool) -> list[Letter]:
        """Empty it, and hand back what did not go."""
        kept = [self._kept[ticket] for ticket in sorted(self._kept)]
        self._room = TURN_COMMANDS if new_turn else self._room - len(self.going)
        self.going, self._going, self._kept = [], {}, {}
        return kept

    def _recall(self, ticket: int) -> Letter:
        del self.going[list(self._going).index(ticket)]
        return self._going.pop(ticket)
