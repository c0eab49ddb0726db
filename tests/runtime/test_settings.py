import json

import pytest

from bot.cli.common import each_once
from bot.cli.settings import explained
from bot.runtime.documents import MAX_BYTES
from bot.runtime.errors import InputError
from bot.runtime.folders import CONFIG, Folders
from bot.runtime.settings import PROFILES, SETTINGS, Settings, load_settings

CLEAN = "economy:\n  max_probes: 30\ntactics:\n  attack: false\nmicro:\n  targeting: random\n"


@pytest.fixture
def load(tmp_path):
    def load(content, *overrides):
        path = tmp_path / "mine.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_settings(path, overrides)

    return load


def test_overrides_beat_the_file_which_beats_the_defaults(load):
    settings = load(CLEAN, "economy.max_probes=40", "micro.disabled=kite, Storm")
    assert (settings.economy.max_probes, settings.tactics.attack) == (40, False)
    assert settings.micro.disabled == ("kite", "storm")
    assert settings.runtime == load_settings().runtime


@pytest.mark.parametrize("profile", PROFILES)
def test_profiles_survive_being_stored(profile):
    settings = load_settings(profile.upper())
    assert Settings.from_plain(json.loads(json.dumps(settings.to_plain()))) == settings


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.upper(),
        CLEAN.replace("max_probes: 30", "Max-Probes: '30'  ").replace("false", "No"),
        "---\n" + CLEAN + "runtime:\n\n",
        CLEAN.replace(": ", ":\t").replace("\n", "\t# note\t\n\t\n\t# remark\n"),
    ],
    ids=["bom", "utf-16", "crlf", "upper case", "spelling", "empty section", "tabs"],
)
def test_files_as_people_save_them(load, content):
    assert load(content) == load(CLEAN) != load("")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "economy:\n  max_probs: 3",
            "line 2: unknown key 'max_probs'; the nearest is 'max_probes'",
        ),
        ("\necomony: {}", "line 2: unknown key 'ecomony'; the nearest is 'economy'"),
        ("tactics:\n  boss: serch", "line 2: unknown value 'serch'; the nearest is 'search'"),
        ("tactics:\n  attack: maybe", "line 2: expected true or false"),
        ("tactics:\n  attack_ratio: 1,5", "line 2: expected a number"),
        ("tactics:\n  attack_ratio: nan", "line 2: expected a number from 0.1 to 10"),
        ("economy:\n  max_probes: 9.5", "line 2: expected a whole number"),
        ("economy:\n  max_probes: [9]", "line 2: expected a single value"),
        ("economy: 5", "line 1: expected `key: value` entries"),
        ("economy: {}\nEconomy: {}", "line 2: 'Economy' is also given on line 1"),
        ("economy:\n\tmax_probes: 9", "line 2: not valid YAML"),
        ("version: 2", "line 1: version 2 is newer"),
        ("a: &a [1]\nb: *a", "line 2: aliases"),
        ("a: " + "[" * 50, "nesting deeper than 12"),
        ("#" * (MAX_BYTES + 1), "larger than the limit of 256 KiB"),
        (b"version: 1\n# caf\xe9\n", "line 2: not UTF-8 text: save the file as UTF-8"),
        ("economy:\n\tmax_bases: 2", "line 2 has a tab in its indentation"),
        ("economy:\n\xa0\xa0max_bases: 2", "line 2 has a no-break space"),
        ("economy:\n  max_bases:\xa02", "line 2 has a no-break space"),
        ("economy:\n  \u2013 max_bases: 2", "line 2 has a typographic dash"),
        ("economy:\n  - max_bases: 2", "a dash or [ makes a list at line 2"),
        ("economy:\n  max_bases: 2\n  -\n", "line 3 has a dash with nothing after it"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_mistake_names_its_file_and_line(load, content, message):
    with pytest.raises(InputError) as error:
        load(content)
    text = str(error.value)
    assert "mine.yaml" in text and message in text and "\n" not in text


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("attack=false", "expected section.key=value"),
        ("tactics.attack", "expected section.key=value"),
        ("tactics.atack=no", "the nearest is 'attack'"),
        ("economy.max_probes=-1", "from 4 to 150"),
    ],
)
def test_a_bad_override_is_quoted(override, message):
    with pytest.raises(InputError, match=f"^--set {override}: .*{message}"):
        load_settings(overrides=[override])


def test_the_listed_defaults_are_the_real_ones():
    listed = (CONFIG / "default.yaml").read_text("utf-8")
    assert listed == explained(load_settings().to_plain()), "praetor settings > config/default.yaml"
    assert load_settings(CONFIG / "default.yaml") == load_settings()


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_a_setting_has_a_meaning_and_a_number_is_in_its_range(setting):
    assert len(setting.meaning.split()) > 2
    assert not setting.is_number or setting.low <= setting.default <= setting.high


def test_two_values_for_one_setting_are_refused():
    assert each_once(["tactics.attack=no", "tactics.attack=no", "economy.max_bases=2"])
    with pytest.raises(InputError, match="Max-Bases is set twice"):
        each_once(["economy.max_bases=2", "economy.Max-Bases=3"])


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"absent\.yaml: No such file"):
        load_settings(tmp_path / "absent.yaml")


def test_folders_create_nothing_and_a_tournament_writes_in_one_place(tmp_path):
    assert Folders.local().write == tmp_path / "home" / "write"
    folders = Folders.tournament(tmp_path)
    assert folders.cache is None  # terrain analyses would soon fill the venue's allowance
    for folder in (folders.write, folders.replays):
        assert folder.is_relative_to(tmp_path / "bwapi-data" / "write")
    assert list(tmp_path.iterdir()) == []
