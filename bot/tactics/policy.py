"""The rules of thumb by which the scripted boss plays, and by which both sides play in a playout.

`policy` is the tactics settings in Python, and a record with the same fields in a kernel.
"""

from typing import Any

from bot.runtime.kernels import subroutine

SETTINGS = (
    "set_out_odds",
    "turn_back_odds",
    "small_raid_share",
    "guards_a_raider",
    "base_trade_share",
    "join_share",
)
"""The settings that these rules read."""
_NEARLY_THERE = 3  # times as far from the raid as from the target


@subroutine
def wants_to_attack(attacking: bool, odds: float, set_out: float, turn_back: float) -> bool:
    return odds > (turn_back if attacking else set_out)


@subroutine
def is_small_raid(policy: Any, raid_value: float, army_value: float) -> bool:
    return raid_value < policy.small_raid_share * army_value


@subroutine
def guards_value(policy: Any, raid_value: float) -> float:
    return policy.guards_a_raider * raid_value


@subroutine
def ignores_raid(
    policy: Any, value: float, raid_value: float, onward_px: float, back_px: float
) -> bool:
    """Whether an attacking force goes on to its target while we are raided."""
    return _NEARLY_THERE * onward_px < back_px and raid_value < policy.base_trade_share * value


@subroutine
def joins_leader(policy: Any, value: float, leader_value: float) -> bool:
    return value < policy.join_share * leader_value
