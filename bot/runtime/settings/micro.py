"""What the unit boss goes by."""

from dataclasses import dataclass
from typing import Literal

from bot.runtime.settings.setting import setting


@dataclass(frozen=True)
class MicroSettings:
    targeting: Literal["threat", "random", "climb", "anneal", "genetic"] = setting(
        "threat", "How targets are shared out"
    )
    disabled: tuple[str, ...] = setting((), "Names of micro actions to leave out")
    reaction_frames: int = setting(1, "A squad in a fight is controlled this often", 1, 48)
