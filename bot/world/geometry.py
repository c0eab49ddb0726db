"""Arithmetic on single points."""

import math

from bot.rules import Point


def toward(start: Point, goal: Point, distance: float) -> Point:
    """The point this far from `start` on the line to `goal`; behind `start` if negative."""
    share = distance / max(math.dist(start, goal), 1)
    return (
        round(start[0] + (goal[0] - start[0]) * share),
        round(start[1] + (goal[1] - start[1]) * share),
    )
