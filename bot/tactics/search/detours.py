"""Other ways to a base than the shortest: round a fixed defence, or through neutrals."""

import math
from collections.abc import Iterator
from dataclasses import replace

from bot.rules import TILE_PX, Point
from bot.tactics.plans import Task
from bot.tactics.search.graph import NO_WAY_PX
from bot.tactics.search.position import Kind, Position
from bot.tactics.search.sites import UNBREAKABLE
from bot.tactics.search.state import NONE
from bot.terrain import Choke

CLEARANCE_PX = 11 * TILE_PX
_LONGEST_DETOUR = 2.5
_OBSTACLE_SHARE = 0.15  # of our leading squad
_BARRING_SHARE = 0.5


class Detours:
    """From where the leading squad stands."""

    def __init__(self, position: Position) -> None:
        self._position, self._graph = position, position.graph
        self._squad = position.teams[0].squad
        self.start = self._graph.node_at(self._squad.center_px)

    def has_a_way(self, at_px: Point) -> bool:
        return bool(self._graph.walk_px[self.start, self._graph.node_at(at_px)] < NO_WAY_PX)

    def other_ways(self, task: Task) -> Iterator[tuple[str, Task]]:
        """Round each fixed defence on the shortest way, and through neutrals where that may pay."""
        graph, start, goal = self._graph, self.start, self._graph.node_at(task.goal_px)
        direct = graph.path(start, goal)
        vias = {}
        for at_px in self._fixed_defences(direct):
            gap_px = min(CLEARANCE_PX, math.dist(at_px, graph.points_px[start]) - TILE_PX)
            via = graph.detour(start, goal, at_px, gap_px) if gap_px > CLEARANCE_PX / 2 else NONE
            if via not in direct:
                vias[via] = via != NONE and self._is_short(via, goal)
        for via_px in (graph.points_px[via] for via, is_open in vias.items() if is_open):
            yield f"by {tile_name(via_px)}", replace(task, via_px=via_px)
        if door := self._best_door(goal):
            shortcut = self._via_px(graph.node_of(door), goal) < 0.7 * graph.walk_px[start, goal]
            if vias or shortcut:
                ids = tuple(self._position.outlook.reach.blockers(door).id.tolist())
                routed = replace(task, via_px=door.center_px, blocker_ids=ids)
                yield f"through {tile_name(door.center_px)}", routed

    def _fixed_defences(self, path: list[int]) -> list[Point]:
        """Towers, dug-in units and walls along a way, short of its end. An army would move."""
        position, points_px = self._position, self._graph.points_px
        least = _OBSTACLE_SHARE * self._squad.value
        forces = zip(position.groups, position.theirs["forces"], strict=False)
        places = [g.center_px for g, f in forces if g.kind is not Kind.ARMY and f["value"] > least]
        places += [points_px[node] for node in path if position.ours["barriers"][node]]
        return [at for at in places if path and math.dist(at, points_px[path[-1]]) > CLEARANCE_PX]

    def is_barred(self, goal_px: Point) -> bool:
        """Whether their army stands in the way, so that going for a base is only a fight."""
        graph, least = self._graph, _BARRING_SHARE * self._squad.value
        way_px = [graph.points_px[n] for n in graph.path(self.start, graph.node_at(goal_px))]
        return not self._squad.flies and any(
            math.dist(group.center_px, at_px) < CLEARANCE_PX
            for group in self._position.groups
            if group.kind is Kind.ARMY and group.units.on_ground.value > least
            if math.dist(group.center_px, goal_px) > CLEARANCE_PX
            for at_px in way_px
        )

    def _best_door(self, goal: int) -> Choke | None:
        """The blocked choke that makes the shortest way, of those that can be broken open."""
        graph, barriers = self._graph, self._position.ours["barriers"]
        doors = [
            choke
            for choke in self._position.world.terrain.chokes
            if choke.blocked and barriers[graph.node_of(choke)] < UNBREAKABLE / 2
            if self._is_short(graph.node_of(choke), goal) and self._crosses(choke, goal)
        ]
        return min(doors, key=lambda door: self._via_px(graph.node_of(door), goal), default=None)

    def _crosses(self, door: Choke, goal: int) -> bool:
        """Whether the way by a choke leaves it on the other side."""
        graph, node = self._graph, self._graph.node_of(door)
        before, after = (graph.areas[graph.hop[node, end]] for end in (self.start, goal))
        return not set(before) & set(after) & set(door.areas)

    def _via_px(self, via: int, goal: int) -> float:
        return float(self._graph.walk_px[self.start, via] + self._graph.walk_px[via, goal])

    def _is_short(self, via: int, goal: int) -> bool:
        direct_px = float(self._graph.walk_px[self.start, goal])
        return self._via_px(via, goal) < min(_LONGEST_DETOUR * direct_px, NO_WAY_PX)


def tile_name(at_px: Point) -> str:
    return f"{at_px[0] // TILE_PX},{at_px[1] // TILE_PX}"
