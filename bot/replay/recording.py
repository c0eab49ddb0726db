"""Reads a recording."""

import json
import struct
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from bot.agent import Briefing
from bot.bridge.observation import Observation
from bot.bridge.writer import Command
from bot.replay import codec, container
from bot.runtime.budget import Cut
from bot.runtime.errors import InputError
from bot.runtime.trace import Claim, Layer, Note, Picture

TICKS_PER_MS = 100
"""Times are stored as whole ticks."""
_LAYERS = {layer.value: layer for layer in Layer}


@dataclass(frozen=True, eq=False)
class Frame:
    """What the bot saw and decided on one frame."""

    observation: Observation
    answered: bool
    """False on a last frame that the bot did not finish, which then has no decisions."""
    commands: list[Command]
    cuts: list[Cut]
    notes: list[Note]
    claims: list[Claim]
    """Those that changed on this frame."""
    held: dict[int, Claim]
    """The latest claim on each unit that has not died."""
    pictures: dict[Layer, Picture]
    """The latest picture of each layer."""
    stage_ms: dict[str, float]
    total_ms: float

    @property
    def number(self) -> int:
        return self.observation.frame


class Recording:
    """A recorded game. Raises `InputError` for a file that cannot be read."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        with self._reporting_damage():
            last = deque(container.pieces(self.path), maxlen=1)
            if not last or last[0].frames == 0:
                raise InputError(f"{self.path} is cut off before its first frame")
            self.frame_count = last[0].frames
            """One more than the last frame's number."""
            self.result = last[0].result
            """`win`, `loss`, `draw`, `watched` for a replay, or None if the file is cut off."""
            header, *grids = next(container.records(self.path))
            self.header: dict[str, Any] = json.loads(header)
            self.fingerprint = zlib.crc32(header)
            """Tells recordings apart by their map, players, settings and seed."""
            self.game = codec.unpack_game(self.header["game"], grids)

    @property
    def briefing(self) -> Briefing | None:
        """The settings, seed, strategies and history. None for a watched replay."""
        with self._reporting_damage():
            plain = self.header["briefing"]
            return Briefing.from_plain(plain) if plain else None

    def frame(self, number: int) -> Frame:
        """One frame. This reads all the earlier ones: use `frames` for more than a few."""
        if not 0 <= number < self.frame_count:
            raise InputError(f"{self.path} has frames 0 to {self.frame_count - 1}, not {number}")
        return next(self.frames(number))

    def frames(self, start: int = 0, stop: int | None = None, step: int = 1) -> Iterator[Frame]:
        """The frames whose numbers are in `range(start, stop, step)`. They may be kept."""
        stop = self.frame_count if stop is None else min(stop, self.frame_count)
        with self._reporting_damage():
            coder = codec.ObservationCoder(self.game.map.size_tiles, self.header["layout"])
            standing = _Standing()
            records = container.records(self.path)
            next(records)
            for seen in records:
                number = coder.advance(seen)
                if number >= stop:
                    return
                parts = next(records, [])
                decided = json.loads(parts[0]) if parts else {}
                standing.update(decided, parts)
                if number >= start and (number - start) % step == 0:
                    yield _frame(coder.observation(), bool(parts), decided, standing)

    @contextmanager
    def _reporting_damage(self) -> Iterator[None]:
        try:
            yield
        except (
            *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError),
            *(RecursionError, StopIteration, struct.error, zlib.error),
        ) as error:
            raise InputError(f"{self.path} is damaged: {error!r}") from error


class _Standing:
    """What carries over from frame to frame. Dicts are replaced, as earlier frames share them."""

    def __init__(self) -> None:
        self.held: dict[int, Claim] = {}
        self.pictures: dict[Layer, Picture] = {}

    def update(self, decided: dict[str, Any], parts: list[bytes]) -> None:
        if "claims" in decided or "died" in decided:
            self.held = self.held | {claim[0]: Claim(*claim) for claim in decided.get("claims", ())}
            for unit in decided.get("died", ()):
                self.held.pop(unit, None)
        for name, plain in decided.get("pictures", {}).items():
            if name in _LAYERS:
                self.pictures = self.pictures | {_LAYERS[name]: codec.unpack_picture(plain, parts)}


def _frame(seen: Observation, answered: bool, decided: dict[str, Any], carried: _Standing) -> Frame:
    return Frame(
        observation=seen,
        answered=answered,
        commands=[Command(*command) for command in decided.get("commands", ())],
        cuts=[(frame, request, granted) for frame, request, granted in decided.get("cuts", ())],
        notes=[
            Note(frame, str(kind), str(text), at_px and tuple(at_px), data)
            for frame, kind, text, at_px, data in decided.get("notes", ())
        ],
        claims=[Claim(*claim) for claim in decided.get("claims", ())],
        held=carried.held,
        pictures=carried.pictures,
        stage_ms={name: ticks / TICKS_PER_MS for name, ticks in decided.get("ticks", {}).items()},
        total_ms=decided.get("total", 0) / TICKS_PER_MS,
    )
