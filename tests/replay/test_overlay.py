import pytest

from bot.bridge.client import Client
from bot.bridge.codes import Coordinates, EventType, GameCommand, ShapeType
from bot.bridge.memory import Memory
from bot.replay.layers import parse_layers
from bot.replay.overlay import Overlay
from bot.runtime.trace import Color, Layer
from tests.replay import staged


class Screen:
    """An overlay on the staged game, drawing into memory that no server reads."""

    def __init__(self, layers):
        self.memory = Memory().buffer
        self.client, self.actor = Client(self), staged.Actor(staged.game())
        self.overlay = Overlay(parse_layers(layers))
        self.overlay.start(self.actor, self.client)

    def show(self, frame, typed=None):
        memory = self.client.memory
        for name in ("shapeCount", "stringCount", "commandCount"):
            memory[name][...] = 0
        memory["eventCount"][...] = typed is not None
        memory["events"][0], memory["eventStrings"][0] = (EventType.SEND_TEXT, 0, 0), typed or ""
        seen = staged.observation(self.actor.game, frame)
        self.overlay.before_frame(seen)
        self.overlay.after_frame(seen, self.actor.step(seen), 1.0)
        self.text = b"\n".join(memory["strings"][: memory.number("stringCount")]).decode()
        return memory["shapes"][: memory.number("shapeCount")]


def test_nothing_is_drawn_or_asked_for_when_off():
    screen = Screen("")
    assert len(screen.show(210)) == 0 and screen.actor.trace.pictures == {}


def test_pictures_become_bwapi_shapes():
    screen = Screen("squads")
    shapes = screen.show(10)
    circle = shapes[["type", "ctype", "x1", "y1", "extra1", "color"]][0].tolist()
    assert circle == (ShapeType.CIRCLE, Coordinates.MAP, 510, 600, 64, Color.GREEN)
    assert shapes["ctype"][-1] == Coordinates.SCREEN and "\x1b" not in screen.text
    assert len(Screen("threat").show(10)) == 8 * 7 + 1


def test_the_layers_that_the_bot_does_not_draw():
    screen = Screen("terrain,actions,timing")
    screen.show(210)
    shapes = screen.show(220)
    assert all(part in screen.text for part in ("base 0", "charge", "0.25 ms  world"))
    assert (720, 600, 900, 600) in shapes[["x1", "y1", "x2", "y2"]].tolist()


@pytest.mark.parametrize(
    ("typed", "layers", "answer"),
    [
        ("overlay threat", {Layer.SQUADS, Layer.THREAT}, "on: threat squads"),
        ("/Overlay SQUADS", set(), "on: none"),
        ("overlay none", set(), "on: none"),
        ("overlay all", set(Layer), "off: none"),
        ("overlay", {Layer.SQUADS}, "on: squads"),
        ("overlay sqads", {Layer.SQUADS}, "the nearest is 'squads'"),
        ("good game", {Layer.SQUADS}, None),
    ],
)
def test_chat_switches_layers(typed, layers, answer):
    screen = Screen("squads")
    screen.show(1, typed)
    printed = screen.client.memory["commands"][: screen.client.memory.number("commandCount")]
    assert screen.overlay.layers == layers
    assert set(printed["type"]) == ({GameCommand.PRINTF} if answer else set())
    assert (answer or "") in screen.text
