"""The old home of `bot.assessment.signs`, until its users have switched."""

from bot.assessment.signs import EARLY_FRAMES, RUSHES, Sign, near_home

__all__ = ["EARLY_FRAMES", "RUSHES", "Sign", "near_home"]
