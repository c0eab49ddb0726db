"""The old home of `bot.assessment.drawing`, until the agent has switched."""

from bot.assessment.drawing import draw_world

__all__ = ["draw_world"]
