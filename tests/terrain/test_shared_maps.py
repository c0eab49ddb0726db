import json
import math

import numpy as np
import pytest
from skimage.measure import label

from bot.terrain import Body, Paths, analyse
from bot.terrain.grids import fits, window
from tests.shared import SHARED, needs_shared, shared_map
from tests.terrain.scenes import AWKWARD, LADDER, shared_terrain

pytestmark = needs_shared


def bwem(name):
    return json.loads((SHARED / f"maps/ladder/{name}.bwem.json").read_text())


def test_depots_are_bwems():
    matched = 0
    for name in LADDER:
        terrain, theirs = shared_terrain(name), [tuple(b["depot"]) for b in bwem(name)["bases"]]
        assert all(terrain.base_at(start).is_start for start in terrain.map.start_tiles)
        assert len(terrain.bases) == len(theirs)
        for base in terrain.bases:
            assert min(math.dist(base.depot_tile, depot) for depot in theirs) < 3
            matched += base.depot_tile in theirs
    assert matched >= 194


def test_chokes_are_near_bwems():
    gaps, ours = [], 0
    for name in LADDER:
        centers = np.array([choke.center_px for choke in shared_terrain(name).chokes]) // 8
        gaps += [np.hypot(*(centers - c["center"]).T).min() for c in bwem(name)["chokes"]]
        ours += len(centers)
    assert np.mean(np.array(gaps) <= 12) >= 0.9
    assert 0.8 * len(gaps) <= ours <= 1.25 * len(gaps)


@pytest.mark.parametrize("name", LADDER)
def test_each_main_has_its_own_natural_on_the_way_out(name):
    terrain = shared_terrain(name)
    mains = [base for base in terrain.bases if base.is_start]
    naturals = [terrain.natural_of(main) for main in mains]
    assert len(set(naturals)) == len(mains)
    for main, natural, rival in zip(mains, naturals, mains[1:] + mains[:1], strict=True):
        assert natural.geyser_ids
        path = terrain.choke_path(main.center_px, rival.center_px)
        assert any(natural.area in choke.areas for choke in path)


@pytest.mark.parametrize(
    ("name", "bases", "mains"),
    [
        ("aztec", 15, 3),
        ("blue_storm", 10, 2),
        ("hitchhiker", 10, 2),
        ("medusa", 12, 3),
        ("only_dirt", 0, 0),
        ("only_water", 0, 0),
        ("plasma", 12, 3),
        ("sparkle", 16, 4),
        ("start_without_base", 2, 1),
    ],
)
def test_awkward_maps(name, bases, mains):
    terrain = shared_terrain(name)
    assert len(terrain.bases) == bases
    assert sum(base.is_start for base in terrain.bases) == mains
    rich = terrain.map.neutrals[terrain.map.neutrals["resources"] > 100]
    for x, y in terrain.map.start_tiles:
        has_resources = (np.hypot(rich["x"] / 32 - x - 2, rich["y"] / 32 - y - 1.5) < 9).any()
        assert (terrain.base_at((x, y)) is not None) == has_resources


@pytest.mark.parametrize("name", LADDER + AWKWARD)
def test_tile_maps_and_tables_agree_with_walk_cells(name):
    terrain = shared_terrain(name)
    paths, free = Paths(terrain), terrain.map.walkable.copy()
    for box in terrain.obstacles().values():
        free[window(*box)] = False
    for body in (Body.LARGE, Body.SMALL):
        parts = label(fits(free, body, body), connectivity=1)
        at = np.array([parts[b.center_px[0] // 8, b.center_px[1] // 8] for b in terrain.bases])
        walks = np.array(
            [[paths.to_base(a, body).at(b.center_px) for b in terrain.bases] for a in terrain.bases]
        )
        if terrain.bases:
            assert (np.isfinite(walks) == (at[:, None] == at)).all()
    if terrain.bases:
        assert (np.isfinite(terrain.base_distance_px) == np.isfinite(walks)).all()
        far = np.isfinite(walks) & (walks > 1000)
        ratios = terrain.base_distance_px[far] / walks[far]
        assert ((ratios > 0.85) & (ratios < 1.4)).all()


@pytest.mark.parametrize("name", ["benzene", "blue_storm", "destination", "medusa"])
def test_waypoints_and_choke_paths_lead_to_every_base(name):
    terrain = shared_terrain(name)
    paths, home = Paths(terrain), terrain.bases[0]
    for base in terrain.bases:
        point = home.center_px
        for _ in range(40):
            point = paths.to_base(base, Body.LARGE).waypoint(point)
            assert terrain.map.walkable[point[0] // 8, point[1] // 8]
        assert point == base.center_px
        area = home.area
        for choke in terrain.choke_path(home.center_px, base.center_px):
            assert area in choke.areas
            assert not choke.blocked
            area = sum(choke.areas) - area
        assert area == base.area
        assert (area == home.area) == (base is home) or not base.is_start


def test_only_small_units_take_blue_storms_short_way():
    terrain = shared_terrain("blue_storm")
    paths, (home, enemy) = Paths(terrain), terrain.bases[:2]
    small, large = (paths.to_base(enemy, b).at(home.center_px) for b in (Body.SMALL, Body.LARGE))
    assert small + 300 < large < math.inf


def test_plasma_opens_as_its_eggs_die():
    terrain = analyse(shared_map("plasma"))
    paths, (home, enemy) = Paths(terrain), terrain.bases[:2]
    assert terrain.base_distance_px[0, 1] == math.inf
    for choke in terrain.chokes:
        for unit_id in choke.blocker_ids:
            paths.remove_obstacle(unit_id)
    assert not any(choke.blocked for choke in terrain.chokes)
    assert not any(base.is_island for base in terrain.bases)
    assert paths.to_base(enemy, Body.SMALL).at(home.center_px) < math.inf
