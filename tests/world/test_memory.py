import numpy as np

from bot.rules import UnitType, units
from bot.terrain import Body
from bot.world import Holder
from bot.world.census import LINGER_FRAMES
from bot.world.constraints import Minimise, Within, air_distances, best_tile
from tests.staging import Stage, enemy, own


def in_fog(*cast):
    """Seen once, and then out of sight."""
    stage = Stage(*cast)
    stage.look()
    for unit in cast:
        stage.hide(unit)
    stage.visible[:] = False
    return stage


def test_an_enemy_in_fog_stays_as_last_seen():
    marine = enemy("marine", 900, 500, hp=25)
    (kept,) = in_fog(marine).look(10).enemies
    assert (kept.at, kept.hp, kept.last_seen, kept.visible) == ((900, 500), 25, 0, False)


def test_only_what_cannot_move_keeps_its_place_for_long():
    stage = in_fog(*(enemy(kind, 900, 500) for kind in ("marine", "sieged_tank", "bunker")))
    stage.frame += LINGER_FRAMES
    world = stage.look()
    assert world.enemies.type.tolist() == [UnitType.SIEGED_TANK, UnitType.BUNKER]
    assert len(world.remembered_enemies) == 3


def test_an_empty_place_means_gone_unless_it_could_have_left():
    cast = enemy("marine", 700, 500), enemy("barracks", 896, 496), enemy("bunker", 1104, 512)
    stage = in_fog(*cast)
    assert not stage.world.paths.passable(Body.SMALL)[28, 15]
    stage.visible[:] = True
    world = stage.look(8)
    assert not world.enemies
    assert world.remembered_enemies.type.tolist() == [UnitType.MARINE, UnitType.BARRACKS]
    assert world.paths.passable(Body.SMALL)[[28, 34], 15].all()


def test_a_lurker_that_vanishes_in_sight_is_there_until_a_detector_says_otherwise():
    stage = in_fog(enemy("lurker", 900, 500))
    stage.visible[:] = True
    (lurker,) = stage.look(20).enemies
    assert lurker.burrowed and lurker.hidden
    stage.add(own("observer", 900, 520))
    assert not stage.look(20).enemies


def test_an_undetected_unit_is_not_taken_for_hurt_or_attackable():
    templar = enemy("dark_templar", 900, 500)
    stage = Stage(templar)
    stage.look()
    templar.detected, templar.hp, templar.shields = False, 0, 0
    enemies = stage.look().enemies
    assert enemies.health[0] == 1 and not enemies.hurt_since(0) and not enemies.attackable.any()


def test_a_morph_is_one_unit():
    drone = enemy("drone", 912, 512)
    stage = Stage(drone)
    stage.look()
    drone.type, drone.completed, drone.hp = UnitType.SPAWNING_POOL, False, 20
    world = stage.look()
    assert world.enemy_buildings.id.tolist() == world.remembered_enemies.id.tolist() == [drone.id]


def test_the_dead_are_counted_and_leave_the_ledger():
    zealot, marine = own("zealot", 500, 500), enemy("marine", 900, 500)
    stage = Stage(zealot, marine)
    stage.look().ledger.take(zealot.id, Holder.TACTICS)
    stage.kill(zealot)
    stage.kill(marine)
    world = stage.look()
    assert (world.lost_value, world.killed_value, world.killed[UnitType.MARINE]) == (100, 50, 1)
    assert not (world.own or world.remembered_enemies or world.unit(zealot.id))
    assert world.ledger.holder(zealot.id) is Holder.FREE


def test_a_probe_inside_an_assimilator_is_still_ours():
    stage = in_fog(own("probe", 500, 500))
    stage.visible[:] = True
    assert len(stage.look(40).workers) == 1


def test_queries_by_type_health_damage_and_place():
    near, far = own("dragoon", 500, 500), own("dragoon", 900, 500, shields=0, hp=40)
    zealot, unfinished = own("zealot", 560, 500), own("zealot", 300, 500, completed=False)
    stage = Stage(near, far, zealot, unfinished, own("probe", 0, 0), enemy("marine", 960, 500))
    stage.look(5)
    near.shields -= 10
    world = stage.look()
    army = world.army
    for found, expected in (
        (army, [near, far, zealot]),
        (army.of(UnitType.DRAGOON).near((520, 500), 100), [near]),
        (army.without(UnitType.DRAGOON), [zealot]),
        (army.health_below(0.5), [far]),
        (army.hurt_since(world.frame - 2), [near]),
        (army.near_any(world.enemies, 100), [far]),
        (army.nearest_first((1000, 500)), [far, zealot, near]),
        (army.that(units.IS_WORKER) + army.of(UnitType.ZEALOT), [zealot]),
    ):
        assert found.id.tolist() == [unit.id for unit in expected]
    assert army.value == 450 and army.of(UnitType.REAVER).nearest((0, 0)) is None
    assert (world.counts[UnitType.ZEALOT], world.finished_counts[UnitType.ZEALOT]) == (2, 1)


def test_threat_follows_weapons_and_needs_a_working_building():
    cast = [enemy("missile_turret", 400, 400), enemy("sieged_tank", 1400, 400)]
    cast += [enemy("photon_cannon", 400, 1600, powered=False)]
    threat = Stage(cast).look().threat
    assert threat.air_at((560, 400)) > 0 == threat.ground_at((560, 400))
    assert threat.ground_at((1400, 760)) > 0 == threat.ground_at((1400, 960))
    assert threat.ground_at((400, 1700)) == 0
    assert threat.detected[15, 12] and not threat.detected[43, 12]


def test_constraints_are_hard_or_weighted():
    anywhere, to_corner = np.ones((20, 20), bool), air_distances((20, 20), (16, 16))
    nearest = [Minimise(to_corner)]
    assert best_tile(anywhere, nearest) == (0, 0)
    assert best_tile(anywhere, [*nearest, Minimise(to_corner, -2)]) == (19, 19)
    assert np.hypot(*best_tile(anywhere, [*nearest, Within(to_corner, low=160)])) == 5
    assert best_tile(anywhere, [*nearest, Within(to_corner, low=9999)]) is None
