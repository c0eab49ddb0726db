"""The strategist, on strategies of the tests' own."""

import pytest

from bot.assessment import Sign
from bot.bridge.observation import Stock
from bot.economy import Wish
from bot.economy.placement import unpowered
from bot.economy.sites import center_px
from bot.races.protoss.strategy import PLAYBOOK
from bot.rules import Race, Tech, UnitType
from bot.runtime.errors import InputError
from bot.strategy import Strategist
from bot.strategy.plans.income import expand, keep_up
from bot.testing import block, enemy, own
from bot.world.stance import Need
from tests.agent.games import piece
from tests.strategy.games import PYLON, building, playing, queued, staged, states

TECH = "later: [forge]\narmy: { zealot: 1 }"


def restart(stage, history=(), **options):
    """A new strategist for the same scene."""
    agent = stage.agent
    agent.bot.strategy = Strategist(
        agent.world, agent.opponent, agent.economy, agent.briefing.catalog(),
        agent.briefing.settings, list(history), **options,
    )  # fmt: skip


def test_an_opening_keeps_its_order_and_supplies_and_then_gives_way(tmp_path):
    (tmp_path / "next.yaml").write_text("later: [core]")
    game = playing(tmp_path, "opening: [8 pylon, 10 forge, 12 gateway]\nthen: next", minerals=50)
    game.until(lambda: game.world.counts[UnitType.CYBERNETICS_CORE], 5000)
    notes = [note for note in game.notes if note.kind == "build"]
    built = [(n.text, n.data["supply"]) for n in notes if n.text not in ("probe", "nexus")]
    assert [name for name, _ in built[:3]] == ["pylon", "forge", "gateway"]
    assert all(0 <= at - due <= 2 for (_, at), due in zip(built, (8, 10, 12), strict=False))
    assert game.noted("strategy")[-1] == "next"


def test_cut_probes_holds_them_until_they_are_resumed(tmp_path):
    game = playing(tmp_path, "opening: [6 cut probes, pylon, gateway, resume probes, 50 forge]")
    game.until(lambda: game.world.counts[UnitType.GATEWAY], 3500)
    assert game.world.counts[UnitType.PROBE] <= 7
    game.until(lambda: game.world.counts[UnitType.PROBE] > 7, game.world.frame + 900)


def test_a_lost_building_is_rebuilt(tmp_path):
    forge = piece(UnitType.FORGE, (21, 7))
    game = playing(tmp_path, "opening: [forge]", PYLON, forge, probes=8, minerals=600)
    game.run(50)
    game.destroy(game.world.buildings.of(UnitType.FORGE)[0])
    assert not game.world.counts[UnitType.FORGE]
    game.until(lambda: game.world.counts[UnitType.FORGE], 800)


def test_an_unpowered_building_is_repowered(tmp_path):
    far = piece(UnitType.GATEWAY, (28, 22))
    game = playing(tmp_path, "opening: [50 forge]", PYLON, far, minerals=300)
    assert unpowered(game.world)
    game.until(lambda: not unpowered(game.world), 1200)


def test_a_sign_switches_the_opening(tmp_path):
    (tmp_path / "safe.yaml").write_text("opening: [forge]")
    stage = staged(tmp_path, "opening: [cut army, 50 nexus]\nswitch: { gas steal: safe }")
    assert "forge" not in queued(stage)
    stage.add(enemy("refinery", *center_px(UnitType.REFINERY, (8, 5))))
    assert "forge" in queued(stage)


def test_an_attack_interrupts_the_opening(tmp_path):
    stage = staged(tmp_path, "opening: [forge, 50 nexus]\narmy: { zealot: 1 }")
    assert queued(stage)[0] == "forge"
    stage.add(block(enemy, "marine", 6, 900, 500))
    assert queued(stage)[0] == "zealot"


@pytest.mark.parametrize(("tanks", "first"), [(0, "forge"), (6, "zealot")])
def test_tech_comes_first_unless_we_are_behind(tmp_path, tanks, first):
    stage = staged(tmp_path, TECH, block(enemy, "siege_tank", tanks, 2400, 1300))
    assert next(name for name in queued(stage) if name in ("forge", "zealot")) == first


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


@pytest.mark.parametrize("guard, expands", [("photon_cannon", False), ("dragoon", True)])
def test_the_natural_waits_for_guards_that_can_walk_there(tmp_path, guard, expands):
    probes, guards = block(own, "probe", 12, 160, 420), block(own, guard, 5, 560, 440, spacing=64)
    stage = staged(tmp_path, "army: { zealot: 1 }", probes, guards, minerals=590, bases=2)
    assert ("nexus" in queued(stage, 120)) == expands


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


