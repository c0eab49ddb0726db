from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import pytest

from bot.bridge.codes import Do
from bot.economy import Wish
from bot.economy.placement import frames_until_finished
from bot.economy.sites import center_px
from bot.rules import NEUTRAL, TILE_PX, Race, UnitOrder, UnitType
from bot.testing import Stage, block, enemy, own
from bot.world import Holder
from tests.agent.games import COVE, ArenaGame, piece, settled

NATURAL_TILE, ISLAND_TILE, GEYSER_TILE = (8, 42), (56, 9), (8, 5)
SHUTTLE = piece(UnitType.SHUTTLE, (20, 10))


def mined(game, frames):
    """The patches that each worker digs at over some frames."""
    patches = defaultdict(set)
    for _ in range(frames):
        game.step()
        workers = game.world.workers
        for worker in workers.where(workers.order == UnitOrder.MINING_MINERALS.value):
            patches[worker.id].add(worker.target)
    return patches


def workers_at(game, tile):
    return game.world.workers.near(center_px(UnitType.NEXUS, tile), 9 * TILE_PX)


def blocked(tile):
    """The map, with a small patch on a base's site."""
    patch = (len(COVE.neutrals), UnitType.MINERAL_FIELD, tile[0] * 32 + 64, tile[1] * 32 + 48, 8)
    return replace(COVE, neutrals=np.append(COVE.neutrals, np.array([patch], NEUTRAL)))


def expanding(game_map, tile, *pieces):
    game = ArenaGame(game_map, settled(game_map, *pieces, minerals=400), wishes=[])
    game.wishes.append(Wish(UnitType.NEXUS, 2, base=game.world.terrain.base_at(tile)))
    return game


def test_each_worker_is_locked_to_one_patch_and_they_share_evenly():
    game = ArenaGame(COVE, settled(COVE, probes=16), wishes=[])
    game.run(200)
    patches = mined(game, 600)
    assert [len(own) for own in patches.values()] == [1] * 16
    assert set(Counter(own.pop() for own in patches.values()).values()) == {2}


def test_a_crowd_spreads_to_a_second_base():
    scene = settled(COVE, piece(UnitType.NEXUS, NATURAL_TILE), probes=28)
    game = ArenaGame(COVE, scene, wishes=[])
    game.run(700)
    patches = mined(game, 300)
    assert len(patches) == 28
    assert max(Counter(patch for own in patches.values() for patch in own).values()) == 2


def test_a_transfer_arrives_as_the_nexus_finishes():
    game = ArenaGame(COVE, settled(COVE, probes=24, minerals=400), wishes=[])
    game.wishes.append(Wish(UnitType.NEXUS, 2, base=game.world.home.natural))
    game.until(lambda: len(game.world.our_bases) == 2, 600)
    nexus = game.world.buildings.nearest(game.world.home.natural.center_px).id
    game.until(lambda: frames_until_finished(game.world.unit(nexus)) < 600, 2500)
    assert not workers_at(game, NATURAL_TILE)
    game.until(lambda: game.has(UnitType.NEXUS, 2), 3000)
    assert len(workers_at(game, NATURAL_TILE)) >= 4


def test_gas_is_mined_until_it_piles_up():
    gathered = []
    for gas in (0, 3000):
        scene = settled(COVE, piece(UnitType.ASSIMILATOR, GEYSER_TILE), probes=16, gas=gas)
        game = ArenaGame(COVE, scene, wishes=[])
        game.run(600)
        gathered.append(game.world.stock.gas - gas)
    assert gathered[0] >= 64 and gathered[1] <= gathered[0] / 2


def test_workers_kill_a_raider_and_go_back_to_work():
    raider = piece(UnitType.ZERGLING, (16, 12), owner=1, attack_px=(200, 370))
    bystander = piece(UnitType.OVERLORD, (80, 44), owner=1)
    game = ArenaGame(COVE, settled(COVE, raider, bystander, probes=10), wishes=[])
    game.until(lambda: game.world.killed[UnitType.ZERGLING], 600)
    game.run(100)
    assert len(mined(game, 300)) == 10


