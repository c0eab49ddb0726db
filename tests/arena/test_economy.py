import pytest

from bot.arena import Piece
from bot.bridge.codes import Do, EventType
from bot.rules import Tech, UnitOrder, Upgrade
from bot.rules import UnitType as U
from tests.arena.driver import plain, staged

PATCH, GEYSER = (U.MINERAL_FIELD, 128, 336, 1500), (U.VESPENE_GEYSER, 320, 160, 5000)
NEXUS, PROBE = Piece(U.NEXUS, 0, (320, 336)), Piece(U.PROBE, 0, (320, 400))
PYLON, GATEWAY = Piece(U.PYLON, 0, (512, 512)), Piece(U.GATEWAY, 0, (512, 400))


def base(*pieces, neutrals=(PATCH, GEYSER), minerals=1000, gas=1000):
    return staged(NEXUS, PROBE, *pieces, on=plain(neutrals), minerals=minerals, gas=gas)


def orders(game, unit, frames):
    seen = []
    for _ in range(frames):
        step = game.run()[unit][["order", "target", "carrying"]].tolist()
        seen += [step] * (seen[-1:] != [step])
    return seen


def test_a_mining_round_reads_as_in_the_game():
    game = base(PROBE, minerals=0)
    (nexus,), (first, second) = game.ids(U.NEXUS), game.ids(U.PROBE)
    game.send(Do.GATHER, first, 0)
    game.send(Do.RIGHT_CLICK_UNIT, second, 0)
    game.until(lambda: UnitOrder.WAIT_FOR_MINERALS in game.all(U.PROBE)["order"])
    (miner,) = {first, second} - {u for u in (first, second) if game[u]["order"] == 86}
    assert [step for step in orders(game, miner, 150) if step[1] >= 0] == [
        (UnitOrder.MINING_MINERALS, 0, 0),
        (UnitOrder.RETURN_MINERALS, nexus, 2),
        (UnitOrder.MOVE_TO_MINERALS, 0, 0),
    ]
    assert (game.now.stock.minerals, game[0]["resources"]) == (8, 1492)


def test_a_mined_out_patch_goes_and_its_worker_moves_on():
    game = base(neutrals=[(U.MINERAL_FIELD, 128, 304, 5), PATCH], minerals=0)
    game.send(Do.GATHER, game.ids(U.PROBE)[0], 0)
    game.until(lambda: game.now.stock.minerals == 13)
    assert game.ids(U.MINERAL_FIELD) == [1]


def test_cargo_is_returned_on_command():
    game = base(minerals=0)
    (probe,) = game.ids(U.PROBE)
    game.send(Do.GATHER, probe, 0)
    game.until(lambda: game[probe]["carrying"])
    game.send(Do.STOP, probe)
    assert game.run(100)[probe]["idle"] and game.now.stock.minerals == 0
    game.send(Do.RETURN_CARGO, probe)
    assert game.run(60).now.stock.minerals == 8


def test_a_geyser_becomes_an_assimilator_and_back_under_one_id():
    game = base()
    (probe,) = game.ids(U.PROBE)
    game.send(Do.BUILD, probe, at=(8, 4), extra=U.ASSIMILATOR)
    game.until(lambda: game[1]["type"] == U.ASSIMILATOR)
    assert game.events(1) == [EventType.UNIT_MORPH, EventType.UNIT_RENEGADE]
    game.send(Do.CANCEL_CONSTRUCTION, 1)
    assert game.run(4)[1][["type", "player", "resources"]].tolist() == (U.VESPENE_GEYSER, 2, 5000)
    assert game.now.stock.minerals == 975
    game.send(Do.BUILD, probe, at=(8, 4), extra=U.ASSIMILATOR)
    game.until(lambda: game[1]["player"] == 0 and game[1]["completed"])
    game.send(Do.GATHER, probe, 1)
    assert UnitOrder.HARVEST_GAS in [order for order, _, _ in orders(game, probe, 150)]
    assert game.now.stock.gas == 1008


def test_a_build_order_shows_at_once_and_is_paid_on_the_site():
    game = base()
    (probe,) = game.ids(U.PROBE)
    game.send(Do.BUILD, probe, at=(16, 16), extra=U.PYLON)
    shown = game.run()[probe][["order", "build_type", "idle", "moving"]].tolist()
    assert shown == (UnitOrder.PLACE_BUILDING, U.PYLON, False, False)
    assert game.now.stock.minerals == 1000
    game.until(lambda: game.ids(U.PYLON))
    assert game.all(U.PYLON)[["x", "y", "hp", "completed"]].tolist() == [(544, 544, 30, False)]
    assert (game.now.stock.minerals, game.now.stock.supply_total) == (900, 18)
    assert game.run(521).now.stock.supply_total == 34
    assert game.all(U.PYLON)[["hp", "shields"]].tolist() == [(300, 300)]


