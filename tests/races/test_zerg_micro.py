import math

from bot.bridge.codes import Do
from bot.orders import AttackArea, DefendArea
from bot.rules import Race, Tech, Upgrade
from tests import staging
from tests.staging import Stage, block, enemy, own

SPELLS = (Tech.PLAGUE, Tech.CONSUME, Tech.LURKER_ASPECT)


def fought(*cast, researched=SPELLS, **options):
    return staging.fought(*cast, our_race=Race.ZERG, researched=researched, **options)


def sent(do, *cast, **options):
    return [command for command in fought(*cast, **options).commands if command.do == do]


def test_a_zergling_goes_round_those_that_are_already_biting():
    front, late = block(own, "zergling", 3, 775, 984, 1, 16), own("zergling", 735, 1000)
    assert fought(front, late, enemy("dragoon", 800, 1000)).action_of(late) == "surround"
    assert fought(front[:1], late, enemy("marine", 795, 990)).action_of(late) == "attack"


def running(*foes, speed=1):
    lings = block(own, "zergling", 12, 600, 980, spacing=20)
    bunkers = block(enemy, "bunker", 2, 850, 900, columns=1, spacing=200)
    stage = Stage(lings, bunkers, *foes, our_race=Race.ZERG)
    stage.upgrades[Upgrade.METABOLIC_BOOST] = speed
    stage.fight(AttackArea((1500, 1000), stage.route((1500, 1000))))
    return stage.actions_of(lings)


def test_fast_zerglings_run_by_towers_but_not_by_soldiers():
    assert running() == {"run_by"}
    assert "run_by" not in running(speed=0) | running(block(enemy, "firebat", 4, 900, 1000))


def test_mutalisks_stack_before_they_go_in():
    marine = enemy("marine", 1050, 1000)
    spread, stacked = (block(own, "mutalisk", 5, 700, 800, 1, gap) for gap in (110, 10))
    assert fought(spread, marine).actions_of(spread) == {"stack"}
    assert "stack" not in fought(stacked, marine).actions_of(stacked)


def test_mutalisks_fly_out_between_shots_and_the_hurt_stay_out():
    marines = block(enemy, "marine", 9, 720, 980, spacing=20)
    flock, hurt = (
        block(own, "mutalisk", 6, 610, 1000, 1, 4, cooldown=28),
        own("mutalisk", 610, 1000, hp=30),
    )
    stage = fought(flock, hurt, marines)
    assert (stage.actions_of(flock), stage.action_of(hurt)) == ({"hit_and_run"}, "rest_the_hurt")
    loaded = block(own, "mutalisk", 6, 610, 1000, 1, 4, hp=30)
    assert fought(loaded, marines[:2]).actions_of(loaded) == {"attack"}


def test_no_more_scourge_go_for_a_flyer_than_it_takes():
    scourge = block(own, "scourge", 6, 600, 1000)
    assert len(sent(Do.ATTACK_UNIT, scourge, enemy("science_vessel", 800, 1000))) == 2
    assert not sent(Do.ATTACK_UNIT, scourge, enemy("overlord", 800, 1000))


def test_a_lurker_burrows_by_range():
    lurker = own("lurker", 600, 1000)
    assert sent(Do.BURROW, lurker, enemy("marine", 760, 1000))
    assert sent(Do.BURROW, lurker, order=DefendArea((600, 1000), None, (900, 1000), 224))
    assert not sent(Do.BURROW, lurker, enemy("wraith", 760, 1000))
    assert fought(lurker, enemy("marine", 900, 1000)).action_of(lurker) == "creep_up"


def test_a_lurker_comes_up_only_when_nothing_is_in_reach():
    lurker = own("lurker", 600, 1000, burrowed=True)
    assert sent(Do.UNBURROW, lurker, frames=100)
    assert not sent(Do.UNBURROW, lurker, enemy("marine", 800, 1000), frames=100)


def defiler(energy):
    return own("defiler", 520, 1000, energy=energy)


def test_swarm_covers_melee_units_under_fire():
    marines, lings = block(enemy, "marine", 6, 740, 980), block(own, "zergling", 9, 620, 980, 3, 18)
    (swarm,) = sent(Do.USE_TECH_POSITION, defiler(110), lings, marines)
    assert swarm.extra == Tech.DARK_SWARM and math.dist((swarm.x, swarm.y), (640, 1000)) < 64
    hydras = block(own, "hydralisk", 9, 620, 980, 3, 18)
    assert not sent(Do.USE_TECH_POSITION, defiler(110), hydras, marines)


def test_plague_takes_a_costly_clump_once():
    tanks = block(enemy, "siege_tank", 6, 780, 980)
    assert [c.extra for c in sent(Do.USE_TECH_POSITION, defiler(160), tanks)] == [Tech.PLAGUE]
    assert not sent(Do.USE_TECH_POSITION, defiler(160), tanks[:1])
    plagued = block(enemy, "siege_tank", 6, 780, 980, plagued=True)
    assert not sent(Do.USE_TECH_POSITION, defiler(160), plagued)


def test_a_spent_defiler_eats_a_zergling():
    ling = own("zergling", 580, 1000)
    assert [c.target for c in sent(Do.USE_TECH_UNIT, defiler(20), ling)] == [ling.id]
    assert not sent(Do.USE_TECH_UNIT, defiler(190), ling)
    assert not sent(Do.USE_TECH_UNIT, defiler(20), own("hydralisk", 580, 1000))


def test_an_overlord_keeps_out_of_reach():
    cast = [own("overlord", 700, 1000), own("zergling", 600, 1000)]
    assert (
        fought(cast, enemy("marine", 820, 1000), members=cast).action_of(cast[0]) == "save_overlord"
    )
    assert fought(cast, enemy("zealot", 820, 1000), members=cast).action_of(cast[0]) == "observe"
