"""A recording as one web page. All data is gzipped and in base64, so no name can be markup."""

import base64
import gzip
import io
import struct
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from string import Template
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.replay import palette
from bot.replay.codec import heat, to_json
from bot.replay.names import FRAME_MS, command_text, short_name, type_name
from bot.replay.recording import Frame, Recording
from bot.replay.sides import Side, sides_by_player
from bot.replay.story import Death, Story
from bot.replay.summary import battle_line, headline, tally
from bot.rules import BulletType, UnitOrder, units
from bot.runtime.trace import Layer, Picture

CHUNK_FRAMES = 240
"""The page unpacks this many frames at a time, and keeps only a few such chunks."""
FOG_FRAMES = 8
LOSS_GAP_FRAMES = 120
"""Losses closer together than this are one entry of the timeline."""

_SOURCES = Path(__file__).parent / "viewer"
_SCRIPTS = ("game.js", "map.js", "charts.js", "panels.js", "main.js")
_NUMBERS = (
    *("type", "x", "y", "hp", "shields", "energy", "resources", "cooldown"),
    *("order", "target", "transport"),
)
_FLAGS = ("completed", "cloaked", "burrowed", "detected")
_COLUMNS = (*_NUMBERS, "side", "flags")
"""The lowest flag says that the unit is readable; `_FLAGS` follow."""


def page(recording: Recording, progress: Callable[[int, int], None] = lambda *_: None) -> str:
    story, sides = Story(recording.game), sides_by_player(recording.game)
    claims: dict[int, list[Any]] = defaultdict(list)
    commands: dict[int, list[Any]] = defaultdict(list)
    chunks, starts, batch = [], [], []
    for frame in recording.frames():
        is_last = frame.number == recording.frame_count - 1
        story.add(frame, is_last)
        for claim in frame.claims:
            claims[claim.unit].append((frame.number, claim.action, claim.target))
        for command in frame.commands:
            commands[command.unit].append((frame.number, command_text(command)))
        batch.append(frame)
        if len(batch) == CHUNK_FRAMES or is_last:
            chunks.append(_chunk(batch, sides))
            starts.append(batch[0].number)
            batch = []
            progress(frame.number, recording.frame_count)
    index = {**_index(recording, story), "starts": starts, "claims": claims, "commands": commands}
    return Template(_source("page.html")).substitute(
        style=_source("style.css"),
        script="\n".join(map(_source, _SCRIPTS)),
        data="\n".join([_packed(index), *chunks]),
    )


def _source(name: str) -> str:
    return (_SOURCES / name).read_text(encoding="utf-8")


def _packed(plain: dict[str, Any], *arrays: NDArray[Any]) -> str:
    """The length of the JSON, the JSON, and then the arrays' bytes."""
    text = to_json(plain)
    text += b" " * (len(text) % 2)
    content = b"".join([struct.pack("<I", len(text)), text, *(a.tobytes() for a in arrays)])
    return base64.b64encode(gzip.compress(content, 4, mtime=0)).decode()


def _index(recording: Recording, story: Story) -> dict[str, Any]:
    ground, image = recording.game.map, io.BytesIO()
    palette.ground_image(ground).save(image, "PNG")
    return {
        "title": headline(recording),
        "frameCount": recording.frame_count,
        "frameMs": FRAME_MS,
        "fogFrames": FOG_FRAMES,
        "hasFog": not recording.game.is_replay,
        "sizeTiles": ground.size_tiles,
        "ground": base64.b64encode(image.getvalue()).decode(),
        "neutrals": ground.neutrals[["type", "x", "y"]],
        "columns": _COLUMNS,
        "flags": ("readable", *_FLAGS),
        "types": [_unit_type(kind) for kind in range(units.COUNT)],
        "orders": {order.value: order.name.lower() for order in UnitOrder},
        "storm": BulletType.PSIONIC_STORM,
        "layers": [layer.value for layer in Layer],
        "colors": {"sides": palette.SIDES, "shapes": palette.SHAPES, "heat": palette.HEAT},
        "series": _series(story),
        "events": sorted(_events(story), key=lambda event: event[0]),
    }


