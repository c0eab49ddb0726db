"""Writes a recording as the game goes."""

from pathlib import Path
from typing import Any, Protocol

from bot import __version__
from bot.bridge.codes import EventType
from bot.bridge.observation import Observation
from bot.bridge.writer import Command
from bot.replay import codec
from bot.replay.container import RESULTS, FileWriter
from bot.replay.layers import Watched, terrain_of, terrain_picture
from bot.replay.recording import TICKS_PER_MS
from bot.runtime.errors import InputError
from bot.runtime.trace import Layer, Picture

FLUSH_FRAMES = 24
"""A killed process loses at most this many frames."""
PICTURE_FRAMES = {
    Layer.BOT: (4, 2),
    Layer.SQUADS: (12, 1),
    Layer.FIGHTS: (12, 5),
    Layer.PLANS: (24, 3),
    Layer.SEARCH: (48, 7),
    Layer.BUILDINGS: (48, 9),
    Layer.MEMORY: (48, 15),
    Layer.THREAT: (120, 11),
    Layer.DISTANCE: (480, 19),
}
"""How often each layer is kept, and on which frame of that period, so that no two coincide.

A layer is also kept when the bot calls `Trace.redraw`, and squads and fights when a unit dies.
Actions and timing are kept on every frame, as claims and stage times.
"""
_CYCLE_FRAMES = max(period for period, _ in PICTURE_FRAMES.values())
_DUE = {
    frame: layer
    for layer, (period, phase) in PICTURE_FRAMES.items()
    for frame in range(phase, _CYCLE_FRAMES, period)
}


class Ending(Protocol):
    @property
    def result(self) -> str: ...


def check_writable(path: Path, source: Path | None = None) -> None:
    """Refuse an output before the work for it is done. An existing file is left as it is."""
    try:
        if source and path.exists() and path.samefile(source):
            raise InputError(f"writing {path} would destroy the recording: name another file")
        path.parent.mkdir(parents=True, exist_ok=True)
        existed = path.exists()
        path.open("ab").close()
        if not existed:
            path.unlink()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


class Recorder:
    """A watcher of one match."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._frames = 0
        self._pending: list[Observation | tuple[dict[str, Any], list[bytes]]] = []
        """Coded in batches, which costs less than a frame at a time, with the CPU's caches cold."""
        self._due: set[Layer] = set()
        self._kept: dict[Layer, Picture] = {}
        self._died: list[int] = []

    def start(self, agent: Watched, client: object = None) -> None:
        self._trace, self._budget = agent.trace, agent.budget
        self._trace.wants_claims, self._trace.to_record = True, self._due
        self._terrain: Picture | None = terrain_picture(terrain_of(agent))
        layout = codec.current_layout()
        self._coder = codec.ObservationCoder(agent.game.map.size_tiles, layout)
        game, grids = codec.pack_game(agent.game)
        header = {
            "release": __version__,
            "bot": getattr(agent, "name", None),
            "layout": layout,
            "game": game,
            "briefing": agent.briefing and agent.briefing.to_plain(),
        }
        self._file = FileWriter(self.path)
        self._file.add([codec.to_json(header), *grids])

    def before_frame(self, observation: Observation) -> None:
        self._pending.append(observation.copy())
        self._frames = observation.frame + 1
        if layer := _DUE.get(observation.frame % _CYCLE_FRAMES):
            self._trace.redraw(layer)
        if observation.events:
            self._died = [a for kind, a, _ in observation.events if kind == EventType.UNIT_DESTROY]
            if self._died:
                self._trace.redraw(Layer.SQUADS, Layer.FIGHTS)

    def after_frame(self, observation: Observation, commands: list[Command], ms: float) -> None:
        trace = self._trace
        decided: dict[str, Any] = {"ticks": trace.stage_ms, "total": int(ms * TICKS_PER_MS)}
        for name, items in (
            ("commands", commands),
            ("cuts", self._budget.cuts),
            ("notes", trace.notes),
            ("claims", trace.claims),
            ("died", self._died),
        ):
            if items:
                decided[name] = items
        self._died, parts = [], [b""]
        if (self._due or self._terrain) and (pictures := self._new_pictures()):
            decided["pictures"] = {
                layer.value: codec.pack_picture(picture, parts) for layer, picture in pictures
            }
        self._pending.append((decided, parts))
        if observation.frame % FLUSH_FRAMES == 0:
            self._flush()

    def end(self, report: Ending) -> None:
        """A game that broke off is left without a result."""
        self._flush(report.result if report.result in RESULTS else None)
        self._file.close()

    def _new_pictures(self) -> list[tuple[Layer, Picture]]:
        """Those that differ from the last kept. A layer that was not drawn has become blank."""
        new = [(Layer.TERRAIN, self._terrain)] if self._terrain else []
        for layer in sorted(self._due):
            now, before = (
                self._trace.pictures.get(layer, Picture()),
                self._kept.get(layer, Picture()),
            )
            if now.grid is not None or before.grid is not None or now != before:
                self._kept[layer] = now
                new.append((layer, now))
        self._terrain = None
        self._trace.layers -= self._due
        self._due.clear()
        return new

    def _flush(self, result: str | None = None) -> None:
        pending, self._pending = self._pending, []
        for record in pending:
            if isinstance(record, Observation):
                self._file.add(self._coder.pack(record))
            else:
                decided, parts = record
                times = decided["ticks"].items()
                decided["ticks"] = {stage: int(ms * TICKS_PER_MS) for stage, ms in times}
                parts[0] = codec.to_json(decided)
                self._file.add(parts)
        self._file.flush(self._frames, result)