@pytest.mark.parametrize("at_the_door", [0, 1])
def test_the_natural_is_taken_while_behind_unless_their_vanguard_is_there(tmp_path, at_the_door):
    cast = block(own, "dragoon", 4, 560, 440), block(enemy, "dragoon", 10, 2400, 1300)
    stage = staged(tmp_path, "later: [nexus]\narmy: { zealot: 1 }", *cast, minerals=450, bases=2)
    stage.add(block(enemy, "dragoon", at_the_door, *stage.world.home.natural.center_px))
    stage.stock = stage.stock._replace(minerals=0)
    stage.play(48)
    stage.frame, stage.stock = 800, stage.stock._replace(minerals=450)
    assert ("nexus" in queued(stage)) != bool(at_the_door)


def test_no_flyers_hunt_while_a_start_that_can_be_walked_to_is_unseen(tmp_path):
    cast = block(own, "dragoon", 8, 560, 440), enemy("marine", 1700, 1000)
    stage = staged(tmp_path, TECH, *cast, minerals=1000)
    stage.stock, stage.visible[40:] = stage.stock._replace(gas=500), False
    stage.play(1)
    stage.frame = 12_100
    assert "stargate" not in queued(stage, 100)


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


def test_the_first_attack_waits_for_its_units(tmp_path):
    stage = staged(tmp_path, "attack: { zealot: 3 }", block(own, "zealot", 2, 600, 600))
    stage.play(25)
    assert not stage.agent.strategy.stance.may_attack
    stage.add(own("zealot", 700, 600))
    stage.play(25)
    assert stage.agent.strategy.stance.may_attack


def test_the_first_attack_does_not_wait_for_ever_for_units_that_die(tmp_path):
    stage = staged(tmp_path, "attack: { zealot: 3 }", block(own, "zealot", 2, 600, 600))
    for may_attack in (False, True):
        stage.add(doomed := own("zealot", 700, 600, completed=False))
        stage.play(25)
        stage.kill(doomed)
        stage.play(25)
        assert stage.agent.strategy.stance.may_attack == may_attack


def test_an_island_is_a_next_base_only_with_a_shuttle(tmp_path):
    stage = staged(tmp_path, TECH)
    agent = stage.agent

    def islands():
        stage.look()
        return [base.is_island for base in agent.economy.placement.next_bases()]

    assert islands() == [False]
    stage.add(own("shuttle", 600, 600))
    assert islands() == [False, True]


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


@pytest.mark.parametrize(
    ("text", "researched", "kept"),
    [
        ("army: { archon: 1 }\nkeep: { high templar: 1 }", [Tech.PSIONIC_STORM], 1),
        ("army: { archon: 1 }", [Tech.PSIONIC_STORM], 0),
        ("opening: [archon]", [Tech.PSIONIC_STORM], 4),
        ("keep: { high templar: 6 }", [Tech.PSIONIC_STORM], 400),
    ],
)
def test_templar_merge_only_when_archons_are_wanted(tmp_path, text, researched, kept):
    archives = building(UnitType.TEMPLAR_ARCHIVES, (15, 7))
    templar = block(own, "high_templar", 6, 600, 600)
    stage = staged(tmp_path, text, archives, templar, researched=researched)
    stage.play(25)
    assert stage.agent.strategy.stance.keep[UnitType.HIGH_TEMPLAR] == kept
    assert stage.agent.strategy.stance.keep[UnitType.DARK_TEMPLAR] > 0


def test_a_plan_of_ones_own(tmp_path):
    def battery(now):
        yield Wish(UnitType.SHIELD_BATTERY, len(now.world.our_bases))

    stage = staged(tmp_path, TECH)
    restart(stage, playbook=PLAYBOOK.with_plan(battery))
    assert queued(stage)[0] == "shield_battery"
    with pytest.raises(InputError, match="the nearest is 'army'"):
        PLAYBOOK.with_plan(battery, before="amry")


def test_what_tactics_needs_is_bought(tmp_path):
    stage = staged(tmp_path, "army: { zealot: 1 }", minerals=390)
    stage.stock = stage.stock._replace(gas=500)
    assert "robotics_facility" not in queued(stage)
    update = stage.agent.strategy.update
    stage.agent.strategy.update = lambda *_: update([Need(UnitType.SHUTTLE, 1, "a drop", True)])
    assert "robotics_facility" in queued(stage, 120)


