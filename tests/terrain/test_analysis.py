import math

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.ndimage import distance_transform_edt
from skimage.measure import label
from skimage.segmentation import watershed

from bot.rules import UnitType
from bot.terrain import Body, Paths, analyse
from bot.terrain.grids import clearance_px, components
from tests.terrain.scenes import make_map, mineral, mineral_line, plain, two_rooms

WEST, EAST = (400, 512), (1600, 512)


def test_clearance_and_components_match_the_libraries():
    mask = np.pad(np.random.default_rng(1).random((90, 70)) > 0.02, 1)
    assert (clearance_px(mask) == np.rint(distance_transform_edt(mask) * 8)).all()
    noise = np.random.default_rng(2).random((90, 70)) > 0.45
    assert (components(noise)[0] == label(noise, connectivity=1) - 1).all()


def test_areas_match_the_watershed_of_scikit_image():
    terrain = analyse(make_map(two_rooms()))
    markers = np.zeros(terrain.altitude.shape, int)
    for area in terrain.areas:
        markers[area.center_px[0] // 8, area.center_px[1] // 8] = area.index + 1
    theirs = watershed(-terrain.altitude, markers, mask=terrain.altitude > 0)[2::4, 2::4] - 1
    assert len(terrain.areas) == 2
    assert (theirs == terrain.area_tiles)[theirs >= 0].mean() > 0.99


def test_a_door_is_a_choke_and_a_ramp_if_the_level_changes():
    (choke,) = analyse(make_map(two_rooms())).chokes
    assert math.dist(choke.center_px, (1024, 512)) < 80
    assert choke.width_px == pytest.approx(64, abs=8)
    assert not choke.is_ramp
    assert not choke.blocked
    height = np.zeros((64, 32), np.uint8)
    height[32:] = 2
    terrain = analyse(make_map(two_rooms(), height=height))
    assert terrain.chokes[0].is_ramp
    assert terrain.areas[terrain.area_at(EAST)].height == 2


def test_a_rock_or_a_critter_makes_no_choke():
    walkable = plain()
    walkable[120:130, 60:70] = False
    assert not analyse(make_map(walkable)).chokes
    critter = (1, UnitType.CRITTER_URSADON, 1024, 496, 0)
    assert not analyse(make_map(two_rooms(4), [critter])).chokes[0].blocked


def test_a_mineral_line_makes_no_choke():
    line = [mineral(i, 20, 5 + i) for i in range(22)]
    assert not analyse(make_map(plain(), line)).chokes


def test_a_wall_of_two_layers_opens_when_a_way_through_both_is_clear():
    wall = [
        mineral(1, 30, 15, 0),
        mineral(2, 30, 16, 0),
        mineral(3, 32, 15, 0),
        mineral(4, 32, 16, 0),
    ]
    resources = mineral_line(10, 2, 12) + mineral_line(20, 60, 12)
    terrain = analyse(make_map(two_rooms(), wall + resources, [(7, 14)]))
    (choke,), (main, other) = terrain.chokes, terrain.bases
    assert sorted(choke.blocker_ids) == [1, 2, 3, 4]
    for unit_id in (1, 999, 3):
        assert choke.blocked
        assert other.is_island
        assert terrain.natural_of(main) is None
        assert terrain.ground_distance_px(WEST, EAST) == math.inf
        assert terrain.choke_path(WEST, EAST) == []
        terrain.remove_neutral(unit_id)
    assert terrain.choke_path(WEST, EAST) == [choke]
    assert terrain.ground_distance_px(WEST, EAST) == pytest.approx(1200, rel=0.05)
    assert terrain.natural_of(main) is other
    assert not other.is_island


def test_a_base_follows_its_minerals():
    terrain = analyse(make_map(plain(), [*mineral_line(10, 2, 12), mineral(1, 8, 14, 8)]))
    (base,) = terrain.bases
    assert base.depot_tile[0] == 7
    assert (base.blocking_mineral_ids, len(base.mineral_ids)) == ((1,), 6)
    terrain.remove_neutral(1)
    terrain.remove_neutral(10)
    assert (base.blocking_mineral_ids, len(base.mineral_ids)) == ((), 5)


def random_ground(rng, width, height, grain, density):
    coarse = rng.random((width * 4 // grain + 1, height * 4 // grain + 1)) < density
    return coarse.repeat(grain, 0).repeat(grain, 1)[: width * 4, : height * 4].copy()


@given(
    seed=st.integers(0, 2**32),
    size=st.tuples(st.integers(1, 256), st.integers(1, 256)),
    grain=st.sampled_from([1, 3, 8, 20, 40]),
    density=st.sampled_from([0, 0.4, 0.6, 0.8, 0.97, 1]),
    count=st.integers(0, 300),
)
@example(0, (256, 256), 20, 0.65, 300)
@example(0, (256, 256), 1, 0.97, 300)
@example(0, (1, 1), 1, 1, 3)
def test_random_terrain(seed, size, grain, density, count):
    rng = np.random.default_rng(seed)
    kinds = [UnitType.MINERAL_FIELD, UnitType.VESPENE_GEYSER, UnitType.EGG, UnitType.NEXUS]
    points = rng.integers(-40, np.array(size) * 32 + 40, (count + 2, 2)).tolist()
    neutrals = [(i, rng.choice(kinds), *points[i], rng.choice([0, 1500])) for i in range(count)]
    starts = [(x // 32, y // 32) for x, y in points[:3]]
    terrain = analyse(make_map(random_ground(rng, *size, grain, density), neutrals, starts))
    paths = Paths(terrain, 1 << 20)
    for unit_id in range(0, count, 5):
        paths.remove_obstacle(unit_id)
    for choke in terrain.chokes:
        assert choke.areas[0] != choke.areas[1]
        assert all(choke.index in terrain.areas[area].chokes for area in choke.areas)
    a, b = points[-2:]
    there, back = terrain.ground_distance_px(a, b), terrain.ground_distance_px(b, a)
    assert there == pytest.approx(back, rel=1e-4)
    assert not any(choke.blocked for choke in terrain.choke_path(a, b))
    way = paths.to_point(b, Body.LARGE)
    assert bool(way.path(a)) == (way.at(a) < math.inf)
    assert min(way.waypoint(a)) >= 0


def honeycomb_and_halls(columns):
    """Small rooms in the west, and in the east two halls with a door at (7200, 4096) px."""
    ground, edge = np.ones((1024, 1024), bool), 48 * columns
    for wall in range(0, 1024, 48):
        ground[wall : min(wall + 4, edge + 4)] = ground[:edge, wall : wall + 4] = False
    for wall in range(0, 1024, 48):
        ground[wall + 20 : min(wall + 26, edge)] = ground[: edge + 4, wall + 20 : wall + 26] = True
    ground[edge:, 504:520] = False
    ground[896:904, 504:520] = True
    return analyse(make_map(ground))


def test_a_honeycomb_is_divided_more_coarsely_and_the_real_choke_stays():
    assert len(honeycomb_and_halls(4).chokes) > 150
    terrain = honeycomb_and_halls(14)
    assert len(terrain.chokes) <= 400
    (door,) = terrain.choke_path((7200, 3000), (7200, 5000))
    assert math.dist(door.center_px, (7200, 4096)) < 80
    assert terrain.ground_distance_px((150, 150), (8080, 8080)) < math.inf