def test_workers_flee_to_another_base_from_what_they_cannot_beat():
    raiders = [piece(UnitType.MUTALISK, (4, 8 + i), owner=1) for i in range(2)]
    scene = settled(COVE, piece(UnitType.NEXUS, NATURAL_TILE), *raiders, probes=10)
    game = ArenaGame(COVE, scene, wishes=[])
    game.until(lambda: len(workers_at(game, NATURAL_TILE)) >= 6, 600)


def test_a_blocking_patch_is_mined_out():
    game = expanding(blocked(NATURAL_TILE), NATURAL_TILE)
    assert game.world.home.natural.blocking_mineral_ids
    game.until(lambda: len(game.world.our_bases) == 2, 1000)


def test_an_island_is_taken_by_shuttle_and_mined():
    game = expanding(blocked(ISLAND_TILE), ISLAND_TILE, SHUTTLE)
    world = game.world
    game.until(lambda: game.has(UnitType.NEXUS, 2), 3500)
    island = world.terrain.base_at(ISLAND_TILE)
    assert island.is_island and island in world.our_bases
    assert world.ledger.holder(world.army[0].id) is not Holder.CONSTRUCTION
    patches = mined(game, 300)
    assert len(patches) == 4
    assert sum(own <= set(island.mineral_ids) for own in patches.values()) == 1


def test_a_passenger_is_flown_home_when_the_plan_is_dropped():
    game = expanding(COVE, ISLAND_TILE, SHUTTLE)
    world = game.world
    game.until(lambda: (world.workers.transport >= 0).any(), 500)
    game.until(lambda: world.army[0].x > 33 * TILE_PX, 800)  # about to be over water
    game.wishes.clear()
    game.run(600)
    assert len(mined(game, 300)) == 4


def test_workers_come_to_the_aid_of_a_cannon_all_at_once():
    cannon, pylon = own("photon_cannon", 520, 370, completed=False), own("pylon", 520, 460)
    nexus, probes = own("nexus", 320, 368), block(own, "probe", 8, 170, 320)
    stage = Stage(
        nexus, pylon, cannon, probes, block(enemy, "zergling", 3, 560, 350), game_map=COVE
    )
    stage.play(16)
    holders = {stage.world.ledger.holder(probe.id) for probe in probes}
    assert holders - {Holder.CONSTRUCTION} == {Holder.MILITIA}


@pytest.mark.parametrize(("crew", "is_lured"), [(2, True), (0, False)])
def test_chased_workers_run_behind_a_manned_bunker(crew, is_lured):
    x, y = center_px(UnitType.COMMAND_CENTER, (8, 10))
    bunker, scvs = own("bunker", x + 170, y), block(own, "scv", 8, x - 130, y - 40)
    marines = [own("marine", x + 170, y, transport=bunker) for _ in range(crew)]
    cast = own("command_center", x, y), bunker, scvs, marines
    stage = Stage(*cast, game_map=COVE, our_race=Race.TERRAN)
    stage.add(block(enemy, "zergling", 4, x - 120, y + 60))
    stage.play(16)
    runs = [command for command in stage.commands if command.do == Do.MOVE and command.x > bunker.x]
    assert bool(runs) == is_lured


def test_workers_leave_before_an_army_is_in_range():
    def is_left(count):
        nexuses = [own("nexus", *center_px(UnitType.NEXUS, t)) for t in ((8, 10), NATURAL_TILE)]
        stage = Stage(nexuses, block(own, "probe", 8, 160, 320), game_map=COVE)
        main = stage.look().home.main
        x, y = stage.world.mineral_line_px(main)
        stage.add(block(enemy, "dragoon", count, x + 15 * TILE_PX, y))
        stage.play(30)
        return not stage.agent.economy.mining.fields.is_safe(main)

    assert is_left(8) and not is_left(2)
