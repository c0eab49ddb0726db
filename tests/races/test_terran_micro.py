import math

import pytest

from bot.bridge.codes import Do
from bot.orders import AttackArea, DefendArea
from bot.rules import Race, Tech, UnitOrder
from tests import staging
from tests.staging import block, enemy, own

ALL = [tech for tech in Tech if tech <= Tech.PERSONNEL_CLOAKING]
POST = DefendArea((600, 1000), None, (900, 1000), 224)


def fought(*cast, researched=ALL, **options):
    return staging.fought(*cast, our_race=Race.TERRAN, researched=researched, **options)


def sent(do, *cast, **options):
    return [command for command in fought(*cast, **options).commands if command.do == do]


def marines(**fields):
    return block(own, "marine", 9, 600, 970, spacing=24, **fields)


def test_marines_stim_as_their_target_comes_in_range():
    assert sent(Do.USE_TECH, marines(), enemy("zealot", 760, 1000))
    assert not sent(Do.USE_TECH, marines(), enemy("zealot", 950, 1000))
    assert not sent(Do.USE_TECH, marines(hp=20), enemy("zealot", 760, 1000))
    assert not sent(Do.USE_TECH, marines(), enemy("zealot", 760, 1000), researched=())
    assert not sent(Do.USE_TECH, marines(), enemy("pylon", 760, 1000))


def test_each_medic_goes_to_a_wounded_marine_of_its_own():
    hurt = [own("marine", 600, 900, hp=10), own("marine", 600, 1100, hp=10)]
    medics = block(own, "medic", 2, 560, 1000, energy=50)
    stage = fought(hurt, medics)
    assert {stage.command_of(medic).y for medic in medics} == {900, 1100}
    assert "heal" not in fought(marines(), medics).actions_of(medics)


def test_a_medic_passes_a_scratched_marine_for_a_dying_one():
    scratched, dying = own("marine", 580, 1000, hp=30), own("marine", 630, 1000, hp=10)
    medic = own("medic", 560, 1000, energy=50)
    assert fought(scratched, dying, medic).command_of(medic).target == dying.id


def test_posted_marines_fill_a_bunker_and_leave_it_for_an_attack():
    bunker = own("bunker", 700, 1000)
    assert len(sent(Do.RIGHT_CLICK_UNIT, marines(), bunker, order=POST)) == 4
    assert not sent(Do.RIGHT_CLICK_UNIT, marines(), bunker)
    crew = own("marine", 700, 1000, transport=bunker)
    assert sent(Do.UNLOAD_ALL, bunker, crew)
    assert not sent(Do.UNLOAD_ALL, bunker, crew, order=POST)
    assert not sent(Do.UNLOAD_ALL, bunker, crew, enemy("zealot", 850, 1000))


def test_a_tank_sieges_by_range():
    tank = own("siege_tank", 600, 1000)
    assert sent(Do.SIEGE, tank, enemy("dragoon", 1040, 1000))
    assert sent(Do.SIEGE, tank, order=POST)
    assert not sent(Do.SIEGE, tank)
    assert not sent(Do.SIEGE, tank, enemy("zealot", 660, 1000))
    assert not sent(Do.SIEGE, tank, enemy("scout", 1000, 1000))
    assert not sent(Do.SIEGE, tank, enemy("dragoon", 1040, 1000), researched=())


def test_a_tank_stays_sieged_while_it_has_a_target():
    tank = own("sieged_tank", 600, 1000)
    assert sent(Do.UNSIEGE, tank, frames=100)
    assert not sent(Do.UNSIEGE, tank, enemy("dragoon", 900, 1000), frames=100)
    assert not sent(Do.UNSIEGE, tank, order=POST, frames=100)


def test_near_the_enemy_only_the_rear_half_of_the_tanks_packs_up():
    tanks = block(own, "sieged_tank", 4, 500, 1000, columns=4, spacing=48)
    packing = sent(Do.UNSIEGE, tanks, enemy("photon_cannon", 1150, 1000), frames=100)
    assert {command.unit for command in packing} == {tank.id for tank in tanks[:2]}


def test_a_tank_does_not_shell_an_enemy_among_our_own():
    tank, near, far = (
        own("sieged_tank", 600, 1000),
        enemy("zealot", 800, 1000),
        enemy("zealot", 900, 1100),
    )
    friends = block(own, "vulture", 3, 790, 980, spacing=20)
    assert fought(tank, friends, near, far).command_of(tank).target == far.id
    assert fought(tank, friends, near).command_of(tank).do == Do.STOP


def test_escorts_stand_by_tanks_that_are_dug_in():
    vulture, foes = own("vulture", 640, 1000), block(enemy, "dragoon", 12, 950, 950)
    assert fought(vulture, own("sieged_tank", 600, 1000), foes).action_of(vulture) == "cover_tanks"
    assert fought(vulture, foes).action_of(vulture) != "cover_tanks"


