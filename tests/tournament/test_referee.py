import pytest

from bot.bridge.codes import EventType
from bot.matches.referee import LIMITS, Referee, Score
from bot.rules import UnitType
from tests.bridge.mock import ENEMY, ME, Mock


def played(killed, lost, last_frame, death_frame):
    """The score of a game in which so many dragoons died on each side, all on one frame."""
    server = Mock()
    for unit in range(killed + lost):
        server.discover(unit, player=ENEMY if unit < killed else ME)
    for unit in (50, 51):
        server.discover(unit, UnitType.NEXUS)
    now = server.start()
    score = Score(server.reader.game)
    score.watch(now)
    for unit in range(killed + lost):
        server.event(EventType.UNIT_EVADE, unit)
        server.event(EventType.UNIT_DESTROY, unit)
    for frame in (death_frame, last_frame):
        server.memory["frameCount"] = frame - 1
        score.watch(server.step())
    return score


@pytest.mark.parametrize(
    ("killed", "lost", "last_frame", "death_frame", "told", "learnt"),
    [
        (9, 3, 86_400, 86_000, False, True),
        (9, 3, 85_714, 85_700, False, True),
        (3, 9, 86_400, 86_000, False, False),
        (3, 9, 86_400, 80_000, True, False),
        (5, 5, 86_400, 86_000, False, None),
        (3, 9, 86_000, 85_990, True, True),
        (9, 3, 30_000, 29_990, False, False),
        (9, 3, 30_000, 20_000, False, True),
        (9, 3, 30_000, 20_000, None, None),
    ],
)
def test_a_game_that_a_venue_stops_is_learnt_by_score(
    killed, lost, last_frame, death_frame, told, learnt
):
    assert played(killed, lost, last_frame, death_frame).lesson(told) is learnt


def first_breach(venue, frame_ms, score, frames=range(10, 90_000)):
    referee = Referee(LIMITS[venue], by_cpu=True)
    for frame in frames:
        if broken := referee.breaches(frame, 0, frame_ms, score):
            return broken[0], referee.verdict(score)
    return None


def test_each_limit_ends_a_game_in_its_own_way():
    ahead = played(9, 3, 2, 1)
    assert first_breach("aiide", 60, ahead) == ("320 frames over 55 ms, by frame 329", False)
    assert first_breach("aiide", 30, ahead) is None
    assert first_breach("aiide", 61_000, ahead, [0]) == ("over 60 s to start", False)
    assert first_breach("basil", 60, ahead) == ("over 30 minutes, by frame 30010", None)
    lull = "no unit died for 5 minutes, by frame 5010"
    assert first_breach("sscait", 60, ahead) == (lull, True)
