"""The enemy's main is empty, and its last building is somewhere else."""

import pytest

from bot.orders import AttackArea
from bot.rules import UnitType
from tests.agent.games import COVE, ArenaGame, piece, settled, with_strategy
from tests.staging import Stage, block, enemy, own

ATTACK_AT_ONCE = "army: { dragoon: 1 }"
DRAGOONS = [piece(UnitType.DRAGOON, (40 + i % 4, 42 + i // 4)) for i in range(8)]


def hunt(folder, last_building, *pieces, from_frame=1, **scene):
    settings = [*with_strategy(folder, ATTACK_AT_ONCE), "economy.max_probes=4"]
    scene = settled(COVE, last_building, *DRAGOONS, *pieces, **scene)
    game = ArenaGame(COVE, scene, settings=settings)
    game.skip_to(from_frame)
    game.until(lambda: game.match.won, from_frame + 8000)
    return game


@pytest.mark.parametrize("tile", [(88, 33), (31, 54)])
def test_a_hidden_building_is_found_and_destroyed(tmp_path, tile):
    assert hunt(tmp_path, piece(UnitType.SUPPLY_DEPOT, tile, owner=1)).world.lost_value == 0


def test_flyers_are_made_for_a_building_on_an_island(tmp_path):
    town = [piece(UnitType.PYLON, (18 + 2 * i, 10)) for i in range(4)]
    town += [piece(UnitType.STARGATE, (18, 6)), piece(UnitType.CYBERNETICS_CORE, (18, 13))]
    depot = piece(UnitType.SUPPLY_DEPOT, (63, 16), owner=1, hp=100)
    game = hunt(tmp_path, depot, *town, from_frame=20_000, minerals=900, gas=400)
    assert game.world.army.flying.any()


def test_a_floating_building_is_shot_down(tmp_path):
    barracks = enemy("barracks", 1400, 1000, lifted=True)
    dragoons = block(own, "dragoon", 9, 800, 1000)
    settings = with_strategy(tmp_path, ATTACK_AT_ONCE)
    stage = Stage(own("nexus", 224, 1072), dragoons, barracks, settings=settings)
    stage.play(60)
    (mission,) = stage.agent.tactics.missions
    assert isinstance(mission.order, AttackArea) and mission.order.goal_px == (1400, 1000)
    for dragoon in dragoons:
        dragoon.x += 480
    assert barracks.id in {command.target for command in stage.play(30)}
