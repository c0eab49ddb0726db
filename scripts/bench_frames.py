"""The whole bot's CPU time a frame, at 200 supply against 200, in the arena.

    python scripts/bench_frames.py [--map M] [--runs N] [--set a.b=value]

Both sides have three working bases, and the enemy's army attacks ours. The bot runs as it does
live: reading the frame, deciding under its clock budget, writing commands, and collecting garbage.
"""

import argparse
import math
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from bot.agent import Agent
from bot.arena import Arena, Piece, Scene, read_map
from bot.arena.scenes import DEPOT, WORKER
from bot.bridge.client import Client
from bot.bridge.observation import Observation
from bot.bridge.writer import Command
from bot.matches.session import Session, Watcher
from bot.matches.timing import summarize
from bot.rules import TILE_PX, MapData, Point, Race, Tech, units
from bot.rules import UnitType as U
from bot.runtime.budget import ClockBudget
from bot.runtime.folders import Folders
from bot.runtime.kernels import warm
from bot.runtime.settings import Settings, load_settings
from bot.terrain import Body, Paths, Terrain, load_terrain

LIMIT_MS = 35
LATE_FRAME, FRAMES, WORKERS_A_BASE = 20_000, 1200, 20
ARMIES = {  # 140 supply each
    Race.PROTOSS: {
        U.DRAGOON: 30, U.ZEALOT: 20, U.HIGH_TEMPLAR: 4, U.ARCHON: 2, U.REAVER: 2, U.ARBITER: 1,
        U.CARRIER: 1, U.SHUTTLE: 1, U.OBSERVER: 4,
    },
    Race.TERRAN: {U.MARINE: 50, U.MEDIC: 10, U.VULTURE: 16, U.SIEGE_TANK: 16, U.GOLIATH: 8},
    Race.ZERG: {U.ZERGLING: 120, U.HYDRALISK: 44, U.MUTALISK: 12, U.ULTRALISK: 3},
}  # fmt: skip
TOWN = [U.CYBERNETICS_CORE, U.FORGE, U.ROBOTICS_FACILITY, U.TEMPLAR_ARCHIVES, *[U.GATEWAY] * 12]
PYLONS = 22


class Ground:
    """Hands out each tile once, nearest to a point first."""

    def __init__(self, game_map: MapData, terrain: Terrain) -> None:
        self._free = game_map.buildable & (terrain.area_tiles >= 0)
        for _, _, x, y, _ in game_map.neutrals.tolist():
            x, y = x // TILE_PX, y // TILE_PX
            self._free[max(x - 4, 0) : x + 5, max(y - 2, 0) : y + 3] = False
        for base in terrain.bases:
            x, y = base.depot_tile
            self._free[x : x + 4, y : y + 3] = False

    def plots(self, near_px: Point, wide: int = 1, high: int = 1) -> Iterator[Point]:
        width, height = self._free.shape
        tiles = [
            (x, y) for x in range(0, width - wide, wide) for y in range(0, height - high, high)
        ]
        for x, y in sorted(tiles, key=lambda t: math.dist(near_px, (t[0] * 32, t[1] * 32))):
            if self._free[x : x + wide, y : y + high].all():
                self._free[x : x + wide, y : y + high] = False
                yield x * TILE_PX + wide // 2 * TILE_PX + 8, y * TILE_PX + high // 2 * TILE_PX + 8


