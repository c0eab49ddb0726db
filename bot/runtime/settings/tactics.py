"""What the tactics boss goes by."""

from dataclasses import dataclass
from typing import Literal

from bot.runtime.settings.setting import setting


@dataclass(frozen=True)
class TacticsSettings:
    attack: bool = setting(True, "False keeps the army at home")
    boss: Literal["search", "scripted"] = setting("search", "Who gives the squads their orders")
    attack_ratio: float = setting(
        1.0, "How strong the army must be, against the enemy's estimated one, to move out", 0.1, 10
    )
    playouts: int = setting(1000, "Playouts for each decision of the search", 48, 100_000)
    set_out_odds: float = setting(1.1, "The odds at a target from which the army attacks", 0.3, 3)
    turn_back_odds: float = setting(0.75, "The odds below which an attack is called off", 0.1, 2)
    hopeless_odds: float = setting(0.55, "The odds below which a build's intent is put off", 0, 1)
    maxed_discount: float = setting(
        0.85, "Scales the odds needed once the army cannot grow, before any lead in income", 0.3, 1
    )
    patience_frames: int = setting(
        8000, "A maxed army that has waited this long needs half the odds", 500, 100_000
    )
    small_raid_share: float = setting(
        0.25, "A raid under this share of our army is left to guards", 0, 1
    )
    guards_a_raider: float = setting(1.8, "The guards sent, in times the value of a raid", 1, 4)
    base_trade_share: float = setting(
        0.6, "An army at its target ignores a raid at home under this share of its value", 0, 2
    )
    join_share: float = setting(
        0.7, "A squad under this share of the leading one joins it rather than attack alone", 0, 1
    )
    gather_share: float = setting(
        0.15, "New units wait at home until they are this share of the army that is out", 0, 0.5
    )
    hunting_pack: int = setting(
        5, "Corsairs and their like wait for this many if the enemy has air fighters", 1, 24
    )
    plan_margin: float = setting(
        0.1, "The gain that the search must show, as a share of the army that a plan moves", 0, 1
    )
    sortie_caution: float = setting(
        1.5,
        "Scales that margin for a plan that moves out or splits where the script would not",
        1,
        5,
    )
