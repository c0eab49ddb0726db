"""Terran's and Zerg's economies and abilities."""

import pytest

from bot.arena import Arena, Piece, Scene, read_map
from bot.bridge.codes import Do
from bot.rules import Race, Tech, UnitOrder, Upgrade, units
from bot.rules import UnitType as U
from bot.runtime.errors import InputError
from tests.arena.driver import Driver, plain

HOME, FAR = (320, 304), (1900, 1900)
GEYSER = (U.VESPENE_GEYSER, 320, 128, 5000)


def play(race, *pieces, techs=(), upgrades=None, minerals=2000):
    """A tuple is a piece of ours. An enemy depot, far away, keeps the game going."""
    cast = [piece if isinstance(piece, Piece) else Piece(piece[0], 0, piece[1]) for piece in pieces]
    cast.append(Piece(U.SUPPLY_DEPOT, 1, FAR))
    scene = Scene(cast, (techs, ()), (upgrades or {}, {}), minerals, 1000)
    return Driver(Arena(plain([GEYSER]), "idle", 0, scene=scene, race=race))


def terran(*pieces, **options):
    return play(Race.TERRAN, (U.COMMAND_CENTER, HOME), *pieces, **options)


def zerg(*pieces, **options):
    return play(Race.ZERG, (U.HATCHERY, HOME), (U.OVERLORD, HOME), *pieces, **options)


def one(game, kind):
    (unit,) = game.ids(kind)
    return unit


def is_done(game, kind):
    return bool(game.all(kind, 0)["completed"].any())


@pytest.mark.parametrize(
    ("race", "start", "supply"),
    [
        (Race.TERRAN, {U.COMMAND_CENTER: 1, U.SCV: 4}, 20),
        (Race.ZERG, {U.HATCHERY: 1, U.DRONE: 4, U.OVERLORD: 1, U.LARVA: 3}, 18),
    ],
)
def test_a_melee_start(race, start, supply):
    game = Driver(Arena(read_map("duel"), "idle", 0, race=race, opponent_race=Race.ZERG))
    assert [player.race for player in game.match.game.players[:2]] == [race, Race.ZERG]
    assert {kind: len(game.ids(kind, 0)) for kind in start} == start
    assert (game.now.stock.supply_used, game.now.stock.supply_total) == (8, supply)


def test_random_is_drawn_from_the_seed_and_a_partner_keeps_its_race():
    def drawn(seed):
        return Driver(Arena(plain(), "idle", seed, race=Race.RANDOM)).match.game.players[0].race

    assert drawn(1) == drawn(1)
    assert {drawn(seed) for seed in range(8)} == {Race.ZERG, Race.TERRAN, Race.PROTOSS}
    with pytest.raises(InputError, match="marines plays only Terran"):
        Arena(plain(), "marines", 0, opponent_race=Race.ZERG)


def test_a_terran_building_grows_only_while_an_scv_stays():
    game = terran((U.SCV, (400, 400)), (U.SCV, (300, 400)))
    first, second = game.ids(U.SCV)
    game.send(Do.BUILD, first, at=(14, 12), extra=U.SUPPLY_DEPOT)
    depot = game.run(100).ids(U.SUPPLY_DEPOT, 0)[0]
    assert (game[first]["build_unit"], game[depot]["build_unit"]) == (depot, first)
    assert game[first]["order"] == UnitOrder.CONSTRUCTING_BUILDING
    game.send(Do.MOVE, first, at=(100, 600))
    left = game.run(10)[depot]["build_frames_left"]
    assert game.run(100)[depot]["build_frames_left"] == left and game[depot]["build_unit"] == -1
    game.send(Do.RIGHT_CLICK_UNIT, second, depot)
    game.until(lambda: game[depot]["completed"], 700)
    assert game.run(2)[second]["idle"] and game.now.stock.supply_total == 36


