"""What the unit boss keeps between frames."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from bot.bridge.observation import MAX_UNITS
from bot.combat import Outcome, Verdict
from bot.micro.senses import NO_ACTION, UnitMemory
from bot.orders import Mission
from bot.runtime.arrays import BoolGrid
from bot.runtime.records import blank
from bot.terrain import Body
from bot.world import World
from bot.world.table import NEVER

S = TypeVar("S")

_GROUND_KEPT_FRAMES = 24


@dataclass
class SquadMemory:
    """What is kept about one squad."""

    verdict: Verdict = field(default_factory=Verdict)
    fights: bool = True
    in_contact: bool = False
    """An enemy near it is in sight."""
    period_frames: int = 8
    """Between one control and the next."""
    put_off_frames: int = 0
    notes: dict[Any, Any] = field(default_factory=dict)
    """The actions' own. `Squad.state` keeps typed ones here."""
    outcome: Outcome | None = None
    """The prediction that the verdict last took in."""
    next_prediction: int = 0
    enemies_predicted: int = 0
    """How many were near at the last prediction."""
    settled_on: Mission | None = None
    """The mission under which it stands still, or walks on, with nothing new to do."""
    is_still: bool = False
    controlled_frame: int = NEVER


class Shared:
    """What is kept for all squads: a record for each unit, and the ground as it lately was."""

    def __init__(self) -> None:
        self.units = blank(UnitMemory, MAX_UNITS)
        self.units["target_id"], self.units["action"] = -1, NO_ACTION
        self._passable = NEVER, np.zeros((0, 0), np.bool_)

    def passable(self, world: World) -> BoolGrid:
        if world.frame - self._passable[0] > _GROUND_KEPT_FRAMES:
            self._passable = world.frame, world.paths.passable(Body.LARGE)
        return self._passable[1]


def state_in(notes: dict[Any, Any], kind: type[S]) -> S:
    """The one instance of a class that some notes hold, made with no arguments at first."""
    state = notes.get(kind)
    if state is None:
        state = notes[kind] = kind()
    return state
