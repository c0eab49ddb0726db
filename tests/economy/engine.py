"""The world and the economy alone, on OpenBW, with a test's own wishes and its own enemy."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

import yaml

from bot.bridge.gate import Gate
from bot.bridge.reader import Reader
from bot.bridge.writer import Writer
from bot.economy import Economy
from bot.economy.production import PASS_FRAMES
from bot.lab.scenes.layout import lay_out
from bot.lab.scenes.reading import read_scene
from bot.lab.scenes.stage import Stage
from bot.runtime.budget import Budget
from bot.runtime.settings import load_settings
from bot.runtime.trace import Trace
from bot.terrain import Paths, analyse
from bot.world import World

MAIN, NATURAL = [10, 13.5], [10, 46.5]
"""The centres of our depots on `duel`, in tiles."""
FAR_AWAY = {"far_away": {"type": "pylon", "at": [90, 70]}}


class EngineGame:
    def __init__(self):
        self.wishes, self.notes, self.commands = [], [], []
        self.enemy = lambda seen, game: []
        """Is shown each of the other side's frames, and gives its commands."""
        self._reader = None

    def join(self, client):
        self._client, match = client, client.next_match()
        self._frames, terrain = match.frames(), analyse(match.game.map)
        self.world, self.gate = (
            World(match.game, terrain, Paths(terrain), Trace()),
            Gate(match.game),
        )
        self.economy = Economy(self.world, None, self.gate, Budget())
        self.run(2)

    def play_theirs(self, memory):
        self._reader = self._reader or Reader(memory)
        Writer(memory).unit_commands(self.enemy(self._reader.observe(), self._reader.game))

    def step(self, also=lambda: None):
        seen, world = next(self._frames), self.world
        world.trace.begin(seen.frame)
        self.gate.begin(seen)
        world.update(seen)
        if seen.frame % PASS_FRAMES == 0:
            self.economy.submit([("test", self.wishes)])
        self.economy.work()
        also()
        self._client.writer.unit_commands(self.gate.commands)
        self.commands += self.gate.commands
        self.notes += world.trace.notes

    def run(self, frames):
        for _ in range(frames):
            self.step()

    def until(self, condition, limit):
        while not condition():
            holdups = [holdup.text for holdup in self.economy.production.holdups.values()]
            assert self.world.frame < limit, f"still waiting at frame {limit}: {holdups}"
            self.step()

    def has(self, kind, count=1):
        return self.world.finished_counts[kind] >= count

    def noted(self, kind):
        return [note.text for note in self.notes if note.kind == kind]


@contextmanager
def on_openbw(ours, theirs=None, terrain="duel", their_side=None, **our_side):
    """`ours` and `theirs` are groups of units, as a scene file has them."""
    theirs = {"units": {**(FAR_AWAY if terrain == "duel" else {}), **(theirs or {})}}
    scene = {"version": 1, "terrain": str(terrain), "jitter": 0, "in_charge": ["economy"]}
    scene |= {"ours": {"units": ours, **our_side}, "theirs": theirs | (their_side or {})}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scene.yaml"
        path.write_text(yaml.safe_dump(scene, sort_keys=False), "utf-8")
        stage = Stage(read_scene(path), "openbw", load_settings())
    game = EngineGame()
    with stage.open(lay_out(stage.scene, stage.map, 0), 0, game.play_theirs) as client:
        game.join(client)
        yield game
