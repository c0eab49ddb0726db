import re
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

from bot.arena import read_map
from bot.lab.scenes.drill import Drill, Options
from bot.lab.scenes.layout import lay_out
from bot.lab.scenes.reading import DRILLS, drill_names, read_scene
from bot.rules import Race, Tech, UnitType, Upgrade, units
from bot.runtime.errors import InputError
from tests.scenes.helpers import scene_of

ONE = "ours: {units: {dragoon: {at: [20, 16]}}}\n"


@pytest.mark.parametrize("name", drill_names())
def test_every_drill_reads_and_fits_its_terrain(name):
    scene = read_scene(name)
    assert scene.about
    assert Drill(scene, Options(scene.engines[0])).total_runs >= scene.runs
    cast = lay_out(scene, read_map(scene.terrain), seed=0)
    assert len(cast) == sum(group.count for side in scene.sides for group in side.groups)


def test_the_manuals_example_reads():
    manual = (Path(__file__).parents[2] / "docs" / "drills.md").read_text("utf-8")
    ours, theirs = scene_of(re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1]).sides
    assert ours.upgrades == {Upgrade.SINGULARITY_CHARGE: 1, Upgrade.PROTOSS_GROUND_WEAPONS: 2}
    assert (ours.groups[1].type, ours.groups[1].hp) == (UnitType.ZEALOT, 40)
    assert ours.cues[0].to_px == (44 * 32, 16 * 32)
    assert (theirs.race, theirs.cues[1].tech) == (Race.PROTOSS, Tech.PSIONIC_STORM)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: b"\xef\xbb\xbf" + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.upper().encode(),
        lambda text: text.encode("utf-16"),
    ],
)
def test_encodings_and_letter_case_change_nothing(tmp_path, spoil):
    (tmp_path / "kite.yaml").write_bytes(spoil((DRILLS / "protoss/kite.yaml").read_text("utf-8")))
    clean, spoilt = read_scene("kite"), read_scene(tmp_path / "kite.yaml")
    assert replace(spoilt, source=clean.source, about=clean.about) == clean


def test_an_orders_keys_are_its_fields():
    scene = scene_of(
        "ours:\n  units: {zealots: {at: [20, 16]}}\n  orders:\n"
        "  - {do: hold_line, to: zealots, facing: [30, 16], radius: 2.5, ends: [[1, 2], [3, 4]]}"
    )
    assert scene.sides[0].cues[0].details == {
        "facing_px": (960, 512),
        "radius_px": 80,
        "ends_px": ((32, 64), (96, 128)),
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version: 2", "version 2 is newer"),
        ("terain: open", "unknown key 'terain'; the nearest is 'terrain'"),
        ("terrain: rampp", "the nearest is 'ramp'"),
        ("terrain: nowhere.scx", "no such map"),
        ("skill: kitee", "the nearest is 'kite'"),
        ("frames: 0", "from 1 to 86400"),
        ("without: {tactics.bos: scripted}", "the nearest is 'boss'"),
        ("measure: arrived", "needs a place"),
        ("measure: {kind: kept, of: dragon}", "the nearest is 'dragoon'"),
        ("stance: {may_atack: true}", "the nearest is 'may_attack'"),
        ("theirs: {units: {marnes: {at: [1, 1]}}}", "the nearest is 'marine'"),
        ("theirs: {units: {marine: {at: [1]}}}", "expected a place"),
        ("theirs: {units: {marine: {count: 2}}}", "`at` is missing"),
        ("theirs: {units: {marine: {at: [1, 1], hp: 41}}}", "from 1 to 40"),
        ("theirs: {units: {marine: {at: [1, 1], state: burrowed}}}", "cannot be made burrowed"),
        ("theirs: {units: {marine: {at: [1, 1], inside: dragoon}}}", "unknown transport"),
        ("theirs: {units: {dragoon: {at: [1, 1]}}}", "both sides have a group"),
        ("theirs: {research: [stimpacks]}", "the nearest is 'stim_packs'"),
        ("theirs: {research: [zerg_carapace 4]}", "from 0 to 3"),
        ("theirs: {orders: [{do: seige}]}", "the nearest is 'siege'"),
        ("theirs: {orders: [{do: cast}]}", "`tech` is missing"),
    ],
)
def test_a_mistake_is_named_with_its_place(text, message):
    with pytest.raises(InputError, match=f"^test.yaml, line 2: .*{re.escape(message)}"):
        scene_of(ONE + text)


def test_units_stand_apart_on_walkable_ground_wherever_the_seed_puts_them():
    scene = scene_of("terrain: choke\nours: {units: {dragoons: {at: [31, 13], count: 20}}}")
    ground = read_map(scene.terrain)
    casts = [lay_out(scene, ground, seed) for seed in (0, 0, 1)]
    assert casts[0] == casts[1] != casts[2]
    points = [one.at_px for one in casts[0]]
    assert all(ground.walkable[x // 8, y // 8] for x, y in points)
    gaps = [max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in combinations(points, 2)]
    assert min(gaps) >= units.WIDTH_PX[UnitType.DRAGOON]


@pytest.mark.parametrize("group", ["pylon: {at: [32, 6]}", "observer: {at: [200, 6]}"])
def test_what_does_not_fit_is_refused(group):
    scene = scene_of(f"terrain: choke\nours: {{units: {{{group}}}}}")
    with pytest.raises(InputError, match="no free ground near"):
        lay_out(scene, read_map(scene.terrain), 0)
