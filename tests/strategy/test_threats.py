"""What the strategist buys against rushes, cloaked units, flyers and a larger army."""

import pytest

from bot.assessment import Sign
from bot.rules import Race, UnitType
from bot.testing import block, enemy, own
from tests.strategy.games import TECH, building, queued, restart, staged, states


def test_cloaked_enemies_bring_detection(tmp_path):
    detectors = {"robotics_facility", "observatory", "observer", "forge", "photon_cannon"}
    stage = staged(tmp_path, "opening: [50 nexus]", race=Race.PROTOSS, minerals=1000)
    stage.stock = stage.stock._replace(gas=500)
    assert not detectors & set(queued(stage))
    stage.add(enemy("dark_templar", 2400, 1300, detected=False))
    assert detectors & set(queued(stage, 80))


@pytest.mark.parametrize(
    ("race", "frame", "dragoons", "scouted", "suspects"),
    [
        (Race.PROTOSS, 6100, 1, False, True),
        (Race.PROTOSS, 6100, 1, True, False),
        (Race.PROTOSS, 6100, 5, False, False),
        (Race.PROTOSS, 5000, 1, False, False),
        (Race.TERRAN, 6100, 0, False, False),
    ],
)
def test_a_secretive_protoss_brings_a_forge(tmp_path, race, frame, dragoons, scouted, suspects):
    shown = block(enemy, "dragoon", dragoons, 2400, 1300)
    stage = staged(tmp_path, "opening: [50 nexus]", shown, race=race, minerals=1000)
    stage.visible[40:] = scouted
    stage.play(1)
    stage.frame = frame
    stage.play(30)
    assert ("forge" in queued(stage)) == suspects


def test_a_stargate_is_begun_before_the_mutalisks_come(tmp_path):
    stage = staged(tmp_path, TECH, block(own, "probe", 10, 160, 420), race=Race.ZERG, minerals=2000)
    stage.stock = stage.stock._replace(gas=500)
    assert "stargate" not in queued(stage, 120)
    stage.agent.opponent.signs[Sign.AIR] = stage.agent.world.frame
    assert "stargate" in queued(stage, 120)


@pytest.mark.parametrize("has_observatory", [False, True])
def test_a_mere_suspicion_gets_an_observer_only_if_its_buildings_stand(tmp_path, has_observatory):
    tech = [building(UnitType.ROBOTICS_FACILITY, (15, 7))]
    tech += [building(UnitType.OBSERVATORY, (15, 13))] * has_observatory
    stage = staged(tmp_path, "opening: [50 nexus]", tech, race=Race.PROTOSS, minerals=1000)
    stage.stock, stage.visible[40:] = stage.stock._replace(gas=500), False
    stage.play(1)
    stage.frame = 6100
    names = queued(stage)
    assert ("observer" in names, "forge" in names) == (has_observatory, not has_observatory)


@pytest.mark.parametrize(("frame", "needs_cannons"), [(4500, False), (6500, True)])
def test_a_citadel_seen_in_good_time_needs_no_cannons(tmp_path, frame, needs_cannons):
    citadel = enemy("citadel_of_adun", 2400, 1300)
    stage = staged(tmp_path, "opening: [50 nexus]", citadel, race=Race.PROTOSS, minerals=1000)
    stage.stock = stage.stock._replace(gas=500)
    stage.play(1)
    stage.frame = frame
    names = queued(stage, 100)
    assert "robotics_facility" in names and ("forge" in names) == needs_cannons


def test_a_cannon_rush_brings_zealots_until_its_buildings_are_gone(tmp_path):
    stage = staged(tmp_path, "opening: [forge, 50 nexus]", race=Race.PROTOSS)
    assert queued(stage)[0] == "forge"
    stage.add(cannon := enemy("photon_cannon", 800, 560, completed=False))
    assert queued(stage)[0] == "zealot"
    stage.kill(cannon)
    assert queued(stage)[0] == "forge"


def test_under_a_rush_gas_is_left_until_what_is_banked_has_been_used(tmp_path):
    stage = staged(tmp_path, TECH, race=Race.PROTOSS)
    limits = []
    for is_rushed, gas in ((False, 200), (True, 100), (True, 200), (True, 100), (True, 0)):
        if is_rushed:
            stage.agent.opponent.signs[Sign.MELEE_RUSH] = 0
        stage.stock = stage.stock._replace(gas=gas)
        stage.play(25)
        limits.append(stage.agent.economy.gas_workers_limit)
    assert limits == [None, None, 0, 0, None]


