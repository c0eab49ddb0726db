"""The trace: what the layers draw and report. The bot never reads it back."""

import enum
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Point = tuple[int, int]


class Layer(str, enum.Enum):
    TERRAIN = "terrain"
    DISTANCE = "distance"
    THREAT = "threat"
    SQUADS = "squads"
    ACTIONS = "actions"
    FIGHTS = "fights"
    SEARCH = "search"
    BUILDINGS = "buildings"
    PLANS = "plans"
    MEMORY = "memory"
    TIMING = "timing"
    BOT = "bot"
    """What a user's bot draws."""


class Color(enum.IntEnum):
    """Indices into the game's palette."""

    RED = 111
    BLUE = 165
    TEAL = 159
    PURPLE = 164
    ORANGE = 156
    WHITE = 255
    YELLOW = 135
    GREEN = 117
    CYAN = 128
    GREY = 74


class Shape(NamedTuple):
    """In map pixels. A line or box ends at (x2, y2); a circle's radius is x2."""

    kind: str
    x: int
    y: int
    x2: int
    y2: int
    color: int
    text: str = ""


@dataclass
class Picture:
    """What one layer shows until it is drawn again."""

    shapes: list[Shape] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)
    """Lines of text for a panel on the screen."""
    grid: NDArray[np.float32] | None = None
    """A value per tile, shown as heat. Zero and infinity stay clear."""
    heads: tuple[str, ...] = ()
    """With these, the rows that hold tabs are a table, and the tabs part its columns."""

    @property
    def is_blank(self) -> bool:
        """Nothing has been drawn or written."""
        return not (self.shapes or self.rows) and self.grid is None

    def table(self, heads: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
        """Add rows under headed columns. A picture has one table."""
        self.heads = tuple(heads)
        self.rows += ["\t".join(map(str, cells)) for cells in rows]

    def line(self, start: Point, end: Point, color: Color) -> None:
        self.shapes.append(Shape("line", *start, *end, color))

    def box(self, top_left: Point, bottom_right: Point, color: Color) -> None:
        self.shapes.append(Shape("box", *top_left, *bottom_right, color))

    def circle(self, center: Point, radius_px: int, color: Color) -> None:
        self.shapes.append(Shape("circle", *center, radius_px, 0, color))

    def text(self, at: Point, text: str, color: Color = Color.WHITE) -> None:
        self.shapes.append(Shape("text", *at, 0, 0, color, text))


class Note(NamedTuple):
    """Something that happened, for the log and the viewer's timeline. `data` is plain JSON."""

    frame: int
    kind: str
    text: str
    at_px: Point | None
    data: dict[str, Any]


class Claim(NamedTuple):
    """The action that now holds a unit, and its target's id, or -1. No action lets it go."""

    unit: int
    action: str
    target: int


class Trace:
    """Collects one frame's output. A layer that is off costs one set look-up."""

    def __init__(self, layers: Iterable[Layer] = ()) -> None:
        self.layers = set(layers)
        """The layers to draw on this frame. Whoever shows or records them may change the set."""
        self.to_record: set[Layer] | None = None
        """The layers that a recorder will keep of this frame, or None if there is no recorder."""
        self.wants_claims = False
        """Claims are appended only while this is true."""
        self.frame = 0
        self.pictures: dict[Layer, Picture] = {}
        self.notes: list[Note] = []
        self.claims: list[Claim] = []
        """The claims that changed on this frame."""
        self.stage_ms: dict[str, float] = {}

    def begin(self, frame: int) -> None:
        self.frame = frame
        self.pictures, self.notes, self.claims, self.stage_ms = {}, [], [], {}

    def picture(self, layer: Layer) -> Picture | None:
        """The layer's picture for this frame, or None if nobody is looking."""
        if layer not in self.layers:
            return None
        return self.pictures.setdefault(layer, Picture())

    def redraw(self, *layers: Layer) -> None:
        """Say, before drawing them, that these layers changed: a recorder then keeps this frame."""
        if self.to_record is not None:
            self.to_record.update(layers)
            self.layers.update(layers)

    def note(self, kind: str, text: str, at_px: Point | None = None, **data: Any) -> None:
        self.notes.append(Note(self.frame, kind, text, at_px, data))
