import pytest

from bot.lab.tuning.space import read_space
from bot.runtime.errors import InputError
from bot.runtime.settings import load_settings
from tests.matches.helpers import run_praetor

EFFORT = ("--engine", "arena", "--trials", 6, "--runs", 2, "--confirm", 8)


def test_it_recovers_from_a_bad_value_and_resumes_without_playing_again(tmp_path, capsys):
    output, folder = tmp_path / "tuned.yaml", tmp_path / "study"
    command = ("tune", "micro.reaction_frames=1,48", "--on", "kite", "--output", output, *EFFORT)
    command += ("--set", "micro.reaction_frames=48", "--set", "economy.max_bases=3")
    result = run_praetor(capsys, *command, "--folder", folder)
    assert result["best"] == {"micro.reaction_frames": 1} and result["confirmed"]
    assert result["score"] > result["score_before"] and result["interval"][0] > 0
    tuned = load_settings(output)
    assert (tuned.micro.reaction_frames, tuned.economy.max_bases) == (1, 3)
    journal = (folder / "trials.jsonl").read_bytes()
    assert run_praetor(capsys, *command, "--folder", folder) == result
    assert (folder / "trials.jsonl").read_bytes() == journal


def test_a_winner_that_gains_nothing_in_games_is_not_written(tmp_path, capsys):
    output = tmp_path / "tuned.yaml"
    effort = ("--trials", 2, "--runs", 1, "--confirm", 2, "--frames", 30)
    result = run_praetor(
        capsys, "tune", "micro.caution", "--on", "idle", "marines", "--output", output, *effort
    )
    assert not result["confirmed"] and not output.exists()
    assert -0.5 <= result["best"]["micro.caution"] <= 0.5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("micro.cation", "micro.caution"),
        ("micro.caution=0.3..0.1", "must rise"),
        ("micro.caution=0..9", "0.5"),
        ("strategy.opening", "at least two"),
    ],
)
def test_a_bad_range_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_space([text])
