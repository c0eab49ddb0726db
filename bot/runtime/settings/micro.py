"""What the unit boss goes by. Boldness is added to a fight's score, which runs from -1 to 1."""

from dataclasses import dataclass
from typing import Literal

from bot.runtime.settings.setting import setting


@dataclass(frozen=True)
class MicroSettings:
    targeting: Literal["threat", "random", "climb", "anneal", "genetic"] = setting(
        "threat", "How targets are shared out"
    )
    disabled: tuple[str, ...] = setting((), "Names of micro actions to leave out")
    reaction_frames: int = setting(1, "Fewest frames between controls of a fighting squad", 1, 48)
    caution: float = setting(0.06, "Taken from each fight's score: real enemies dodge", -0.5, 0.5)
    tower_caution: float = setting(0.08, "And for each of up to four towers attacked", 0, 0.25)
    committed_boldness: float = setting(0.25, "Added once the whole squad is firing", 0, 1)
    stranded_boldness: float = setting(
        0.8, "Added if the whole squad is too slow to get away, and in part for a part", 0, 2
    )
    defending_boldness: float = setting(0.12, "Added where a squad was posted to defend", 0, 1)
    workers_boldness: float = setting(0.3, "Added instead when the enemy is at a depot", 0, 1)
    natural_boldness: float = setting(0.5, "Added instead when the natural is at stake", 0, 1)
    last_line_boldness: float = setting(0.7, "The boldness of a line at the main's choke", 0, 2)
    engage_above: float = setting(0.08, "A fleeing squad turns to fight above this score", 0, 0.5)
    flee_below: float = setting(-0.12, "A fighting squad flees below this score", -0.5, 0)
    chase_above: float = setting(0.62, "Above this score a squad breaks ranks to chase", 0, 1)
    wounded_below: float = setting(
        0.5, "Share of health at which a unit under fire steps out", 0, 1
    )
    march_spread_px: int = setting(128, "Lead, besides its size, at which a squad waits", 32, 512)
    wait_frames: int = setting(120, "Leaders wait for stragglers at most this long", 0, 480)
    storm_worth: int = setting(300, "A storm is cast if it destroys this much value", 50, 1000)
    stasis_worth: int = setting(700, "A stasis is cast if it freezes this much value", 150, 2500)
