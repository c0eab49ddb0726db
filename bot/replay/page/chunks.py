"""A few seconds of a game, which the page can show without reading any other part."""

from typing import Any

import numpy as np

from bot.bridge.observation import BULLET, Game, Observation
from bot.replay import older
from bot.replay.codec import heat
from bot.replay.deltas import GridCoder
from bot.replay.names import command_parts
from bot.replay.page.document import packed
from bot.replay.page.tracks import UnitTrack
from bot.replay.recording import TICKS_PER_MS, Frame
from bot.replay.sides import Side, sides_by_player
from bot.runtime.trace import Claim, Layer, Picture

CHUNK_FRAMES = 240
FOG_FRAMES = 8
_BULLET_COLUMNS = ("type", "x", "y")


class Chunk:
    def __init__(self, game: Game, start: int) -> None:
        self.start = start
        self._sides = sides_by_player(game)
        self._units, self._truth = UnitTrack(self._sides), UnitTrack(self._sides)
        self._grids = GridCoder(game.map.size_tiles), GridCoder(game.map.size_tiles)
        self._fog = bytearray()
        """Sight and creep by turns: the count of tiles that flipped, and the gaps between them."""
        self._plain: dict[str, list[Any]] = {
            name: [] for name in ("frames", "claims", "pictures", "truthFrames")
        }
        self._stages: dict[tuple[str, ...], int] = {}
        """The lists of stages that frames have had. A frame has its list's number."""
        self._bullets = bytearray()
        self._heat = bytearray()
        """The pictures' grids, one after another."""
        self._log: list[Any] = []
        self._held: dict[int, Claim] = {}
        self._pictures: dict[Layer, Picture] = {}

    def add(self, frame: Frame, pictures: dict[Layer, Picture]) -> None:
        seen, frames = frame.observation, self._plain["frames"]
        if len(frames) % FOG_FRAMES == 0:
            for coder, grid in zip(self._grids, (seen.visible, seen.creep), strict=True):
                gaps = coder.pack(grid)
                self._fog += (len(gaps) // 2).to_bytes(4, "little") + gaps
        self._units.add(seen.units)
        self._bullets += seen.bullets.tobytes()
        ticks = [round(ms * TICKS_PER_MS) for ms in (frame.total_ms, *frame.stage_ms.values())]
        stages = self._stages.setdefault(tuple(frame.stage_ms), len(self._stages))
        frames.append((frame.number, seen.stock[:4], stages, ticks, len(seen.bullets)))
        for unit, action, target in frame.claims:
            self._log.append((unit, frame.number, "claim", action, target))
        for command in frame.commands:
            self._log.append((command.unit, frame.number, "command", *command_parts(command)))
        if frame.held is not self._held:
            self._add_claims(frame.number, frame.held)
        if pictures is not self._pictures:
            self._plain["pictures"] += [
                {"frame": frame.number, **plain_picture(layer, picture), **self._grid_of(picture)}
                for layer, picture in pictures.items()
                if layer is not Layer.TERRAIN and self._pictures.get(layer) is not picture
            ]
            self._pictures = pictures

    def add_truth(self, truth: Observation) -> None:
        rows = truth.units
        self._truth.add(rows[self._sides.take(rows["player"], mode="wrap") == Side.THEIRS])
        self._plain["truthFrames"].append(truth.frame)

    def lines(self) -> list[str]:
        """What the map needs, and apart from it the log, which is read only for a chosen unit."""
        shots = np.frombuffer(bytes(self._bullets), BULLET)
        bullets = np.stack([shots[name] for name in _BULLET_COLUMNS], axis=1).astype("<i2")
        units = self._units.tobytes(), self._truth.tobytes()
        tracks = *units, bytes(self._fog), bullets.tobytes(), bytes(self._heat)
        plain = {**self._plain, "stages": list(self._stages), "ticksPerMs": TICKS_PER_MS}
        return [packed(plain, *tracks), packed(self._log)]

    def _grid_of(self, picture: Picture) -> dict[str, float]:
        """Where its grid begins, and the highest value."""
        if picture.grid is None:
            return {}
        (levels, peak), start = heat(picture.grid), len(self._heat)
        self._heat += levels.tobytes()
        return {"gridAt": start, "peak": peak if levels.any() else 0}

    def _add_claims(self, number: int, held: dict[int, Claim]) -> None:
        before, self._held = self._held, held
        claims = self._plain["claims"]
        claims += [
            (number, *claim) for unit, claim in held.items() if before.get(unit) is not claim
        ]
        claims += [(number, unit, "", -1) for unit in before.keys() - held.keys()]


def plain_picture(layer: Layer, picture: Picture) -> dict[str, Any]:
    picture = older.in_words(layer, picture)
    return {
        "layer": layer.value,
        "shapes": picture.shapes,
        "rows": picture.rows,
        "heads": picture.heads,
    }
