"""How far each step of a build has come, and the notes that tell of it."""

import enum
from dataclasses import dataclass

from bot.economy import Wish
from bot.runtime.trace import Trace
from bot.strategy.steps import Step


class State(enum.Enum):
    PENDING = "pending"
    DONE = "done"
    """It has been started, or for a step that buys nothing, passed on."""
    BLOCKED = "blocked"
    """The rest goes on without it. It is still tried, and may yet be done."""
    SKIPPED = "skipped"


@dataclass(eq=False)
class Progress:
    step: Step
    index: int
    """Unique in a game."""
    strategy: str
    is_later: bool
    is_listed: bool
    """False for the open play that follows any build, of which only blocked steps are told."""
    previous: "Progress | None"
    is_open: bool = False
    """Its trigger has been met."""
    state: State = State.PENDING
    reason: str = ""
    wish: Wish | None = None
    """What was last asked of the economy for it."""
    stuck_frames: int = 0
    affordable_frame: int | None = None
    """When the bank first covered it and the open steps before it."""

    @property
    def is_next(self) -> bool:
        """Whether the step before it has opened, or been given up on."""
        previous = self.previous
        return previous is None or previous.is_open or previous.state is State.BLOCKED

    def report(self, trace: Trace, state: State, reason: str = "") -> None:
        self.state, self.reason = state, reason
        self.is_listed |= state is State.BLOCKED
        if self.is_listed:
            text = f"{self.step.text}: {state.value}" + f", {reason}" * bool(reason)
            trace.note(
                "step", text, index=self.index, step=self.step.text, state=state.value,
                reason=reason, strategy=self.strategy,
            )  # fmt: skip
