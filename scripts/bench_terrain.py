"""Time terrain analysis and distance maps, warm, in CPU time.

python scripts/bench_terrain.py MAP...    (any map that `praetor map` takes)
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from bot.matches.maps import load_map
from bot.rules import NEUTRAL, MapData, UnitType
from bot.rules.maps import TILE_PX
from bot.runtime.kernels import warm
from bot.runtime.settings import load_settings
from bot.terrain import Body, Paths, analyse, load_terrain

RUNS = 9


def median_ms(work: Callable[[], object], runs: int = RUNS) -> float:
    times = []
    for _ in range(runs):
        started = time.process_time()
        work()
        times.append((time.process_time() - started) * 1000)
    return statistics.median(times)


def open_map(side_tiles: int) -> MapData:
    tiles = np.ones((side_tiles, side_tiles), np.bool_)
    cells = tiles.repeat(4, 0).repeat(4, 1)
    return MapData("open", cells, tiles, np.zeros_like(tiles, np.uint8), (), np.zeros(0, NEUTRAL))


def four_times(game_map: MapData) -> MapData:
    """Four copies of a map, two by two."""
    width, height = game_map.size_tiles
    corners = [(0, 0), (width, 0), (0, height), (width, height)]
    neutrals = np.tile(game_map.neutrals, 4)
    for axis, shifts in zip("xy", zip(*corners, strict=True), strict=True):
        neutrals[axis] += np.repeat(shifts, len(game_map.neutrals)) * TILE_PX
    neutrals["id"] = np.arange(len(neutrals))
    starts = tuple((x + dx, y + dy) for dx, dy in corners for x, y in game_map.start_tiles)
    walkable, buildable, heights = (
        np.tile(grid, (2, 2)) for grid in (game_map.walkable, game_map.buildable, game_map.height)
    )
    return MapData(game_map.name, walkable, buildable, heights, starts, neutrals)


def measure(game_map: MapData) -> dict[str, float]:
    terrain, larger = analyse(game_map), four_times(game_map)
    paths = Paths(terrain, max_bytes=0)  # so that every request is computed
    spots = [area.center_px for area in terrain.areas] or [(0, 0)]
    danger = np.zeros(game_map.size_tiles, np.float32)
    danger[40:70, 40:70] = 1
    way = paths.to_point(spots[0], Body.LARGE)
    xs, ys = np.resize(np.array(spots, np.int32), (100, 2)).T

    def build_and_lose() -> None:
        paths.add_obstacle(-1, UnitType.GATEWAY, spots[0])
        paths.remove_obstacle(-1)

    with tempfile.TemporaryDirectory() as folder:
        figures = {
            "analysis": median_ms(lambda: analyse(game_map)),
            "4x area": median_ms(lambda: analyse(larger), runs=3),
            "from disk": median_ms(lambda: load_terrain(game_map, Path(folder))),
            "Paths()": median_ms(lambda: Paths(terrain), runs=3),
            "map": median_ms(lambda: paths.to_point(spots[0], Body.LARGE)),
            "danger map": median_ms(lambda: paths.least_danger(spots[0], Body.LARGE, danger)),
            "100 units": median_ms(lambda: way.waypoints(xs, ys)),
            "look-up": median_ms(lambda: terrain.ground_distance_px(spots[0], spots[-1])),
            "obstacle": median_ms(build_and_lose) / 2,
        }
    ids = iter(terrain.obstacles())
    losses = [median_ms(lambda: paths.remove_obstacle(next(ids)), 1) for _ in terrain.obstacles()]
    return {**figures, "worst loss": max(losses, default=0)}


def report_open_ground(side_tiles: int) -> None:
    paths = Paths(analyse(open_map(side_tiles)), max_bytes=0)
    middle = side_tiles // 2
    goal_px = (middle * TILE_PX + TILE_PX // 2,) * 2
    ms = median_ms(lambda: paths.to_point(goal_px, Body.LARGE), runs=51)
    straight_px = np.hypot(*(np.indices((side_tiles, side_tiles)) - middle)) * TILE_PX
    error = (paths.to_point(goal_px, Body.LARGE).px / straight_px.clip(1)).max() - 1
    print(f"Open ground, {side_tiles} tiles square: {ms:.2f} ms, at most {error:.1%} too long")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="+", metavar="MAP")
    names = parser.parse_args().maps
    warm()
    rows = {Path(name).name[:16]: measure(load_map(name, load_settings())) for name in names}
    columns = list(next(iter(rows.values())))
    rows["median"] = {key: statistics.median(row[key] for row in rows.values()) for key in columns}
    print(f"{'ms':16}", *(f"{key:>10}" for key in columns))
    for name, row in rows.items():
        print(f"{name:16}", *(f"{row[key]:10.2f}" for key in columns))
    report_open_ground(128)
    report_open_ground(256)


if __name__ == "__main__":
    main()
