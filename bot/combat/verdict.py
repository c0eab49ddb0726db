"""Whether a squad should fight or flee, smoothed so that it does not dither."""

from dataclasses import dataclass

from bot.combat.fighters import Outcome

HALF_LIFE_FRAMES = 16
NEW_ENCOUNTER_FRAMES = 48
HOLD_FRAMES = 48  # a verdict stands this long, unless the fight is clearly lost
ROUT_BELOW = -0.5
SKIRMISH_SHARE = 0.03  # of the smaller army's value: smaller losses say little, and size decides


def advantage(outcome: Outcome) -> float:
    """From -1, all the losses ours, to 1, all theirs.

    It is the mean of two trades: in resources, and in shares of each army. The second lets a larger
    army accept the losses of closing in.
    """
    our_loss, their_loss = (max(outcome.start[side] - outcome.end[side], 0) for side in (0, 1))
    ours, theirs = (max(outcome.start[side] - outcome.bystanders[side], 1) for side in (0, 1))
    trade = _balance(their_loss, our_loss)
    attrition = _balance(min(their_loss / theirs, 1), min(our_loss / ours, 1))
    losses = our_loss + their_loss
    evidence = losses / (losses + SKIRMISH_SHARE * min(ours, theirs))
    return evidence * (trade + attrition) / 2 + (1 - evidence) * _balance(ours, theirs)


def _balance(good: float, bad: float) -> float:
    return (good - bad) / (good + bad) if good + bad else 0.0


@dataclass
class Verdict:
    """Fight or flee, from one prediction after another."""

    score: float = 0.0
    """The smoothed `advantage`."""
    fight: bool = True
    _sampled_frame: int | None = None
    _decided_frame: int = 0
    engage_above: float = 0.08
    """The score, boldness included, at which it turns from fleeing to fighting."""
    flee_below: float = -0.12
    """And back."""

    def update(self, frame: int, outcome: Outcome, boldness: float = 0.0) -> bool:
        """Take in a prediction, and say whether to fight. `boldness` is added to the score."""
        sample = advantage(outcome)
        elapsed = None if self._sampled_frame is None else frame - self._sampled_frame
        self._sampled_frame = frame
        if elapsed is None or elapsed > NEW_ENCOUNTER_FRAMES:
            self.score, self.fight, self._decided_frame = sample, sample + boldness >= 0, frame
            return self.fight
        rout = sample + boldness < ROUT_BELOW
        half_life = HALF_LIFE_FRAMES / 4 if rout else HALF_LIFE_FRAMES
        self.score += (sample - self.score) * (1 - 0.5 ** (elapsed / half_life))
        fight = self.score + boldness > (self.flee_below if self.fight else self.engage_above)
        settled = frame - self._decided_frame >= HOLD_FRAMES
        if fight != self.fight and (settled or (rout and self.fight)):
            self.fight, self._decided_frame = fight, frame
        return self.fight
