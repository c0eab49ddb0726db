"""What is inferred from what was seen: the enemy's plan and army, and who is ahead."""

from bot.assessment.assessment import Assessment
from bot.assessment.signs import CustomSign, Sign

__all__ = ["Assessment", "CustomSign", "Sign"]
