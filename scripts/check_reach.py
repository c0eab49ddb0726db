"""Walks a squad and a worker transfer to every base of a map that they can reach, on OpenBW.

python scripts/check_reach.py MAP.scx... [--seed N] [--record FOLDER]

A nexus stands at every base. The bases come in an order that the seed shuffles. The squad has an
attack order, and the workers move because every other base is evacuated. Exits 1 if any is stuck.
"""

import argparse
import math
import random
import sys
from collections.abc import Callable
from pathlib import Path

from bot.agent import Agent, Briefing
from bot.bridge.client import Client
from bot.bridge.observation import Observation
from bot.bridge.writer import Command
from bot.lab.scenes.director import StagedAgent
from bot.lab.scenes.run import Run
from bot.lab.scenes.scene import OPENBW, Cue, Group, Scene, Side
from bot.lab.scenes.stage import Stage
from bot.matches.maps import load_map
from bot.matches.session import Watcher
from bot.replay.recorder import Recorder
from bot.rules import TILE_PX, UnitOrder, UnitType
from bot.runtime.errors import InputError
from bot.runtime.folders import Folders
from bot.runtime.kernels import warm
from bot.runtime.settings import load_settings
from bot.terrain import Base, Body, Paths, analyse
from bot.world import Units

SQUAD = {"zealots": (UnitType.ZEALOT, 6), "dragoons": (UnitType.DRAGOON, 6)}
WORKERS = 6
ARRIVED_PX = 8 * TILE_PX
SLOWEST_PX_A_FRAME = 2  # half a zealot's speed
SPARE_FRAMES = 480
LOOK_FRAMES = 8


class Tour(Watcher):
    """A leg ends when all the squad have been near the base and every worker has mined there."""

    def __init__(self, start: Base, bases: list[Base], call_off: Callable[[], None]) -> None:
        self._base, self._ahead, self._call_off = start, list(bases), call_off
        self._on_the_way: set[int] = set()
        self._began = self._deadline = self._way_px = 0
        self.stuck = self.legs = 0

    def start(self, agent: Agent, client: Client) -> None:
        assert isinstance(agent, StagedAgent)
        self._agent, self._client, self._world = agent, client, agent.world
        by_tile = {base.depot_tile: base for base in agent.world.terrain.bases}  # with its own ids
        self._base, *self._ahead = (by_tile[b.depot_tile] for b in (self._base, *self._ahead))

    def after_frame(self, observation: Observation, commands: list[Command], ms: float) -> None:
        if self._agent.began_on is None:
            return
        if observation.frame % LOOK_FRAMES == 0:
            self._on_the_way -= set(self._arrivals().id.tolist())
            if not self._on_the_way or observation.frame >= self._deadline:
                self._end_leg()
                self._begin_leg()
        mining, sent = self._agent.economy.mining, len(commands)
        for base in self._world.terrain.bases:
            if base.index != self._base.index:
                mining.fields.evacuate(base)
        mining.update()
        self._client.writer.unit_commands(commands[sent:])

    def _arrivals(self) -> Units:
        world, base = self._world, self._base
        army, workers = world.army, world.workers
        near = world.paths.to_base(base, Body.LARGE).at_many(army.x, army.y) < ARRIVED_PX
        mining = workers.where(workers.order == UnitOrder.MINING_MINERALS.value)
        return army.where(near) + mining.near_any(world.minerals_at(base), 3 * TILE_PX)

    def _begin_leg(self) -> None:
        world, last = self._world, self._base
        if not self._ahead:
            self._call_off()
            return
        self._base = base = self._ahead.pop(0)
        self._way_px = round(world.paths.to_base(base, Body.LARGE).at(last.center_px))
        self._began = world.frame
        self._deadline = world.frame + SPARE_FRAMES + self._way_px // SLOWEST_PX_A_FRAME
        movers = world.army if base.blocking_mineral_ids else world.army + world.workers
        self._on_the_way = set(movers.id.tolist())
        self._agent.cues = (Cue("attack_area", tuple(SQUAD), to_px=base.center_px),)

    def _end_leg(self) -> None:
        if not self._deadline:
            return
        world, frames = self._world, self._world.frame - self._began
        self.legs += 1
        self.stuck += len(self._on_the_way)
        way = f"{self._way_px // TILE_PX} tiles in {frames} frames"
        print(f"  frame {world.frame}: base {self._base.depot_tile}, {way}")
        for unit in world.units(sorted(self._on_the_way)):
            kind, order = UnitType(unit.type).name.lower(), UnitOrder(unit.order).name.lower()
            still = f"still for {world.frame - unit.moved_frame} frames"
            print(f"    STUCK: {kind} {unit.id} at {unit.at} px, {order}, {still}")


def check(path: Path, seed: int, record: Path | None) -> int:
    """How many units were stuck, over all legs."""
    settings, luck = load_settings(None, ["runtime.fatal_errors=true"]), random.Random(seed)
    terrain = analyse(load_map(str(path), settings))
    start, paths = luck.choice([base for base in terrain.bases if base.is_start]), Paths(terrain)
    way_home = paths.to_base(start, Body.LARGE)
    others = [base for base in terrain.bases if base is not start]
    reachable = [base for base in others if math.isfinite(way_home.at(base.center_px))]
    cut_off = [base.depot_tile for base in others if base not in reachable]
    luck.shuffle(reachable)
    print(f"{path.name}: from {start.depot_tile}; out of reach on foot: {cut_off or 'none'}")
    groups = [
        *(
            Group(f"nexus {base.index}", UnitType.NEXUS, base.center_px)
            for base in (start, *reachable)
            if not base.blocking_mineral_ids
        ),
        *(Group(name, kind, start.center_px, count) for name, (kind, count) in SQUAD.items()),
        Group("probes", UnitType.PROBE, start.center_px, WORKERS),
    ]
    ours = Side(tuple(groups), start_px=start.center_px)
    scene = Scene(path.stem, path, str(path), (ours, Side()), frames=sys.maxsize)
    run = Run(Stage(scene, OPENBW, settings), Briefing(settings, seed), Folders.local().cache)
    tour = Tour(start, [*reachable, start], lambda: setattr(run, "called_off", True))
    run.play([tour, *([Recorder(record / f"{path.stem}.rec")] if record else [])])
    print(f"{path.name}: {tour.legs} legs, {tour.stuck} stuck")
    return tour.stuck


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=0, help="chooses the start and the order")
    parser.add_argument("--record", type=Path, help="a folder for recordings")
    arguments = parser.parse_args()
    warm(lambda done, total: None)
    try:
        stuck = sum(check(path, arguments.seed, arguments.record) for path in arguments.maps)
    except InputError as error:
        parser.exit(2, f"{error}\n")
    sys.exit(stuck > 0)


if __name__ == "__main__":
    main()
