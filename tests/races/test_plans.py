"""Terran's and Zerg's own plans."""

from bot.assessment import Sign
from bot.bridge.observation import Stock
from bot.rules import Race, UnitType
from bot.testing import Stage, block, enemy, own
from tests.agent.games import COVE, with_strategy
from tests.strategy.games import building, queued

HYDRALISKS = "later: [100 lair]\narmy: { zergling: 5, hydralisk: 1 }"


def town(folder, race, text, *cast, minerals=400, gas=0, against=Race.TERRAN):
    text = f"race: {race.name.lower()}\n{text}"
    settings = [*with_strategy(folder, text), "economy.max_probes=20", "economy.max_bases=1"]
    stage = Stage(*cast, game_map=COVE, our_race=race, enemy_race=against, settings=settings)
    stage.stock = Stock(minerals, gas, 40, 100)
    return stage


def hive(folder, *cast, drones=20, **options):
    kinds = (UnitType.HATCHERY, UnitType.SPAWNING_POOL, UnitType.HYDRALISK_DEN)
    buildings = list(map(building, kinds, [(8, 10), (14, 13), (14, 10)]))
    workers = block(own, "drone", drones, 160, 320)
    return town(folder, Race.ZERG, HYDRALISKS, buildings, workers, *cast, **options)


def plans(stage):
    stage.play(100)
    return {(entry.plan, entry.what) for entry in stage.agent.economy.production.queue}


def test_hatcheries_follow_the_income_while_larvae_are_short(tmp_path):
    wish, larvae = ("hatcheries", UnitType.HATCHERY), block(own, "larva", 3, 300, 400)
    assert wish in plans(hive(tmp_path))
    assert wish not in plans(hive(tmp_path, larvae))
    assert wish not in plans(hive(tmp_path, drones=4, minerals=300))
    assert wish in plans(hive(tmp_path, drones=4, minerals=400))


def test_spare_gas_turns_zerglings_into_hydralisks(tmp_path):
    for gas, made in ((0, True), (400, False)):
        army = block(own, "larva", 3, 300, 400), block(own, "hydralisk", 6, 600, 400)
        assert ("zergling" in queued(hive(tmp_path, *army, gas=gas), 8)) is made


def test_vultures_bring_a_sunken_to_the_mineral_line(tmp_path):
    for kind, built in (("vulture", True), ("marine", False)):
        stage = hive(tmp_path, enemy(kind, 2400, 1500), block(own, "hydralisk", 6, 600, 400))
        stage.play(100)
        waiting = stage.agent.economy.production.holdups.values()  # a stage has no creep
        assert any(holdup.about is UnitType.CREEP_COLONY for holdup in waiting) is built


def test_terran_mans_a_bunker_against_a_zerg_that_it_has_not_found(tmp_path):
    def builds_one(*cast, against):
        base = building(UnitType.COMMAND_CENTER, (8, 10)), building(UnitType.BARRACKS, (18, 10))
        cast = *base, block(own, "scv", 10, 160, 320), *cast
        stage = town(tmp_path, Race.TERRAN, "later: [100 factory]", *cast, against=against)
        return ("bunker", UnitType.BUNKER) in plans(stage)

    assert builds_one(against=Race.ZERG)
    assert not builds_one(against=Race.PROTOSS)
    assert not builds_one(enemy("hatchery", 2400, 1500), against=Race.ZERG)


def test_terran_digs_in_against_a_lair_with_no_spire(tmp_path):
    for kinds, digs_in in ((["lair"], True), (["lair", "spire"], False), (["hatchery"], False)):
        theirs = [enemy(kind, 2400 + 200 * i, 1500) for i, kind in enumerate(kinds)]
        guards = block(own, "marine", 12, 560, 440)
        stage = works(tmp_path, "later: [100 factory]", theirs, guards, against=Race.ZERG)
        stage.play(1)
        stage.frame = 6100
        assert (("bunker", UnitType.BUNKER) in plans(stage)) == digs_in


