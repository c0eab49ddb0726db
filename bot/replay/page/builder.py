"""Turns frames into a page's data as they come, for a finished game or a running one."""

from collections.abc import Callable, Iterator

from bot.bridge.observation import Observation
from bot.replay import older
from bot.replay.page.atlas import atlas
from bot.replay.page.chunks import CHUNK_FRAMES, Chunk
from bot.replay.page.document import packed, replay_document
from bot.replay.page.index import index
from bot.replay.recording import Frame, Recording
from bot.replay.review import Review
from bot.replay.story import Story
from bot.replay.truth import Truth
from bot.runtime.trace import Layer, Picture

Progress = Callable[[int, int], None]


class PageBuilder:
    """Give it every frame in order with `add`, or the whole recording with `read`."""

    def __init__(self, recording: Recording, truth: Truth | None = None) -> None:
        self.recording, self.story = recording, Story.begin(recording, truth)
        self.atlas = ""
        """What never changes in a game, packed. It is made from the first frame."""
        self._closed: list[str] = []
        self._starts: list[int] = []
        self._chunk: Chunk | None = None
        self._truths: Iterator[Observation] = truth.observations() if truth else iter(())
        self._next_truth = next(self._truths, None)
        self._drawn: set[Layer] = set()
        self._recorded: dict[Layer, Picture] = {}
        self._pictures: dict[Layer, Picture] = {}

    def read(self, progress: Progress = lambda *_: None) -> "PageBuilder":
        for frame in self.recording.frames():
            self.add(frame)
            if frame.number % CHUNK_FRAMES == 0:
                progress(frame.number, self.recording.frame_count)
        self.story.close()
        return self

    def add(self, frame: Frame) -> None:
        self.story.add(frame)
        if self._chunk is None:
            self.atlas = packed(atlas(self.recording.game, frame.pictures.get(Layer.TERRAIN)))
        if self._chunk is None or frame.number >= self._chunk.start + CHUNK_FRAMES:
            self._closed += self._chunk.lines() if self._chunk else ()
            self._chunk = Chunk(self.recording.game, frame.number)
            self._starts.append(frame.number)
        self._chunk.add(frame, self._pictures_of(frame))
        while self._next_truth and self._next_truth.frame <= frame.number:
            self._chunk.add_truth(self._next_truth)
            self._next_truth = next(self._truths, None)

    def review(self) -> Review:
        return Review.of(self.recording, self.story)

    def index(self, **more: object) -> str:
        """The story so far, packed."""
        drawn = [layer.value for layer in Layer if layer in self._drawn]
        plain = {**index(self.review()), "starts": self._starts, "drawn": drawn, "isLive": False}
        return packed({**plain, **more})

    def chunks(self) -> list[str]:
        """Two lines for each. Only the last chunk can still grow."""
        return [*self._closed, *(self._chunk.lines() if self._chunk else ())]

    def document(self) -> str:
        return replay_document([self.atlas, self.index(), *self.chunks()])

    def _pictures_of(self, frame: Frame) -> dict[Layer, Picture]:
        """The frame's own, and a change of plan at once even where it was drawn only later."""
        before, self._recorded = self._recorded, frame.pictures
        new = {}
        if frame.pictures is not before:
            new = {k: now for k, now in frame.pictures.items() if before.get(k) is not now}
        for note in frame.notes:
            if note.kind == "search" and (picture := older.search_picture(note)):
                new.setdefault(Layer.SEARCH, picture)
        if new:
            self._pictures = self._pictures | new
            self._drawn.update(layer for layer, picture in new.items() if not picture.is_blank)
        return self._pictures


def page(recording: Recording, progress: Progress = lambda *_: None) -> str:
    """The page of a recording, with the truth if that is kept beside it."""
    return PageBuilder(recording, Truth.beside(recording)).read(progress).document()
