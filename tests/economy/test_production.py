"""Wishes, granted on staged frames and carried out in the arena."""

import math

import pytest

from bot.bridge.codes import Do
from bot.bridge.gate import Price
from bot.bridge.observation import Stock
from bot.economy import Wish
from bot.economy.purse import Purse
from bot.rules import Tech, UnitType, Upgrade
from bot.world import Holder
from tests.agent.games import COVE, ArenaGame, piece, settled
from tests.staging import Stage, own

ZEALOT, DRAGOON, PYLON = Wish(UnitType.ZEALOT), Wish(UnitType.DRAGOON), Wish(UnitType.PYLON)


def bought(wishes, minerals, gas=0, gateways=2, supply=(0, 400)):
    """What one pass over the wishes orders at once, with no income."""
    cast = [own("gateway", 448 + 160 * i, 912) for i in range(gateways)]
    cast += [own("nexus", 224, 1072), own("pylon", 512, 1056), own("assimilator", 224, 864)]
    stage = Stage(cast, own("cybernetics_core", 656, 1056))
    stage.stock = Stock(minerals, gas, *supply)
    stage.look()
    stage.agent.economy.spend([("test", wishes)])
    return [UnitType(c.extra).name.lower() for c in stage.gate.commands if c.do == Do.TRAIN]


def test_the_earlier_wish_locks_the_money():
    assert bought([ZEALOT, DRAGOON], 150, 50) == ["zealot"]
    assert bought([DRAGOON, ZEALOT], 150, 50) == ["dragoon"]
    assert bought([DRAGOON, ZEALOT], 225, 50) == ["dragoon", "zealot"]


def test_the_earlier_wish_locks_the_producer_and_the_supply():
    assert bought([DRAGOON, ZEALOT], 999, 999, gateways=1) == ["dragoon"]
    assert bought([DRAGOON, ZEALOT], 999, 999, supply=(14, 18)) == ["dragoon"]


def test_a_building_holds_its_money_while_its_worker_walks():
    assert bought([Wish(UnitType.FORGE), ZEALOT], 200) == []
    assert bought([Wish(UnitType.FORGE), ZEALOT], 250) == ["zealot"]


def test_saving_holds_back_only_what_is_short():
    assert bought([DRAGOON, ZEALOT], 110, 50) == []
    assert bought([DRAGOON, ZEALOT], 300, 0) == ["zealot"]
    assert bought([DRAGOON._replace(optional=True), ZEALOT], 110, 50) == ["zealot"]


def test_income_pays_for_a_cheap_thing_that_delays_nothing():
    purse = Purse(100, 0, mineral_rate=1, gas_rate=0)
    assert purse.frames_until(Price(400, 0)) == pytest.approx(300, abs=8)
    purse.lock(Price(400, 0), 400)
    assert purse.frames_until(Price(100, 0)) == 0
    assert purse.frames_until(Price(150, 0)) == pytest.approx(450, abs=8)


def test_prerequisites_and_gas_come_by_themselves_and_only_once():
    game = ArenaGame(COVE, settled(COVE, probes=12, minerals=1000), wishes=[DRAGOON])
    game.until(lambda: game.has(UnitType.DRAGOON), 4500)
    built = [name for name in game.noted("build") if name not in ("probe", "nexus")]
    assert sorted(built) == ["assimilator", "cybernetics_core", "dragoon", "gateway", "pylon"]
    assert game.noted("dropped") == []


def test_research_is_bought_once_and_upgrades_level_by_level():
    weapons = Upgrade.PROTOSS_GROUND_WEAPONS
    labs = [piece(UnitType.FORGE, (18, 6)), piece(UnitType.FORGE, (18, 12))]
    labs += [piece(UnitType.TEMPLAR_ARCHIVES, (22, 9)), piece(UnitType.PYLON, (18, 9))]
    scene = settled(COVE, *labs, minerals=2000, gas=2000)
    game = ArenaGame(COVE, scene, wishes=[Wish(weapons, 2), Wish(Tech.PSIONIC_STORM)])
    game.run(100)
    assert game.world.stock.gas == 2000 - 100 - 200
    game.until(lambda: game.economy.production.started(weapons) == 2, 4200)
    assert game.world.researched[Tech.PSIONIC_STORM] and game.world.upgrades[weapons] == 1


@pytest.mark.parametrize(
    "frames",
    [19, 24],
)
def test_a_project_keeps_its_id_until_it_is_finished_or_lost(frames):
    stage = Stage(own("nexus", 224, 1072), own("probe", 300, 1150))
    economy = stage.agent.economy
    stage.agent.strategy.update = lambda needs: (
        stage.frame % 8 or economy.spend([("test", [PYLON])])
    )
    stage.play(frames)
    (first,) = projects = economy.construction.projects
    pylon = own("pylon", *first.center_px, completed=False)
    stage.add(pylon)
    stage.play(20)
    assert [(p.id, p.building) for p in projects] == [(first.id, pylon.id)]
    stage.kill(pylon)
    stage.play(16)
    (second,) = projects
    assert second.id > first.id
    stage.add(own("pylon", *second.center_px))
    stage.play(16)
    assert not projects


def test_a_killed_builder_is_replaced():
    game = ArenaGame(COVE, settled(COVE, minerals=100), wishes=[PYLON])
    projects = game.economy.construction.projects
    game.until(lambda: projects and projects[0].builder, 100)
    game.destroy(game.world.unit(projects[0].builder))
    game.until(lambda: game.world.counts[UnitType.PYLON], 500)


def test_a_dropped_wish_frees_its_worker():
    game = ArenaGame(COVE, settled(COVE, minerals=400), wishes=[])
    game.wishes.append(Wish(UnitType.NEXUS, 2, base=game.world.home.natural))
    game.until(lambda: game.world.ledger.held(game.world.workers, Holder.CONSTRUCTION), 100)
    game.wishes.clear()
    game.run(16)
    assert len(game.world.ledger.free(game.world.workers)) == 4


def test_the_builder_arrives_as_the_money_does():
    game = ArenaGame(COVE, settled(COVE, probes=12), wishes=[])
    world, natural = game.world, game.world.home.natural
    game.wishes.append(Wish(UnitType.NEXUS, 2, base=natural))
    game.until(lambda: world.stock.minerals >= 150, 1000)
    assert not world.ledger.held(world.workers, Holder.CONSTRUCTION)
    game.until(lambda: world.stock.minerals >= 400 or len(world.our_bases) == 2, 2000)
    assert math.dist(world.workers.nearest(natural.center_px).at, natural.center_px) < 320
    game.until(lambda: len(world.our_bases) == 2, world.frame + 120)
