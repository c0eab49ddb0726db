"""Which squads the unit boss controls on a frame."""

from bot.micro import ACTIONS, UnitBoss
from bot.orders import Mission
from bot.runtime.budget import Budget, ClockBudget
from bot.world import Holder
from tests.staging import EAST, Stage, block, enemy, own


def frames_controlled(budget, frames=9):
    """Of a lone dragoon and of a squad of three, both under fire."""
    lone, three = [own("dragoon", 500, 300)], block(own, "dragoon", 3, 500, 1500)
    stage = Stage(lone, three, enemy("marine", 600, 300), enemy("marine", 680, 1500))
    agent, settings = stage.agent, stage.agent.briefing.settings.micro
    controlled = {1: [], 3: []}
    actions = [*ACTIONS, lambda squad: controlled[len(squad.units)].append(squad.world.frame)]
    boss = UnitBoss(stage.world, stage.gate, budget, agent.faults, settings, 1, actions)
    for unit in lone + three:
        stage.world.ledger.take(unit.id, Holder.TACTICS)
    missions = [
        Mission(number, tuple(unit.id for unit in members), EAST)
        for number, members in ((0, lone), (8, three))
    ]
    for _ in range(frames):
        stage.look()
        boss.update(missions)
    return controlled[1], controlled[3]


def test_with_time_to_spare_every_squad_in_a_fight_is_controlled_on_every_frame():
    assert frames_controlled(Budget()) == (list(range(9)), list(range(9)))


def test_on_busy_frames_the_largest_squad_goes_on_and_the_others_wait_three_frames_at_most():
    assert frames_controlled(ClockBudget(frame_ms=0)) == ([3, 7], list(range(9)))
