"""Which players count as ours, and which as theirs."""

import enum

import numpy as np
from numpy.typing import NDArray

from bot.bridge.observation import Game
from bot.rules import Race


class Side(enum.IntEnum):
    OURS = 0
    THEIRS = 1
    OTHER = 2


def teams(game: Game) -> tuple[list[int], list[int]]:
    """Our and their player ids. In a replay, the viewpoint counts as ours."""
    if not game.is_replay:
        return [game.me], list(game.enemies)
    playing = [i for i, player in enumerate(game.players) if player.race <= Race.PROTOSS]
    return [game.viewpoint], [player for player in playing if player != game.viewpoint]


def sides_by_player(game: Game) -> NDArray[np.int32]:
    """Index it with `take(players, mode="wrap")`: a unit may have no owner, which reads -1."""
    sides = np.full(len(game.players) + 1, Side.OTHER, np.int32)
    ours, theirs = teams(game)
    sides[ours], sides[theirs] = Side.OURS, Side.THEIRS
    return sides
