"""The small inputs in ../shared/cases, and others of their kinds."""

import shutil

import pytest

from bot.matches.rivals import read_rival
from bot.rules import UnitType
from bot.runtime.errors import InputError
from bot.runtime.settings import load_settings
from bot.strategy import Catalog, read_documents
from tests.matches.helpers import ROOT, needs_openbw, run_praetor
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared
CASES, MAPS = SHARED / "cases", SHARED / "maps" / "ladder"


def played(capsys, name, *more):
    build = ("--set", f"strategy.folder={CASES / 'builds'}", "--set", f"strategy.opening={name}")
    game = run_praetor(capsys, "play", "--opponent", "idle", *build, *more)
    assert game["errors"] == 0
    return game


def on_openbw(name, frames):
    where = ("--engine", "openbw", "--map", MAPS / f"{name}.scx")
    return *where, "--opponent-race", "zerg", "--frames", frames


def log(tmp_path):
    return (tmp_path / "home/write/praetor.log").read_text("utf-8")


def states(game):
    return {step["state"] for step in game["build"]}


@needs_openbw
def test_a_proxy_is_built_or_reported_and_the_rest_goes_on(capsys):
    game = played(capsys, "proxy", *on_openbw("fighting_spirit", 6000))
    assert states(game) == {"done"}


def test_carriers_run_every_step_and_the_attack_waits_for_four(capsys, tmp_path):
    game = played(capsys, "carriers", "--frames", 24_000)
    assert states(game) == {"done"} and game["result"] == "win"
    before, attack, _ = log(tmp_path).partition("AttackArea")
    assert attack and before.count("build: carrier\n") >= 4


@needs_openbw
@pytest.mark.parametrize("name", ["fighting_spirit", "python"])
def test_corsairs_hunt_and_dark_templar_go_their_own_way_behind_a_wall(capsys, tmp_path, name):
    game = played(capsys, "corsair_dt", *on_openbw(name, 14_000))
    assert "blocked" not in states(game)
    for sign in ("a wall seals", "hunt", "they have no detection there"):
        assert sign in log(tmp_path)


@needs_openbw
def test_a_pasted_build_drops_its_reaver(capsys, tmp_path):
    # Or the first dragoons end the game before there is a reaver.
    wary = ("--set", "tactics.attack_ratio=10", "--set", "tactics.set_out_odds=3")
    game = played(capsys, "pasted_reaver_drop", *on_openbw("python", 13_000), *wary)
    assert states(game) == {"done"} and ": Drop," in log(tmp_path)


@needs_openbw
@pytest.mark.parametrize("name", ["cannon_by_minerals", "lost_nexus"])
def test_income_goes_on(capsys, name):
    (row,) = run_praetor(capsys, "drill", CASES / f"scenes/{name}.yaml", "--engine", "openbw")
    assert row["passed"], row["failures"]


def test_a_count_after_a_higher_supply_is_a_count(tmp_path):
    shutil.copy(CASES / "files/count_first.yaml", tmp_path)
    steps = Catalog(read_documents(str(tmp_path))).named("count_first").opening
    assert [step.total for step in steps if step.what is UnitType.GATEWAY] == [1, 5]


@pytest.mark.parametrize(
    "text", ["version: 1\t# note", "economy:\n  max_bases:\t8", "economy: { max_bases: 8 }\t"]
)
def test_a_tab_reads_like_a_space(tmp_path, text):
    (tmp_path / "mine.yaml").write_text(text)
    assert load_settings(tmp_path / "mine.yaml") == load_settings(CASES / "files/tab.yaml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("strategy:\n\N{NO-BREAK SPACE} learn: false", r"line 2.*no-break space"),
        ("micro:\n  disabled:\n    \N{EN DASH} kite\n    - storm", r"line 3.*dash"),
    ],
)
def test_a_stray_character_is_named(tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(text, "utf-8")
    with pytest.raises(InputError, match=f"(?i){message}"):
        load_settings(tmp_path / "mine.yaml")


def test_a_file_in_another_encoding_is_refused_with_its_line():
    with pytest.raises(InputError, match=r"line 1.*UTF-8"):
        load_settings(CASES / "files/ansi.yaml")


def test_an_unknown_key_in_a_fight_is_refused_with_the_nearest(capsys):
    with pytest.raises(InputError, match="upgrades"):
        run_praetor(capsys, "simulate", CASES / "files/upgrade_typo.json")


def test_a_strategy_saved_as_text_is_named(tmp_path):
    (tmp_path / "mine.yaml.txt").write_text("opening: [8 pylon]")
    with pytest.raises(InputError, match=r"mine\.yaml\.txt"):
        read_documents(str(tmp_path))


def test_maps_with_dots_in_their_names_stay_two_and_macos_files_are_passed_over(capsys, tmp_path):
    (maps := tmp_path / "maps").mkdir()
    for name in ("Duel 1.1", "Duel 1.2"):
        shutil.copy(ROOT / "maps/duel.yaml", maps / f"{name}.yaml")
    (maps / "._Duel.yaml").write_bytes(b"\0\5\x16\7")
    games = ("--opponent", "idle", "--games", 2, "--frames", 5, "--no-pages")
    ladder = run_praetor(capsys, "ladder", "--maps", maps, *games)
    assert [line["name"] for line in ladder["maps"]] == ["Duel 1.1", "Duel 1.2"]


def test_files_that_cannot_be_used_give_one_line_and_leave_nothing(capsys, tmp_path):
    (work := tmp_path / "work").mkdir()
    dump = (MAPS / "python.frame0.bin").read_bytes()
    inputs = {"cut.frame0.bin": dump[: len(dump) // 2], "huge.frame0.bin": dump.ljust(70 << 20)}
    for name, content in inputs.items():
        (work / name).write_bytes(content)
    for description in ('{"name": null, "race": "Zerg"}', '{"name": "a\\u0000", "race": "Zerg"}'):
        (tmp_path / "bot.json").write_text(description)
        with pytest.raises(InputError, match="name must be printable"):
            read_rival(tmp_path)
    for command in (
        *(("map", work / name, "--png", work / "map.png") for name in inputs),
        ("map", "duel", "--png", work / ("x" * 300)),
        ("play", "--frames", 1, "--record", work / ("x" * 300)),
        ("play", "--frames", 1, "--map", "x" * 5000),
        ("play", "--frames", 1, "--config", "x" * 5000),
        ("map", "duel", "--png", "/dev/full"),
    ):
        with pytest.raises(InputError):
            run_praetor(capsys, *command)
    assert {path.name for path in work.iterdir()} == set(inputs)
