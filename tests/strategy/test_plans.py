"""The strategist, on strategies of the tests' own."""

import pytest

from bot.bridge.observation import Stock
from bot.economy import Wish
from bot.economy.placement import unpowered
from bot.economy.sites import center_px
from bot.races.protoss.strategy import PLAYBOOK
from bot.rules import Tech, UnitType
from bot.runtime.errors import InputError
from bot.strategy.situation import Posture
from bot.testing import block, enemy, own
from bot.world.stance import Need
from tests.agent.games import piece
from tests.strategy.games import PYLON, TECH, building, playing, queued, restart, staged, states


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


def test_no_flyers_hunt_while_a_start_that_can_be_walked_to_is_unseen(tmp_path):
    cast = block(own, "dragoon", 8, 560, 440), enemy("marine", 1700, 1000)
    stage = staged(tmp_path, TECH, *cast, minerals=1000)
    stage.stock, stage.visible[40:] = stage.stock._replace(gas=500), False
    stage.play(1)
    stage.frame = 12_100
    assert "stargate" not in queued(stage, 100)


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


@pytest.mark.parametrize(("minerals", "spare"), [(100, 0), (1000, 8)])
def test_surplus_workers_are_given_up_when_maxed_with_a_bank(tmp_path, minerals, spare):
    stage = staged(tmp_path, TECH, block(own, "probe", 8, 160, 460))
    stage.stock = Stock(minerals, 0, 400, 400)
    stage.play(25)
    assert stage.agent.strategy.stance.expendable.get(UnitType.PROBE, 0) == spare


def test_tech_gets_its_turn_while_we_are_behind(tmp_path):
    stage = staged(tmp_path, TECH, block(enemy, "siege_tank", 6, 2400, 1300))
    stage.play(24)
    stage.frame = 800
    assert next(name for name in queued(stage) if name in ("forge", "zealot")) == "forge"


@pytest.mark.parametrize(("step", "goes_on"), [("forge", True), ("nexus", False)])
def test_tech_but_no_base_gets_its_turn_while_they_only_stand_at_the_door(tmp_path, step, goes_on):
    cast = block(own, "dragoon", 2, 360, 440), block(enemy, "siege_tank", 6, 900, 500)
    stage = staged(tmp_path, f"later: [{step}]\narmy: {{ zealot: 1 }}", *cast, bases=2)
    stage.play(24)
    stage.frame = 9000
    first = next(name for name in queued(stage) if name in (step, "zealot"))
    assert stage.agent.strategy._now.posture is Posture.VULNERABLE
    assert (first == step) == goes_on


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
