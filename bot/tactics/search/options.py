"""The plans that are worth weighing in a position. Goal and route are chosen together."""

import math
from collections.abc import Iterator
from dataclasses import replace

from bot.rules import TILE_PX, Point, UnitType
from bot.tactics.plans import Aim, Plan, Task
from bot.tactics.scripted import ScriptedBoss
from bot.tactics.search.graph import NO_WAY_PX
from bot.tactics.search.position import Group, Kind, Position
from bot.tactics.search.sites import UNBREAKABLE
from bot.tactics.search.state import NONE
from bot.tactics.search.teams import Part, Team
from bot.tactics.squads import Role

MOST_PLANS = 24
BY_THE_SCRIPT = Plan("script")
_MOST_TARGETS, _MOST_ROUTED_TARGETS, _MOST_DROPS, _MOST_QUARRIES = 5, 2, 3, 2
_CLEARANCE_PX = 11 * TILE_PX
_LONGEST_DETOUR = 2.5
_OBSTACLE_SHARE = 0.15  # of our leading squad
_QUARRY_SHARE = 0.1
_QUARRY_MEMORY_FRAMES = 72
_MAXED_SUPPLY = 180


class Options:
    def __init__(self, position: Position, script: ScriptedBoss) -> None:
        self._position, self._script, self._graph = position, script, position.graph
        self._teams = {team.part: team for team in reversed(position.teams)}
        self._squad = position.teams[0].squad
        self._start = self._graph.node_at(self._squad.center_px)
        self._may_attack = position.stance.may_attack and not position.stance.shelter

    def plans(self, current: Plan | None) -> list[Plan]:
        """The script first, and the plan in force second."""
        plans = [BY_THE_SCRIPT, *([current] if current else [])]
        if not self._position.stance.shelter:
            others = [*self._holds(), *self._fights(), *self._attacks(), *self._drops()]
            plans += [plan for plan in others if not current or plan.name != current.name]
        return plans[:MOST_PLANS]

    def _holds(self) -> Iterator[Plan]:
        script, hold = self._script, Task(Aim.HOLD, self._script.post.at_px)
        if script.attacking and not script.raids and self._position.world.supply < _MAXED_SUPPLY:
            yield Plan("stay home", hold)
            if wing := self._teams.get(Part.WING):
                yield _detach("leave a guard", wing, hold)

    def _fights(self) -> Iterator[Plan]:
        squads = {t.squad.id for t in self._position.teams if t.squad.role is Role.ARMY}
        for group in self._quarries()[:_MOST_QUARRIES]:
            task = Task(Aim.FIGHT, group.center_px, quarry_ids=tuple(group.units.id.tolist()))
            place = self._name(group.center_px)
            yield Plan(f"fight at {place}", task)
            if len(squads) > 1:
                yield Plan(f"gather and fight at {place}", task, together=True)
            if wing := self._teams.get(Part.WING):
                if self._is_raiding(group):
                    yield _detach(f"relieve {place}", wing, task)
                via = self._graph.flank(self._start, group.center_px, _CLEARANCE_PX)
                if via != NONE:
                    flank = replace(task, via_px=self._graph.points_px[via])
                    yield _detach(f"hold and flank at {place}", wing, flank, task)

    def _attacks(self) -> Iterator[Plan]:
        script, wing = self._script, self._teams.get(Part.WING)
        targets = [at for at in self._targets() if self._squad.flies or self._has_a_way(at)]
        for rank, at_px in enumerate(targets[:_MOST_TARGETS]):
            task, place = Task(Aim.RAZE, at_px), self._name(at_px)
            is_scripted = script.attacking and script.target_px == at_px
            if script.raids or not is_scripted:
                yield Plan(f"{'trade for' if script.raids else 'attack'} {place}", task)
            if rank < _MOST_ROUTED_TARGETS:
                yield from self._other_ways(task, place)
            if wing and not is_scripted and self._is_outlying(at_px):
                yield _detach(f"raid {place}", wing, task)
        for at_px in self._targets()[:_MOST_ROUTED_TARGETS]:
            yield from self._breaches(Task(Aim.RAZE, at_px), self._name(at_px))

    def _other_ways(self, task: Task, place: str) -> Iterator[Plan]:
        """A way round each thing that stands on the shortest."""
        graph, start, goal = self._graph, self._start, self._graph.node_at(task.goal_px)
        direct = graph.path(start, goal)
        tried = {NONE, *direct}
        walls = [graph.points_px[n] for n in direct if self._position.ours["barriers"][n]]
        least = _OBSTACLE_SHARE * self._squad.units.value
        forces = zip(self._position.groups, self._position.theirs["forces"], strict=False)
        for at_px in [g.center_px for g, force in forces if force["value"] > least] + walls:
            gap_px = min(_CLEARANCE_PX, math.dist(at_px, graph.points_px[start]) - TILE_PX)
            via = graph.detour(start, goal, at_px, gap_px) if gap_px > _CLEARANCE_PX / 2 else NONE
            if via not in tried and self._is_short(via, goal):
                tried.add(via)
                routed = replace(task, via_px=graph.points_px[via])
                yield Plan(f"attack {place} round {self._name(at_px)}", routed)

    def _breaches(self, task: Task, place: str) -> Iterator[Plan]:
        """Through the neutrals that close the best of the blocked ways."""
        graph, goal = self._graph, self._graph.node_at(task.goal_px)
        barriers = self._position.ours["barriers"]
        doors = [
            choke
            for choke in self._position.world.terrain.chokes
            if choke.blocked and barriers[graph.node_of(choke)] < UNBREAKABLE / 2
            if self._is_short(graph.node_of(choke), goal)
        ]
        if door := min(doors, key=lambda c: self._via_px(graph.node_of(c), goal), default=None):
            routed = replace(task, via_px=door.center_px, blocker_ids=door.blocker_ids)
            yield Plan(f"break through to {place}", routed)

    def _drops(self) -> Iterator[Plan]:
        cargo, world = self._teams.get(Part.CARGO), self._position.world
        if cargo is None or not cargo.units.of(UnitType.SHUTTLE):
            return
        targets = self._targets()
        for base in [b for b in world.enemy_bases if b.center_px in targets][:_MOST_DROPS]:
            task, place = Task(Aim.DROP, world.mineral_line_px(base)), self._name(base.center_px)
            yield _detach(f"drop on {place}", cargo, task)
            if Part.BODY in self._teams and targets[0] != base.center_px:
                feint = Task(Aim.RAZE, targets[0])
                yield _detach(f"feint, and drop on {place}", cargo, task, feint)

    def _targets(self) -> list[Point]:
        """The enemy's sites that we know of, the nearest first."""
        position, world = self._position, self._position.world
        known = [base.center_px for base in (*world.enemy_bases, position.opponent.main) if base]
        places = [at for at in position.sites_px(position.theirs) if at in known]
        from_px = self._graph.walk_px[self._start]
        return sorted(places, key=lambda at: from_px[self._graph.node_at(at)]) * self._may_attack

    def _quarries(self) -> list[Group]:
        since = self._position.world.frame - _QUARRY_MEMORY_FRAMES
        return [
            group
            for group in self._position.groups
            if group.kind is Kind.ARMY
            and group.units.value > _QUARRY_SHARE * self._squad.units.value
            if group.units.on_ground.seen_since(since) and self._has_a_way(group.center_px)
            if self._may_attack or self._is_raiding(group)
        ]

    def _is_raiding(self, group: Group) -> bool:
        return any(raid.near(group.center_px, _CLEARANCE_PX) for raid in self._script.raids)

    def _is_outlying(self, at_px: Point) -> bool:
        main, terrain = self._position.opponent.main, self._position.world.terrain
        core = (main, terrain.natural_of(main)) if main else ()
        return all(base is None or base.center_px != at_px for base in core)

    def _has_a_way(self, at_px: Point) -> bool:
        return bool(self._graph.walk_px[self._start, self._graph.node_at(at_px)] < NO_WAY_PX)

    def _via_px(self, via: int, goal: int) -> float:
        return float(self._graph.walk_px[self._start, via] + self._graph.walk_px[via, goal])

    def _is_short(self, via: int, goal: int) -> bool:
        direct_px = float(self._graph.walk_px[self._start, goal])
        return self._via_px(via, goal) < min(_LONGEST_DETOUR * direct_px, NO_WAY_PX)

    def _name(self, at_px: Point) -> str:
        """The tile of the nearest node, so that a name outlasts small moves."""
        x, y = self._graph.points_px[self._graph.node_at(at_px)]
        return f"{x // TILE_PX},{y // TILE_PX}"


def _detach(name: str, team: Team, task: Task, army: Task | None = None) -> Plan:
    return Plan(name, army, task, tuple(team.units.id.tolist()), together=army is not None)
