"""The search's layer of the trace: the alternatives that it weighed, with their values."""

import itertools

from bot.rules import Point
from bot.runtime.trace import Color, Picture
from bot.tactics.plans import BY_AIR, Aim, BattlePlan, Task
from bot.tactics.search.choice import Weighed
from bot.tactics.search.encoding import task_of
from bot.tactics.search.position import Position

_MOST_ROWS, _MOST_DRAWN = 10, 5


def draw_search(
    picture: Picture, position: Position, weighed: list[Weighed], chosen: BattlePlan | None
) -> None:
    """The plan in force is green, the others that gain are yellow, and those that lose are grey."""
    name = chosen.name if chosen else weighed[0].plan.name
    ranked = sorted(weighed, key=lambda w: (w.plan.name != name, -w.estimate.gain))
    rows = [
        (f"{'> ' * (plan.name == name)}{plan.name}", f"{gain:+.0f}", f"{error:.0f}", str(playouts))
        for plan, (gain, error, playouts) in ranked[:_MOST_ROWS]
    ]
    picture.table(("plan", "gain", "±", "playouts"), rows)
    outlook, teams = position.outlook, position.teams
    scripted = Task(Aim.RAZE, (outlook.attacking and outlook.target_px) or outlook.post.at_px)
    for rank, (plan, estimate) in enumerate(ranked[:_MOST_DRAWN]):
        color = Color.GREEN if rank == 0 else Color.YELLOW if estimate.gain > 0 else Color.GREY
        for task in plan.tasks or [scripted]:
            team = next((team for team in teams if task_of(team, plan) is task), teams[0])
            for start_px, end_px in itertools.pairwise(_way(position, team.squad.center_px, task)):
                picture.line(start_px, end_px, color)
            x, y = task.goal_px
            picture.text((x, y + 12 * rank), f"{estimate.gain:+.0f} {plan.name}", color)


def _way(position: Position, start_px: Point, task: Task) -> list[Point]:
    graph, points = position.graph, [start_px]
    for stop_px in filter(None, (task.via_px, task.goal_px)):
        if task.aim not in BY_AIR:
            nodes = graph.path(graph.node_at(points[-1]), graph.node_at(stop_px))
            points += [graph.points_px[node] for node in nodes[1:-1]]
        points.append(stop_px)
    return points
