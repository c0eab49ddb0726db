"""A melee opponent for OpenBW whose workers all go to find our base and attack it."""

import math
from collections.abc import Callable

from bot.bridge.client import Client
from bot.bridge.codes import Do, GameCommand
from bot.bridge.observation import Game, Observation
from bot.bridge.transport import Transport
from bot.bridge.writer import Command
from bot.matches.scripted.cue import Cue
from bot.matches.scripted.puppet import THINK_FRAMES, Puppet
from bot.matches.session import Report
from bot.rules import TILE_PX, Point, UnitType, units

RACE = "terran"
_PULSE_FRAMES = 100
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


def play_script(
    transport: Transport, name: str, last_frame: int | None, pulse: Callable[[int], None]
) -> tuple[Game, Report]:
    """Play `worker_rush` or `idle` to the end, or leave after `last_frame` as a draw."""
    client = Client(transport)
    match = client.next_match()
    rush = WorkerRush(match.game) if name == _RUSH.do else None
    report = Report(match.game.enemy.name, match.game.map.name, seed=0)
    for seen in match.frames():
        if last_frame is not None and seen.frame > last_frame:
            continue
        report.frames = seen.frame
        if seen.frame % _PULSE_FRAMES == 0:
            pulse(seen.frame)
        if seen.frame == last_frame:
            client.writer.game_command(GameCommand.LEAVE_GAME)
        elif rush and seen.frame % THINK_FRAMES == 0:
            client.writer.unit_commands(rush.commands(seen))
    if report.frames != last_frame:
        report.result = "win" if match.won else "loss"
    return match.game, report
