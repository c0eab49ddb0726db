"""Writes a frame's output to shared memory. The server trusts our counts, so they are capped."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.bridge.codes import Coordinates, GameCommand, ShapeType
from bot.bridge.memory import Memory
from bot.rules import Point

NO_POSITION = (32000, 32032)
_STRING_BYTES = 1023
_CHAT_BYTES = 79


class Command(NamedTuple):
    """A unit command as the protocol has it. `do` is a `Do`."""

    do: int
    unit: int
    target: int = -1
    x: int = NO_POSITION[0]
    y: int = NO_POSITION[1]
    extra: int = 0


class Writer:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self.overflow = 0
        """How many commands, shapes and strings did not fit, over all frames."""

    def unit_commands(self, commands: Sequence[Command]) -> None:
        self._append("unitCommand", commands)

    def game_command(self, command: GameCommand, a: int = 0, b: int = 0) -> None:
        self._append("command", [(command, a, b)])

    def print(self, text: str) -> None:
        """Show text to the local player alone."""
        if (index := self._string(text)) is not None:
            self.game_command(GameCommand.PRINTF, index)

    def chat(self, text: str, allies_only: bool = False) -> None:
        if (index := self._string(text, _CHAT_BYTES)) is not None:
            self.game_command(GameCommand.SEND_TEXT, index, allies_only)

    def shape(
        self,
        kind: ShapeType,
        at: Point,
        end: Point = (0, 0),
        extra: Point = (0, 0),
        color: int = 255,
        solid: bool = False,
        coordinates: Coordinates = Coordinates.MAP,
    ) -> None:
        """`extra` is a triangle's third corner, an ellipse's radii, or a circle's radius and 0."""
        self._append("shape", [(kind, coordinates, *at, *end, *extra, color, solid)])

    def shapes(self, records: NDArray[np.void]) -> None:
        """Many shapes at once, as rows of `layout.SHAPE`."""
        self._append("shape", records)

    def text(
        self, at: Point, text: str, coordinates: Coordinates = Coordinates.MAP, size: int = 1
    ) -> None:
        if (index := self._string(text)) is not None:
            self.shape(ShapeType.TEXT, at, extra=(index, size), coordinates=coordinates)

    def _string(self, text: str, max_bytes: int = _STRING_BYTES) -> int | None:
        index = self._memory.number("stringCount")
        whole_characters = text.encode(errors="replace")[:max_bytes].decode(errors="ignore")
        return index if self._append("string", [whole_characters.encode()]) else None

    def _append(self, name: str, rows: Sequence[object] | NDArray[np.void]) -> int:
        slots, count = self._memory[f"{name}s"], self._memory[f"{name}Count"]
        start = int(count)
        fitting = min(len(rows), len(slots) - start)
        if fitting:
            taken = rows[:fitting]
            slots[start : start + fitting] = taken if isinstance(taken, np.ndarray) else list(taken)
            count[...] = start + fitting
        self.overflow += len(rows) - fitting
        return fitting
