"""What the tactics boss goes by."""

from dataclasses import dataclass
from typing import Literal

from bot.runtime.settings.setting import setting


@dataclass(frozen=True)
class TacticsSettings:
    attack: bool = setting(True, "False keeps the army at home")
    boss: Literal["search", "scripted"] = setting("scripted", "Who gives the squads their orders")
    attack_ratio: float = setting(
        1.0, "How strong the army must be, against the enemy's estimated one, to move out", 0.1, 10
    )
    playouts: int = setting(2000, "Playouts for each decision of the search", 48, 100_000)
