from collections import Counter
from types import SimpleNamespace

import pytest

from bot.lab.scenes.drill import interval, verdict
from bot.lab.scenes.reading import read_scene
from bot.lab.scenes.run import Result
from bot.runtime.errors import InputError
from tests.matches.helpers import run_praetor
from tests.scenes.helpers import play

ROUT = """
ours:
  units: {dragoons: {count: 4, at: [24, 16]}}
  orders: [{do: attack_area, to: marine}]
theirs:
  units: {marine: {at: [34, 16]}}
"""


def results(scores, fired=1, errors=()):
    tally = SimpleNamespace(frames=100)
    return [Result(score, tally, Counter(kite=fired), list(errors)) for score in scores]


def test_the_interval_is_students():
    assert interval([1, 2, 3, 4, 5]) == pytest.approx((1.0368, 4.9632), abs=1e-4)
    assert interval([1]) is None


@pytest.mark.parametrize(
    ("skilled", "failure"),
    [
        (results([10, 11, 12]), None),
        (results([10, -5, 12]), "noise"),
        (results([0, 0, 0]), "noise"),
        (results([10]), "noise"),
        (results([10, 11, 12], fired=0), "fired"),
        (results([10, 11, 12], errors=["kite: ValueError"]), "ValueError"),
    ],
)
def test_a_skill_must_fire_and_help_without_errors(skilled, failure):
    row = verdict(read_scene("kite"), skilled, results([0] * len(skilled)))
    assert row["passed"] == (failure is None)
    assert [failure in reason for reason in row["failures"]] == [True] * bool(failure)


def test_a_drill_is_played_with_and_without_and_recorded(capsys, tmp_path):
    arguments = "--engine", "arena", "--runs", 2, "--record", tmp_path
    (row,) = run_praetor(capsys, "drill", "Kite", *arguments)
    assert (row["name"], row["fired"], row["errors"]) == ("kite", 2, 0)
    assert row["with"] > row["without"]
    for arm in ("with", "without"):
        assert run_praetor(capsys, "view", tmp_path / f"kite-{arm}.rec", "--summary")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("kitte", "the nearest is 'kite'"),
        ("dragoon_duel", "only on openbw"),
        ("no.yaml", "No such"),
    ],
)
def test_a_drill_that_cannot_be_played_is_refused(capsys, name, message):
    with pytest.raises(InputError, match=message):
        run_praetor(capsys, "drill", name, "--engine", "arena")


@pytest.mark.parametrize(("measure", "score"), [("win", 1), ("destroyed", 50), ("survivors", 4)])
def test_a_run_ends_with_the_last_enemy(measure, score):
    result = play(f"{ROUT}measure: {measure}")
    assert result.score == score
    assert result.tally.frames < 300


def test_a_seed_repeats_in_the_arena():
    first, again, other = (play(f"{ROUT}measure: kill_speed", seed=s).score for s in (1, 1, 2))
    assert first == again != other


def test_a_later_order_takes_a_group_and_only_named_groups_count():
    result = play("""
measure: {kind: arrived, of: zealot, to: [14, 16], within: 2}
ours:
  units: {zealot: {at: [20, 16]}, dragoon: {at: [20, 20]}}
  orders:
    - {do: move_safely, to: [50, 16]}
    - {do: retreat, who: zealot, to: [14, 16], frame: 48}
""")
    assert result.score == 1
    assert result.fired["retreat"] and 48 < result.tally.frames < 300


def test_tactics_and_economy_can_be_left_in_charge():
    result = play("""
in_charge: [tactics, economy]
frames: 400
measure: destroyed
ours:
  units:
    nexus: {at: [8, 16.5]}
    pylon: {at: [12, 10]}
    probes: {count: 4, at: [8, 20]}
    dragoons: {count: 4, at: [14, 16]}
  minerals: 50
theirs:
  units: {marines: {count: 2, at: [28, 16]}}
  orders: [{do: attack_move, to: nexus}]
""")
    assert result.score == 100
    assert result.fired["build"]
