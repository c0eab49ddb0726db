"""Stages each start's wall on OpenBW, and tries it with zerglings and a dragoon.

    python scripts/check_walls.py MAP.scx...

With zealots holding the door where the bot would stand them, zerglings that are sent to the main
must stay out. With the door open, a dragoon that is sent from the main must get out.
"""

import argparse
import math
import tempfile
from pathlib import Path
from typing import Any

import yaml

from bot import races
from bot.bridge.codes import Do
from bot.bridge.memory import Memory
from bot.bridge.observation import Game, Observation
from bot.bridge.reader import Reader
from bot.bridge.transport import ServerGone
from bot.bridge.writer import Command, Writer
from bot.economy.sites import center_px
from bot.economy.walls.search import Wall
from bot.economy.walls.survey import walls_of
from bot.lab.scenes.layout import lay_out
from bot.lab.scenes.reading import read_scene
from bot.lab.scenes.stage import Stage
from bot.matches.maps import load_map
from bot.micro.formations import line_slots
from bot.rules import TILE_PX, Point, Race, UnitType
from bot.runtime.settings import load_settings
from bot.terrain import Body, Paths, Terrain, analyse

FRAMES, ORDER_FRAMES = 900, 48
THERE_PX = 4 * TILE_PX


def tiles(point_px: Point) -> list[float]:
    return [point_px[0] / TILE_PX, point_px[1] / TILE_PX]


def gets_there(scene: dict[str, Any], kind: UnitType, goal_px: Point, plugs_px: Any = ()) -> bool:
    """Whether any unit of a type that is sent to the goal, again and again, arrives."""
    arrived, readers = [], []

    def orders(seen: Observation, game: Game) -> list[Command]:
        own = seen.units[seen.units["player"] == game.me]
        movers = own[own["type"] == kind][["id", "x", "y"]].tolist()
        arrived.extend(unit for unit, *at in movers if math.dist(at, goal_px) < THERE_PX)
        plugs = own["id"][own["type"] == UnitType.ZEALOT].tolist()
        commands = [Command(Do.MOVE, unit, -1, *goal_px) for unit, *_ in movers]
        commands += [Command(Do.HOLD_POSITION, unit) for unit in plugs]
        return commands * (seen.frame % ORDER_FRAMES == 2)

    def theirs(memory: Memory) -> None:
        if not readers:
            readers.append(Reader(memory))
        Writer(memory).unit_commands(orders(readers[0].observe(), readers[0].game))

    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "scene.yaml")).write_text(yaml.safe_dump(scene), "utf-8")
        stage = Stage(read_scene(path), "openbw", load_settings())
    places = map(tuple, plugs_px)
    cast = [
        one._replace(at_px=next(places)) if one.group.type == UnitType.ZEALOT else one
        for one in lay_out(stage.scene, stage.map, 0)
    ]
    with stage.open(cast, 0, theirs) as client:
        for seen in (match := client.next_match()).frames():
            client.writer.unit_commands(orders(seen, match.game))
            if arrived or seen.frame > FRAMES:
                break
    return bool(arrived)


def try_wall(path: Path, terrain: Terrain, start: Point, wall: Wall) -> tuple[bool, bool]:
    """Whether it keeps zerglings out, and whether it lets a dragoon out."""
    main, door = terrain.base_at(start), wall.door
    assert main
    way_in = Paths(terrain).to_base(main, Body.LARGE)
    other = next(base for base in terrain.bases if base.is_start and base is not main)
    inside_px = way_in.waypoint(door.inside_px, 6)
    outside_px = Paths(terrain).to_base(other, Body.LARGE).waypoint(door.outside_px, 6)
    town = {
        f"piece_{number}": {"type": UnitType(kind).name, "at": tiles(center_px(kind, tile))}
        for number, (kind, tile) in enumerate(wall.slots)
        if kind != UnitType.PHOTON_CANNON  # which would kill the zerglings
    }
    far = {"far": {"type": "hatchery", "at": tiles(other.center_px)}}

    def scene(ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
        sides = {"ours": {"units": town | ours}, "theirs": {"units": far | theirs}}
        return {"version": 1, "terrain": str(path.resolve()), "jitter": 0, **sides}

    lings = {"zerglings": {"count": 12, "at": tiles(outside_px)}}
    plugs_px = line_slots(door.ends_px).tolist()
    plugged = scene({"zealots": {"count": len(plugs_px), "at": tiles(inside_px)}}, lings)
    unplugged = scene({"dragoon": {"at": tiles(inside_px)}}, {})
    return (
        not gets_there(plugged, UnitType.ZERGLING, inside_px, plugs_px),
        gets_there(unplugged, UnitType.DRAGOON, outside_px),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="+", type=Path)
    settings, results = load_settings(), []
    for path in parser.parse_args().maps:
        terrain = analyse(load_map(str(path), settings))
        rules = races.part(Race.PROTOSS, "economy")
        for start, wall in walls_of(terrain, rules, settings.economy.wall_door_px).items():
            is_sealed = bool(wall and wall.is_sealed)
            holds = opens = False
            if wall and is_sealed:
                try:
                    holds, opens = try_wall(path, terrain, start, wall)
                except ServerGone:  # OpenBW now and then breaks off as a scene starts
                    holds, opens = try_wall(path, terrain, start, wall)
            results.append((is_sealed, holds and opens))
            summary = wall.summary if wall else "no wall"
            print(f"{path.stem} {start}: {summary}; holds {holds}, opens {opens}", flush=True)
    sealed, sound = map(sum, zip(*results, strict=True))
    print(f"{len(results)} starts: {sealed} sealed, of which {sound} hold and open")