def test_a_forge_opening_meets_an_early_pool_with_cannons_at_home(tmp_path):
    stage = staged(tmp_path, "opening: [forge, 50 gateway]", race=Race.ZERG, minerals=1000)
    stage.add(own("forge", 560, 760))
    assert "photon_cannon" not in queued(stage)
    stage.agent.opponent.signs[Sign.EARLY_POOL] = 0
    assert queued(stage, 50)[0] in ("pylon", "photon_cannon")
    assert stage.agent.economy.production.queue[0].plan == "cannons_at_home"


def test_rushes_are_still_answered_after_another_switch(tmp_path):
    text = "opening: [50 nexus]\nswitch: { fast expansion: greedy, proxy: hold_the_rush }"
    (tmp_path / "greedy.yaml").write_text("opening: [40 nexus]")
    stage = staged(tmp_path, text)
    for sign, step in ((Sign.FAST_EXPANSION, "40 nexus"), (Sign.PROXY, "9 gateway")):
        stage.agent.opponent.signs[sign] = 0
        stage.play(25)
        assert step in states(stage.agent)
    assert states(stage.agent)["50 nexus"] == states(stage.agent)["40 nexus"] == "skipped"


@pytest.mark.parametrize("won", [False, True])
def test_a_rush_that_beat_us_is_prepared_for(tmp_path, won):
    stage = staged(tmp_path, "opening: [50 nexus]\nswitch: { rush: hold_the_rush }")
    game = {"opening": "mine", "won": won, "frames": 5000, "signs": ["proxy"]}
    restart(stage, [{**game, "sign_frames": {"proxy": 1700}}])
    stage.play(25)
    assert states(stage.agent)["50 nexus"] == ("pending" if won else "skipped")


def test_dark_templar_that_beat_us_bring_detection_in_time(tmp_path):
    shown = block(enemy, "dragoon", 5, 2400, 1300)
    stage = staged(tmp_path, "opening: [50 nexus]", shown, race=Race.PROTOSS, minerals=390)
    game = {"opening": "mine", "won": False, "frames": 9000, "signs": ["cloak"]}
    restart(stage, [{**game, "sign_frames": {"cloak": 7600}}])
    assert "forge" not in queued(stage)
    stage.frame = 5950
    assert "forge" in queued(stage)


@pytest.mark.parametrize("has_spire", [False, True])
def test_a_mere_guess_of_mutalisks_does_not_hold_up_the_opening(tmp_path, has_spire):
    text = "opening: [60 forge]\narmy: { dragoon: 1 }"
    cast = block(own, "probe", 10, 160, 420), [enemy("spire", 2400, 1500)] * has_spire
    stage = staged(tmp_path, text, *cast, race=Race.ZERG, minerals=300)
    stage.stock = stage.stock._replace(gas=500)
    stage.agent.opponent.signs[Sign.AIR] = 0
    assert ("stargate" in queued(stage, 120)) == has_spire


@pytest.mark.parametrize(
    ("race", "foe", "count", "minerals", "wanted"),
    [
        (Race.ZERG, "hydralisk", 0, 160, False),
        (Race.ZERG, "hydralisk", 24, 160, True),
        (Race.PROTOSS, "dragoon", 0, 900, False),
        (Race.PROTOSS, "dragoon", 12, 160, False),
        (Race.PROTOSS, "dragoon", 12, 900, True),
    ],
)
def test_cannons_make_up_for_a_smaller_army_on_two_bases(
    tmp_path, race, foe, count, minerals, wanted
):
    cast = block(own, "dragoon", 6, 560, 440), block(enemy, foe, count, 2400, 1300)
    forge = building(UnitType.FORGE, (15, 7))
    stage = staged(tmp_path, "army: { dragoon: 1 }", forge, *cast, race=race, minerals=minerals)
    stage.add(building(UnitType.NEXUS, stage.world.home.natural.depot_tile))
    stage.play(100)
    plans = {entry.plan for entry in stage.agent.economy.production.queue}
    assert ("cannons_at_the_front" in plans) == wanted
