"""The strategist, on strategies of the tests' own."""

import pytest

from bot.bridge.observation import Stock
from bot.economy.placement import unpowered
from bot.economy.sites import center_px
from bot.rules import Race, UnitType
from bot.strategy.expansion import next_bases
from bot.world import Sign
from tests.agent.games import COVE, ArenaGame, piece, settled, with_strategy
from tests.staging import Stage, block, enemy, own

PYLON = piece(UnitType.PYLON, (18, 10))
GATEWAY = piece(UnitType.GATEWAY, (21, 10))
TECH = "later: [forge]\narmy: { zealot: 1 }"


def playing(folder, text, *pieces, **scene):
    settings = [*with_strategy(folder, text), "tactics.attack=false"]
    return ArenaGame(COVE, settled(COVE, *pieces, **scene), settings=settings)


def staged(folder, text, *cast, race=Race.TERRAN, minerals=160, bases=1):
    """A powered gateway, a core, and a full line of probes. Money does not change by itself."""
    buildings = [(UnitType.NEXUS, (8, 10)), (UnitType.PYLON, (18, 10))]
    buildings += [(UnitType.GATEWAY, (21, 10)), (UnitType.CYBERNETICS_CORE, (21, 7))]
    town = [own(kind, *center_px(kind, tile)) for kind, tile in buildings]
    settings = [*with_strategy(folder, text), "economy.max_probes=12", f"economy.max_bases={bases}"]
    probes = block(own, "probe", 12, 160, 320)
    stage = Stage(town, probes, *cast, game_map=COVE, race=race, settings=settings)
    stage.stock = Stock(minerals, 0, 24, 100)
    return stage


def queued(stage, frames=40):
    stage.play(frames)
    queue = stage.agent.economy.production.queue
    return [entry.what.name.lower() for entry in queue]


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
    stage = staged(tmp_path, "opening: [50 nexus]\nswitch: { gas steal: safe }")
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


def test_the_first_attack_waits_for_its_units(tmp_path):
    stage = staged(tmp_path, "attack: { zealot: 3 }", block(own, "zealot", 2, 600, 600))
    stage.play(9)
    assert not stage.agent.strategy.stance.may_attack
    stage.add(own("zealot", 700, 600))
    stage.play(9)
    assert stage.agent.strategy.stance.may_attack


def test_an_island_is_a_next_base_only_with_a_shuttle(tmp_path):
    stage = staged(tmp_path, TECH)
    agent = stage.agent

    def islands():
        return [base.is_island for base in next_bases(stage.look(), agent.opponent, agent.economy)]

    assert islands() == [False]
    stage.add(own("shuttle", 600, 600))
    assert islands() == [False, True]