def test_a_vulture_mines_the_way_of_walkers():
    vulture, zealot = own("vulture", 600, 1000, ammo=3), enemy("zealot", 850, 1000)
    assert sent(Do.USE_TECH_POSITION, vulture, zealot)
    assert not sent(Do.USE_TECH_POSITION, vulture, enemy("archon", 850, 1000))
    assert not sent(Do.USE_TECH_POSITION, vulture, own("sieged_tank", 560, 1000), zealot)
    assert not sent(Do.USE_TECH_POSITION, vulture, own("spider_mine", 610, 1000), zealot)


@pytest.mark.parametrize(("frames", "action"), [(12, "lay_mines"), (90, "advance")])
def test_a_vulture_gives_up_a_mine_that_does_not_fit(frames, action):
    vulture = own("vulture", 600, 1000, ammo=3, order=UnitOrder.PLACE_MINE)
    assert fought(vulture, frames=frames).action_of(vulture) == action


def test_a_vulture_kites_a_zealot_but_not_a_goliath():
    vultures = block(own, "vulture", 4, 600, 1000, columns=1, cooldown=25)
    assert "kite" in fought(vultures, enemy("zealot", 700, 1040)).actions_of(vultures)
    assert "kite" not in fought(vultures, enemy("goliath", 760, 1040)).actions_of(vultures)


def vessel(energy=200):
    return own("science_vessel", 600, 1000, energy=energy)


def test_irradiate_takes_the_costliest_living_thing_away_from_our_infantry():
    lurker, ling = enemy("lurker", 850, 1000), enemy("zergling", 800, 900)
    assert [c.target for c in sent(Do.USE_TECH_UNIT, vessel(), ling, lurker)] == [lurker.id]
    assert not sent(Do.USE_TECH_UNIT, vessel(), ling)
    assert not sent(Do.USE_TECH_UNIT, vessel(), enemy("dragoon", 850, 1000))
    assert not sent(Do.USE_TECH_UNIT, vessel(), own("marine", 830, 1000), lurker)


def test_emp_needs_a_clump_of_shields():
    (emp,) = sent(Do.USE_TECH_POSITION, vessel(), block(enemy, "archon", 3, 850, 1000))
    assert emp.extra == Tech.EMP_SHOCKWAVE and math.dist((emp.x, emp.y), (886, 1000)) < 40
    assert not sent(Do.USE_TECH_POSITION, vessel(), enemy("dragoon", 850, 1000))


def test_a_matrix_covers_a_costly_unit_under_fire():
    tanks = block(own, "siege_tank", 4, 640, 1000)
    shooters = block(enemy, "dragoon", 2, 800, 1000, target=tanks[2])
    assert [c.target for c in sent(Do.USE_TECH_UNIT, vessel(), tanks, shooters)] == [tanks[2].id]
    assert not sent(Do.USE_TECH_UNIT, vessel(), tanks, block(enemy, "dragoon", 2, 800, 1000))


def test_a_wraith_cloaks_near_guns_that_cannot_detect_it():
    wraith = own("wraith", 600, 1000, energy=100)
    assert sent(Do.CLOAK, wraith, enemy("goliath", 800, 1000))
    assert not sent(Do.CLOAK, wraith, enemy("missile_turret", 800, 1000))
    assert not sent(Do.CLOAK, wraith, enemy("siege_tank", 800, 1000))
    assert sent(Do.DECLOAK, own("wraith", 600, 1000, energy=100, cloaked=True))


def test_two_battlecruisers_do_not_yamato_one_target():
    fleet = block(own, "battlecruiser", 2, 600, 1000, energy=160)
    assert len(sent(Do.USE_TECH_UNIT, fleet, enemy("goliath", 900, 1000))) == 1
    assert not sent(Do.USE_TECH_UNIT, fleet, enemy("zergling", 900, 1000))


def test_a_scan_shows_a_hidden_enemy_once_and_only_if_it_can_be_shot():
    station = own("comsat_station", 300, 1000, energy=120)
    lurker = enemy("lurker", 760, 1000, burrowed=True, detected=False)
    scans = sent(Do.USE_TECH_POSITION, station, marines(), lurker, frames=40)
    assert [(c.unit, c.x, c.y) for c in scans] == [(station.id, 760, 1000)]
    assert not sent(Do.USE_TECH_POSITION, station, own("medic", 640, 1000), lurker)
    order = AttackArea((760, 1000), None)
    assert not sent(
        Do.USE_TECH_POSITION, station, marines(), enemy("lurker", 760, 1000), order=order
    )


def test_escorts_keep_out_of_an_equal_line_of_tanks():
    goliath, line = own("goliath", 800, 1000), block(enemy, "sieged_tank", 4, 1180, 950, columns=1)
    stage = fought(goliath, block(own, "sieged_tank", 3, 640, 950, columns=1), line)
    assert stage.action_of(goliath) == "cover_tanks" and stage.command_of(goliath).x < goliath.x
