"""Who was ahead through a game: the bot's own chance of winning, or else a share of the forces."""

from dataclasses import dataclass

import numpy as np

from bot.replay.sides import Side
from bot.replay.story import Story, figure

_SHARE_POWER = 4
"""Turns a share of the forces into rough odds: 60% of them wins five games in six."""
_WORDS = {
    "chance": ("Chance of winning", "As the bot judged it at the time, from what it had seen."),
    "forces": (
        "Our share of all forces",
        "This recording holds no chance of winning. This is the value of all that we had, "
        "as a share of what both sides really had.",
    ),
    "estimate": (
        "Our share of all forces, estimated",
        "This recording holds no chance of winning, and no replay tells what the enemy had. "
        "The enemy is taken to have built as much as we did, or what we saw if that is more.",
    ),
}


@dataclass(frozen=True)
class Outlook:
    """A curve between 0 and 1, on which a half is even."""

    kind: str
    """`chance`, `forces` or `estimate`."""
    frames: list[int]
    values: list[float]

    @property
    def title(self) -> str:
        return _WORDS[self.kind][0]

    @property
    def meaning(self) -> str:
        return _WORDS[self.kind][1]

    def at(self, frame: int) -> float:
        return float(np.interp(frame, self.frames, self.values))

    def odds(self, frame: int) -> float:
        """The curve as a chance, so that a swing counts for little once the game is decided."""
        power = 1 if self.kind == "chance" else _SHARE_POWER
        ours, theirs = self.at(frame) ** power, (1 - self.at(frame)) ** power
        return ours / (ours + theirs)


def find_outlook(story: Story) -> Outlook:
    chances = {
        note.frame: round(min(max(chance, 0.0), 1.0), 3)
        for note in story.noted("chance")
        if (chance := figure(note.data, "p")) is not None
    }
    if chances:
        return Outlook("chance", list(chances), list(chances.values()))
    frames = [sample.frame for sample in story.samples]
    ours = np.array([sample.ours.value for sample in story.samples])
    theirs = np.array([sample.theirs.value for sample in story.samples], float)
    if story.truth:
        true = story.truth.samples
        theirs = np.interp(frames, [s.frame for s in true], [s.ours.value for s in true])
    elif not story.game.is_replay:
        deficits = [0, *(d.value if d.side == Side.OURS else -d.value for d in story.deaths)]
        died = np.searchsorted([death.frame for death in story.deaths], frames, "right")
        theirs = np.maximum(theirs, ours + np.cumsum(deficits)[died])
    shares = (ours + 1) / (ours + theirs + 2)
    kind = "forces" if story.truth or story.game.is_replay else "estimate"
    return Outlook(kind, frames, shares.round(3).tolist())
