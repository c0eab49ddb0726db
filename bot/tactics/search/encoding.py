"""Turns plans into a task for each of our forces, as the coordinator would carry them out."""

import math

import numpy as np

from bot.tactics.plans import Aim, BattlePlan, Task
from bot.tactics.search.playout import PLAN, Plans
from bot.tactics.search.position import Position
from bot.tactics.search.state import NONE, TICK_FRAMES, TICKS, Record
from bot.tactics.search.teams import Part, Team

_REGRET = 1.3
_REGRET_OF_A_DELAY = 0.5  # what it forgoes within the horizon can still be had beyond it
_SILENCED_VALUE = {Aim.BOMB: 750.0, Aim.DISABLE: 1000.0}
"""What each takes out of a dug-in line: three tanks that shell their own, or four frozen."""


def encode(position: Position, plans: list[BattlePlan]) -> Plans:
    encoded = np.zeros(len(plans), PLAN)
    encoded["tasks"] = position.ours["forces"]["task"]
    encoded["regret"] = [_REGRET_OF_A_DELAY if plan.only_delays else _REGRET for plan in plans]
    rows: dict[Task, tuple[float, ...]] = {}
    for plan, tasks in zip(plans, encoded["tasks"], strict=True):
        rows.update({task: _row(position, task) for task in plan.tasks if task not in rows})
        _encode(position, plan, rows, tasks)
    return encoded


def task_of(team: Team, plan: BattlePlan) -> Task | None:
    unit = int(team.units.id[0])
    for task, unit_ids in plan.detachments:
        if unit in unit_ids:
            return task
    return None if team.part is Part.BUSY or team.squad.is_dropping else plan.army


def _encode(
    position: Position, plan: BattlePlan, rows: dict[Task, tuple[float, ...]], tasks: Record
) -> None:
    coordinator, leader, frames = position.coordinator, position.teams[0].squad, {}
    for index, team in enumerate(position.teams):
        task = task_of(team, plan)
        if task is None:
            continue
        if task is plan.army and not task.waits and coordinator.is_minor(team.squad, leader, task):
            continue  # the playout's policy has it follow the leader
        tasks[index] = rows[task]
        if task.aim in (Aim.DROP, Aim.RECALL):
            tasks["via"][index] = position.stopover(team.squad.center_px, task.goal_px)
        if plan.together:
            is_on_foot = task.aim not in (Aim.DROP, Aim.BOMB, Aim.DISABLE)
            group = team.squad.units if is_on_foot else team.units
            frames[index] = coordinator.frames_to_go(team.squad, task, group)
    latest = max(filter(math.isfinite, frames.values()), default=0)
    for index, its_frames in frames.items():
        tasks["start"][index] = round(max(latest - its_frames, 0) / TICK_FRAMES)


def _row(position: Position, task: Task) -> tuple[float, ...]:
    graph, site, quarry = position.graph, NONE, NONE
    if task.quarry_ids:
        wanted = set(task.quarry_ids)
        shared = [len(wanted.intersection(group.units.id.tolist())) for group in position.groups]
        quarry = shared.index(max(shared)) if any(shared) else NONE
    elif not task.waits and task.aim is not Aim.PACK:
        site = position.site_at(position.theirs, task.goal_px)
    via = graph.points_px.index(task.via_px) if task.via_px else NONE
    return position.task(
        task.goal_px, TICKS, site, via=via, quarry=quarry, yields=task.waits,
        by_air=task.aim in (Aim.DROP, Aim.RECALL, Aim.RETURN), recalls=task.aim is Aim.RECALL,
        silences=_SILENCED_VALUE.get(task.aim, 0),
    )  # fmt: skip
