"""Reads a recording."""

import json
import struct
import sys
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import starmap
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.agent import Briefing
from bot.bridge.observation import Observation, UnitRows
from bot.bridge.writer import Command
from bot.replay import codec, container, older
from bot.replay.jobs import AT_WORK
from bot.replay.sides import teams
from bot.rules import units
from bot.runtime.arrays import Ints
from bot.runtime.budget import Cut
from bot.runtime.errors import InputError
from bot.runtime.kernels import kernel
from bot.runtime.trace import Claim, Layer, Note, Picture

TICKS_PER_MS = 100
"""Times are stored as whole ticks."""
_OBEYING_FRAMES = 12
"""A worker that has just been claimed may keep its old order for this long."""
_IS_WORK = np.isin(np.arange(max(AT_WORK) + 1), list(AT_WORK))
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
    """The latest claim on each unit that has not died, been let go, or gone back to work."""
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
            """The release, the layout of the rows, and the plain form of the game and briefing."""
            self.fingerprint = zlib.crc32(header)
            """Tells recordings apart by their map, players, settings and seed."""
            self.game = codec.unpack_game(self.header["game"], grids)
            our_seat = self.game.players[teams(self.game)[0][0]].name
            self.name = str(self.header.get("bot") or our_seat)
            """The name of the bot that played, or of the player that counts as ours in a replay."""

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
        return self._read(start, stop, step)

    def follow(self) -> Iterator[Frame]:
        """The frames of a recording that is being written. Ask only for those that are on disk."""
        return self._read(0, sys.maxsize, 1)

    def _read(self, start: int, stop: int, step: int) -> Iterator[Frame]:
        with self._reporting_damage():
            coder = codec.ObservationCoder(self.game.map.size_tiles, self.header["layout"])
            standing = _Standing(
                is_older="bot" not in self.header, is_played=not self.game.is_replay
            )
            records = container.records(self.path)
            next(records)
            for seen in records:
                number = coder.advance(seen)
                if number >= stop:
                    return
                parts = next(records, [])
                decided = codec.from_json(parts[0]) if parts else {}
                standing.update(number, coder.unit_rows, decided, parts)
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

    def __init__(self, is_older: bool, is_played: bool) -> None:
        self._is_older, self._is_played = is_older, is_played
        self.claims: list[Claim] = []
        self.held: dict[int, Claim] = {}
        self.pictures: dict[Layer, Picture] = {}
        self._workers: dict[int, int] = {}
        """The frame of the claim on each held worker."""

    def update(
        self, frame: int, rows: NDArray[np.void], decided: dict[str, Any], parts: list[bytes]
    ) -> None:
        self.claims = claims = list(map(Claim._make, decided.get("claims", ())))
        free = list(decided.get("died", ()))
        if claims:
            free += [claim.unit for claim in claims if not claim.action]
        if self._is_played and (claims or self._workers):
            free += self._back_at_work(frame, rows, claims)
        if claims or free:
            self.held = self.held | {claim.unit: claim for claim in claims}
            for unit in free:
                self.held.pop(unit, None)
                self._workers.pop(unit, None)
        drawn = {}
        if self._is_older:
            drawn = {layer: Picture() for layer in older.asked_for(frame) if layer in self.pictures}
        for name, plain in decided.get("pictures", {}).items():
            if name in _LAYERS:
                drawn[_LAYERS[name]] = codec.unpack_picture(plain, parts)
        if drawn:
            self.pictures = self.pictures | drawn

    def _back_at_work(self, frame: int, rows: NDArray[np.void], claims: list[Claim]) -> list[int]:
        if claims:
            workers = set(rows["id"][units.IS_WORKER.take(rows["type"])].tolist())
            self._workers.update((claim.unit, frame) for claim in claims if claim.unit in workers)
        obeying = [unit for unit, since in self._workers.items() if frame - since > _OBEYING_FRAMES]
        if not obeying:
            return []
        found: list[int] = _at_work(rows, np.array(obeying, np.int32)).tolist()
        return found


@kernel
def _at_work(rows: UnitRows, workers: Ints) -> Ints:
    found, count = np.empty(len(rows), np.int32), 0
    for i in range(len(rows)):
        if 0 <= rows[i].order < len(_IS_WORK) and _IS_WORK[rows[i].order]:
            found[count] = rows[i].id
            count += rows[i].id in workers
    return found[:count]


def _frame(seen: Observation, answered: bool, decided: dict[str, Any], carried: _Standing) -> Frame:
    return Frame(
        observation=seen,
        answered=answered,
        commands=list(starmap(Command, decided.get("commands", ()))),
        cuts=[(frame, request, granted) for frame, request, granted in decided.get("cuts", ())],
        notes=[
            Note(frame, str(kind), str(text), at_px and tuple(at_px), data)
            for frame, kind, text, at_px, data in decided.get("notes", ())
        ],
        claims=carried.claims,
        held=carried.held,
        pictures=carried.pictures,
        stage_ms={name: ticks / TICKS_PER_MS for name, ticks in decided.get("ticks", {}).items()},
        total_ms=decided.get("total", 0) / TICKS_PER_MS,
    )
