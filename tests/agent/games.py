"""Short arena games, played by the whole agent or with a test's own wishes for a strategy."""

import functools
from pathlib import Path

from bot.agent import Agent, Briefing
from bot.arena import Arena, Piece, Scene, read_map
from bot.bridge.client import Client
from bot.economy.production import PASS_FRAMES
from bot.economy.sites import center_px
from bot.rules import UnitType
from bot.runtime.budget import Budget
from bot.runtime.settings import load_settings
from bot.runtime.trace import Trace

own_map = functools.cache(read_map)
COVE = read_map(Path(__file__).with_name("cove.yaml"))


def piece(kind, tile, owner=0, **fields):
    """A unit on a tile, or a building with that for its top-left tile."""
    return Piece(kind, owner, center_px(kind, tile), **fields)


def settled(game_map, *pieces, probes=4, **scene):
    """A nexus and its probes at the map's first start, and whatever else is given."""
    x, y = tile = game_map.start_tiles[0]
    workers = [piece(UnitType.PROBE, (x + i % 4, y + 3 + i // 4 % 3)) for i in range(probes)]
    return Scene([piece(UnitType.NEXUS, tile), *workers, *pieces], **scene)


def with_strategy(folder, text, name="mine"):
    """The settings that force a strategy of the test's own."""
    (folder / f"{name}.yaml").write_text(text, "utf-8")
    return [f"strategy.folder={folder}", f"strategy.opening={name}"]


class ArenaGame:
    """With `wishes`, a list that the test may change, those stand in for all of strategy."""

    def __init__(self, game_map, scene=None, settings=(), wishes=None):
        self._arena = Arena(game_map, "idle", 0, scene=scene)
        self._client = Client(self._arena.transport())
        self.match = self._client.next_match()
        self._frames = self.match.frames()
        settings = load_settings(None, ["runtime.fatal_errors=true", *settings])
        self.agent = Agent(self.match.game, Briefing(settings, 1), Budget(), Trace())
        self.world, self.economy = self.agent.world, self.agent.economy
        self.wishes, self.notes = wishes, []
        if wishes is not None:
            self.agent.strategy.update = self._spend
        self.step()

    def _spend(self, needs):
        if self.world.frame % PASS_FRAMES == 0:
            self.economy.spend([("test", self.wishes)])

    def step(self):
        """False once the match is over."""
        observation = next(self._frames, None)
        if observation:
            self._client.writer.unit_commands(self.agent.step(observation))
            self.notes += self.agent.trace.notes
        return observation is not None

    def run(self, frames):
        for _ in range(frames):
            self.step()

    def until(self, condition, limit):
        """Play until the condition holds, which must be by frame `limit`."""
        while not condition():
            assert self.world.frame < limit, f"still waiting at frame {limit}"
            assert self.step() or condition(), "the match is over"

    def has(self, kind, count=1):
        return self.world.finished_counts[kind] >= count

    def skip_to(self, frame):
        """Move the clock, and nothing else."""
        self._arena._board.facts["frame"] = frame

    def destroy(self, unit):
        board = self._arena._board
        board.remove(board.bodies[unit.id])
        self.run(2)

    def noted(self, kind):
        return [note.text for note in self.notes if note.kind == kind]