def works(folder, text, *cast, **options):
    kinds = (UnitType.COMMAND_CENTER, UnitType.BARRACKS, UnitType.FACTORY, UnitType.ACADEMY)
    buildings = list(map(building, kinds, [(8, 10), (18, 10), (18, 15), (14, 13)]))
    workers = block(own, "scv", 20, 160, 320)
    return town(folder, Race.TERRAN, text, buildings, workers, *cast, **options)


def test_mech_spends_spare_minerals_on_vultures_and_not_on_marines(tmp_path):
    for army, marines in (("tank: 3, vulture: 1", False), ("tank: 3", True)):
        assert ("marine" in queued(works(tmp_path, f"army: {{ {army} }}"))) is marines


def test_lurkers_bring_a_scanner_and_the_way_to_tanks(tmp_path):
    for kind, answered in (("lurker", True), ("hydralisk", False)):
        cast = enemy(kind, 2400, 1500), block(own, "marine", 12, 600, 400)
        stage = works(tmp_path, "army: { marine: 1 }", *cast, gas=400, against=Race.ZERG)
        names = {name for name, _ in plans(stage)}
        assert ("siege_lurkers" in names) is ("first_scanner" in names) is answered


def test_spare_gas_goes_on_mutalisks_before_drones(tmp_path):
    kinds = (UnitType.LAIR, UnitType.SPAWNING_POOL, UnitType.SPIRE)
    for gas, first in ((0, "drone"), (300, "mutalisk")):
        cast = list(map(building, kinds, [(8, 10), (14, 13), (14, 10)])), own("larva", 300, 400)
        workers = block(own, "drone", 12, 160, 320)
        stage = town(tmp_path, Race.ZERG, "army: { mutalisk: 1 }", *cast, workers, gas=gas)
        assert next(name for name in queued(stage, 8) if name in ("drone", "mutalisk")) == first


def test_a_lone_tank_gets_marines_while_their_army_is_the_larger(tmp_path):
    for dragoons, wanted in ((0, False), (4, True)):
        cast = own("siege_tank", 600, 400), block(enemy, "dragoon", dragoons, 2400, 1500)
        stage = works(tmp_path, "army: { vulture: 1 }", *cast, against=Race.PROTOSS)
        assert (("bunker", UnitType.MARINE) in plans(stage)) is wanted


def test_research_comes_before_drones(tmp_path):
    kinds = (UnitType.HATCHERY, UnitType.SPAWNING_POOL, UnitType.HYDRALISK_DEN)
    cast = list(map(building, kinds, [(8, 10), (14, 13), (14, 10)])), own("larva", 300, 400)
    workers = block(own, "drone", 12, 160, 320)
    stage = town(tmp_path, Race.ZERG, "later: [hydra range]", *cast, workers, gas=200)
    assert queued(stage, 8)[:2] == ["grooved_spines", "drone"]


def test_spores_are_left_out_while_our_own_spire_keeps_up(tmp_path):
    for mutalisks, wanted in ((2, False), (6, True)):
        cast = building(UnitType.SPIRE, (18, 10)), block(enemy, "mutalisk", mutalisks, 2400, 1500)
        stage = hive(tmp_path, *cast, against=Race.ZERG)
        stage.agent.opponent.signs[Sign.AIR] = 0
        stage.play(100)
        waiting = stage.agent.economy.production.holdups.values()  # a stage has no creep
        assert any(holdup.about is UnitType.EVOLUTION_CHAMBER for holdup in waiting) is wanted


def test_scourge_go_for_mutalisks_only_with_gas_to_spare(tmp_path):
    for gas, wanted in ((100, False), (700, True)):
        cast = building(UnitType.SPIRE, (18, 10)), block(enemy, "mutalisk", 2, 2400, 1500)
        larvae = block(own, "larva", 6, 300, 400)
        stage = hive(tmp_path, *cast, larvae, block(own, "hydralisk", 8, 600, 400), gas=gas)
        assert (("scourge", UnitType.SCOURGE) in plans(stage)) is wanted
