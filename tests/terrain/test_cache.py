import dataclasses

import pytest

from bot.terrain import analyse, cache, load_terrain
from tests.terrain.scenes import make_map, mineral, mineral_line, two_rooms


def scene(first_id=0, door_cells=4):
    neutrals = [mineral(first_id, 31, 15, 0), *mineral_line(first_id + 1, 2, 12)]
    return make_map(two_rooms(door_cells), neutrals, [(7, 14)])


def facts(terrain):
    return repr((terrain.areas, terrain.chokes, terrain.bases, terrain.base_distance_px))


def test_a_hit_takes_the_ids_of_the_new_game(tmp_path, monkeypatch):
    load_terrain(scene(), tmp_path)
    later = scene(100)
    later = dataclasses.replace(later, name="other", neutrals=later.neutrals[::-1])
    expected = facts(analyse(later))
    monkeypatch.setattr(cache, "survey", None)
    terrain = load_terrain(later, tmp_path)
    assert facts(terrain) == expected
    assert terrain.chokes[0].blocker_ids == (100,)


def test_other_terrain_misses(tmp_path):
    load_terrain(scene(), tmp_path)
    assert not load_terrain(scene(door_cells=12), tmp_path).chokes[0].blocked


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b[:9000] + b"?" * 99 + b[9099:]]
)
def test_a_damaged_file_is_replaced(tmp_path, damage):
    expected = facts(load_terrain(scene(), tmp_path))
    (path,) = tmp_path.iterdir()
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    assert facts(load_terrain(scene(), tmp_path)) == expected
    assert path.read_bytes() != damaged


def test_an_unwritable_folder_costs_nothing(tmp_path):
    (tmp_path / "file").touch()
    assert load_terrain(scene(), tmp_path / "file" / "cache").bases
