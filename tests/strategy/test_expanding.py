"""When the strategist takes another base."""

import pytest

from bot.bridge.observation import Stock
from bot.races.protoss.strategy import PLAYBOOK
from bot.rules import Race, UnitType
from bot.strategy.plans.income import expand, keep_up, worker_slots, workers_wanted
from bot.testing import block, enemy, own
from tests.strategy.games import TECH, building, queued, staged


@pytest.mark.parametrize("guard, expands", [("photon_cannon", False), ("dragoon", True)])
def test_the_natural_waits_for_guards_that_can_walk_there(tmp_path, guard, expands):
    probes, guards = block(own, "probe", 12, 160, 420), block(own, guard, 5, 560, 440, spacing=64)
    stage = staged(tmp_path, "army: { zealot: 1 }", probes, guards, minerals=590, bases=2)
    assert ("nexus" in queued(stage, 120)) == expands


@pytest.mark.parametrize("at_the_door", [0, 1])
def test_the_natural_is_taken_while_behind_unless_their_vanguard_is_there(tmp_path, at_the_door):
    cast = block(own, "dragoon", 4, 560, 440), block(enemy, "dragoon", 10, 2400, 1300)
    stage = staged(tmp_path, "later: [nexus]\narmy: { zealot: 1 }", *cast, minerals=450, bases=2)
    stage.add(block(enemy, "dragoon", at_the_door, *stage.world.home.natural.center_px))
    stage.stock = stage.stock._replace(minerals=0)
    stage.play(48)
    stage.frame, stage.stock = 800, stage.stock._replace(minerals=450)
    assert ("nexus" in queued(stage)) != bool(at_the_door)


@pytest.mark.parametrize(("guards", "is_held"), [(8, True), (16, False)])
def test_a_large_army_at_the_natural_takes_it_with_theirs_outside(tmp_path, guards, is_held):
    stage = staged(tmp_path, TECH, bases=2)
    stage.look()
    natural = stage.world.home.natural
    x, y = natural.center_px
    stage.add(block(own, "dragoon", guards, x - 200, y), block(enemy, "dragoon", 10, x + 330, y))
    stage.play(48)
    assert stage.agent.strategy._now.is_held(natural) == is_held


@pytest.mark.parametrize(("step", "spare"), [("90 forge", 4), ("90 nexus", 9)])
def test_workers_are_made_ahead_for_a_base_to_come(tmp_path, step, spare):
    stage = staged(tmp_path, f"later: [{step}]\narmy: {{ zealot: 1 }}", bases=2, workers=60)
    stage.play(48)
    now = stage.agent.strategy._now
    assert workers_wanted(now) == worker_slots(now) + spare


@pytest.mark.parametrize(("gateways", "first"), [(0, "gateway"), (3, "nexus")])
def test_a_third_base_waits_for_the_producers_to_spend_on(tmp_path, gateways, first):
    more = [building(UnitType.GATEWAY, (14 + 4 * i, 14)) for i in range(gateways)]
    stage = staged(tmp_path, "army: { zealot: 1 }", more, minerals=590, bases=3)
    natural = building(UnitType.NEXUS, stage.world.home.natural.depot_tile)
    stage.add(natural, block(own, "probe", 40, 160, 420), block(own, "dragoon", 12, 560, 640))
    stage.add(own("shuttle", 600, 600))  # the third is an island
    stage.play(48)
    assert next(expand(stage.agent.strategy._now)).what.name.lower() == first


@pytest.mark.parametrize(("their_bases", "expands"), [(1, False), (2, True)])
def test_a_weaker_army_does_not_let_the_enemy_grow_away(tmp_path, their_bases, expands):
    ours, theirs = block(own, "dragoon", 8, 560, 640), block(enemy, "dragoon", 9, 1700, 1000)
    stage = staged(tmp_path, TECH, ours, theirs, block(own, "probe", 12, 160, 420), bases=2)
    stage.look()
    far = [base for base in stage.world.terrain.bases if base.center_px[0] > 1000]
    stage.add([enemy("nexus", *base.center_px) for base in far[:their_bases]])
    stage.stock = Stock(400, 0, 24, 100)
    assert ("nexus" in queued(stage, 120)) == expands


@pytest.mark.parametrize(("frame", "expands"), [(9000, False), (13_000, True)])
def test_an_enemy_with_a_natural_is_in_time_taken_to_have_a_third(tmp_path, frame, expands):
    cast = block(own, "dragoon", 8, 560, 640), block(own, "probe", 24, 160, 420)
    stage = staged(tmp_path, TECH, *cast, minerals=0, bases=3)
    stage.look()
    far = [base for base in stage.world.terrain.bases if base.center_px[0] > 1000]
    stage.add([enemy("nexus", *base.center_px) for base in far[:2]])
    stage.add(building(UnitType.NEXUS, stage.world.home.natural.depot_tile))
    stage.frame = frame
    stage.play(48)
    now = stage.agent.strategy._now
    now.opponent.odds = 0.9
    now.build.orders.free_bases = lambda: far[:1]
    assert bool(list(keep_up(now))) == expands


@pytest.mark.parametrize(("more_probes", "expands"), [(8, False), (30, True)])
def test_workers_with_no_patch_get_a_base_although_we_are_behind(tmp_path, more_probes, expands):
    ours, theirs = block(own, "dragoon", 4, 560, 640), block(enemy, "dragoon", 12, 1700, 1000)
    probes = block(own, "probe", more_probes, 160, 420)
    stage = staged(tmp_path, TECH, ours, theirs, probes, bases=2)
    stage.stock = Stock(400, 0, 24, 100)
    assert ("nexus" in queued(stage, 120)) == expands


def test_an_island_is_a_next_base_only_with_a_shuttle(tmp_path):
    stage = staged(tmp_path, TECH)
    agent = stage.agent

    def islands():
        stage.look()
        return [base.is_island for base in agent.economy.placement.next_bases()]

    assert islands() == [False]
    stage.add(own("shuttle", 600, 600))
    assert islands() == [False, True]


@pytest.mark.parametrize("observers", [0, 1])
def test_a_third_base_against_protoss_waits_for_an_observer(tmp_path, observers):
    stage = staged(tmp_path, TECH, block(own, "observer", observers, 600, 600), race=Race.PROTOSS)
    stage.add(building(UnitType.NEXUS, stage.world.home.natural.depot_tile))
    stage.play(25)
    assert PLAYBOOK.may_expand(stage.agent.strategy._now) == bool(observers)


@pytest.mark.parametrize(("tanks", "expands"), [(0, True), (4, False)])
def test_no_base_is_taken_under_the_enemys_nose(tmp_path, tanks, expands):
    guards = block(own, "dragoon", 8, 560, 440)
    stage = staged(tmp_path, "later: [nexus]", guards, minerals=590, bases=2)
    stage.add(block(enemy, "siege_tank", tanks, *stage.world.home.natural.center_px))
    assert ("nexus" in queued(stage)) == expands
