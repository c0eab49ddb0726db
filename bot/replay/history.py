"""One unit's decisions, and one frame's state, as text."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from bot.bridge.codes import EventType
from bot.replay import older
from bot.replay.jobs import job_of
from bot.replay.names import clock, command_text, name_of, picture_lines, printable, type_name
from bot.replay.recording import Frame, Recording
from bot.replay.sides import Side, sides_by_player
from bot.replay.summary import note_line, when
from bot.rules import Point, UnitOrder
from bot.runtime.errors import InputError
from bot.runtime.trace import Claim


def unit_history(recording: Recording, unit: int, start: int = 0, stop: int | None = None) -> str:
    """A line for each frame on which the unit was claimed, commanded, hurt, changed or lost."""
    lines: list[str] = []
    before: Any = None
    for frame in recording.frames(start, stop):
        rows = frame.observation.units
        found = np.flatnonzero(rows["id"] == unit)
        now = rows[found[0]] if len(found) else None
        if happened := "; ".join(_happenings(frame, unit, before, now)):
            last = before if now is None else now
            lines.append(
                f"{when(frame.number)} {'' if last is None else _state(last):44} {happened}"
            )
        before = now
    if not lines:
        raise InputError(f"unit {unit} is never seen in those frames of {recording.path}")
    return "\n".join(lines)


def notes_text(recording: Recording, kinds: list[str], start: int, stop: int | None) -> str:
    """A line for each note of these kinds, with its data. The kind `all` stands for every one."""
    lines = []
    for frame in recording.frames(start, stop):
        for note in frame.notes:
            if note.kind in kinds or "all" in kinds:
                data = [f"{key}={value}" for key, value in note.data.items() if key != "traceback"]
                said = note_line(older.with_names(note, frame.observation))
                lines.append(f"{when(note.frame)} {said}  {printable(' '.join(data))}".rstrip())
                trace = str(note.data.get("traceback", "")).splitlines()
                lines += [f"{'':9}{printable(line)}" for line in trace]
    return "\n".join(lines) or "no such notes"


def frame_text(recording: Recording, frame: Frame, center_px: Point | None, span_px: int) -> str:
    """The panels, the notes, and the players' units: all, or those in a square around a place."""
    notes = (note_line(older.with_names(note, frame.observation)) for note in frame.notes)
    lines = [status(frame), *notes]
    for layer, picture in frame.pictures.items():
        lines += [
            f"{layer.value}: {line}" for line in picture_lines(older.in_words(layer, picture))
        ]
    rows = frame.observation.units
    if center_px:
        far_px = np.maximum(abs(rows["x"] - center_px[0]), abs(rows["y"] - center_px[1]))
        rows = rows[far_px <= span_px // 2]
    sides = sides_by_player(recording.game).take(rows["player"], mode="wrap")
    for side in (Side.OURS, Side.THEIRS):
        for row in np.sort(rows[sides == side], order=["type", "id"]):
            claim = job_of(row, frame.held.get(int(row["id"])))
            name = f"{side.name.lower():6} #{row['id']:<4} {type_name(row['type']):18}"
            lines.append(f"{name} {_state(row):44} {claim_text(claim) if claim else ''}".rstrip())
    return "\n".join(lines)


def status(frame: Frame) -> str:
    stock = frame.observation.stock
    return (
        f"frame {frame.number} ({clock(frame.number)})  {stock.minerals} minerals  {stock.gas} gas"
        f"  {(stock.supply_used + 1) // 2}/{stock.supply_total // 2}"
    )


def claim_text(claim: Claim) -> str:
    return printable(claim.action) + (f" #{claim.target}" if claim.target >= 0 else "")


def _happenings(frame: Frame, unit: int, before: Any, now: Any) -> Iterator[str]:
    if any(event[:2] == (EventType.UNIT_DESTROY, unit) for event in frame.observation.events):
        yield "destroyed"
    elif now is None and before is not None:
        yield "out of sight"
    elif now is not None and (before is None or before["type"] != now["type"]):
        yield f"{type_name(now['type'])} of player {now['player']}"
    if before is not None and now is not None:
        damage = before["hp"] + before["shields"] - now["hp"] - now["shields"]
        if damage > 0 and now["detected"]:
            yield f"hit for {damage}"
        if now["cooldown"] > before["cooldown"]:
            yield "fires"
    for claim in frame.claims:
        if claim.unit == unit:
            yield f"claimed by {claim_text(claim)}" if claim.action else "let go"
    yield from (f"sent {command_text(sent)}" for sent in frame.commands if sent.unit == unit)


def _state(row: Any) -> str:
    order = name_of(UnitOrder, row["order"]) + (f" #{row['target']}" if row["target"] >= 0 else "")
    return f"{row['x']:4},{row['y']:<4} hp {row['hp']}+{row['shields']:<3} {order}"