def test_a_tank_needs_its_own_factorys_shop_which_stays_behind_on_lift_off():
    game = terran((U.FACTORY, (640, 304)), (U.FACTORY, (640, 496)))
    factory, other = game.ids(U.FACTORY)
    game.send(Do.BUILD_ADDON, factory, extra=U.MACHINE_SHOP)
    game.send(Do.TRAIN, factory, extra=U.VULTURE)
    assert game.run(5)[factory]["addon"] == one(game, U.MACHINE_SHOP)
    assert not game[factory]["idle"] and not game[factory]["queue_length"]
    game.until(lambda: is_done(game, U.MACHINE_SHOP))
    for unit in (factory, other):
        game.send(Do.TRAIN, unit, extra=U.SIEGE_TANK)
    assert [game.run(2)[unit]["queue_length"] for unit in (factory, other)] == [1, 0]
    game.until(lambda: game[factory]["idle"])
    game.send(Do.LIFT, factory)
    game.send(Do.MOVE, factory, at=(900, 900))
    assert game.run(200)[factory]["lifted"] and game[factory]["addon"] == -1
    game.send(Do.LIFT, other)
    game.run(5).send(Do.LAND, other, at=(18, 8))
    game.until(lambda: not game[other]["lifted"])
    assert game[other]["addon"] == one(game, U.MACHINE_SHOP)


@pytest.mark.parametrize("minerals", [0, 100])
def test_repair_costs_money(minerals):
    game = terran(Piece(U.VULTURE, 0, (500, 500), hp=10), (U.SCV, (400, 500)), minerals=minerals)
    vulture = one(game, U.VULTURE)
    game.send(Do.REPAIR, one(game, U.SCV), vulture)
    assert game.run(600)[vulture]["hp"] == (80 if minerals else 10)
    assert game.now.stock.minerals == pytest.approx(max(0, minerals - 22), abs=10 * bool(minerals))


@pytest.mark.parametrize("researched", [False, True])
def test_stim_speeds_a_marine_up_and_a_medic_mends_the_cost(researched):
    techs = [Tech.STIM_PACKS] * researched
    game = terran((U.MARINE, (500, 900)), (U.MEDIC, (900, 1000)), techs=techs)
    marine = one(game, U.MARINE)
    game.send(Do.USE_TECH, marine, extra=Tech.STIM_PACKS)
    game.send(Do.MOVE, marine, at=(900, 900))
    row = game.run(20)[marine]
    assert (row["hp"], row["stimmed"], row["vx"] > 5) == (40 - 10 * researched, *[researched] * 2)
    assert game.run(300)[marine]["hp"] == 40 and not game[marine]["stimmed"]


def test_a_sieged_tank_outranges_and_cannot_move():
    tank, target = (U.SIEGE_TANK, (500, 900)), Piece(U.PYLON, 1, (864, 896))
    game = terran(tank, (U.WRAITH, (1100, 900)), target, techs=[Tech.TANK_SIEGE_MODE])
    tank, pylon = one(game, U.SIEGE_TANK), one(game, U.PYLON)
    game.send(Do.HOLD_POSITION, one(game, U.WRAITH))
    game.send(Do.SIEGE, tank)
    assert game.run(40)[tank]["order"] == UnitOrder.SIEGING and game[pylon]["shields"] == 300
    game.run(60).send(Do.MOVE, tank, at=(100, 900))
    assert game.run(20)[tank][["type", "x"]].tolist() == (U.SIEGED_TANK, 500)
    assert game[pylon]["shields"] < 250
    game.send(Do.UNSIEGE, tank)
    assert game.run(80)[tank]["type"] == U.SIEGE_TANK


