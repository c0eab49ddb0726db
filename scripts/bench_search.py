"""Times the tactics search.

python scripts/bench_search.py ../shared/maps/ladder/fighting_spirit.frame0.bin
"""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from bot.arena import read_map
from bot.rules import MapData
from bot.runtime import kernels
from bot.tactics.search.boss import DECISION_FRAMES
from bot.tactics.search.state import TICK_FRAMES, TICKS
from bot.terrain import Body, analyse

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests.staging import block, enemy, own
from tests.tactics import scenes

SQUADS = 6
OUR_SQUAD = {"dragoon": 4, "zealot": 3}
THEIR_SQUAD = {"sieged_tank": 2, "vulture": 3, "goliath": 2}


def middle_game(game_map: MapData) -> scenes.Table:
    """Three bases and six squads a side, spread over the map, with towers and an unseen army."""
    terrain = analyse(game_map)
    first, *others = (terrain.base_at(tile) for tile in game_map.start_tiles)
    cast: list[Any] = []
    open_px = [area.center_px for area in terrain.areas if area.size_tiles > 100]
    open_px += [choke.center_px for choke in terrain.chokes if not choke.blocked]
    taken_px: list[tuple[int, int]] = []
    for make, main, squad, tower in (
        (own, first, OUR_SQUAD, "photon_cannon"),
        (enemy, others[-1], THEIR_SQUAD, "bunker"),
    ):
        assert main
        for index in terrain.base_distance_px[main.index].argsort()[:3]:
            x, y = terrain.bases[index].center_px
            cast += [*scenes.base(make, (x, y)), make(tower, x + 96, y)]
        open_px.sort(key=lambda at: terrain.ground_distance_px(main.center_px, at))
        first_squad = len(taken_px)
        for x, y in open_px:
            apart = all(np.hypot(x - a, y - b) > 480 for a, b in taken_px)
            if apart and len(taken_px) < first_squad + SQUADS:
                taken_px.append((x, y))
                for row, (kind, count) in enumerate(squad.items()):
                    cast += block(make, kind, count, x - 50, y - 36 + 36 * row, columns=4)
    x, y = taken_px[0]
    table = scenes.Table(cast, own("shuttle", x, y), own("reaver", x, y + 40), game_map=game_map)
    table.agent.opponent.unseen_value = 800
    table.world.paths.to_point(table.world.home.center_px, Body.LARGE)
    return table


def speed(game_map: MapData, decisions: int, repeats: int) -> None:
    """Each frame counts at its least over the repeats, which are identical, to shed other load."""
    kernels.warm()
    runs = []
    for _ in range(repeats):
        table = middle_game(game_map)
        table.decide(1)
        search, ms = table.search, np.zeros(decisions * DECISION_FRAMES)

        def timed(work: Callable[..., Any], table: Any = table, ms: Any = ms) -> Callable[..., Any]:
            def call(*arguments: Any) -> Any:
                started = time.thread_time()
                result = work(*arguments)
                ms[table.frame % len(ms)] += (time.thread_time() - started) * 1000
                return result

            return call

        search.think = timed(search.think)
        table.think(len(ms))
        runs.append(ms)
    ms = np.min(runs, axis=0)
    playouts = sum(estimate.playouts for _, estimate in search.weighed)
    print(f"{len(table.tactics.squads.all)} squads of ours, {len(search.weighed)} plans")
    print(f"{playouts} playouts of {TICKS * TICK_FRAMES} frames in {DECISION_FRAMES} frames")
    print(f"ms a frame: mean {ms.mean():.2f}, most {ms.max():.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map", help="one of the project's maps, or a frame-0 dump")
    parser.add_argument("--decisions", type=int, default=6)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    speed(read_map(arguments.map), arguments.decisions, arguments.repeats)


if __name__ == "__main__":
    main()
