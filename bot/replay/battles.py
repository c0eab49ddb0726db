"""Battles, found from the deaths alone, so that any bot's game and any replay has them."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from bot.replay.deaths import Death, listed, tally
from bot.replay.names import spoken
from bot.replay.sides import Side
from bot.replay.story import Prediction, Story, figure
from bot.rules import Point, units

_LULL_FRAMES = 360
"""Deaths further apart than this, or than `_FIELD_PX`, belong to different battles."""
_FIELD_PX = 800
_LONGEST_FRAMES = 1440
_LEAD_IN_FRAMES = 72
"""A battle is shown from this long before its first death."""
_CONTACT_FRAMES = 240
_RUSH_FRAMES = 7200
_LEAST_VALUE = 25
"""A spider mine that goes off is no battle."""
_CLEAR_RATIO = 1.3
"""A side that kills this many times what it loses has won."""


@dataclass
class Battle:
    """Values are minerals plus gas."""

    deaths: list[Death] = field(default_factory=list)
    prediction: Prediction | None = None
    """That of the largest forces, where several squads took part."""

    @property
    def frame(self) -> int:
        return max(self.deaths[0].frame - _LEAD_IN_FRAMES, 0)

    @property
    def end_frame(self) -> int:
        return self.deaths[-1].frame

    @property
    def at_px(self) -> Point:
        return self.deaths[0].at_px

    @property
    def place(self) -> str:
        return Counter(death.place for death in self.deaths).most_common(1)[0][0]

    @property
    def lost(self) -> int:
        return sum(death.value for death in self.deaths if death.side == Side.OURS)

    @property
    def killed(self) -> int:
        return sum(death.value for death in self.deaths if death.side == Side.THEIRS)

    @property
    def stakes(self) -> int:
        return self.lost + self.killed

    @property
    def verdict(self) -> int:
        """1 if we won it, -1 if we lost it, and 0 for an even trade."""
        return (self.killed > _CLEAR_RATIO * self.lost) - (self.lost > _CLEAR_RATIO * self.killed)

    @property
    def foes(self) -> Counter[int]:
        """The most of each enemy type that was there at once. Workers count only if alone."""
        foes = Counter(death.type for death in self.deaths[:1] if death.side == Side.THEIRS)
        for death in self.deaths:
            foes |= death.foes
        fighters = Counter({kind: n for kind, n in foes.items() if not units.IS_WORKER[kind]})
        return fighters or foes

    @property
    def is_rush(self) -> bool:
        return (
            self.frame < _RUSH_FRAMES and self.place.startswith("at our") and self.foes.total() > 2
        )

    @property
    def is_raid(self) -> bool:
        """Most of what we lost was workers."""
        return 2 * self._value(Side.OURS, units.IS_WORKER) > self.lost

    @property
    def hidden_killer(self) -> int | None:
        """The type that we could not detect, if most of what we lost died beside one."""
        losses: Counter[int] = Counter()
        for death in self.deaths:
            if death.side == Side.OURS and death.hidden_foe is not None:
                losses[death.hidden_foe] += death.value
        return losses.most_common(1)[0][0] if 2 * losses.total() > self.lost else None

    def expected(self, side: Side) -> int | None:
        """What the simulator said that a side would lose."""
        key = side.name.lower()
        figures = self.prediction.figures if self.prediction else {}
        before, after = figure(figures, key), figure(figures, f"predicted_{key}")
        return None if before is None or after is None else round(before - after)

    def title(self) -> str:
        """What happened, as a player would say it."""
        lost, killed = tally(self.deaths, Side.OURS), tally(self.deaths, Side.THEIRS)
        foes = " and ".join(listed(self.foes, 2))
        if self.is_rush and self.hidden_killer is None:
            rush = f"a rush of {foes}"
            cost = " and ".join(listed(lost, 2))
            return f"Lost {cost} to {rush}" if self.verdict < 0 else f"Held off {rush}"
        if self.verdict < 0:
            is_sacked = self.is_raid or self._value(Side.OURS, units.IS_DEPOT) or not killed
            what = " and ".join(listed(lost, 2)) if is_sacked else "a battle"
            to = f" to {foes}" if foes else ""
            if (hidden := self.hidden_killer) is not None:
                to = f" to undetected {spoken(hidden, 2)}"
            return f"Lost {what} {self.place}{to}"
        soft = self._value(Side.THEIRS, units.IS_WORKER | units.IS_BUILDING)
        if self.verdict > 0 and (2 * soft > self.killed or not foes):
            return f"Destroyed {' and '.join(listed(killed, 2))} {self.place}"
        against = f" against {foes}" if foes else ""
        return f"{'Won a battle' if self.verdict else 'Traded evenly'} {self.place}{against}"

    def score(self) -> str:
        """Such as `lost 450, killed 2,025; expected to lose 250`."""
        expected = self.expected(Side.OURS)
        foreseen = "" if expected is None else f"; expected to lose {expected:,}"
        return f"lost {self.lost:,}, killed {self.killed:,}{foreseen}"

    def to_plain(self) -> dict[str, Any]:
        return {
            "frame": self.frame,
            "end_frame": self.end_frame,
            "at_px": self.at_px,
            "title": self.title(),
            "score": self.score(),
            "verdict": self.verdict,
            "lost": self.lost,
            "killed": self.killed,
            "expected_lost": self.expected(Side.OURS),
            "expected_killed": self.expected(Side.THEIRS),
            "our_dead": listed(tally(self.deaths, Side.OURS)),
            "their_dead": listed(tally(self.deaths, Side.THEIRS)),
        }

    def takes(self, death: Death) -> bool:
        return (
            death.frame - self.end_frame <= _LULL_FRAMES
            and death.frame - self.frame <= _LONGEST_FRAMES
            and self.reaches(death.at_px)
        )

    def reaches(self, at_px: Point) -> bool:
        return any(math.dist(at_px, death.at_px) <= _FIELD_PX for death in self.deaths)

    def _value(self, side: Side, is_wanted: Any) -> int:
        return sum(d.value for d in self.deaths if d.side == side and is_wanted[d.type])


def find_battles(story: Story) -> list[Battle]:
    """In the order in which they began."""
    battles: list[Battle] = []
    for death in story.deaths:
        if death.value >= _LEAST_VALUE:
            if (battle := next((b for b in reversed(battles) if b.takes(death)), None)) is None:
                battles.append(battle := Battle())
            battle.deaths.append(death)
    for battle in battles:
        made = [
            prediction
            for prediction in story.predictions
            if battle.frame - _CONTACT_FRAMES <= prediction.frame <= battle.end_frame
            and (prediction.at_px is None or battle.reaches(prediction.at_px))
        ]
        battle.prediction = max(made, key=_size, default=None)
    return battles


def ranked(battles: list[Battle]) -> list[Battle]:
    """The costliest first."""
    return sorted(battles, key=lambda battle: -battle.stakes)


def _size(prediction: Prediction) -> float:
    return sum(figure(prediction.figures, side) or 0 for side in ("ours", "theirs"))