def test_a_mine_digs_in_and_takes_a_walker_but_not_a_worker():
    zealot = Piece(U.ZEALOT, 1, (1900, 900), attack_px=(200, 900))
    vulture = Piece(U.VULTURE, 0, (500, 900), ammo=3)
    game = terran(vulture, zealot, Piece(U.PROBE, 1, (500, 990)), techs=[Tech.SPIDER_MINES])
    vulture = one(game, U.VULTURE)
    game.send(Do.USE_TECH_POSITION, vulture, at=(510, 900), extra=Tech.SPIDER_MINES)
    game.run(6).send(Do.MOVE, vulture, at=(100, 100))
    assert game.run(100).all(U.SPIDER_MINE)["burrowed"].tolist() == [True]
    assert game[vulture]["ammo"] == 2
    game.until(lambda: not game.ids(U.SPIDER_MINE))
    (zealot,) = (body for body in game.arena._board.living(1) if body["kind"] == U.ZEALOT)
    assert zealot["hp"] == 68  # its shields, and half of the rest


def test_a_scan_detects_for_a_while():
    game = terran(Piece(U.COMSAT_STATION, 0, (416, 320)), Piece(U.LURKER, 1, (1500, 500)))
    comsat = one(game, U.COMSAT_STATION)
    assert game[one(game, U.COMMAND_CENTER)]["addon"] == comsat
    game.send(Do.USE_TECH_POSITION, comsat, at=(1500, 500), extra=Tech.SCANNER_SWEEP)
    assert game.run(12).all(U.LURKER)["detected"].tolist() == [True]
    assert not game.run(270).ids(U.LURKER) and not game.ids(U.SCANNER_SWEEP)


def test_a_cloak_lasts_as_long_as_its_energy():
    game = terran(Piece(U.WRAITH, 0, (900, 900), energy=30), techs=[Tech.CLOAKING_FIELD])
    wraith = one(game, U.WRAITH)
    game.send(Do.CLOAK, wraith)
    assert game.run(100)[wraith]["cloaked"] and not game.run(50)[wraith]["cloaked"]


def test_a_new_bunker_fires_only_while_it_is_manned():
    pieces = (U.SCV, (500, 500)), (U.BARRACKS, (640, 304)), (U.MARINE, (200, 500))
    game = terran(*pieces, Piece(U.OVERLORD, 1, (660, 540)))
    game.send(Do.BUILD, one(game, U.SCV), at=(16, 16), extra=U.BUNKER)
    game.until(lambda: is_done(game, U.BUNKER))
    bunker, marine, overlord = (one(game, kind) for kind in (U.BUNKER, U.MARINE, U.OVERLORD))
    assert game.run(30)[overlord]["hp"] == 200
    game.send(Do.RIGHT_CLICK_UNIT, marine, bunker)
    game.until(lambda: game[marine]["transport"] == bunker, 300)
    assert game.run(60)[overlord]["hp"] < 190
    game.send(Do.UNLOAD_ALL, bunker)
    assert game.run(10)[marine]["transport"] == -1


def test_larvae_hatch_in_pairs_and_come_back():
    game = zerg((U.SPAWNING_POOL, (496, 320)))
    hatchery = one(game, U.HATCHERY)
    assert game.all(U.LARVA)["parent"].tolist() == [hatchery] * 3
    game.send(Do.MORPH, game.ids(U.LARVA)[0], extra=U.ZERGLING)
    game.send(Do.TRAIN, hatchery, extra=U.DRONE)
    game.send(Do.MORPH, game.ids(U.LARVA)[2], extra=U.HYDRALISK)
    assert game.run().all(U.EGG)["build_type"].tolist() == [U.ZERGLING, U.DRONE]
    assert (game.now.stock.minerals, game.now.stock.supply_used) == (1900, 4)
    assert len(game.run(300).ids(U.LARVA)) == 1 and len(game.run(60).ids(U.LARVA)) == 2
    assert len(game.run(100).ids(U.ZERGLING)) == 2 and game.now.stock.supply_used == 4
    assert len(game.run(900).ids(U.LARVA)) == 3


