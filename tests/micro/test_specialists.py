import math

import pytest

from bot.bridge.codes import Do
from bot.orders import AttackArea, Drop, Scout
from bot.rules import UnitType
from tests.staging import block, enemy, fought, own

RAID = AttackArea((900, 1000), None, hurry=True)
DROP = Drop((1700, 1000), None)


def test_an_observer_watches_a_lurker_from_outside_the_spores_range():
    observer, spore = own("observer", 500, 1000), enemy("spore_colony", 900, 1000)
    lurker = enemy("lurker", 820, 1000, burrowed=True, detected=False)
    goal_px = fought(observer, own("dragoon", 520, 1000), lurker, spore).command_of(observer)[3:5]
    assert math.dist(goal_px, (820, 1000)) < 288 and math.dist(goal_px, (900, 1000)) > 260


@pytest.mark.parametrize("eye", ["science_vessel", "scanner_sweep", "dropship"])
def test_an_observer_runs_from_guns_only_when_detected(eye):
    observer = own("observer", 600, 1000)
    stage = fought(
        observer, own("dragoon", 400, 1000), enemy("goliath", 740, 1000), enemy(eye, 760, 1000)
    )
    assert stage.action_of(observer) == ("observe" if eye == "dropship" else "save_observer")


def test_high_templar_keep_behind_the_fighters():
    templar = own("high_templar", 660, 1100)
    stage = fought(templar, block(own, "dragoon", 4, 600, 1000), enemy("hydralisk", 900, 1000))
    assert stage.action_of(templar) == "stay_with_squad" and stage.command_of(templar).x < 600


def test_a_dark_templar_passes_soldiers_for_workers_and_workers_for_a_rising_cannon():
    for rising in (False, True):
        templar, probe = own("dark_templar", 700, 1000), enemy("probe", 860, 1000)
        cannon = enemy("photon_cannon", 900, 1100, completed=False)
        stage = fought(templar, enemy("dragoon", 740, 1000), probe, [cannon] * rising, order=RAID)
        assert stage.command_of(templar).target == (cannon if rising else probe).id


@pytest.mark.parametrize(("count", "action"), [(1, "sneak"), (4, "assassinate")])
def test_one_dark_templar_shuns_a_cannon_that_four_attack(count, action):
    templar = block(own, "dark_templar", count, 690, 1000, columns=1)
    stage = fought(
        templar, enemy("photon_cannon", 900, 1000), enemy("probe", 940, 1000), order=RAID
    )
    assert stage.actions_of(templar) == {action}
    assert count > 1 or stage.command_of(templar[0]).x < 690


@pytest.mark.parametrize(("ammo", "action"), [(0, "stay_with_squad"), (3, "attack")])
def test_a_reaver_without_scarabs_keeps_back(ammo, action):
    reaver = own("reaver", 600, 1000, ammo=ammo, queue_length=1)
    stage = fought(reaver, block(own, "dragoon", 4, 600, 1050), enemy("hydralisk", 820, 1000))
    assert stage.action_of(reaver) == action


@pytest.mark.parametrize(
    ("kind", "ammo", "made"),
    [
        ("reaver", 2, [UnitType.SCARAB]),
        ("reaver", 5, []),
        ("carrier", 3, [UnitType.INTERCEPTOR]),
        ("carrier", 4, []),
    ],
)
def test_refills(kind, ammo, made):
    stage = fought(own(kind, 600, 1000, ammo=ammo))
    assert [c.extra for c in stage.commands if c.do == Do.TRAIN] == made


@pytest.mark.parametrize(
    ("foe_x", "cooldown", "lifted"),
    [(None, 0, True), (720, 45, True), (720, 0, False), (860, 45, False)],
)
def test_a_reaver_is_lifted_to_march_or_after_a_shot_under_fire(foe_x, cooldown, lifted):
    shuttle, reaver = own("shuttle", 580, 1000), own("reaver", 600, 1000, ammo=5, cooldown=cooldown)
    stage = fought(shuttle, reaver, [enemy("dragoon", foe_x, 1000)] if foe_x else [])
    assert (stage.command_of(shuttle).do == Do.LOAD) == lifted