@pytest.mark.parametrize(("dragoons", "is_bought"), [(3, False), (16, True)])
def test_an_upgrade_waits_for_the_units_to_repay_it(tmp_path, dragoons, is_bought):
    stage = staged(tmp_path, "army: { dragoon: 1 }", block(own, "dragoon", dragoons, 600, 600))
    stage.stock = stage.stock._replace(gas=200)
    assert ("singularity_charge" in queued(stage, 8)) == is_bought


@pytest.mark.parametrize("observers", [0, 1])
def test_a_third_base_against_protoss_waits_for_an_observer(tmp_path, observers):
    stage = staged(tmp_path, TECH, block(own, "observer", observers, 600, 600), race=Race.PROTOSS)
    stage.add(building(UnitType.NEXUS, stage.world.home.natural.depot_tile))
    stage.play(25)
    assert PLAYBOOK.may_expand(stage.agent.strategy._now) == bool(observers)


@pytest.mark.parametrize(("minerals", "spare"), [(100, 0), (1000, 8)])
def test_surplus_workers_are_given_up_when_maxed_with_a_bank(tmp_path, minerals, spare):
    stage = staged(tmp_path, TECH, block(own, "probe", 8, 160, 460))
    stage.stock = Stock(minerals, 0, 400, 400)
    stage.play(25)
    assert stage.agent.strategy.stance.expendable.get(UnitType.PROBE, 0) == spare


@pytest.mark.parametrize("has_spire", [False, True])
def test_a_mere_guess_of_mutalisks_does_not_hold_up_the_opening(tmp_path, has_spire):
    text = "opening: [60 forge]\narmy: { dragoon: 1 }"
    cast = block(own, "probe", 10, 160, 420), [enemy("spire", 2400, 1500)] * has_spire
    stage = staged(tmp_path, text, *cast, race=Race.ZERG, minerals=300)
    stage.stock = stage.stock._replace(gas=500)
    stage.agent.opponent.signs[Sign.AIR] = 0
    assert ("stargate" in queued(stage, 120)) == has_spire


def test_tech_gets_its_turn_while_we_are_behind(tmp_path):
    stage = staged(tmp_path, TECH, block(enemy, "siege_tank", 6, 2400, 1300))
    stage.play(24)
    stage.frame = 800
    assert next(name for name in queued(stage) if name in ("forge", "zealot")) == "forge"


@pytest.mark.parametrize(("tanks", "expands"), [(0, True), (4, False)])
def test_no_base_is_taken_under_the_enemys_nose(tmp_path, tanks, expands):
    guards = block(own, "dragoon", 8, 560, 440)
    stage = staged(tmp_path, "later: [nexus]", guards, minerals=590, bases=2)
    stage.add(block(enemy, "siege_tank", tanks, *stage.world.home.natural.center_px))
    assert ("nexus" in queued(stage)) == expands


@pytest.mark.parametrize(("tanks", "goes_on"), [(0, False), (6, True)])
def test_open_play_joins_a_build_that_the_enemy_holds_up(tmp_path, tanks, goes_on):
    (tmp_path / "next.yaml").write_text("later: [12 forge]")
    text = "later: [90 nexus]\narmy: { zealot: 1 }\nthen: next"
    cast = block(enemy, "siege_tank", tanks, 2400, 1300), block(own, "dragoon", 2, 560, 440)
    stage = staged(tmp_path, text, *cast, minerals=390)
    stage.play(24)
    stage.frame = 1600
    assert ("forge" in queued(stage)) == goes_on
    assert states(stage.agent)["90 nexus"] == "pending"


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


@pytest.mark.parametrize("in_battle", [False, True])
def test_supply_is_kept_for_a_carrier_only_while_a_battle_frees_more(tmp_path, in_battle):
    port = building(UnitType.STARGATE, (14, 7)), building(UnitType.FLEET_BEACON, (14, 13))
    zealots = block(own, "zealot", 20, 560, 440)
    stage = staged(tmp_path, "army: { zealot: 1, carrier: 1 }", *port, zealots)
    stage.stock = Stock(3000, 3000, 400, 400)
    stage.play(48)
    stage.stock = stage.stock._replace(supply_used=392)
    if in_battle:
        zealots[0].hp = 10
    stage.play(48)
    assert (stage.agent.economy.production.expected(UnitType.ZEALOT) > 20) != in_battle
