"""The search's graph of the map."""

import math

import numpy as np
import pytest

from bot.rules import UnitType
from bot.tactics.search.graph import NO_WAY_PX, Graph
from bot.terrain import analyse
from tests.shared import needs_shared
from tests.tactics.scenes import NORTH_DOOR, two_doors
from tests.terrain.scenes import AWKWARD, LADDER, shared_terrain


def test_a_blocked_choke_is_no_place_to_stand_until_it_opens():
    terrain = analyse(two_doors(UnitType.SPECIAL_PROTOSS_TEMPLE))
    graph, (door,) = Graph(terrain), [choke for choke in terrain.chokes if choke.blocked]
    assert math.dist(door.center_px, NORTH_DOOR) < 200
    ends = [graph.node_at(at_px) for at_px in ((300, 1584), (3800, 1584))]
    assert graph.node_of(door) not in graph.path(*ends)
    assert graph.node_at(door.center_px) != graph.node_of(door)
    terrain.remove_neutral(door.blocker_ids[0])
    graph.follow_terrain()
    assert graph.node_at(door.center_px) == graph.node_of(door)


@needs_shared
@pytest.mark.parametrize("name", LADDER[::3] + AWKWARD)
def test_the_graph_keeps_the_terrains_distances(name):
    terrain = shared_terrain(name)
    graph, bases = Graph(terrain), len(terrain.bases)
    assert graph.fits or not terrain.areas
    walk_px, joined = graph.walk_px[:bases, :bases], np.isfinite(terrain.base_distance_px)
    assert ((walk_px < NO_WAY_PX) == joined).all()
    assert np.allclose(walk_px[joined], terrain.base_distance_px[joined], rtol=0.2, atol=200)
