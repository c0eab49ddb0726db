import math
import pickle

import numpy as np
import pytest
from skimage.graph import MCP_Geometric

from bot.rules import UnitType
from bot.terrain import Body, Paths, analyse, body_of
from tests.terrain.scenes import make_map, plain, two_rooms

WEST, EAST = (400, 528), (1616, 528)


def paths_on(walkable, neutrals=(), **options):
    return Paths(analyse(make_map(walkable, neutrals)), **options)


def tiles_on(way, start):
    return tuple((np.array(way.path(start)) // 32).T)


def band(top, bottom):
    grid = np.zeros((64, 32), np.float32)
    grid[30:34, top:bottom] = 5
    return grid


def test_bodies():
    assert {body_of(UnitType.PROBE), body_of(UnitType.ZEALOT)} == {Body.SMALL}
    assert {body_of(UnitType.DRAGOON), body_of(UnitType.REAVER)} == {Body.LARGE}
    assert body_of(UnitType.SHUTTLE) == Body.AIR


def test_open_ground_is_within_three_percent_of_a_straight_line():
    px = paths_on(plain(128, 128)).to_point((1296, 1616), Body.LARGE).px
    x, y = np.indices(px.shape)
    straight = np.hypot(x - 40, y - 50) * 32
    assert (px >= straight * 0.9999).all()
    assert (px <= straight * 1.03).all()


@pytest.mark.parametrize("top", range(60, 64))
@pytest.mark.parametrize("door_cells", [2, 3, 4])
def test_a_door_passes_the_bodies_that_fit_wherever_it_lies(door_cells, top):
    paths = paths_on(two_rooms(door_cells, top))
    for body in Body:
        assert (paths.to_point(EAST, body).at(WEST) < math.inf) == (door_cells >= body)


def test_a_wall_thinner_than_a_tile_holds():
    walkable = plain()
    walkable[np.arange(60, 188), np.arange(128)] = False
    assert paths_on(walkable).to_point(EAST, Body.SMALL).at(WEST) == math.inf


def test_costs_agree_with_scikit_image():
    coarse = np.random.default_rng(0).uniform(0.2, 9, (8, 4))
    cost = coarse.repeat(8, 0).repeat(8, 1).astype(np.float32)
    goals = np.zeros((64, 32), bool)
    goals[3, 3] = goals[60, 20] = True
    ours = paths_on(plain()).to_tiles(goals, Body.AIR, cost).px
    theirs = MCP_Geometric(cost).find_costs(np.argwhere(goals))[0] * 32
    assert np.allclose(ours, theirs, rtol=0.1, atol=100)


@pytest.mark.parametrize(
    "cost", [np.full((64, 32), -1.0), np.full((64, 32), np.nan), np.ones((3, 3))]
)
def test_bad_costs_are_refused(cost):
    with pytest.raises(ValueError, match="grid"):
        paths_on(plain()).to_point(EAST, Body.AIR, cost)


def test_waypoints_lie_ahead_and_end_on_the_goal():
    way = paths_on(plain()).to_point((1601, 530), Body.SMALL)
    far, near = way.waypoints(np.array([400, 1500]), np.array([100, 500])).tolist()
    assert 8 * 32 <= math.dist(far, (400, 100)) <= 12 * 32
    assert near == [1601, 530]
    closed = paths_on(two_rooms(0)).to_point(EAST, Body.SMALL)
    assert (closed.waypoint(WEST), closed.path(WEST)) == (EAST, [])


def test_buildings_are_reached_and_left_from_beside_them():
    paths = paths_on(plain())
    paths.add_obstacle(1, UnitType.NEXUS, WEST)
    paths.add_obstacle(2, UnitType.NEXUS, EAST)
    assert not paths.passable(Body.SMALL)[12, 16]
    assert paths.to_point(EAST, Body.LARGE).at(WEST) == pytest.approx(1216, rel=0.1)


def test_a_building_closes_a_door_until_it_dies():
    paths = paths_on(two_rooms())
    before, air = paths.to_point(EAST, Body.LARGE), paths.to_point(EAST, Body.AIR)
    paths.add_obstacle(7, UnitType.PYLON, (1024, 512))
    assert before.stale
    assert before.at(WEST) < math.inf
    assert paths.to_point(EAST, Body.LARGE).at(WEST) == math.inf
    assert paths.to_point(EAST, Body.AIR) is air
    paths.remove_obstacle(7)
    assert (paths.to_point(EAST, Body.LARGE).px == before.px).all()


def test_only_maps_that_reach_a_change_go_stale():
    paths = paths_on(two_rooms(0))
    west, east = paths.to_point(WEST, Body.SMALL), paths.to_point(EAST, Body.SMALL)
    paths.add_obstacle(1, UnitType.GATEWAY, (320, 240))
    assert (west.stale, east.stale) == (True, False)
    west = paths.to_point(WEST, Body.SMALL)
    paths.add_obstacle(1, UnitType.GATEWAY, (320, 240))
    paths.remove_obstacle(99)
    assert not west.stale


def test_updates_equal_a_fresh_start():
    rng = np.random.default_rng(3)
    rows = [(i, UnitType.GATEWAY, *rng.integers(0, (2048, 1024)).tolist(), 0) for i in range(40)]
    paths = paths_on(two_rooms())
    for unit_id, kind, x, y, _ in rows:
        paths.add_obstacle(unit_id, kind, (x, y))
    for unit_id in range(20):
        paths.remove_obstacle(unit_id)
    fresh = paths_on(two_rooms(), rows[20:])
    for body in Body:
        assert (paths.to_point(EAST, body).px == fresh.to_point(EAST, body).px).all()


def test_a_geyser_outlives_its_refinery():
    paths = paths_on(plain(), [(5, UnitType.VESPENE_GEYSER, 512, 512, 5000)])
    before = paths.passable(Body.SMALL)
    paths.add_obstacle(5, UnitType.ASSIMILATOR, (512, 512))
    paths.remove_obstacle(5)
    assert (paths.passable(Body.SMALL) == before).all()
    assert paths.terrain.bases[0].geyser_ids == (5,)


def test_the_least_recently_used_map_is_evicted():
    paths = paths_on(plain(), max_bytes=2 * 64 * 32 * 5)
    west, east = paths.to_point(WEST, Body.AIR), paths.to_point(EAST, Body.AIR)
    assert paths.to_point(WEST, Body.AIR) is west
    paths.to_point((9, 9), Body.AIR)
    assert paths.cached_bytes <= paths.max_bytes
    assert paths.to_point(WEST, Body.AIR) is west
    assert paths.to_point(EAST, Body.AIR) is not east


@pytest.mark.parametrize("body", [Body.LARGE, Body.AIR])
def test_danger_and_sight_are_avoided(body):
    paths, partial, whole = paths_on(plain()), band(8, 32), band(0, 32)
    for way in (
        paths.safe(EAST, body, partial),
        paths.least_danger(EAST, body, partial),
        paths.out_of_sight(EAST, body, partial > 0),
    ):
        assert not partial[tiles_on(way, WEST)].any()
    assert paths.safe(EAST, body, whole).at(WEST) == math.inf
    whole[30:34, 2:6] = 1
    assert whole[tiles_on(paths.least_danger(EAST, body, whole), WEST)].max() == 1


def test_a_firing_spot_is_in_range_and_out_of_danger():
    paths = paths_on(plain())
    x, y = np.indices((64, 32)) * 32 + 16
    danger = (np.hypot(x - EAST[0], y - EAST[1]) <= 200).astype(np.float32)
    spot = paths.to_firing_spot(EAST, 256, Body.LARGE, danger).path(WEST)[-1]
    assert 200 < math.dist(spot, EAST) <= 256
    assert paths.to_firing_spot(EAST, 128, Body.LARGE, danger).waypoint(WEST) == WEST


def test_a_ring_is_reached_from_outside_and_inside():
    group = [EAST, (1616, 600)]
    way = paths_on(plain()).at_distance(group, 256, Body.SMALL)
    for start in (WEST, EAST):
        spot = way.path(start)[-1]
        assert min(math.dist(spot, point) for point in group) == pytest.approx(256, abs=24)


def test_paths_survive_pickling():
    paths = paths_on(two_rooms())
    paths, way = pickle.loads(pickle.dumps((paths, paths.to_point(EAST, Body.SMALL))))
    assert way.at(WEST) < math.inf
    paths.add_obstacle(1, UnitType.PYLON, (1024, 512))
    assert way.stale
