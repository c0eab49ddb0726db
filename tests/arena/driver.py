"""Plays the arena through the real client, so that tests see only what a bot would."""

import numpy as np

from bot.arena import Arena, Scene
from bot.bridge.client import Client
from bot.bridge.reader import events_in
from bot.bridge.writer import Command
from bot.rules import NEUTRAL, MapData


def plain(neutrals=(), height=0):
    """Open ground, 64 tiles square. `neutrals` are (type, x, y, resources)."""
    return MapData(
        "plain",
        np.ones((256, 256), bool),
        np.ones((64, 64), bool),
        np.zeros((64, 64), np.uint8) + np.uint8(height),
        ((4, 4), (50, 50)),
        np.array([(i, *row) for i, row in enumerate(neutrals)], NEUTRAL),
    )


class Driver:
    def __init__(self, arena):
        self.arena = arena
        self.client = Client(arena.transport())
        self.match = self.client.next_match()
        self._frames = self.match.frames()
        self.now = next(self._frames)

    def send(self, do, unit, target=-1, at=(0, 0), extra=0):
        self.client.writer.unit_commands([Command(do, unit, target, *at, extra)])

    def run(self, frames=1):
        for _ in range(frames):
            self.now = next(self._frames, self.now)
        return self

    def until(self, condition, limit=3000):
        """The number of frames until the condition holds."""
        for frames in range(limit):
            if condition():
                return frames
            self.run()
        raise AssertionError(f"still waiting after {limit} frames")

    def all(self, kind, player=None):
        rows = self.now.units
        return rows[(rows["type"] == kind) & (player is None or rows["player"] == player)]

    def ids(self, kind, player=None):
        return self.all(kind, player)["id"].tolist()

    def __getitem__(self, unit):
        rows = self.now.units[self.now.units["id"] == unit]
        return rows[0] if len(rows) else None

    def events(self, unit):
        return [kind for kind, a, _ in events_in(self.client.memory) if a == unit and kind >= 8]


def staged(*pieces, on=None, seed=0, **scene):
    return Driver(Arena(on or plain(), "idle", seed, scene=Scene(pieces, **scene)))
