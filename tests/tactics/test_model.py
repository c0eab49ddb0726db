"""The search's model: its graph, and its fights against the fight simulator's."""

import math

import numpy as np
import pytest

from bot.rules import UnitType, units
from bot.tactics.search.graph import NO_WAY_PX, Graph
from bot.terrain import analyse
from tests.shared import needs_shared
from tests.tactics import duels
from tests.tactics.scenes import NORTH_DOOR, two_doors
from tests.terrain.scenes import AWKWARD, LADDER, shared_terrain


def army(**counts):
    by_type = np.zeros(units.COUNT, int)
    by_type[[UnitType[name.upper()] for name in counts]] = list(counts.values())
    return by_type


def test_the_model_mostly_agrees_with_the_fight_simulator():
    fights = list(duels.random_duels(120, seed=2))
    same_winner, error = duels.agreement(
        [duels.modelled(fight) for fight in fights], [duels.simulated(fight) for fight in fights]
    )
    assert same_winner > 0.8 and error < 0.14


def test_what_cannot_shoot_upwards_does_not_hurt_flyers():
    ours, theirs = duels.modelled(duels.Duel((army(zealot=20), army(mutalisk=2)), 0))
    assert theirs == 1 and ours < 1


def test_a_choke_costs_the_attacker():
    armies = army(zealot=14), army(hydralisk=12)
    in_the_open, through = (duels.modelled(duels.Duel(armies, px)) for px in (0, 64))
    assert through[0] < in_the_open[0] - 0.1


def test_the_cloaked_are_safe_until_detected():
    fight = duels.Duel((army(dark_templar=2), army(hydralisk=10)), 0)
    assert duels.modelled(fight, detected=False)[0] == 1 and duels.modelled(fight)[0] == 0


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
