from bot.assessment import fights
from bot.assessment.allowances import allowance
from bot.combat.verdict import advantage
from tests.staging import Stage, block, enemy, own


def seen(*cast):
    stage = Stage(*cast)
    stage.look()
    return stage.agent.world


def score(*cast):
    world = seen(*cast)
    theirs = fights.their_side(world, fights.combatants(world.enemies))
    return advantage(fights.predict(world, world.army, theirs))


def allowed(*cast):
    world = seen(*cast)
    ours = world.army.near((700, 1000), 300)
    return allowance(world, ours, fights.combatants(world.enemies))


def test_a_tank_counts_as_sieged_only_if_it_has_the_time():
    dragoons = block(own, "dragoon", 8, 600, 1000)
    for x, has_time in ((1100, True), (790, False)):
        scores = [
            score(dragoons, block(enemy, kind, 4, x, 1000))
            for kind in ("siege_tank", "sieged_tank")
        ]
        assert (abs(scores[0] - scores[1]) < 0.01) == has_time


def test_mines_count_against_us_unless_we_can_shoot_them():
    cast = block(own, "dragoon", 6, 600, 1000), block(enemy, "sieged_tank", 2, 1100, 1000)
    shown, hidden = (
        block(enemy, "spider_mine", 6, 900, 1000, burrowed=True, detected=detected)
        for detected in (True, False)
    )
    assert score(*cast, hidden) < score(*cast, shown) == score(*cast)


def test_a_fight_is_dearer_against_what_kites_or_outranges_us():
    zealots = block(own, "zealot", 6, 700, 1000)
    plain = allowed(zealots, block(enemy, "firebat", 8, 1000, 1000))
    assert allowed(zealots, block(enemy, "vulture", 8, 1000, 1000)) < plain - 0.1
    assert allowed(zealots, block(enemy, "sieged_tank", 2, 1000, 1000)) < plain - 0.1


def test_a_fight_is_cheaper_with_an_army_behind_it_or_workers_at_stake():
    cast = block(own, "dragoon", 4, 700, 1000), block(enemy, "marine", 8, 1000, 1000)
    assert allowed(*cast, block(own, "dragoon", 12, 200, 200)) > allowed(*cast)
    assert allowed(*cast, block(enemy, "scv", 10, 1150, 1000)) > allowed(*cast)


def test_a_squad_as_near_on_their_far_side_counts_with_us():
    for x, count in ((1480, 8), (1800, 4)):
        near, far = block(own, "zealot", 4, 600, 1000), block(own, "zealot", 4, x, 1000)
        world = seen(near, far, block(enemy, "goliath", 4, 1040, 1000))
        squad = world.army.near((600, 1000), 200)
        assert len(fights.our_side(world, squad, fights.combatants(world.enemies))) == count