@pytest.mark.parametrize(("foe_x", "landed"), [(860, True), (700, False)])
def test_a_reaver_lands_in_its_own_range_and_outside_the_enemys(foe_x, landed):
    shuttle = own("shuttle", 600, 1000)
    reaver = own("reaver", 600, 1000, ammo=5, transport=shuttle)
    stage = fought(shuttle, reaver, enemy("dragoon", foe_x, 1000))
    assert (stage.command_of(shuttle).do == Do.UNLOAD) == landed


def loaded(x):
    shuttle = own("shuttle", x, 1000)
    return [shuttle, *block(own, "zealot", 4, x, 1000, spacing=0, transport=shuttle)]


def test_a_drop_loads_flies_and_unloads():
    shuttle = own("shuttle", 500, 1000)
    assert fought(shuttle, own("zealot", 540, 1000), order=DROP).command_of(shuttle).do == Do.LOAD
    assert fought(loaded(500), order=DROP).commands[0][3:5] == DROP.goal_px
    assert [c.do for c in fought(loaded(1680), order=DROP).commands] == [Do.UNLOAD]


@pytest.mark.parametrize(("x", "do"), [(1400, Do.UNLOAD), (1000, Do.MOVE)])
def test_a_drop_lands_short_of_a_turret_if_the_walk_is_short(x, do):
    stage = fought(loaded(x), enemy("missile_turret", x + 280, 1000), order=DROP)
    assert [command.do for command in stage.commands] == [do]


def test_dropped_units_are_not_picked_up_again():
    shuttle, zealot, drone = (
        own("shuttle", 1700, 1000),
        own("zealot", 1720, 1000),
        enemy("drone", 1780, 1000),
    )
    assert fought(shuttle, zealot, drone, order=DROP).command_of(zealot).target == drone.id


def test_a_drop_turns_back_from_a_strong_defence():
    (command,) = fought(loaded(1200), block(enemy, "dragoon", 8, 1700, 1000), order=DROP).commands
    assert command.do == Do.MOVE and command.x < 1200


@pytest.mark.parametrize("launched", [True, False])
def test_a_carrier_draws_back_once_its_interceptors_are_out(launched):
    carrier, goliath = own("carrier", 600, 1000, ammo=4), enemy("goliath", 820, 1000)
    state = {"target": goliath} if launched else {"transport": carrier}
    stage = fought(carrier, goliath, block(own, "interceptor", 4, 780, 1000, **state))
    assert stage.command_of(carrier).do == (Do.MOVE if launched else Do.ATTACK_UNIT)


def test_corsairs_take_the_overlord_that_no_spore_covers():
    corsair, stray = own("corsair", 600, 1000), enemy("overlord", 500, 1300)
    stage = fought(corsair, stray, enemy("overlord", 880, 1000), enemy("spore_colony", 940, 1000))
    assert stage.command_of(corsair).target == stray.id


@pytest.mark.parametrize(
    ("shields", "energy", "uses"), [(5, 60, True), (70, 60, False), (5, 2, False)]
)
def test_a_battery_is_for_units_without_shields(shields, energy, uses):
    dragoon, battery = (
        own("dragoon", 600, 1000, shields=shields),
        own("shield_battery", 500, 1000, energy=energy),
    )
    stage = fought(dragoon, battery, enemy("zergling", 800, 1000))
    assert (stage.command_of(dragoon).target == battery.id) == uses


@pytest.mark.parametrize(("cooldown", "draws_back"), [(50, True), (0, False)])
def test_a_reaver_reloads_out_of_reach(cooldown, draws_back):
    reaver = own("reaver", 600, 1000, ammo=5, cooldown=cooldown)
    stage = fought(reaver, block(own, "dragoon", 4, 600, 1050), enemy("dragoon", 750, 1000))
    assert (stage.action_of(reaver) == "shelter_reaver") == draws_back


@pytest.mark.parametrize(("kind", "attacks"), [("probe", False), ("zealot", True)])
def test_a_scouting_worker_picks_no_fight(kind, attacks):
    scout = own(kind, 600, 1000)
    stage = fought(scout, enemy("probe", 630, 1000), order=Scout((700, 1000), None))
    assert (stage.action_of(scout) == "attack") == attacks
