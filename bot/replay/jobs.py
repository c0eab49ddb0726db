"""What a unit is doing: the action that claims it, or for a free worker what its order says."""

from typing import Any

from bot.rules import UnitOrder, units
from bot.runtime.trace import Claim

_ORDERS = {
    "mining": "move_to_minerals wait_for_minerals mining_minerals return_minerals harvest1 "
    "harvest3 harvest4 reset_collision reset_harvest_collision",
    "getting gas": "move_to_gas wait_for_gas harvest_gas return_gas harvest2",
    "building": "place_building place_protoss_building create_protoss_building "
    "constructing_building drone_start_build drone_build drone_land",
    "repairing": "repair move_to_repair",
    "fighting": "attack_unit attack_move attack1 attack2",
    "moving": "move follow patrol",
    "idle": "player_guard guard stop nothing hold_position",
}
WORKER_JOBS = {
    int(UnitOrder[order.upper()]): job
    for job, orders in _ORDERS.items()
    for order in orders.split()
}
"""By the engine's order."""
AT_WORK = frozenset(
    UnitOrder[order]
    for order in (
        *("MINING_MINERALS", "HARVEST_GAS", "RETURN_MINERALS", "RETURN_GAS"),
        *("PLACE_BUILDING", "PLACE_PROTOSS_BUILDING", "CONSTRUCTING_BUILDING", "DRONE_START_BUILD"),
    )
)
"""A worker with one of these orders has left its squad, whatever last claimed it."""


def job_of(row: Any, claim: Claim | None) -> Claim | None:
    """The claim, or a worker's job in the form of one."""
    job = WORKER_JOBS.get(int(row["order"])) if units.IS_WORKER[row["type"]] else None
    if claim and claim.action:
        return claim
    if not job:
        return None
    return Claim(int(row["id"]), job, int(row["target"]) if job == "fighting" else -1)
