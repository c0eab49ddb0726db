import json
import os
import random
import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import Race
from bot.runtime import learning_files
from bot.runtime.folders import Folders
from bot.runtime.learning_files import file_name
from bot.strategy import Catalog, add_game, read_documents, read_history
from bot.strategy.learning import choose_opening, feared_signs, habits, of_matchup

RACES = [Race.ZERG, Race.TERRAN, Race.PROTOSS, Race.UNKNOWN]
WIN = {"opening": "a", "won": True}


@pytest.fixture(scope="module")
def catalog():
    return Catalog(read_documents(""))


@pytest.fixture
def folders(tmp_path):
    return Folders.tournament(tmp_path)


def series(openings, wins, games, history=()):
    history = list(history)
    for _ in range(games):
        name = choose_opening(openings, history).name
        history.append({"opening": name, "won": wins(name)})
    return history


def remember(folders, game=WIN, opponent="Rival"):
    add_game(opponent, read_history(opponent, folders, pytest.fail), game, folders)


@pytest.mark.parametrize("race", RACES)
@pytest.mark.parametrize("otherwise", [False, None], ids=["losses", "draws"])
def test_it_settles_on_the_only_winner_within_ten_games(catalog, race, otherwise):
    openings = catalog.openings_against(race)
    for best in (opening.name for opening in openings):
        games = series(openings, lambda name, best=best: name == best or otherwise, 60)
        assert any(game["won"] for game in games[: len(openings)])
        assert all(game["won"] for game in games[9:])


@pytest.mark.parametrize("race", RACES[:3])
def test_it_follows_an_opponent_that_changes(catalog, race):
    first, *others = openings = catalog.openings_against(race)
    history = series(openings, first.name.__eq__, 100)
    for best in others:
        assert all(g["won"] for g in series(openings, best.name.__eq__, 25, history)[-10:])


def test_luck_does_not_hide_the_better_opening(catalog):
    openings = catalog.openings_against(Race.ZERG)
    best, luck = min(openings, key=lambda o: o.prior).name, random.Random(1)
    games = series(openings, lambda name: luck.random() < (0.8 if name == best else 0.2), 100)
    assert sum(game["opening"] == best for game in games) > 75


def test_history_goes_through_write_and_then_read(folders):
    remember(folders)
    assert not folders.read.exists()
    folders.write.rename(folders.read)
    before = (folders.read / file_name("Rival")).read_bytes()
    remember(folders)
    remember(folders, {"opening": "b", "won": None})  # before the venue has copied `write` again
    history = read_history("Rival", folders, pytest.fail)
    assert [(game["opening"], game["won"]) for game in history] == [
        ("a", True), ("a", True), ("b", None)
    ]  # fmt: skip
    assert (folders.read / file_name("Rival")).read_bytes() == before
    assert read_history("Another", folders, pytest.fail) == []


def test_games_that_overlap_are_both_kept(folders):
    for _ in range(2):
        add_game("Rival", [], WIN, folders)
    assert len(read_history("Rival", folders, pytest.fail)) == 2


def test_the_newer_file_wins_once_both_are_full(folders, monkeypatch):
    monkeypatch.setattr(learning_files, "MAX_GAMES", 2)
    for _ in range(3):
        remember(folders)
    shutil.copytree(folders.write, folders.read)
    remember(folders)
    assert [game["number"] for game in read_history("Rival", folders, pytest.fail)] == [3, 4]


def test_a_failed_write_leaves_the_earlier_file(folders, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    remember(folders)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        remember(folders)
    assert len(read_history("Rival", folders, pytest.fail)) == 1
    assert [path.name for path in folders.write.iterdir()] == [file_name("Rival")]


@pytest.mark.parametrize("side", ["read", "write"])
@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"version": 1, "games": [{"open',
        b"\xff\xfe\x00",
        b"[" * 100_000,
        b'{"version": 2, "games": []}',
        b'{"version": 1, "games": [{"opening": "a", "won": "yes", "number": 1}]}',
    ],
    ids=["empty", "cut", "binary", "deep", "newer", "malformed"],
)
def test_a_damaged_file_is_set_aside_and_reported(folders, side, content):
    path = getattr(folders, side) / file_name("Rival")
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    reports = []
    assert read_history("Rival", folders, reports.append) == []
    (aside,), (report,) = folders.write.glob("*.damaged"), reports
    assert aside.read_bytes() == content
    assert str(path) in report and aside.name in report
    assert path.exists() == (side == "read")
    add_game("Rival", [], WIN, folders)
    assert len(read_history("Rival", folders, reports.append)) == 1


def test_a_file_saved_by_notepad_is_not_damaged(folders):
    remember(folders)
    path = folders.write / file_name("Rival")
    text = json.dumps(json.loads(path.read_text()), indent=1).replace("\n", "\r\n")
    path.write_bytes(text.encode("utf-8-sig"))
    assert len(read_history("Rival", folders, pytest.fail)) == 1


def test_awkward_names_each_get_a_file_of_their_own(folders):
    names = [
        "",
        "..",
        "../x",
        "C:\\x",
        "NUL",
        "nul",
        "a b",
        "a_b",
        "이영호",
        "\ud800",
        "\0",
        "x" * 999,
    ]
    for name in names:
        remember(folders, opponent=name)
    assert len({path.name.lower() for path in folders.write.iterdir()}) == len(names)
    assert all(len(read_history(name, folders, pytest.fail)) == 1 for name in names)


@given(st.text())
def test_any_name_makes_a_plain_file_name(name):
    assert re.fullmatch(r"opponent-[a-z0-9_-]{9,49}\.json", file_name(name))


def test_games_count_only_for_their_own_matchup():
    old, ours = WIN, {**WIN, "race": "protoss", "enemy_race": "zerg"}
    history = [old, ours, {**ours, "race": "terran"}, {**ours, "enemy_race": "terran"}]
    assert of_matchup(history, Race.PROTOSS, Race.ZERG) == [old, ours]
    assert of_matchup(history, Race.TERRAN, Race.ZERG) == [history[2]]


def test_early_cloaked_units_are_a_habit_even_if_they_never_won():
    seen = {**WIN, "signs": ["cloak", "air"], "sign_frames": {"cloak": 7700, "air": 7000}}
    assert habits([seen]) == habits([WIN, seen]) == {"cloak": 7700}
    assert not habits([seen, WIN, WIN])
    assert not habits([{**seen, "sign_frames": {"cloak": 15_000}}])
    assert not habits([])


def test_a_sign_is_feared_if_it_is_a_habit_and_has_beaten_us():
    seen = {**WIN, "frames": 9000, "signs": ["cloak"], "sign_frames": {"cloak": 7700}}
    beaten = {**seen, "won": False, "sign_frames": {"cloak": 7500}}
    assert feared_signs([seen, beaten]) == {"cloak": 7500}
    assert not feared_signs([seen, seen])
    assert not feared_signs([{**beaten, "frames": 30_000}])
    assert not feared_signs([WIN, WIN, beaten])
    assert not feared_signs([{**beaten, "signs": 3}, {**beaten, "signs": [[]], "sign_frames": 1}])