@pytest.mark.parametrize(
    ("kind", "tile", "valid"),
    [
        (U.FORGE, (18, 16), True),
        (U.FORGE, (4, 16), False),  # no power
        (U.FORGE, (14, 15), False),  # on the pylon
        (U.STARGATE, (18, 16), False),  # no core
        (U.PYLON, (40, 40), False),  # unexplored
        (U.PYLON, (-1, 10), False),
        (U.NEXUS, (3, 13), False),  # too near the minerals
        (U.NEXUS, (3, 14), True),
        (U.ASSIMILATOR, (9, 4), False),
        (U.ZEALOT, (18, 16), False),
        (9999, (18, 16), False),
    ],
)
def test_building_sites(kind, tile, valid):
    game = base(PYLON)
    (probe,) = game.ids(U.PROBE)
    game.send(Do.BUILD, probe, at=tile, extra=kind)
    assert game.run()[probe]["idle"] != valid
    assert (game.run(120).now.stock.minerals < 1000) == valid


def test_training_is_booked_at_once_and_only_once():
    game = base()
    (nexus,) = game.ids(U.NEXUS)
    for _ in range(7):
        game.send(Do.TRAIN, nexus, extra=U.PROBE)
    for _ in range(8):
        assert game.run()[nexus][["queue_length", "idle"]].tolist() == (5, False)
        assert (game.now.stock.minerals, game.now.stock.supply_used) == (750, 4)
    assert game.all(U.PROBE)["completed"].tolist() == [True, False]
    game.send(Do.SET_RALLY_POSITION, nexus, at=(600, 600))
    game.until(lambda: game[nexus]["idle"])
    assert game.run(200).all(U.PROBE)["x"][1:] == pytest.approx([600] * 5, abs=60)


@pytest.mark.parametrize(
    ("pieces", "minerals", "kind"),
    [
        ([PYLON], 99, U.ZEALOT),
        ([PYLON], 500, U.DRAGOON),
        ([PYLON], 500, U.PROBE),
        ([], 500, U.ZEALOT),
        ([PYLON, *[PROBE] * 15], 500, U.ZEALOT),
    ],
    ids=["money", "prerequisite", "wrong building", "power", "supply"],
)
def test_invalid_training_is_dropped_in_silence(pieces, minerals, kind):
    game = base(GATEWAY, *pieces, minerals=minerals)
    game.send(Do.TRAIN, game.ids(U.GATEWAY)[0], extra=kind)
    assert game.run(5).all(U.GATEWAY)["idle"].all()
    assert game.now.stock.minerals == minerals and not game.arena.unmodelled


def test_research_and_upgrades():
    labs = [(U.FORGE, (624, 512)), (U.FORGE, (400, 512)), (U.TEMPLAR_ARCHIVES, (528, 608))]
    game = base(PYLON, *[Piece(kind, 0, at) for kind, at in labs])
    for forge in game.ids(U.FORGE):
        game.send(Do.UPGRADE, forge, extra=Upgrade.PROTOSS_GROUND_WEAPONS)
    game.send(Do.RESEARCH, game.ids(U.TEMPLAR_ARCHIVES)[0], extra=Tech.PSIONIC_STORM)
    assert game.run().all(U.FORGE)["upgrade"].tolist() == [13, Upgrade.NONE]
    assert game.now.stock[:2] == (700, 700)
    assert game.until(lambda: game.now.researched[Tech.PSIONIC_STORM]) == 1802
    game.until(lambda: game.now.upgrades[Upgrade.PROTOSS_GROUND_WEAPONS] == 1)
    assert game.now.frame == 4003 and game.all(U.FORGE)["idle"].all()


def test_losing_a_pylon_stops_its_buildings():
    game = base(PYLON._replace(hp=1, shields=0), GATEWAY, Piece(U.ZERGLING, 1, (512, 600)))
    game.send(Do.TRAIN, game.ids(U.GATEWAY)[0], extra=U.ZEALOT)
    game.until(lambda: not game.all(U.GATEWAY)["powered"][0])
    left = game.all(U.GATEWAY)["work_frames_left"][0]
    assert game.run(20).all(U.GATEWAY)["work_frames_left"][0] == left > 0


@pytest.mark.parametrize(("kind", "ammo", "most"), [(U.REAVER, U.SCARAB, 5), (U.CARRIER, 73, 4)])
def test_hangars_fill_to_their_capacity(kind, ammo, most):
    game = base(Piece(kind, 0, (800, 800), ammo=2))
    (unit,) = game.ids(kind)
    for _ in range(5):
        game.send(Do.TRAIN, unit, extra=ammo)
    assert game.run(700)[unit][["ammo", "queue_length"]].tolist() == (most, 0)
