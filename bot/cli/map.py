"""`praetor map`: analyse a map, and draw it."""

import enum
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.table import Table

from bot.cli.common import Config, Json, Overrides, app, console, print_json, warm_kernels
from bot.cli.play import RaceOption
from bot.runtime.errors import InputError

if TYPE_CHECKING:
    from bot.terrain import Base, Choke, Terrain


class Mover(str, enum.Enum):
    SMALL = "small"
    LARGE = "large"
    AIR = "air"


@app.command("map")
def analyse_map(
    name: Annotated[
        str,
        typer.Argument(
            metavar="MAP", help="One of Praetor's maps, a .frame0.bin dump, or a .scx or .scm file."
        ),
    ],
    png: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the map here.")] = None,
    distance_to: Annotated[
        str | None,
        typer.Option(metavar="BASE|X,Y", help="Draw the distance map to a base number or a tile."),
    ] = None,
    body: Annotated[
        Mover, typer.Option(case_sensitive=False, help="The size of unit for --distance-to.")
    ] = Mover.LARGE,
    as_json: Json = False,
    config: Config = None,
    overrides: Overrides = None,
    wall: Annotated[bool, typer.Option("--wall", help="Find each start's wall, too.")] = False,
    race: RaceOption = None,
) -> None:
    """Find a map's areas, chokes and bases."""
    from bot.economy.walls.survey import describe_wall, draw_wall, walls_of
    from bot.matches.maps import load_map
    from bot.races import part
    from bot.rules import Race
    from bot.runtime.settings import load_settings
    from bot.terrain import Body, Paths, analyse
    from bot.terrain.picture import draw

    if distance_to is not None and png is None:
        raise InputError("--distance-to needs --png FILE to draw in")
    settings = load_settings(config, overrides or ())
    builder = Race[race.name] if race else Race.PROTOSS
    if wall and (builder is Race.RANDOM or part(builder, "economy").wall is None):
        raise InputError(f"--wall is for protoss and terran, not {builder.name.lower()}")
    game_map = load_map(name, settings)
    warm_kernels()
    analyse(game_map)  # the first run also pays for numpy's lazy imports
    started = time.perf_counter()
    terrain = analyse(game_map)
    analysis_ms = (time.perf_counter() - started) * 1000
    door_px = settings.economy.wall_door_px
    walls = walls_of(terrain, part(builder, "economy"), door_px) if wall else {}
    if png is not None:
        distances = None
        if distance_to is not None:
            distances = Paths(terrain).to_point(_goal_px(distance_to, terrain), Body[body.name])
        image = draw(terrain, distances)
        for found in filter(None, walls.values()):
            draw_wall(image, found)
        try:
            image.save(png, "PNG")
        except OSError as error:
            raise InputError(f"{png}: {error.strerror}") from None
    report = _report(terrain, analysis_ms)
    if wall:
        report["walls"] = [describe_wall(start, found) for start, found in walls.items()]
    if as_json:
        print_json(report)
    else:
        _print_summary(report)


def _goal_px(text: str, terrain: "Terrain") -> tuple[int, int]:
    from bot.rules.maps import TILE_PX

    width, height = terrain.map.size_tiles
    try:
        numbers = [int(part) for part in text.split(",")]
    except ValueError:
        numbers = []
    match numbers:
        case [base] if 0 <= base < len(terrain.bases):
            return terrain.bases[base].center_px
        case [x, y] if 0 <= x < width and 0 <= y < height:
            return x * TILE_PX + TILE_PX // 2, y * TILE_PX + TILE_PX // 2
    raise InputError(
        f"--distance-to {text!r} is neither a base number below {len(terrain.bases)}"
        f" nor a tile X,Y within {width}x{height}"
    )


def _report(terrain: "Terrain", analysis_ms: float) -> dict[str, Any]:
    """Depots, starts and sizes are in tiles; centres and ends are in walk cells."""
    areas = [
        {"center": _cell(area.center_px), "tiles": area.size_tiles, "height": area.height}
        for area in terrain.areas
    ]
    return {
        "map": terrain.map.name,
        "size": terrain.map.size_tiles,
        "start_locations": terrain.map.start_tiles,
        "bases": [_base_report(base, terrain.natural_of(base)) for base in terrain.bases],
        "chokes": [_choke_report(choke) for choke in terrain.chokes],
        "areas": areas,
        "notes": _notes(terrain),
        "analysis_ms": round(analysis_ms, 2),
    }


def _base_report(base: "Base", natural: "Base | None") -> dict[str, Any]:
    return {
        "depot": base.depot_tile,
        "area": base.area,
        "minerals": len(base.mineral_ids),
        "geysers": len(base.geyser_ids),
        "blocking_minerals": len(base.blocking_mineral_ids),
        "is_start": base.is_start,
        "is_island": base.is_island,
        "natural": natural.index if natural else None,
    }


def _choke_report(choke: "Choke") -> dict[str, Any]:
    return {
        "center": _cell(choke.center_px),
        "ends": [_cell(end_px) for end_px in choke.ends_px],
        "width_px": choke.width_px,
        "areas": choke.areas,
        "is_ramp": choke.is_ramp,
        "blocked": choke.blocked,
    }


def _cell(point_px: tuple[int, int]) -> tuple[int, int]:
    from bot.rules.maps import WALK_PX

    return point_px[0] // WALK_PX, point_px[1] // WALK_PX


def _notes(terrain: "Terrain") -> list[str]:
    notes = [] if terrain.areas else ["The map has no ground to walk on."]
    return notes + [
        f"The start at {x},{y} has no resources in reach, so it has no base."
        for x, y in terrain.map.start_tiles
        if terrain.base_at((x, y)) is None
    ]


def _print_summary(report: dict[str, Any]) -> None:
    out, bases, chokes = console(), report["bases"], report["chokes"]
    name = "".join(filter(str.isprintable, report["map"]))  # map names carry colour codes
    out.print("{}: {}x{} tiles".format(name, *report["size"]), end=", ")
    out.print(f"analysed in {report['analysis_ms']:.0f} ms")
    ramps, blocked = (sum(choke[key] for choke in chokes) for key in ("is_ramp", "blocked"))
    out.print(
        f"Starts: {len(report['start_locations'])}  Bases: {len(bases)}"
        f"  Areas: {len(report['areas'])}"
        f"  Chokes: {len(chokes)} (ramps: {ramps}, blocked: {blocked})"
    )
    table = Table("Base", "Depot tile", "Area", "Minerals", "Geysers", "", box=None)
    for index, base in enumerate(bases):
        roles = ["main"] * base["is_start"]
        roles += [f"natural of {i}" for i, main in enumerate(bases) if main["natural"] == index]
        roles += ["island"] * base["is_island"] + ["blocked"] * bool(base["blocking_minerals"])
        numbers = (str(base[key]) for key in ("area", "minerals", "geysers"))
        table.add_row(str(index), "{},{}".format(*base["depot"]), *numbers, ", ".join(roles))
    if bases:
        out.print(table)
    for wall in report.get("walls", ()):
        gaps = f"; gaps in px: {', '.join(map(str, wall['gaps_px']))}" * bool(wall["gaps_px"])
        out.print("Start {},{}: ".format(*wall["start"]) + wall["summary"] + gaps, soft_wrap=True)
    for note in report["notes"]:
        out.print(note)
