import numpy as np
import pytest

from bot.arena import Piece
from bot.bridge.codes import Do, EventType
from bot.rules import BulletType, Tech, UnitOrder, Upgrade
from bot.rules import UnitType as U
from tests.arena.driver import plain, staged

HERE, NEAR = (500, 500), (600, 500)
AFAR = Piece(U.SUPPLY_DEPOT, 1, (1808, 1824))


def test_a_shot_has_the_real_damage_flags_and_cooldown():
    game = staged(
        Piece(U.DRAGOON, 0, HERE),
        Piece(U.SCV, 1, NEAR),
        upgrades=({Upgrade.PROTOSS_GROUND_WEAPONS: 1}, {Upgrade.TERRAN_INFANTRY_ARMOR: 2}),
    )
    game.until(lambda: game[0]["starting_attack"])
    assert game[1]["hp"] == 60 - (22 - 2) / 2
    assert game[0][["order", "target", "idle"]].tolist() == (UnitOrder.ATTACK_UNIT, 1, False)
    assert 29 <= game[0]["cooldown"] <= 32
    assert game.now.enemy_upgrades[Upgrade.TERRAN_INFANTRY_ARMOR] == 2
    assert not game.run()[0]["starting_attack"]


def test_a_death_ends_a_scene():
    game = staged(Piece(U.ZEALOT, 0, HERE), Piece(U.MARINE, 1, NEAR), AFAR._replace(hp=1))
    game.until(lambda: game[1] is None)
    assert game.events(1) == [EventType.UNIT_HIDE, EventType.UNIT_EVADE, EventType.UNIT_DESTROY]
    assert game.client.memory["units"][1]["type"] == U.MARINE
    game.send(Do.ATTACK_MOVE, 0, at=(1700, 1700))
    game.until(lambda: game.match.won)