def late_game(game_map: MapData, enemy_race: Race) -> Scene:
    terrain = load_terrain(game_map, None)
    ground, pieces = Ground(game_map, terrain), []
    ours, theirs = (terrain.base_at(game_map.start_tiles[index]) for index in (0, -1))
    way = Paths(terrain).to_base(theirs, Body.LARGE).path(ours.center_px)
    fronts = way[len(way) * 4 // 10], way[len(way) * 6 // 10]
    plots = ground.plots(ours.center_px, 5, 4)
    for index in range(PYLONS):
        pieces += [Piece(kind, 0, next(plots)) for kind in (U.PYLON, *TOWN[index : index + 1])]
    for side, (main, race) in enumerate(((ours, Race.PROTOSS), (theirs, enemy_race))):
        distances = terrain.base_distance_px[main.index]
        for base in sorted(terrain.bases, key=lambda base: distances[base.index])[:3]:
            plots = ground.plots(base.center_px)
            pieces.append(Piece(DEPOT[race], side, base.center_px))
            pieces += [Piece(WORKER[race], side, next(plots)) for _ in range(WORKERS_A_BASE)]
        plots, goal = ground.plots(fronts[side]), ours.center_px if side else None
        for kind, count in ARMIES[race].items():
            ammo, energy = 4 * (kind in (U.REAVER, U.CARRIER)), units.MAX_ENERGY[kind]
            loaded = {"ammo": ammo, "energy": energy, "attack_px": goal}
            pieces += [Piece(kind, side, next(plots), **loaded) for _ in range(count)]
        assert sum(int(units.SUPPLY[p.type]) for p in pieces if p.owner == side) == 2 * 200
    spells = (Tech.PSIONIC_STORM, Tech.STASIS_FIELD)
    return Scene(pieces, (spells, ()), minerals=2000, gas=1000)


class Gauge(Watcher):
    def __init__(self, arena: Arena, session: Session) -> None:
        self._arena, self._session = arena, session
        self.worst, self.most_enemies = (0.0, ""), 0
        self.times: list[float] = []

    def start(self, agent: Agent, client: Client) -> None:
        self.agent = agent
        self._arena._board.facts["frame"] = LATE_FRAME - 11  # or this army would read as a rush

    def after_frame(self, observation: Observation, commands: list[Command], ms: float) -> None:
        if observation.frame >= LATE_FRAME:
            stages, (_, cpu_ms) = self.agent.trace.stage_ms, self._session.stopwatch.held_ms()
            self.worst = max(self.worst, (cpu_ms, max(stages, key=stages.get)))
            self.times.append(cpu_ms)
            self.most_enemies = max(self.most_enemies, int(self.agent.world.enemies.visible.sum()))


def play(game_map: MapData, scene: Scene, settings: Settings) -> Gauge:
    arena = Arena(game_map, "idle", 0, scene=scene)
    with tempfile.TemporaryDirectory() as scratch:
        session = Session(arena.transport(), settings, Folders.tournament(Path(scratch)))
        gauge = Gauge(arena, session)
        budget = ClockBudget(settings.runtime.frame_budget_ms, time.thread_time)
        session.play(session.client.next_match(), 0, budget, [gauge], LATE_FRAME + FRAMES)
    return gauge


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--map", default="crossroads", help="one of ours, or a .frame0.bin")
    parser.add_argument("--runs", type=int, default=3, help="the best is reported")
    parser.add_argument("--set", action="append", default=[], metavar="a.b=value")
    options = parser.parse_args()
    game_map, worst_ms = read_map(options.map), 0.0
    warm()
    for race in ARMIES:
        name = race.name.lower()
        fixed = ["runtime.fatal_errors=true", f"strategy.opening=versus_{name}"]
        settings, scene = load_settings(None, fixed + options.set), late_game(game_map, race)
        runs = [play(game_map, scene, settings) for _ in range(options.runs)]
        best = min(runs, key=lambda run: run.worst)
        world, worst_ms = best.agent.world, max(worst_ms, best.worst[0])
        print(
            f"{name:8} ms a frame: {summarize(best.times)}, the worst mostly in {best.worst[1]}; "
            f"up to {best.most_enemies} enemies in sight, "
            f"value killed {world.killed_value} and lost {world.lost_value}"
        )
    print(f"worst frame: {worst_ms:.1f} ms of CPU time; the limit is {LIMIT_MS}")
    sys.exit(worst_ms > LIMIT_MS)


if __name__ == "__main__":
    main()
