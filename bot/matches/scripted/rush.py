"""A melee opponent for OpenBW whose workers all go to find our base and attack it."""

import math

from bot.bridge.client import Client
from bot.bridge.codes import Do
from bot.bridge.observation import Game, Observation
from bot.bridge.transport import Transport
from bot.bridge.writer import Command
from bot.matches.scripted.cue import Cue
from bot.matches.scripted.puppet import THINK_FRAMES, Puppet
from bot.rules import TILE_PX, Point, UnitType, units

RACE = "terran"
_RUSH = Cue("worker_rush", ())


class WorkerRush:
    """It knows only what its units see. Its first 50 minerals buy one more worker."""

    def __init__(self, game: Game) -> None:
        self._game, self._puppet = game, Puppet(game)
        home = game.start_tile or (0, 0)
        others = (tile for tile in game.map.start_tiles if tile != home)
        self._unseen_tiles = sorted(others, key=lambda tile: math.dist(tile, home))
        self._buildings_px: dict[int, Point] = {}

    def commands(self, seen: Observation) -> list[Command]:
        own = seen.units[seen.units["player"] == self._game.me]
        workers = own["id"][units.IS_WORKER[own["type"]] & own["completed"]].tolist()
        commands = self._puppet.commands(seen, [(_RUSH, workers)], self._quarry_px(seen))
        if seen.stock.minerals >= units.MINERALS[UnitType.SCV]:
            depots = own["id"][units.IS_DEPOT[own["type"]]].tolist()
            commands += [Command(Do.TRAIN, depot, extra=UnitType.SCV) for depot in depots]
        return commands

    def _quarry_px(self, seen: Observation) -> list[Point]:
        """The buildings that it has seen, or else the next start location."""
        rows = seen.units
        found = rows[(rows["player"] == self._game.enemies[0]) & units.IS_BUILDING[rows["type"]]]
        self._buildings_px = {
            unit: (x, y)
            for unit, (x, y) in self._buildings_px.items()
            if not seen.visible[x // TILE_PX, y // TILE_PX]
        } | {unit: (x, y) for unit, x, y in found[["id", "x", "y"]].tolist()}
        self._unseen_tiles = [tile for tile in self._unseen_tiles if not seen.visible[tile]]
        starts_px = [(x * TILE_PX, y * TILE_PX) for x, y in self._unseen_tiles[:1]]
        return list(self._buildings_px.values()) or starts_px


def play_worker_rush(transport: Transport) -> None:
    client = Client(transport)
    match = client.next_match()
    rush = WorkerRush(match.game)
    for seen in match.frames():
        if seen.frame % THINK_FRAMES == 0:
            client.writer.unit_commands(rush.commands(seen))
