"""Small watchers of a match."""

from collections.abc import Callable

from bot.agent import Agent
from bot.bridge.client import Client
from bot.bridge.codes import GameCommand
from bot.bridge.observation import Observation
from bot.matches.session import Watcher

_PULSE_FRAMES = 100


class Pulse(Watcher):
    """Calls `beat` with the frame now and then, to show that the game is moving."""

    def __init__(self, beat: Callable[[int], None]) -> None:
        self._beat = beat

    def before_frame(self, observation: Observation) -> None:
        if observation.frame % _PULSE_FRAMES == 0:
            self._beat(observation.frame)


class Speed(Watcher):
    """Sets the speed of a local game."""

    def __init__(self, frame_ms: int) -> None:
        self._frame_ms = frame_ms

    def start(self, agent: Agent, client: Client) -> None:
        client.writer.game_command(GameCommand.SET_LOCAL_SPEED, self._frame_ms)