def _unit_type(kind: int) -> dict[str, Any]:
    edges = (units.LEFT_PX, units.UP_PX, units.RIGHT_PX, units.DOWN_PX)
    return {
        "name": type_name(kind),
        "label": short_name(kind),
        "edges": [edge[kind] for edge in edges],
        "health": units.MAX_HP[kind] + units.MAX_SHIELDS[kind],
        "square": units.IS_BUILDING[kind] | units.IS_MINERAL[kind],
        "flies": units.IS_FLYER[kind],
        "spell": units.IS_SPELL[kind],
        "color": palette.RESOURCES.get(kind),
    }


def _series(story: Story) -> dict[str, list[float]]:
    rows = [
        {
            "frame": sample.frame,
            "minerals": sample.stock.minerals,
            "gas": sample.stock.gas,
            "supply": (sample.stock.supply_used + 1) // 2,
            "supplyLimit": sample.stock.supply_total // 2,
            "workers": sample.ours.workers,
            "enemyWorkers": sample.theirs.workers,
            "army": sample.ours.army_value,
            "enemyArmy": sample.theirs.army_value,
            "meanMs": round(sample.mean_ms, 2),
            "worstMs": sample.worst_ms,
        }
        for sample in story.samples
    ]
    return {name: [row[name] for row in rows] for name in rows[0]}


def _events(story: Story) -> Iterator[tuple[int, str, str, Any]]:
    """The timeline's entries: frame, kind, text and place."""
    for note in story.notes:
        if note.kind not in ("battle", "battle_end"):
            yield note.frame, note.kind, note.text, note.at_px
    for battle in story.battles:
        yield battle.frame, "battle", f"{battle.text}: {battle_line(battle)}", battle.at_px
    for start, end in story.supply_blocks:
        yield start, "supply", f"blocked for {(end - start) * FRAME_MS // 1000} s", None
    runs: list[list[Death]] = []
    for death in story.deaths:
        if death.side == Side.OURS and not units.IS_BUILDING[death.type]:
            if not runs or death.frame - runs[-1][-1].frame > LOSS_GAP_FRAMES:
                runs.append([])
            runs[-1].append(death)
    for run in runs:
        yield run[0].frame - 1, "loss", f"lost {', '.join(tally(run))}", run[0].at_px


def _chunk(frames: list[Frame], sides: NDArray[np.int32]) -> str:
    """Units as [column, unit, frame], and fog as [sample, y, x], each against the time before."""
    seen = [frame.observation for frame in frames]
    rows = np.concatenate([observation.units for observation in seen])
    times = np.repeat(np.arange(len(seen)), [len(observation.units) for observation in seen])
    ids, slots = np.unique(rows["id"], return_inverse=True)
    columns = [rows[name] for name in _NUMBERS] + [sides.take(rows["player"], mode="wrap")]
    columns.append(np.sum([rows[name] << bit for bit, name in enumerate(_FLAGS, 1)], axis=0) + 1)
    table = np.zeros((len(columns), len(ids) * len(seen)), "<i2")
    cells = slots * len(seen) + times
    for target, column in zip(table, columns, strict=True):
        target[cells] = column.clip(-1, 32767)
    steps = np.diff(table.reshape(-1, len(seen)), prepend=np.int16(0))
    fog = np.stack([(o.visible + 2 * o.creep.astype(np.uint8)).T for o in seen[::FOG_FRAMES]])
    plain = {
        "ids": ids,
        "frames": [
            {
                "number": frame.number,
                "stock": frame.observation.stock[:4],
                "totalMs": frame.total_ms,
                "stageMs": frame.stage_ms,
                "bullets": frame.observation.bullets[["type", "x", "y"]],
            }
            for frame in frames
        ],
        "pictures": list(_new_pictures(frames)),
    }
    return _packed(plain, steps, np.diff(fog, axis=0, prepend=np.uint8(0)))


def _new_pictures(frames: list[Frame]) -> Iterator[dict[str, Any]]:
    shown: dict[Layer, Picture] = {}
    for frame in frames:
        for layer, picture in frame.pictures.items():
            if shown.get(layer) is not picture:
                levels = None if picture.grid is None else heat(picture.grid)[0].T
                yield {
                    "frame": frame.number,
                    "layer": layer.value,
                    "shapes": picture.shapes,
                    "rows": picture.rows,
                    "grid": None if levels is None else base64.b64encode(levels.tobytes()).decode(),
                }
        shown = frame.pictures
