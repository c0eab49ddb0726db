import numpy as np
import pytest

from bot.lab.adjudication import Adjudicator, Side, View
from bot.lab.sequential import SequentialTest
from bot.runtime.errors import InputError
from tests.matches.helpers import run_praetor

CRIPPLED = "praetor+economy.max_probes=4"


def verdicts(chance, series, games):
    wins = np.random.default_rng(1).random((series, games)) < chance
    return [SequentialTest(np.where(row, 1, -1).tolist()).verdict for row in wins]


def test_equal_players_are_told_apart_at_most_one_time_in_twenty():
    assert verdicts(0.5, 200, 100).count("undecided") >= 190


def test_a_clearly_stronger_player_is_found_and_never_called_worse():
    found = verdicts(0.8, 40, 60)
    assert found.count("better") >= 36 and "worse" not in found


def test_a_run_of_losses_decides_within_ten_games_and_draws_never_do():
    test = SequentialTest([-1] * 10)
    assert test.verdict == "worse" and test.interval[1] < 0
    test = SequentialTest([0] * 200)
    assert test.verdict == "undecided" and -0.1 < test.interval[0] < 0 < test.interval[1] < 0.1


def test_compare_stops_once_it_knows_adjudicates_and_resumes(tmp_path, capsys):
    players = CRIPPLED, "praetor+strategy.opening=two_gate_zealots"  # which attacks early
    command = ("compare", *players, "--maps", "duel", "--folder", tmp_path, "--games")
    early = run_praetor(capsys, *command, 2)
    assert (early["verdict"], early["games"]) == ("undecided", 2)
    result = run_praetor(capsys, *command, 40)
    assert result["verdict"] == "worse" and result["games"] <= 10 and result["interval"][1] < 0
    assert result["adjudicated"] > 0
    assert len((tmp_path / "games.jsonl").read_text().splitlines()) == result["games"]


def test_against_rivals_both_play_the_same_games(tmp_path, capsys):
    players = ("praetor", "easy", "--opponent", "idle", "marines")
    result = run_praetor(
        capsys, "compare", *players, "--games", 5, "--frames", 50, "--folder", tmp_path
    )
    assert (result["verdict"], result["games"], result["lead"]) == ("undecided", 4, 0)
    assert {one["name"]: one["draws"] for one in result["players"]} == dict.fromkeys(
        ("praetor", "easy", "idle", "marines"), 2
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [(["praetor", "praetor"], "two players are named"), (["easy", "hard", "idle"], "--opponent")],
)
def test_bad_players_are_refused(capsys, words, message):
    with pytest.raises(InputError, match=message):
        run_praetor(capsys, "compare", *words)


def rulings(ours, theirs, at_their_base=True):
    judge, frames = Adjudicator(), range(6000, 7000, 48)
    return [judge.weigh(0, View(frame, ours, theirs, at_their_base)) for frame in frames]


def test_a_game_is_called_only_once_one_side_has_stayed_beaten():
    winner, loser = Side(3000, 30, 500, 0), Side(100, 4, 3000, 20)
    assert rulings(winner, loser)[0] is None and rulings(winner, loser)[-1] is True
    assert rulings(loser, winner)[-1] is False


def test_an_army_that_has_not_been_seen_or_a_lead_in_army_alone_decides_nothing():
    for winner in (Side(3000, 30, 2000, 0), Side(3000, 12, 500, 0)):
        assert rulings(winner, Side(100, 4, 3000, 20))[-1] is True
        assert rulings(winner, Side(100, 4, 3000, 20), False)[-1] is None
    assert rulings(Side(3000, 30, 0, 0), Side(0, 30, 0, 0))[-1] is None


def test_from_afar_it_takes_a_lead_in_army_trade_and_workers():
    assert rulings(Side(3000, 30, 500, 0), Side(100, 4, 3000, 20), False)[-1] is True


def test_a_side_that_is_overrun_has_lost_whatever_the_trade():
    theirs = Side(5000, 40, 9000, 0)
    assert rulings(Side(2600, 40, 8000, 15), theirs, False)[-1] is False
    assert rulings(Side(2600, 40, 8000, 3), theirs, False)[-1] is None


def test_a_side_that_is_outgrown_or_has_no_workers_left_has_lost():
    assert rulings(Side(5000, 55, 0, 0), Side(1500, 28, 0, 0))[-1] is True
    assert rulings(Side(5000, 35, 0, 0), Side(1500, 28, 0, 0))[-1] is None
    assert rulings(Side(0, 1, 900, 14), Side(200, 0, 100, 1), False)[-1] is False
    assert rulings(Side(1500, 1, 900, 14), Side(200, 0, 100, 1), False)[-1] is None
