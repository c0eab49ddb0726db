"""The tactics boss's share of a busy frame."""

from bot.orders import Scout
from tests.staging import Stage, block, own, two_rooms


def test_hunters_wait_for_their_first_orders_until_a_frame_has_time(monkeypatch):
    stage = Stage(block(own, "zealot", 4, 300, 300), game_map=two_rooms(400))
    tactics = stage.agent.tactics
    monkeypatch.setattr("bot.tactics.targets.attack_target", lambda *_: None)
    monkeypatch.setattr(tactics.script, "_should_attack", lambda: True)
    with monkeypatch.context() as busy:
        busy.setattr(stage.agent.budget, "allows", lambda *_: False)
        stage.play(24)
        assert len(tactics.squads.all) == 4 and not tactics.missions
    stage.play(8)
    assert [type(mission.order) for mission in tactics.missions] == [Scout] * 4
