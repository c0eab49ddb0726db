"""The build runner: triggers, continuous production, and steps that cannot be done."""

import pytest

from bot.rules import UnitType
from bot.testing import block, own
from bot.world.stance import Goal, Intent
from tests.agent.games import ArenaGame, own_map, with_strategy
from tests.strategy.games import GATEWAY, PYLON, playing, queued, staged, states
from tests.strategy.test_pasted import CASES, needs_cases


def block_of(*lines):
    return "opening: |\n" + "".join(f"  {line}\n" for line in lines)


def done_frames(game):
    notes = (note for note in game.notes if note.kind == "step")
    return {note.data["step"]: note.frame for note in notes if note.data["state"] == "done"}


def test_each_kind_of_trigger_is_waited_for_and_no_longer(tmp_path):
    lines = ["forge", "@50% forge - gateway", "0:42 - pylon", "@100% forge - cannon"]
    game = playing(tmp_path, block_of(*lines), PYLON, probes=10, minerals=390)
    game.until(lambda: len(done_frames(game)) == len(lines), 2000)
    forge, gateway, pylon, cannon = map(done_frames(game).get, lines)
    assert 300 <= gateway - forge < 300 + 240
    assert 1000 <= pylon < 1000 + 120
    assert 600 <= cannon - forge < 671 + 120


def test_a_bank_is_saved_up_for(tmp_path):
    text = block_of("@300 minerals - forge") + "army: { zealot: 1 }"
    game = playing(tmp_path, text, PYLON, GATEWAY, probes=12)
    game.until(lambda: game.agent.strategy.build.steps[0].is_open, 1500)
    assert game.world.stock.minerals >= 300


@pytest.mark.parametrize("cut", ["", "cut army, "])
def test_soldiers_are_made_between_steps_unless_they_are_cut(tmp_path, cut):
    text = f"opening: [{cut}50 nexus]\narmy: {{ zealot: 1 }}"
    assert ("zealot" in queued(staged(tmp_path, text))) == (not cut)


def test_a_supply_that_will_never_come_is_not_waited_for(tmp_path):
    stage = staged(tmp_path, "opening: [cut probes, cut army, 50 forge]", minerals=450)
    assert "forge" not in queued(stage, 600)
    assert "forge" in queued(stage, 200)
    assert "supply stands still" in stage.agent.strategy.build.steps[-1].reason


def test_a_blocked_step_is_reported_and_the_rest_goes_on(tmp_path):
    text = block_of("2 gas", "@100% gas - forge", "3 gas", "pylon") + "then: versus_zerg"
    game = playing(tmp_path, text, PYLON, probes=8, minerals=390)
    game.until(lambda: "versus_zerg" in game.noted("strategy"), 2500)
    notes = [note.data for note in game.notes if note.kind == "step" and note.data["index"] == 0]
    assert [note["state"] for note in notes] == ["pending", "blocked"]
    assert "assimilator" in notes[1]["reason"]


def test_no_step_and_no_wait_for_an_attack_runs_out(tmp_path):
    stage = staged(tmp_path, "opening: [50 forge]\nattack: { carrier: 4 }")
    stage.play(1)
    stage.frame = 30_000
    stage.play(50)
    assert states(stage.agent) == {"50 forge": "pending"}
    assert not stage.agent.strategy.stance.may_attack
    stage.stock = stage.stock._replace(supply_used=100, supply_total=200)
    assert "forge" in queued(stage)


def test_intents_reach_the_stance_and_an_attack_waits_for_its_step(tmp_path):
    stage = staged(tmp_path, block_of("harass with 2 zealots", "14 attack"))
    stage.add(block(own, "zealot", 2, 600, 600))
    stage.play(25)
    stance = stage.agent.strategy.stance
    assert stance.intents == (Intent(Goal.HARASS, ((UnitType.ZEALOT, 2),)),)
    assert not stance.may_attack
    stage.stock = stage.stock._replace(supply_used=28)
    stage.play(25)
    stance = stage.agent.strategy.stance
    assert stance.may_attack and stance.intents[-1] == Intent(Goal.ATTACK)


def test_the_next_strategy_goes_on_with_types_that_it_does_not_mention(tmp_path):
    stage = staged(tmp_path, "opening: [gateway]\narmy: { carrier: 3, dragoon: 1 }")
    stage.play(50)
    mix = stage.agent.strategy._now.mix
    assert mix[UnitType.CARRIER] > 0.5 and UnitType.ZEALOT in mix


@needs_cases
def test_production_goes_on_until_a_far_supply_is_reached():
    settings = [f"strategy.folder={CASES / 'builds'}", "strategy.opening=stall"]
    game = ArenaGame(own_map("duel"), settings=[*settings, "tactics.attack=false"])
    game.until(lambda: len(game.world.our_bases) == 2 or game.world.stock.minerals > 800, 6500)
    assert game.world.supply >= 30


@needs_cases
def test_a_map_without_a_second_base_blocks_only_the_nexus(tmp_path):
    settings = [*with_strategy(tmp_path, "opening: [nexus, pylon]"), "tactics.attack=false"]
    game = ArenaGame(own_map(CASES / "files" / "no_expansion_256.yaml"), settings=settings)
    game.until(lambda: states(game.agent) == {"nexus": "blocked", "pylon": "done"}, 1500)
    assert "nexus: blocked, no free base can be reached" in game.noted("step")


@pytest.mark.parametrize(("lost", "has_opened"), [(0, False), (40, True)])
def test_in_open_play_soldiers_that_were_lost_bring_the_tech_nearer(tmp_path, lost, has_opened):
    stage = staged(tmp_path, "opening: [gateway]")
    stage.world.made[UnitType.DRAGOON] += lost
    stage.play(100)
    steps = stage.agent.strategy.build.steps
    assert any(p.is_open for p in steps if p.step.supply > 30) == has_opened
