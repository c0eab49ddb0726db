import json
import zlib

import numpy as np
import pytest

from bot.arena.records import blank_record
from bot.bridge import codes, layout, transport
from bot.bridge.codes import EventType
from bot.bridge.memory import decode, read_dump
from bot.bridge.reader import Reader
from bot.rules import BulletType, Race, UnitType
from bot.runtime.errors import InputError
from tests.bridge.mock import ENEMY, Mock
from tests.shared import SHARED, dumps, needs_shared


def test_unwritten_slots_are_not_marines():
    server = Mock()
    server.discover(7)
    server.event(EventType.UNIT_DISCOVER, 3)
    assert server.start().units[["id", "type"]].tolist() == [(7, UnitType.DRAGOON)]


def test_units_of_the_previous_match_are_not_read():
    server = Mock()
    server.discover(1)
    server.discover(2)
    server.start()
    server.discover(1, UnitType.PROBE)
    assert server.units[2]["exists"]
    assert server.start().units["id"].tolist() == [1]


def test_a_record_that_blanks_as_it_enters_fog_spoils_nothing():
    server = Mock()
    server.discover(4, UnitType.MARINE, ENEMY, hitPoints=40)
    before = server.start()
    server.units[4] = blank_record()[0]
    server.event(EventType.UNIT_EVADE, 4)
    after = server.step()
    assert len(after.units) == 0 and after.events == []
    assert before.units[["type", "x", "hp"]].tolist() == [(UnitType.MARINE, 100, 40)]


def test_a_death_is_passed_on():
    server = Mock()
    server.discover(4)
    server.start()
    server.event(EventType.UNIT_EVADE, 4)
    server.event(EventType.UNIT_DESTROY, 4)
    now = server.step()
    assert len(now.units) == 0 and now.events == [(EventType.UNIT_DESTROY, 4, 0)]


def test_ids_near_ten_thousand():
    server = Mock()
    server.discover(9999)
    for beyond in (10_000, 10_050, -1):
        server.event(EventType.UNIT_DISCOVER, beyond)
    assert server.start().units["id"].tolist() == [9999]
    assert server.gate.move(9999, (5, 5))
    assert not server.gate.move(10_000, (5, 5)) and not server.gate.move(-1, (5, 5))
    assert not server.gate.attack(9999, 10_000)


def test_owners_above_player_eight():
    server = Mock(players=12)
    server.me["isEnemy"][10] = True
    server.memory["players"][10]["upgradeLevel"][3] = 2
    server.discover(0, UnitType.MINERAL_FIELD, 11, resources=750)
    server.discover(1, UnitType.ZERGLING, 10)
    now = server.start()
    assert now.units["player"].tolist() == [11, 10] and now.enemy_upgrades[3] == 2
    assert server.reader.game.enemies == (ENEMY, 10)
    assert server.reader.game.map.neutrals["resources"].tolist() == [750]


def test_a_random_enemy_is_of_unknown_race():
    server = Mock()
    server.memory["players"][ENEMY]["race"] = 8
    assert server.start().stock.supply_total == 100
    assert server.reader.game.enemy.race is Race.UNKNOWN


def test_a_replay_has_no_self():
    server = Mock()
    server.memory["self"], server.memory["isReplay"] = -1, True
    server.discover(0)
    assert len(server.start().units) == 1
    assert server.reader.game.is_replay and server.reader.game.start_tile is None
    assert not server.gate.move(0, (5, 5))


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("투혼 1.3".encode("cp949"), "투혼 1.3"),
        (b"\x07" + "투혼".encode("cp949") + b"\x06 1.3", "투혼 1.3"),
        ("투혼".encode("cp949")[:3], "투"),
        ("투혼".encode()[:5], "투"),
        (b"\x03Python \x051.3\0left over", "Python 1.3"),
    ],
)
def test_names(raw, text):
    server = Mock()
    server.memory["mapName"] = server.memory["players"][ENEMY]["name"] = raw
    server.start()
    assert decode(raw) == server.reader.game.map.name == server.reader.game.enemy.name == text


def test_only_bullets_that_exist_are_read():
    server = Mock()
    bullets = server.memory["bullets"]
    bullets["type"], bullets["id"] = BulletType.PSIONIC_STORM, np.arange(100) + 500
    bullets["exists"][99] = True
    assert server.start().bullets[["id", "type"]].tolist() == [(599, BulletType.PSIONIC_STORM)]


@needs_shared
@pytest.mark.parametrize("path", dumps(), ids=lambda path: path.name.split(".")[0])
def test_dumps(path):
    memory = read_dump(path)
    reader = Reader(memory)
    game, now = reader.game, reader.observe()
    assert len(dumps()) == 24
    assert now.frame == 0 and game.map.name.isprintable() and game.map.name
    assert now.units["id"].tolist() == np.flatnonzero(memory["units"]["exists"]).tolist()
    own = now.units[now.units["player"] == game.me]
    assert game.start_tile in game.map.start_tiles and now.stock[:3] == (50, 0, 8)
    assert len(own) + len(game.map.neutrals) == len(now.units)
    if path.parent.name == "ladder":
        x, y = game.start_tile
        assert sorted(own["type"]) == [UnitType.SCV] * 4 + [UnitType.COMMAND_CENTER]
        assert (32 * x + 64, 32 * y + 48) in own[["x", "y"]].tolist()
        assert now.visible[x, y] and game.map.buildable[x : x + 4, y : y + 3].all()
        bwem = json.loads(path.with_name(path.name.replace("frame0.bin", "bwem.json")).read_text())
        assert sorted(map(tuple, bwem["start_locations"])) == sorted(game.map.start_tiles)


@pytest.mark.parametrize("content", [b"", b"text", zlib.compress(b"short"), None])
def test_a_bad_dump_is_refused(tmp_path, content):
    path = tmp_path / "bad.frame0.bin"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=r"bad\.frame0\.bin: "):
        read_dump(path)


@needs_shared
def test_every_offset_and_type_of_the_layout():
    truth = json.loads((SHARED / "bwapi/layout.json").read_text())

    def check(dtype, name):
        fields = truth["structs"][name]["fields"]
        assert dtype.itemsize == truth["structs"][name]["size"]
        assert dtype.names == tuple(field["name"] for field in fields)
        for field in fields:
            ours, offset = dtype.fields[field["name"]]
            assert (offset, ours.itemsize) == (field["offset"], field["bytes"]), field
            is_text = field["type"] == "char"
            assert list(ours.shape) == field["shape"][: -1 if is_text else None]
            if field["type"] in truth["structs"]:
                check(ours.base, field["type"])
            elif not is_text and ours.base != np.uint8:
                assert ours.base == truth["primitive_types"][field["type"]]

    check(layout.GAME_DATA, "GameData")
    assert layout.GAME_DATA.itemsize == transport.GAME_DATA_BYTES
    assert truth["structs"]["GameTable"]["size"] == transport.TABLE_BYTES


@needs_shared
@pytest.mark.parametrize(
    ("ours", "name"),
    [
        (codes.Do, "UnitCommandType"),
        (codes.GameCommand, "CommandType"),
        (codes.EventType, "EventType"),
        (codes.ShapeType, "ShapeType"),
        (codes.Coordinates, "CoordinateType"),
        (codes.Flag, "Flag"),
    ],
)
def test_protocol_ids(ours, name):
    theirs = json.loads((SHARED / "bwapi/types.json").read_text())["enums"][name]
    expected = {key.replace("_", "").upper(): value for key, value in theirs.items()}
    assert {member.name.replace("_", ""): member.value for member in ours} == expected
