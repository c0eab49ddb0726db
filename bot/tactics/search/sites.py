"""Both sides' bases and the barriers between them, read from the world into a playout's start."""

import math

import numpy as np

from bot.assessment import Assessment
from bot.assessment.fronts import FRONT_PX
from bot.assessment.unseen import WORKER_FRAMES
from bot.rules import TILE_PX, Point, units
from bot.tactics.reach import Reach
from bot.tactics.search.graph import Graph
from bot.tactics.search.state import MAX_SITES, WORKER_VALUE, Record
from bot.terrain import Base, Body, Choke
from bot.world import Units, World

UNBREAKABLE = 1e9
_SITE_PX = 22 * TILE_PX
_SAFE_WORKERS = 0.35  # the share that gets away from a raid
_MAIN_WORKERS, _EXPANSION_WORKERS = 20, 12
_DEPOT_VALUE = 400
_OUR_GROUND_PX = 12 * TILE_PX
_NATURAL_FRAME = 9000
_STALE_FRAMES = 2400
_UNSEEN_BUILDINGS = 0.8  # of those in our main
_LIFE_A_VALUE = 4.5
_WALL_PX = 5 * TILE_PX
_WALL_DETOUR_PX = 20 * TILE_PX


def read_our_sites(world: World, graph: Graph, side: Record) -> None:
    home_px = world.home.center_px
    places = sorted((b.center_px for b in world.our_bases), key=lambda at: math.dist(at, home_px))
    _read(graph, side, places or [home_px], world.buildings, world.workers)


def read_their_sites(
    world: World, assessment: Assessment, graph: Graph, side: Record, ours: Record
) -> None:
    """The main comes first. What we have not seen of a base is taken to be the usual."""
    bases = _their_bases(world, assessment)
    mirror_px = tuple(2 * c - h for c, h in zip(world.center_px, world.home.center_px, strict=True))
    places = [base.center_px for base in bases] or [(mirror_px[0] - 1, mirror_px[1] - 1)]
    workers = world.remembered_enemies.that(units.IS_WORKER)
    _read(graph, side, places, world.enemy_buildings.on_ground, workers)
    for index, (site, base) in enumerate(zip(side["sites"], bases, strict=False)):
        if world.frame - world.last_seen_at(world.mineral_line_px(base)) > WORKER_FRAMES:
            usual = _EXPANSION_WORKERS if index else _MAIN_WORKERS
            usual = min(usual, 4 + world.frame // WORKER_FRAMES) * WORKER_VALUE
            site["workers"] = max(site["workers"], usual)
            site["safe_workers"] = _SAFE_WORKERS * site["workers"]
        _at_least(site, _DEPOT_VALUE * (base not in world.enemy_bases))
    _at_least(side["sites"][0], _UNSEEN_BUILDINGS * ours["sites"][0]["buildings"])


def read_dearness(world: World, assessment: Assessment, graph: Graph) -> None:
    """What the fronts have taught, node by node. It does not hold on our own ground."""
    nodes, fronts = graph.nodes, assessment.fronts
    nodes["dearness"] = fronts.dearness()
    for front in fronts.all:
        near = np.hypot(nodes["x"] - front.at_px[0], nodes["y"] - front.at_px[1]) < FRONT_PX
        nodes["dearness"][near] = np.maximum(nodes["dearness"][near], fronts.dearness_of(front))
    for x, y in (base.center_px for base in world.our_bases):
        nodes["dearness"][np.hypot(nodes["x"] - x, nodes["y"] - y) < _OUR_GROUND_PX] = 1


def read_barriers(world: World, reach: Reach, graph: Graph, side: Record) -> None:
    """A corridor must be cleared through neutrals. A wall falls with its weakest building."""
    buildings = world.enemy_buildings.on_ground
    for choke in world.terrain.chokes:
        if choke.blocked:
            side["barriers"][graph.node_of(choke)] = min(reach.life(choke), UNBREAKABLE)
        elif buildings and choke.width_px < 2 * _WALL_PX:
            close = buildings.distances_to(choke.center_px) < _WALL_PX
            if close.any() and _is_walled(world, choke):
                life = (buildings.hp + buildings.shields)[close].min()
                side["barriers"][graph.node_of(choke)] = life


def _is_walled(world: World, choke: Choke) -> bool:
    """Whether buildings make one side of a choke much further from our home than the other."""
    way_home = world.paths.to_point(world.home.center_px, Body.LARGE)
    a_px, b_px = (world.terrain.areas[area].center_px for area in choke.areas)
    across_px = world.terrain.ground_distance_px(a_px, b_px)
    return abs(way_home.at(a_px) - way_home.at(b_px)) > across_px + _WALL_DETOUR_PX


def _their_bases(world: World, assessment: Assessment) -> list[Base]:
    bases, main = list(world.enemy_bases), next(iter(assessment.starts), None)
    if main is None:
        return bases
    natural = world.terrain.natural_of(main)
    if natural and natural not in bases and world.frame > _NATURAL_FRAME:
        bases += [natural] * (world.frame - world.last_seen_at(natural.center_px) > _STALE_FRAMES)
    has_buildings = world.enemy_buildings.near(main.center_px, _SITE_PX // 2)
    if main not in bases and (has_buildings or world.last_seen_at(main.center_px) < 0):
        bases.append(main)
    return sorted(bases, key=lambda base: math.dist(base.center_px, main.center_px))


def _read(
    graph: Graph, side: Record, places: list[Point], buildings: Units, workers: Units
) -> None:
    places = places[:MAX_SITES]
    side["site_count"] = len(places)
    buildings = buildings.where(buildings.ground_dpf + buildings.air_dpf == 0)
    building_sites, worker_sites = (_nearest(group, places) for group in (buildings, workers))
    life = buildings.hp + buildings.shields
    for index, at_px in enumerate(places):
        here = building_sites == index
        value = WORKER_VALUE * np.count_nonzero(worker_sites == index)
        cost = units.VALUE[buildings.type[here]].sum()
        side["sites"][index] = (
            *at_px, life[here].sum() + 1, 1, value, _SAFE_WORKERS * value, cost,
            graph.node_at(at_px), False,
        )  # fmt: skip


def _nearest(group: Units, places: list[Point]) -> np.ndarray:
    """The index of each unit's site, or one past the last if it is far from all."""
    gaps_px = [group.distances_to(at_px) for at_px in places]
    return np.argmin([*gaps_px, np.full(len(group), _SITE_PX)], axis=0)


def _at_least(site: Record, value: float) -> None:
    missing = max(value - site["buildings"], 0)
    site["buildings"] += missing
    site["life"] += _LIFE_A_VALUE * missing
