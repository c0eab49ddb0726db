"""Small watchers of a match."""

from collections.abc import Callable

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
