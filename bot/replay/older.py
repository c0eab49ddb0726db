"""Makes up for what recordings of the first release lack, so that they read like today's."""

import re

from bot.bridge.codes import Do
from bot.bridge.observation import Observation
from bot.replay.names import subject_name, type_name
from bot.runtime.trace import Color, Layer, Note, Picture

_ASKED = {Layer.SQUADS: (12, 1), Layer.FIGHTS: (12, 5), Layer.SEARCH: (48, 7)}
_ASKED[Layer.DISTANCE] = 480, 19
_SEARCH_ROW = re.compile(r"([> ]) *([-+]\d+) ± *(\d+) +(\d+)  (.+)")
_FIGHT_LABEL = re.compile(r"(\d{1,9})>(\d{1,9}) v (\d{1,9})>(\d{1,9}) \S+")
_DROPPED = re.compile(r"([a-z_]+) (-?\d{1,9}) by (\d{1,9})")


def asked_for(frame: int) -> list[Layer]:
    """The layers that were asked for on a frame, and were left out if there was nothing to draw."""
    return [layer for layer, (period, phase) in _ASKED.items() if frame % period == phase]


def in_words(layer: Layer, picture: Picture) -> Picture:
    """The search's rows under heads, and the fights' figures as what each side will lose."""
    if layer is Layer.SEARCH and not picture.heads:
        found = [match.groups() for row in picture.rows if (match := _SEARCH_ROW.fullmatch(row))]
        if found:
            picture = Picture(picture.shapes)
            rows = ((f"{mark} {plan}".strip(), *figures) for mark, *figures, plan in found)
            picture.table(("plan", "gain", "±", "playouts"), rows)
    elif layer is Layer.FIGHTS:
        picture = Picture(list(picture.shapes), picture.rows, picture.grid, picture.heads)
        for index, shape in enumerate(picture.shapes):
            if match := _FIGHT_LABEL.fullmatch(shape.text):
                ours, left, theirs, their_left = map(int, match.groups())
                choice = "fight" if shape.color == Color.GREEN else "flee"
                text = f"{choice}: lose {ours - left}, kill {theirs - their_left}"
                picture.shapes[index] = shape._replace(text=text)
    return picture


def search_picture(note: Note) -> Picture | None:
    """The decision that a `search` note tells of, for a frame on which it was not drawn."""
    gains = note.data.get("gains")
    if not (isinstance(gains, dict) and gains):
        return None
    chosen = max((plan for plan in gains if note.text.startswith(plan)), key=len, default=None)
    chosen = chosen or next(iter(gains))  # the script, which is weighed first
    plans = sorted(gains, key=lambda plan: plan != chosen)
    picture = Picture()
    picture.table(("plan", "gain"), (("> " * (p == chosen) + p, gains[p]) for p in plans))
    return picture


def with_names(note: Note, seen: Observation) -> Note:
    """`build observatory by probe #221` for the note `build 159 by 221`."""
    match = note.kind == "dropped" and _DROPPED.fullmatch(note.text)
    if not match or match[1].upper() not in Do.__members__:
        return note
    subject, unit = subject_name(Do[match[1].upper()], int(match[2])), int(match[3])
    kinds = map(type_name, seen.units["type"][seen.units["id"] == unit].tolist())
    return note._replace(text=" ".join(filter(None, (match[1], subject, "by", *kinds, f"#{unit}"))))
