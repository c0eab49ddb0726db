"""What earlier games against an opponent teach: which opening to play, and what to fear."""

import math
from itertools import takewhile
from typing import Any

from bot.rules import Race
from bot.rules.races import DEFAULT_RACE
from bot.runtime.learning_files import History
from bot.strategy.steps import Strategy

_RECENCY = 0.9
"""A game counts this much less for each game played since."""
_PRIOR_GAMES = 2.5
_CURIOSITY = 0.12
_DRAW_WORTH = 0.25
_RECENT_GAMES = 4
_LOSING_STREAK = 3
_QUICK_LOSS_FRAMES = 12_000
_UNDATED_SIGN_FRAME = 3000


def of_matchup(history: History, ours: Race, theirs: Race) -> History:
    """The games with these races. One that names none is ours as Protoss, against any."""
    return [
        game
        for game in history
        if game.get("race", DEFAULT_RACE.name.lower()) == ours.name.lower()
        and game.get("enemy_race") in (None, theirs.name.lower())
    ]


def feared_signs(history: History) -> dict[str, int]:
    """What the opponent has shown in half of the latest games, and quickly beaten us with in one.

    Each sign's name has the earliest frame on which it was noticed.
    """
    recent = [(game, _signs(game)) for game in history[-_RECENT_GAMES:]]
    feared = {}
    for game, signs in recent:
        frames = game.get("frames")
        if game["won"] is False and isinstance(frames, int) and frames < _QUICK_LOSS_FRAMES:
            for sign in signs:
                seen = [others[sign] for _, others in recent if sign in others]
                if 2 * len(seen) >= len(recent):
                    feared[sign] = min(seen)
    return feared


def habits(history: History) -> dict[str, int]:
    """Like `feared_signs`, for early cloaked units in half of the latest games, won or lost.

    Detection is bought in any case, so it costs little to have it in time.
    """
    recent = history[-_RECENT_GAMES:]
    frames = [_signs(game).get("cloak", _QUICK_LOSS_FRAMES) for game in recent]
    early = [frame for frame in frames if frame < _QUICK_LOSS_FRAMES]
    return {"cloak": min(early)} if early and 2 * len(early) >= len(recent) else {}


def _signs(game: dict[str, Any]) -> dict[str, int]:
    names, frames = game.get("signs"), game.get("sign_frames")
    frames = frames if isinstance(frames, dict) else {}
    return {
        name: frame if isinstance(frame := frames.get(name), int) else _UNDATED_SIGN_FRAME
        for name in (names if isinstance(names, list) else ())
        if isinstance(name, str)
    }


def choose_opening(openings: list[Strategy], history: History) -> Strategy:
    """Discounted UCB: the best recent win rate, with a bonus for what has been tried least.

    In a losing streak, each gets a game before any gets a second. The priors are for an average
    opponent, and shrink as the openings that have been tried fall short of theirs.
    """
    weights = [_RECENCY**age for age in reversed(range(len(history)))]
    played, wins = ({opening.name: 0.0 for opening in openings} for _ in range(2))
    for weight, game in zip(weights, history, strict=True):
        if (name := game["opening"]) in played:
            played[name] += weight
            wins[name] += weight * (_DRAW_WORTH if game["won"] is None else game["won"])
    tried = [opening for opening in openings if played[opening.name]]
    found = sum(wins[opening.name] / played[opening.name] for opening in tried)
    ease = min((found + 1) / (sum(opening.prior for opening in tried) + 1), 1)
    streak = [game["opening"] for game in takewhile(lambda game: not game["won"], history[::-1])]
    if len(streak) >= min(_LOSING_STREAK, len(history)):
        openings = [opening for opening in openings if opening.name not in streak] or openings

    def promise(opening: Strategy) -> float:
        games = _PRIOR_GAMES + played[opening.name]
        rate = (_PRIOR_GAMES * ease * opening.prior + wins[opening.name]) / games
        return rate + _CURIOSITY * math.sqrt(math.log(1 + sum(weights)) / games)

    return max(openings, key=promise)
