import codecs
import re
from pathlib import Path

import pytest

from bot.agent import check_settings
from bot.economy import Rule
from bot.races.protoss.strategy import PLAYBOOK
from bot.rules import Race, Tech, UnitType, Upgrade
from bot.runtime.errors import InputError
from bot.runtime.settings import load_settings
from bot.strategy import Catalog, check_strategies, read_documents
from bot.strategy.steps import Cue
from tests.agent.games import ArenaGame, own_map, with_strategy

GUIDE = (Path(__file__).parents[2] / "docs" / "strategies.md").read_text("utf-8")
EXAMPLE = re.findall(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)[0]


@pytest.fixture
def read(tmp_path):
    def read(content, name="mine.yaml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return Catalog(read_documents(str(tmp_path)))

    return read


@pytest.fixture
def steps(read):
    return lambda *lines: (
        read("opening:\n" + "".join(f"  - {line}\n" for line in lines)).named("mine").opening
    )


@pytest.mark.parametrize(
    ("race", "least"), [(Race.ZERG, 3), (Race.TERRAN, 3), (Race.PROTOSS, 3), (Race.UNKNOWN, 1)]
)
def test_each_race_has_its_openings(race, least):
    openings = Catalog(read_documents("")).openings_against(race)
    assert len({o.opening + o.later for o in openings if race in o.against and o.opening}) >= least


def test_the_profiles_grow_stronger():
    easy, standard, hard = profiles = [load_settings(n) for n in ("Easy", "standard", "HARD")]
    for settings in profiles:
        check_settings(settings)
    assert easy.economy.max_probes < standard.economy.max_probes < hard.economy.max_probes
    assert easy.micro.reaction_frames > standard.micro.reaction_frames > hard.micro.reaction_frames
    assert hard == load_settings()


def test_the_guides_strategy_plays_as_written(tmp_path):
    assert len(EXAMPLE.splitlines()) <= 30
    settings = [*with_strategy(tmp_path, EXAMPLE, "speed_zealots"), "tactics.attack=false"]
    game = ArenaGame(own_map("duel"), settings=settings)
    game.until(lambda: "versus_zerg" in game.noted("strategy"), 11_000)
    built = [name for name in game.noted("build") if name not in ("probe", "pylon", "nexus")]
    assert built[:3] == ["gateway", "gateway", "zealot"]
    production = game.economy.production
    assert production.started(Upgrade.LEG_ENHANCEMENTS) == 1
    assert production.started(Upgrade.PROTOSS_GROUND_WEAPONS) == 1
    assert len(game.world.our_bases) == 2
    assert game.world.counts[UnitType.ZEALOT] > game.world.counts[UnitType.DRAGOON]


def test_the_guides_mistake_reads_as_shown(read, tmp_path):
    with pytest.raises(InputError) as refusal:
        read(EXAMPLE.replace("- Zealot", "- Zelot"), "speed_zealots.yaml")
    assert str(refusal.value).replace(str(tmp_path), "builds").replace("\\", "/") in GUIDE


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.upper().encode(),
        lambda text: text.title().replace("_", " ").encode(),
    ],
    ids=["bom", "crlf", "utf-16", "upper", "title"],
)
def test_however_it_was_saved_it_reads_the_same(read, save):
    assert read(save(EXAMPLE)).named("MINE") == read(EXAMPLE).named("mine")


@pytest.mark.parametrize(
    ("meant", "typed"),
    [
        (UnitType.DRAGOON, "Dragoon, goons, Protoss_Dragoon, PROTOSS DRAGOONS"),
        (UnitType.DARK_TEMPLAR, "DT, dts, Dark-Templar, darktemplar, dark templars"),
        (UnitType.CYBERNETICS_CORE, "core, Cyber Core, cybernetics"),
        (UnitType.OBSERVATORY, "observatory, observatories"),
        (UnitType.NEXUS, "nexus, nexuses, expand, nexus @ natural"),
        (UnitType.SCOUT, "protoss scout"),
        (Cue.SCOUT, "Scout"),
        (Cue.CUT_WORKERS, "Cut Probes"),
        (Tech.PSIONIC_STORM, "storm, Psi Storm, Psionic_Storm"),
        (Upgrade.SINGULARITY_CHARGE, "range, goon range, Singularity Charge"),
        (Upgrade.PROTOSS_GROUND_WEAPONS, "weapons, +1 attack, Ground Weapons"),
    ],
)
def test_names_as_players_type_them(steps, meant, typed):
    for name in typed.split(", "):
        assert steps(name)[0].what is meant


