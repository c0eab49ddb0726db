"""The tactics boss as a whole: in a busy frame, replaced, and for another race."""

from bot.orders import DefendArea, Scout
from bot.rules import Race, UnitType, Upgrade
from bot.runtime.settings import TacticsSettings
from bot.tactics import Doctrine, TacticsBoss
from bot.tactics.plans import Aim
from bot.tactics.squads import Role
from bot.world import Stance
from bot.world.stance import Goal, Intent
from tests.staging import Stage, block, enemy, own, two_rooms
from tests.tactics.scenes import OUR_MAIN, THEIR_MAIN, Table, base, mains


def test_hunters_wait_for_their_first_orders_until_a_frame_has_time(monkeypatch):
    stage = Stage(block(own, "zealot", 4, 300, 300), game_map=two_rooms(400))
    tactics = stage.agent.tactics
    monkeypatch.setattr("bot.tactics.outlook.Outlook.is_hunting", True)
    with monkeypatch.context() as busy:
        busy.setattr(stage.agent.budget, "allows", lambda *_: False)
        stage.play(24)
        assert len(tactics.squads.all) == 4 and not tactics.missions
    stage.play(16)
    assert [type(mission.order) for mission in tactics.missions] == [Scout] * 4


def test_a_small_class_replaces_the_orders_and_keeps_the_squads():
    class Turtle(TacticsBoss):
        def order(self, squad):
            return self.script.hold(squad)

    army = block(own, "dragoon", 12, 900, 1500)
    table = Table(mains(), army, boss="scripted")
    table.tactics = Turtle(table.world, table.agent.opponent, table.budget, TacticsSettings(), 1)
    table.think(16)
    assert table.tactics.outlook.attacking and isinstance(table.order_of(army[0]), DefendArea)


def test_another_race_gets_drops_and_escorts_from_its_doctrine():
    doctrine = Doctrine(
        detector=UnitType.OVERLORD, air_scouts=(), air_force=(), line=(UnitType.HYDRALISK,),
        transport_needs=(Upgrade.VENTRAL_SACS,), cargo=(UnitType.HYDRALISK,),
    )  # fmt: skip
    hydralisks, overlords = (
        block(own, "hydralisk", 14, 900, 1500),
        block(own, "overlord", 4, 400, 1500),
    )
    table = Table(
        own("hatchery", *OUR_MAIN), base(enemy, THEIR_MAIN), hydralisks, overlords, boss="scripted",
        stance=Stance(intents=(Intent(Goal.DROP),)), our_race=Race.ZERG, doctrine=doctrine,
    )  # fmt: skip
    table.think(64)
    squads = table.tactics.squads
    assert len(squads.members(Role.ARMY).of(UnitType.OVERLORD)) == 2 and not table.detached()
    assert len(squads.members(Role.LOOKOUT)) == 2
    table.upgrades[Upgrade.VENTRAL_SACS] = 1
    table.think(48)
    assert table.aims() == [Aim.DROP] and len(table.detached().of(UnitType.HYDRALISK)) == 4
