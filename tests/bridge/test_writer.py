import pytest

from bot.bridge.codes import Coordinates, Do, GameCommand, ShapeType
from bot.bridge.memory import Memory
from bot.bridge.writer import Command, Writer


@pytest.fixture
def memory():
    return Memory()


def written(memory, name):
    return memory[f"{name}s"][: memory.number(f"{name}Count")].tolist()


def test_commands_past_twenty_thousand_are_counted_and_not_written(memory):
    writer = Writer(memory)
    for _ in range(3):
        writer.unit_commands([Command(Do.STOP, 7)] * 12_000)
    assert (memory.number("unitCommandCount"), writer.overflow) == (20_000, 16_000)
    assert memory.number("unitSearchSize") == 0  # the next field in memory


def test_shapes_strings_and_game_commands_are_capped_too(memory):
    writer = Writer(memory)
    for _ in range(20_005):
        writer.text((1, 2), "a")
        writer.game_command(GameCommand.PING_MINIMAP)
    writer.shape(ShapeType.DOT, (1, 2))
    writer.print("no slot is left for this")
    counts = [memory.number(f"{name}Count") for name in ("string", "shape", "command")]
    assert counts == [20_000] * 3 and writer.overflow == 12
    assert memory["shapes"]["extra1"].max() == 19_999 and memory.number("unitCommandCount") == 0


def test_long_text_is_cut_at_a_character_and_ends_in_a_nul(memory):
    writer = Writer(memory)
    writer.print("a" * 5000)
    writer.print("é" * 5000)
    writer.chat("투" * 100, allies_only=True)
    assert written(memory, "string") == [b"a" * 1023, "é".encode() * 511, "투".encode() * 26]
    assert written(memory, "command") == [(4, 0, 0), (4, 1, 0), (GameCommand.SEND_TEXT, 2, 1)]


def test_a_reused_slot_keeps_nothing_of_its_last_text(memory):
    memory["strings"][0] = b"x" * 1024
    Writer(memory).print("100%s")
    assert written(memory, "string") == [b"100%s"]


def test_drawing(memory):
    writer = Writer(memory)
    writer.shape(ShapeType.BOX, (1, 2), (3, 4), color=111, solid=True)
    writer.shape(ShapeType.TRIANGLE, (1, 2), (3, 4), (5, 6))
    writer.shape(ShapeType.CIRCLE, (1, 2), extra=(9, 0), coordinates=Coordinates.MOUSE)
    writer.text((7, 8), "hello", Coordinates.SCREEN, size=2)
    assert written(memory, "shape") == [
        (2, 2, 1, 2, 3, 4, 0, 0, 111, True),
        (3, 2, 1, 2, 3, 4, 5, 6, 255, False),
        (4, 3, 1, 2, 0, 0, 9, 0, 255, False),
        (1, 1, 7, 8, 0, 0, 0, 2, 255, False),
    ]