def test_fog_blanks_a_record_on_the_frame_of_its_evade():
    game = staged(Piece(U.OBSERVER, 0, HERE), Piece(U.SCV, 1, NEAR), AFAR)
    assert game[2] is None
    game.send(Do.MOVE, 0, at=(100, 500))
    game.until(lambda: game[1] is None)
    assert game.events(1) == [EventType.UNIT_HIDE, EventType.UNIT_EVADE]
    record = game.client.memory["units"][1]
    assert record[["exists", "type", "positionX"]].tolist() == (False, U.UNKNOWN, 32000)
    assert not game.run(50).now.visible[NEAR[0] // 32, NEAR[1] // 32]
    game.send(Do.MOVE, 0, at=HERE)
    game.until(lambda: game[1] is not None)
    assert game.events(1) == [EventType.UNIT_DISCOVER, EventType.UNIT_SHOW]


@pytest.mark.parametrize(("looker", "sees"), [(U.PROBE, False), (U.SHUTTLE, True)])
def test_high_ground_is_seen_only_from_the_air(looker, sees):
    hill = np.zeros((64, 64))
    hill[17:] = 2
    game = staged(Piece(looker, 0, HERE), Piece(U.SCV, 1, NEAR), on=plain(height=hill))
    assert (game[1] is not None) == sees


@pytest.mark.parametrize("detector", [True, False])
def test_a_cloaked_enemy_is_safe_until_detected(detector):
    eyes = [Piece(U.OBSERVER, 0, HERE)] * detector
    game = staged(Piece(U.ARCHON, 0, HERE), Piece(U.DARK_TEMPLAR, 1, NEAR), *eyes)
    shown = game[1][["cloaked", "detected", "hp"]].tolist()
    assert shown == (True, detector, 80 if detector else 0)
    game.send(Do.ATTACK_UNIT, 0, 1)
    game.until(lambda: game.match.won is not None)
    assert game.match.won == detector


def test_an_arbiter_cloaks_its_neighbours():
    game = staged(*[Piece(kind, 0, HERE) for kind in (U.ARBITER, U.ZEALOT)], AFAR)
    assert game.now.units["cloaked"].tolist() == [False, True]


@pytest.mark.parametrize(("do", "chases"), [(Do.HOLD_POSITION, False), (Do.STOP, True)])
def test_holding_units_do_not_chase(do, chases):
    game = staged(Piece(U.ZEALOT, 0, HERE), Piece(U.BARRACKS, 1, (640, 496)))
    game.send(do, 0)
    assert (game.run(100)[1]["hp"] < 1000) == chases


@pytest.mark.parametrize(("researched", "casters"), [(True, 1), (True, 2), (False, 1)])
def test_storm_deals_112_and_does_not_stack(researched, casters):
    game = staged(
        Piece(U.DROPSHIP, 1, NEAR),
        *[Piece(U.HIGH_TEMPLAR, 0, HERE, energy=80)] * casters,
        techs=([Tech.PSIONIC_STORM] * researched, []),
    )
    for caster in game.ids(U.HIGH_TEMPLAR):
        game.send(Do.USE_TECH_POSITION, caster, at=NEAR, extra=Tech.PSIONIC_STORM)
    storms = game.run(20).now.bullets[["type", "x", "y"]].tolist()
    assert storms == [(BulletType.PSIONIC_STORM, *NEAR)] * casters * researched
    assert game[0]["under_storm"] == researched
    assert game.run(80)[0]["hp"] == 150 - 112 * researched
    assert len(game.now.bullets) == 0 and (game[1]["energy"] < 20) == researched


def test_stasis_freezes_and_protects():
    game = staged(
        Piece(U.ARBITER, 0, HERE, energy=100),
        Piece(U.GOLIATH, 1, (750, 500)),
        techs=([Tech.STASIS_FIELD], []),
    )
    game.send(Do.USE_TECH_UNIT, 0, 1, extra=Tech.STASIS_FIELD)
    game.run(5).send(Do.MOVE, 0, at=(700, 500))
    assert game.run(500)[1][["disabled", "invincible", "hp"]].tolist() == (True, True, 125)
    assert game[0]["shields"] == 150
    assert not game.run(560)[1]["disabled"]


def test_two_templars_merge():
    game = staged(Piece(U.HIGH_TEMPLAR, 0, HERE), Piece(U.HIGH_TEMPLAR, 0, NEAR))
    game.send(Do.USE_TECH_UNIT, 0, 1, extra=Tech.ARCHON_WARP)
    assert game.run(60).now.units[["type", "completed"]].tolist() == [(U.ARCHON, False)]
    assert game.run(300)[0][["completed", "idle", "shields"]].tolist() == (True, True, 350)
    assert game.now.stock.supply_used == 8


def test_a_scarab_splashes_and_is_spent():
    victims = [Piece(U.SCV, 1, (700, y)) for y in (500, 524, 700)]
    game = staged(Piece(U.REAVER, 0, HERE, ammo=1), *victims)
    assert game.run(200).ids(U.SCV) == [3]
    assert game[0]["ammo"] == 0


def test_a_shuttle_carries_what_fits_over_water():
    lake = plain()
    lake.walkable[100:140] = False
    game = staged(Piece(U.SHUTTLE, 0, HERE), *[Piece(U.DRAGOON, 0, NEAR)] * 3, on=lake)
    game.send(Do.LOAD, 0, 1)
    game.run(40).send(Do.RIGHT_CLICK_UNIT, 2, 0)
    game.run(40).send(Do.LOAD, 0, 3)
    assert game.run(40).all(U.DRAGOON)["transport"].tolist() == [0, 0, -1]
    game.send(Do.UNLOAD_ALL_POSITION, 0, at=(950, 500))
    assert game.run(150).all(U.DRAGOON)["transport"].tolist() == [0, 0, -1]
    game.send(Do.MOVE, 0, at=(1300, 500))
    game.send(Do.MOVE, 3, at=(1300, 500))
    game.run(150).send(Do.UNLOAD, 0, 2)
    assert game.run(40).all(U.DRAGOON)["transport"].tolist() == [0, -1, -1]
    game.send(Do.UNLOAD_ALL, 0)
    assert (game.run(40).all(U.DRAGOON)["x"] > 1200).tolist() == [True, True, False]
    assert game.now.units["idle"].all()


def test_a_crowd_gets_through_a_gap_between_buildings_and_spreads_out():
    walled = plain()
    walled.walkable[100:108, :120] = walled.walkable[100:108, 136:] = False
    crowd = [Piece(U.ZEALOT, 0, HERE)] * 30
    game = staged(Piece(U.PYLON, 0, (832, 992)), *crowd, on=walled)
    for zealot in game.ids(U.ZEALOT):
        game.send(Do.MOVE, zealot, at=(1200, 500))
    for _ in range(700):
        rows = game.run().all(U.ZEALOT)
        assert walled.walkable[rows["x"] // 8, rows["y"] // 8].all()
        assert not ((abs(rows["x"] - 832) < 12) & (abs(rows["y"] - 992) < 12)).any()
    assert rows["idle"].all() and rows["x"].min() > 1050
    assert len(set(zip(rows["x"] // 8, rows["y"] // 8, strict=True))) == 30
