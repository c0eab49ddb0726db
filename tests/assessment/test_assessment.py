import pytest

from bot.assessment import Sign
from bot.assessment.assessment import UPDATE_FRAMES
from bot.rules import Race, UnitType
from tests.agent.games import own_map
from tests.staging import Stage, block, enemy, own

HOME, MIDDLE, THEIRS, THEIR_NATURAL = (480, 400), (1500, 1300), (2700, 2260), (2880, 1200)
GEYSER = (320, 256)


def watch(stage, frames=UPDATE_FRAMES):
    for _ in range(frames):
        stage.look()
        stage.agent.opponent.update()
    return stage.agent.opponent


def scouted(frame, *groups, game_map="duel", race=Race.UNKNOWN):
    """Groups of (type, count, place), with everything else in fog."""
    cast = [block(enemy, kind, count, *at) for kind, count, at in groups]
    stage = Stage(*cast, game_map=own_map(game_map), race=race)
    stage.visible[:] = False
    stage.frame = frame
    return stage


CASES = {  # what gives a sign away, and its harmless likeness
    Sign.WORKER_RUSH: [(1500, ("scv", 5, HOME)), (1500, ("scv", 1, HOME))],
    Sign.EARLY_POOL: [(2000, ("spawning_pool", 1, THEIRS)), (4500, ("spawning_pool", 1, THEIRS))],
    Sign.PROXY: [(2500, ("barracks", 1, (900, 1480))), (2500, ("barracks", 1, THEIRS))],
    Sign.MELEE_RUSH: [
        (3000, ("gateway", 2, THEIRS)),
        (3000, ("gateway", 1, THEIRS), ("assimilator", 1, THEIRS)),
    ],
    Sign.CANNON_RUSH: [(2500, ("photon_cannon", 1, HOME)), (2500, ("photon_cannon", 1, THEIRS))],
    Sign.BUNKER_RUSH: [(3500, ("bunker", 1, HOME)), (3500, ("bunker", 1, THEIR_NATURAL))],
    Sign.GAS_STEAL: [(2000, ("extractor", 1, GEYSER)), (2000, ("extractor", 1, THEIRS))],
    Sign.FAST_EXPANSION: [
        (3000, ("hatchery", 1, THEIR_NATURAL)),
        (12_000, ("hatchery", 1, THEIR_NATURAL)),
    ],
    Sign.CLOAK: [(7000, ("templar_archives", 1, THEIRS)), (7000, ("cybernetics_core", 1, THEIRS))],
    Sign.AIR: [(7000, ("spire", 1, THEIRS)), (7000, ("overlord", 4, MIDDLE))],
}


@pytest.mark.parametrize("sign", Sign, ids=lambda sign: sign.name.lower())
def test_each_sign_is_noticed_and_its_likeness_is_not(sign):
    telling, harmless = CASES[sign]
    assert sign in watch(scouted(*telling)).signs
    assert sign not in watch(scouted(*harmless)).signs


def test_early_zerglings_give_the_pool_away():
    assert Sign.EARLY_POOL in watch(scouted(2800, ("zergling", 6, MIDDLE))).signs


def test_a_spire_is_guessed_unless_their_main_is_seen_to_have_no_gas():
    main = ("hatchery", 1, (2880, 2256))
    assert Sign.AIR in watch(scouted(9000, ("hatchery", 1, THEIR_NATURAL))).signs
    assert Sign.AIR in watch(scouted(9000, main, ("extractor", 1, THEIRS))).signs
    assert Sign.AIR not in watch(scouted(9000, main)).signs


def test_an_empty_main_means_a_proxy_only_once_it_has_been_searched():
    stage = scouted(3200, ("command_center", 1, (2880, 2256)), ("scv", 8, THEIRS))
    assert Sign.PROXY not in watch(stage).signs
    stage.visible[:] = True
    assert Sign.PROXY in watch(stage, 2 * UPDATE_FRAMES).signs


def test_an_enemy_that_has_made_nothing_at_all_has_no_proxy():
    stage = scouted(3200, ("command_center", 1, (2880, 2256)), ("scv", 4, THEIRS))
    stage.visible[:] = True
    assert Sign.PROXY not in watch(stage, 2 * UPDATE_FRAMES).signs


def test_a_random_enemy_is_known_by_its_first_unit():
    assert watch(scouted(1000)).race == Race.UNKNOWN
    assert watch(scouted(1000, ("drone", 1, MIDDLE))).race == Race.ZERG


def test_the_last_unseen_start_is_the_enemys():
    stage = scouted(1000, game_map="crossroads")
    *empty, theirs = watch(stage).starts
    assert len(empty) == 2 and stage.agent.opponent.main is None
    for base in empty:
        stage.visible[base.center_px[0] // 32, base.center_px[1] // 32] = True
    assert watch(stage, 2 * UPDATE_FRAMES).main is theirs


def test_an_unseen_army_grows_until_it_comes_to_light():
    stage = scouted(0, race=Race.PROTOSS)
    opponent, estimates = stage.agent.opponent, []
    for frame in range(0, 8000, UPDATE_FRAMES):
        stage.frame = frame
        estimates.append(watch(stage, 1).unseen_value)
    assert estimates[40] == 0 < estimates[200] < estimates[-1]
    assert 300 < estimates[-1] < 4000
    stage.add(block(enemy, "dragoon", 3, *MIDDLE))
    assert watch(stage).army.value == 525
    assert opponent.unseen_value < estimates[-1] - 250
    assert opponent.mix().argmax() == UnitType.DRAGOON


@pytest.mark.parametrize(
    ("probes", "gateways", "is_bare"), [(4, 0, True), (12, 0, False), (4, 1, False)]
)
def test_a_main_with_nothing_in_it_hides_no_army(probes, gateways, is_bare):
    sights = ("nexus", 1, THEIRS), ("probe", probes, THEIRS), ("gateway", gateways, THEIRS)
    stage = scouted(3000, *sights, race=Race.PROTOSS)
    stage.visible[:] = True
    watch(stage)
    for frame in range(200 * UPDATE_FRAMES, 8000, UPDATE_FRAMES):
        stage.frame = frame
        opponent = watch(stage, 1)
    assert opponent.unseen.is_bare == is_bare == (opponent.unseen_value == 0)


@pytest.mark.parametrize("probes, is_rush", [(10, True), (20, False)])
def test_four_workers_are_no_rush_on_a_grown_base(probes, is_rush):
    stage = scouted(3000, ("scv", 4, HOME))
    stage.add(block(own, "probe", probes, 160, 320))
    assert (Sign.WORKER_RUSH in watch(stage).signs) == is_rush


def test_a_long_walk_gives_them_time_for_more_soldiers():
    stage = scouted(8000, ("nexus", 1, THEIRS), ("dragoon", 6, THEIRS), race=Race.PROTOSS)
    stage.add(block(own, "dragoon", 8, *HOME))
    opponent, army = watch(stage), stage.world.army
    near_px = THEIRS[0] - 300, THEIRS[1]
    assert opponent.odds_at(THEIRS, army, HOME) < 0.9 * opponent.odds_at(THEIRS, army, near_px)
