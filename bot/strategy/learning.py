"""What earlier games against an opponent teach: which opening to play, and what to fear."""

import math
from typing import Any

from bot.rules import Race
from bot.rules.races import DEFAULT_RACE
from bot.runtime.learning_files import History
from bot.strategy.steps import Strategy

_RECENCY = 0.9
"""A game counts this much less for each game played since."""
_PRIOR_GAMES = 1.5
_CURIOSITY = 0.12
_DRAW_WORTH = 0.25
_RECENT_GAMES = 4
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

    Until one has won, each gets a game before any gets a second.
    """
    if not any(game["won"] for game in history):
        tried = {game["opening"] for game in history}
        openings = [opening for opening in openings if opening.name not in tried] or openings
    weights = [_RECENCY**age for age in reversed(range(len(history)))]

    def promise(opening: Strategy) -> float:
        games = [
            (w, g["won"])
            for w, g in zip(weights, history, strict=True)
            if g["opening"] == opening.name
        ]
        played = _PRIOR_GAMES + sum(weight for weight, _ in games)
        wins = _PRIOR_GAMES * opening.prior + sum(
            w * (_DRAW_WORTH if won is None else won) for w, won in games
        )
        return wins / played + _CURIOSITY * math.sqrt(math.log(1 + sum(weights)) / played)

    return max(openings, key=promise)
