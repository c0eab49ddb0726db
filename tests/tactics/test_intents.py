"""A build's intents are carried out under either boss, unless they are hopeless."""

import math

import pytest

from bot.assessment.signs import Sign
from bot.orders import AttackArea, DefendArea, Drop
from bot.rules import Race, Tech, UnitType
from bot.tactics.plans import Aim
from bot.tactics.squads import Role
from bot.world import Stance
from bot.world.stance import Goal, Intent
from tests.staging import block, enemy, own
from tests.tactics.scenes import THEIR_EXPANSION, THEIR_MAIN, Table, base, mains, move

REAVER_DROP = Intent(Goal.DROP, ((UnitType.REAVER, 1),))


def told(intents, *cast, boss="scripted", **options):
    table = Table(mains(), *cast, boss=boss, stance=Stance(intents=tuple(intents)), **options)
    table.think(40)
    return table


def drop_team():
    return [own("shuttle", 900, 1450), own("reaver", 500, 1000, ammo=5)]


@pytest.mark.parametrize("boss", ["scripted", "search"])
def test_several_detachments_go_out_while_the_army_stays_home(boss):
    shuttle, reaver = drop_team()
    zealots, corsairs = block(own, "zealot", 6, 900, 1600), block(own, "corsair", 2, 900, 1300)
    intents = [REAVER_DROP, Intent(Goal.HARASS, ((UnitType.ZEALOT, 4),)), Intent(Goal.HUNT)]
    table = told(
        intents, shuttle, reaver, zealots, corsairs, enemy("overlord", 2600, 800), boss=boss
    )
    assert table.aims() == [Aim.DROP, Aim.HARASS, Aim.HUNT]
    assert table.squad_of(shuttle) is table.squad_of(reaver)
    order = table.order_of(reaver)
    assert isinstance(order, Drop) and math.dist(order.goal_px, THEIR_MAIN) < 200
    assert table.order_of(corsairs[0]).goal_px == (2600, 800)
    (home,) = table.tactics.squads.with_role(Role.ARMY)
    assert len(home.units) == 2 and isinstance(home.order, DefendArea)


def test_an_intent_waits_for_all_the_units_that_it_names():
    assert not told([Intent(Goal.DROP, ((UnitType.REAVER, 2),))], drop_team()).aims()


def test_a_drop_takes_the_base_without_a_defence_and_no_hopeless_one():
    guards = block(enemy, "goliath", 9, 3650, 1500)
    assert not told([REAVER_DROP], drop_team(), guards).aims()
    team = drop_team()
    table = told([REAVER_DROP], team, guards, base(enemy, THEIR_EXPANSION))
    assert math.dist(table.order_of(team[0]).goal_px, THEIR_EXPANSION) < 200


def test_a_drop_that_is_no_longer_wished_for_flies_home():
    team = drop_team()
    table = told([REAVER_DROP], team)
    move(team, 2000, 0)
    table.stance = Stance()
    table.think(32)
    assert table.aims() == [Aim.RETURN]
    assert table.order_of(team[0]).goal_px == table.outlook.home_post.at_px


@pytest.mark.parametrize(("goliaths", "attacks"), [(8, True), (24, False)])
def test_an_attack_is_made_at_odds_that_the_script_would_refuse(goliaths, attacks):
    army, theirs = (
        block(own, "dragoon", 6, 900, 1500),
        block(enemy, "goliath", goliaths, 3400, 1500),
    )
    table = told([Intent(Goal.ATTACK)], army, theirs)
    assert table.outlook.odds < table.outlook.settings.set_out_odds
    assert isinstance(table.order_of(army[0]), AttackArea) == attacks


def test_a_contain_stands_near_them_and_out_of_their_range():
    army, tanks = block(own, "dragoon", 10, 900, 1500), block(enemy, "sieged_tank", 3, 3300, 2450)
    table = told([Intent(Goal.CONTAIN)], army, tanks, block(enemy, "goliath", 4, 3600, 2600))
    table.think(48)
    order = table.order_of(army[0])
    assert (
        isinstance(order, DefendArea) and 15 * 32 < math.dist(order.goal_px, (3300, 2450)) < 24 * 32
    )


@pytest.mark.parametrize(
    ("corsairs", "mutalisks", "hunts"), [(1, 0, True), (3, 2, False), (6, 2, True)]
)
def test_corsairs_hunt_unasked_and_mass_first_against_air_fighters(corsairs, mutalisks, hunts):
    theirs = [enemy("overlord", 2600, 800), *block(enemy, "mutalisk", mutalisks, 3600, 2400)]
    table = told([], block(own, "corsair", corsairs, 900, 1300), theirs, race=Race.ZERG)
    assert (table.aims() == [Aim.HUNT]) == hunts


@pytest.mark.parametrize(("building", "hunts"), [("extractor", True), ("spire", False)])
def test_a_lone_corsair_stays_home_for_a_spire_that_is_seen_but_not_for_a_guess(building, hunts):
    theirs = [enemy("overlord", 2600, 800), enemy(building, 3600, 2400)]
    table = Table(mains(), own("corsair", 900, 1300), theirs, stance=Stance(), race=Race.ZERG)
    table.agent.opponent.signs[Sign.AIR] = 0
    table.think(40)
    assert (Aim.HUNT in table.aims()) == hunts


def test_nothing_leaves_home_when_the_settings_forbid_attacks():
    table = told([REAVER_DROP, Intent(Goal.ATTACK)], drop_team(), settings=["tactics.attack=false"])
    assert not table.aims() and not table.outlook.attacking


@pytest.mark.parametrize("energy, aims", [(200, {Aim.PACK, Aim.RECALL}), (100, set())])
def test_a_drop_with_an_arbiter_is_a_recall_once_it_has_the_energy(energy, aims):
    arbiter, army = own("arbiter", 900, 1400, energy=energy), block(own, "dragoon", 12, 900, 1500)
    intent = Intent(Goal.DROP, ((UnitType.ARBITER, 1),))
    table = Table(mains(), arbiter, army, boss="scripted", stance=Stance(intents=(intent,)))
    table.researched[Tech.RECALL] = True
    table.think(80)
    assert set(table.aims()) == aims
    assert isinstance(table.order_of(arbiter), Drop) == bool(aims)
