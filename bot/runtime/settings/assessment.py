"""How the enemy is judged from what was seen."""

from dataclasses import dataclass

from bot.runtime.settings.setting import setting


@dataclass(frozen=True)
class AssessmentSettings:
    unseen_weight: float = setting(0.7, "What the army that we only suspect counts for", 0, 2)
