"""The search's layer of the trace: the alternatives that it weighed, with their values."""

import itertools

from bot.rules import Point
from bot.runtime.trace import Color, Picture
from bot.tactics.plans import Aim, Plan, Task
from bot.tactics.search.choice import Weighed
from bot.tactics.search.position import Position

_MOST_ROWS, _MOST_DRAWN = 10, 5


def draw_search(
    picture: Picture, position: Position, weighed: list[Weighed], chosen: Plan | None
) -> None:
    """The plan in force is green, the others that gain are yellow, and those that lose are grey."""
    name = chosen.name if chosen else weighed[0].plan.name
    ranked = sorted(weighed, key=lambda w: (w.plan.name != name, -w.estimate.gain))
    picture.rows.append(f"gain on the script, {sum(w.estimate.playouts for w in weighed)} playouts")
    for plan, (gain, error, playouts) in ranked[:_MOST_ROWS]:
        mark = ">" if plan.name == name else " "
        picture.rows.append(f"{mark}{gain:+6.0f} ±{error:4.0f} {playouts:4}  {plan.name}")
    for rank, (plan, estimate) in enumerate(ranked[:_MOST_DRAWN]):
        color = Color.GREEN if rank == 0 else Color.YELLOW if estimate.gain > 0 else Color.GREY
        for task in plan.tasks or [Task(Aim.RAZE, position.teams[0].goal_px)]:
            detached = (t for t in position.teams if t.units.id[0] in plan.detached_ids)
            team = (
                next(detached, position.teams[0]) if task is plan.detachment else position.teams[0]
            )
            for start_px, end_px in itertools.pairwise(_way(position, team.squad.center_px, task)):
                picture.line(start_px, end_px, color)
            x, y = task.goal_px
            picture.text((x, y + 12 * rank), f"{estimate.gain:+.0f} {plan.name}", color)


def _way(position: Position, start_px: Point, task: Task) -> list[Point]:
    graph, points = position.graph, [start_px]
    for stop_px in filter(None, (task.via_px, task.goal_px)):
        if task.aim is not Aim.DROP:
            nodes = graph.path(graph.node_at(points[-1]), graph.node_at(stop_px))
            points += [graph.points_px[node] for node in nodes[1:-1]]
        points.append(stop_px)
    return points
