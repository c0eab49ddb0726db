"""The old home of the assessment, until `bot.world` serves that name from the table."""

from bot.assessment.assessment import Assessment as Opponent

__all__ = ["Opponent"]