def test_counts_add_up_from_what_a_game_starts_with(steps):
    found = steps(
        "8/9 - Pylon", "probe x2", "12 gates x2 @ Ramp", "12 zealots", "gate", "nexus", "+2 armor"
    )
    assert [(s.supply, s.total) for s in found] == [
        (8, 1), (0, 6), (12, 2), (12, 1), (0, 3), (0, 2), (0, 2)
    ]  # fmt: skip
    assert found[2].place.name == "ramp"


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("9 gatewya", "'gatewya'; the nearest is 'gateway'"),
        ("9 pylon @ rmap", "unknown place 'rmap'; the nearest is 'ramp'"),
        ("templar", "ambiguous: write high templar or dark templar"),
        ("speed", "ambiguous: write zealot speed"),
        ("2 range", "a leading number is a supply"),
        ("scout x2", "`protoss scout`"),
        ("marine", "not something that Praetor can order"),
        ("zealot @ ramp", "not a building"),
        ("nexus @ proxy", "takes no place"),
        ("weapons x4", "no level 4"),
        ("storm x2", "no level 2"),
        ("+1 zealot", "level of an upgrade"),
        ("zealot x0", "from 1 to 200"),
        ("999 pylon", "up to 200"),
        ("9: pylon", "expected a step"),
        ("9" * 5000, "expected a step"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_step_names_its_file_line_and_cause(steps, step, cause):
    with pytest.raises(InputError, match=rf"mine\.yaml, line 3: .*{re.escape(cause)}"):
        steps("8 pylon", step)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("openning: []", "the nearest is 'opening'"),
        ("against: [zreg]", "the nearest is 'zerg'"),
        ("then: versus_zreg", "the nearest is 'versus_zerg'"),
        ("switch: { early pol: mine }", "the nearest is 'early_pool'"),
        ("places: { spot: { near: { rmap: 1 } } }", "the nearest is 'ramp'"),
        ("army: { pylon: 1 }", "not an army unit"),
        ("army: { goon: 1, dragoon: 2 }", "also given"),
        ("prior: 60%", "expected a number"),
        ("version: 2", "newer than this release"),
    ],
)
def test_a_bad_key_names_its_file_line_and_cause(read, line, cause):
    with pytest.raises(InputError, match=rf"mine\.yaml, line 2: .*{cause}"):
        read(f"about: A test.\n{line}\n")


def test_a_loop_and_an_empty_file_are_refused(read):
    with pytest.raises(InputError, match=r"mine\.yaml: the file is empty"):
        read("")
    with pytest.raises(InputError, match="loop: mine, mine"):
        read("then: mine")


def test_what_cannot_be_told_apart_is_named(read, tmp_path):
    with pytest.raises(InputError, match="the nearest is 'my_build'"):
        read("prior: 1", "My Build.YML").named("mybuild")
    with pytest.raises(InputError, match="name the same strategy"):
        read("prior: 1", "my_build.yaml")
    with pytest.raises(InputError, match="rename the file"):
        read("prior: 1", "Auto.yaml")
    with pytest.raises(InputError, match=r"strategy\.folder: .*missing"):
        read_documents(str(tmp_path / "missing"))


def test_a_users_places_add_to_the_shipped_ones(read):
    places = read("places: { spot: { within: { ramp: 5 } } }", "places.yaml").places
    assert places["spot"].rules == (Rule("within", "ramp", 5),)
    assert places.keys() > Catalog(read_documents("")).places.keys()


def test_replacing_every_opening_for_a_race_still_leaves_a_choice(read):
    for shipped in Catalog(read_documents("")).openings_against(Race.UNKNOWN):
        catalog = read("against: zerg\nopening: 9 pylon", f"{shipped.name}.yaml")
        assert len(catalog.named(shipped.name).opening) == 1
    assert catalog.openings_against(Race.UNKNOWN)


def test_a_file_with_a_hidden_ending_is_named(read):
    with pytest.raises(InputError, match=r"mine\.yaml\.txt .* rename it to mine\.yaml"):
        read("prior: 1", "mine.yaml.txt")
    assert read("prior: 0.9").named("mine").prior == 0.9  # now the other is only a copy


def test_a_file_for_another_race_is_left_to_that_race(read, tmp_path):
    assert "mine" not in read("race: Zerg\nopening: [9 spawning pool]").strategies
    settings = load_settings(None, [f"strategy.folder={tmp_path}", "strategy.opening=mine"])
    with pytest.raises(InputError, match=r"mine\.yaml, line 1: this strategy is for zerg"):
        check_strategies(settings.strategy, PLAYBOOK)
    with pytest.raises(InputError, match="the nearest is 'terran'"):
        read("race: teran")


def test_rush_stands_for_every_kind_of_rush(read):
    switch = read("switch: { proxy: two_gate_zealots, rush: hold_the_rush }").named("mine").switch
    assert switch["proxy"] == "two_gate_zealots"
    assert switch["cannon_rush"] == switch["worker_rush"] == "hold_the_rush"
