"""How the enemy is judged from what was seen."""

from dataclasses import dataclass

from bot.runtime.settings.setting import setting


@dataclass(frozen=True)
class AssessmentSettings:
    unseen_weight: float = setting(1.0, "Scales the estimate of the army that we cannot see", 0, 2)
    model_trust: float = setting(
        0.7, "How far strength goes by the fight model (1) rather than by cost (0)", 0, 1
    )
    maxed_supply: int = setting(186, "The supply from which the army cannot grow", 100, 200)
    full_reserve: int = setting(
        2000, "The bank with which a maxed army takes its poorest trades", 100, 10_000
    )
    far_defenders: float = setting(
        0.3, "What soldiers on the far side of the map count for in a base's defence", 0, 1
    )
    front_learning: float = setting(
        1.0, "How far a front that cost more than predicted is dearer the next time", 0, 2
    )
    front_memory_frames: int = setting(
        6000, "The half-life of what was learnt about a front", 240, 100_000
    )