def test_a_drone_becomes_its_building_on_creep_only_and_comes_back_if_cancelled():
    game = zerg((U.DRONE, (400, 400)), (U.DRONE, (600, 600)), (U.DRONE, (300, 200)))
    on_creep, off_creep, at_gas = game.ids(U.DRONE)
    game.send(Do.BUILD, on_creep, at=(13, 9), extra=U.SPAWNING_POOL)
    game.send(Do.BUILD, off_creep, at=(18, 18), extra=U.SPAWNING_POOL)
    game.send(Do.BUILD, at_gas, at=(8, 3), extra=U.EXTRACTOR)
    assert game.run(100).ids(U.SPAWNING_POOL) == [on_creep] and game.ids(U.DRONE) == [off_creep]
    assert game[on_creep]["morphing"] and game.now.stock.supply_used == 2
    game.send(Do.CANCEL_CONSTRUCTION, one(game, U.EXTRACTOR))
    assert len(game.run(2).ids(U.DRONE)) == 2 and game.now.stock.minerals == 1787


def test_a_lair_goes_on_as_a_hatchery_while_it_grows():
    game = zerg((U.SPAWNING_POOL, (496, 320)), (U.CREEP_COLONY, (576, 416)))
    hatchery = one(game, U.HATCHERY)
    game.send(Do.MORPH, hatchery, extra=U.LAIR)
    game.send(Do.MORPH, one(game, U.CREEP_COLONY), extra=U.SUNKEN_COLONY)
    game.run().send(Do.MORPH, game.ids(U.LARVA)[0], extra=U.DRONE)
    assert game.run(400)[hatchery][["type", "completed"]].tolist() == (U.LAIR, False)
    assert game.now.stock.supply_total == 18 and len(game.ids(U.LARVA)) == 3
    assert is_done(game, U.DRONE) and is_done(game, U.SUNKEN_COLONY) and game.now.creep[24, 13]
    game.until(lambda: game[hatchery]["completed"])
    assert game[hatchery]["hp"] == units.MAX_HP[U.LAIR]
    game.send(Do.RESEARCH, hatchery, extra=Tech.BURROWING)
    assert game.run(2)[hatchery]["tech"] == Tech.BURROWING


def test_a_lurker_needs_its_aspect_and_fires_only_from_its_burrow():
    cast = (U.HYDRALISK, (900, 900)), Piece(U.PYLON, 1, (1120, 896))
    game = zerg(*cast)
    game.send(Do.MORPH, one(game, U.HYDRALISK), extra=U.LURKER)
    assert not game.run(2).ids(U.LURKER_EGG)
    game = zerg(*cast, techs=[Tech.LURKER_ASPECT])
    game.send(Do.MORPH, unit := one(game, U.HYDRALISK), extra=U.LURKER)
    assert game.run()[unit]["type"] == U.LURKER_EGG and game.now.stock.supply_used == 4
    game.until(lambda: game[unit]["type"] == U.LURKER)
    assert game.run(60).all(U.PYLON)["shields"].tolist() == [300]
    game.send(Do.BURROW, unit)
    assert game.run(60)[unit]["burrowed"] and game.all(U.PYLON)["shields"][0] < 300


@pytest.mark.parametrize("sacs", [0, 1])
def test_an_overlord_carries_only_with_sacs(sacs):
    game = zerg((U.DRONE, (400, 400)), upgrades={Upgrade.VENTRAL_SACS: sacs})
    game.send(Do.RIGHT_CLICK_UNIT, drone := one(game, U.DRONE), one(game, U.OVERLORD))
    assert (game.run(200)[drone]["transport"] >= 0) == sacs


def test_scourge_die_with_their_blow():
    game = zerg((U.SCOURGE, (900, 900)), (U.DRONE, (950, 950)), Piece(U.DROPSHIP, 1, (990, 900)))
    assert not game.run(60).ids(U.SCOURGE) and game.all(U.DROPSHIP)["hp"].tolist() == [41]
