"""The plans that are worth weighing in a position. Goal and route are chosen together."""

import math
from collections.abc import Iterator
from dataclasses import replace

from bot.rules import TILE_PX, Point, UnitType
from bot.tactics.ambush import ambush_place
from bot.tactics.plans import MAXED_SUPPLY, Aim, Plan, Task, is_hopeless, marching_speed
from bot.tactics.scripted import ScriptedBoss
from bot.tactics.search.graph import NO_WAY_PX
from bot.tactics.search.position import Group, Kind, Position
from bot.tactics.search.sites import UNBREAKABLE
from bot.tactics.search.state import NONE
from bot.tactics.search.teams import Part, Team
from bot.tactics.squads import Role
from bot.terrain import Choke
from bot.world.query import IS_SOLDIER

MOST_PLANS = 24
BY_THE_SCRIPT = Plan("script")
_MOST_TARGETS, _MOST_ROUTED_TARGETS, _MOST_DROPS = 5, 2, 3
_QUARRY_NAMES = ("their army", "their second group")
_SORTIE_CAUTION, _SPLITTING_CAUTION, _TRADE_CAUTION = 1.5, 1.75, 2.0
_AMBUSH_CAUTION = 0.25
_AMBUSH_VALUE = 1500
_WORTH_AN_AMBUSH = 0.2  # the chance that they come
_MOST_GUARDS = 3  # times the value of a raid
_CATCHABLE_PACE = 1.2  # times ours
_LIFTING_CAUTION = 2.0  # for giving up a siege
_BATTLE_PX = 14 * TILE_PX
_BATTLE_SHARE = 0.3
_CLEARANCE_PX = 11 * TILE_PX
_LONGEST_DETOUR = 2.5
_OBSTACLE_SHARE = 0.15  # of our leading squad
_BARRING_SHARE = 0.5
_QUARRY_SHARE = 0.1
_QUARRY_MEMORY_FRAMES = 72


class Options:
    def __init__(self, position: Position, script: ScriptedBoss) -> None:
        self._position, self._script, self._graph = position, script, position.graph
        self._teams = {team.part: team for team in reversed(position.teams)}
        self._squad = position.teams[0].squad
        self._start = self._graph.node_at(self._squad.center_px)
        self._may_attack = position.stance.may_attack and not position.stance.shelter

    def plans(self, current: Plan | None) -> list[Plan]:
        """The script first, and the plan in force second."""
        others = [*self._holds(), *self._fights()]
        if not self._is_in_battle():  # an army that turns away from one is cut down
            others += [*self._ambushes(), *self._attacks(), *self._drops()]
        plans = [BY_THE_SCRIPT, *([current] if current else [])]
        if not self._position.stance.shelter:
            plans += [plan for plan in others if not current or plan.name != current.name]
        return plans[:MOST_PLANS]

    def _holds(self) -> Iterator[Plan]:
        script, hold = self._script, Task(Aim.HOLD, self._script.post.at_px)
        if script.attacking and not script.raids and self._position.world.supply < MAXED_SUPPLY:
            position = self._position
            is_stronger = position.world.army.value > position.opponent.army_value
            contains = is_stronger and not position.is_on_our_half(self._squad.center_px)
            yield Plan("stay home", hold, caution=_LIFTING_CAUTION if contains else 1)
            if (wing := self._teams.get(Part.WING)) and not self._is_in_battle():
                yield _detach("leave a guard", wing, hold)

    def _ambushes(self) -> Iterator[Plan]:
        position, main = self._position, self._position.opponent.main
        at_home = position.is_on_our_half(self._squad.center_px)
        expected = position.belief["marching_chance"] > _WORTH_AN_AMBUSH
        if not (main and self._may_attack and at_home and expected) or self._script.raids:
            return
        if position.world.supply >= MAXED_SUPPLY or self._squad.units.value < _AMBUSH_VALUE:
            return
        if place := ambush_place(position.world, main):
            task = Task(Aim.AMBUSH, place[0], facing_px=place[1])
            yield Plan("lie in wait", task, caution=_AMBUSH_CAUTION)

    def _fights(self) -> Iterator[Plan]:
        squads = {t.squad.id for t in self._position.teams if t.squad.role is Role.ARMY}
        for group, name in zip(self._quarries(), _QUARRY_NAMES, strict=False):
            task = Task(Aim.FIGHT, group.center_px, quarry_ids=tuple(group.units.id.tolist()))
            caution = 1 if self._is_raiding(group) else _SORTIE_CAUTION
            most_value = _MOST_GUARDS * group.units.value if caution == 1 else math.inf
            if self._squad.units.value <= most_value:
                yield Plan(f"fight {name}", task, caution=caution)
            if self._squad.units.value <= most_value and len(squads) > 1:
                yield Plan(f"close in together on {name}", task, together=True, caution=caution)
            if (wing := self._teams.get(Part.WING)) and not self._is_in_battle():
                if self._is_raiding(group) and wing.units.value <= most_value:
                    yield _detach(f"send a wing against {name}", wing, task)
                via = self._graph.flank(self._start, group.center_px, _CLEARANCE_PX)
                if via != NONE:
                    flank = replace(task, via_px=self._graph.points_px[via])
                    yield _detach(f"hold and flank {name}", wing, flank, task)

    def _attacks(self) -> Iterator[Plan]:
        script, wing = self._script, self._teams.get(Part.WING)
        caution = 1 if script.attacking else _SORTIE_CAUTION
        if script.raids or self._position.theirs["attacking"]:
            caution = _TRADE_CAUTION
        for rank, at_px in enumerate(self._targets()[:_MOST_TARGETS]):
            name = f"{'trade for' if script.raids else 'attack'} {_tile(at_px)}"
            task = Task(Aim.RAZE, at_px)
            is_scripted = script.attacking and script.target_px == at_px
            if self._squad.flies or self._has_a_way(at_px):
                if (script.raids or not is_scripted) and not self._is_barred(at_px):
                    yield Plan(name, task, caution=caution)
                if wing and not is_scripted and self._is_outlying(at_px):
                    yield _detach(f"raid {_tile(at_px)}", wing, task)
            if rank < _MOST_ROUTED_TARGETS and not self._squad.flies:
                for way, routed in self._other_ways(task):
                    yield Plan(f"{name} {way}", routed, caution=caution)

    def _other_ways(self, task: Task) -> Iterator[tuple[str, Task]]:
        """Round each fixed defence on the shortest way, and through neutrals where that may pay."""
        graph, start, goal = self._graph, self._start, self._graph.node_at(task.goal_px)
        direct = graph.path(start, goal)
        vias = {}
        for at_px in self._fixed_defences(direct):
            gap_px = min(_CLEARANCE_PX, math.dist(at_px, graph.points_px[start]) - TILE_PX)
            via = graph.detour(start, goal, at_px, gap_px) if gap_px > _CLEARANCE_PX / 2 else NONE
            if via not in direct:
                vias[via] = via != NONE and self._is_short(via, goal)
        for via_px in (graph.points_px[via] for via, is_open in vias.items() if is_open):
            yield f"by {_tile(via_px)}", replace(task, via_px=via_px)
        if door := self._best_door(goal):
            shortcut = self._via_px(graph.node_of(door), goal) < 0.7 * graph.walk_px[start, goal]
            if vias or shortcut:
                routed = replace(task, via_px=door.center_px, blocker_ids=door.blocker_ids)
                yield f"through {_tile(door.center_px)}", routed

    def _fixed_defences(self, path: list[int]) -> list[Point]:
        """Towers, dug-in units and walls along a way, short of its end. An army would move."""
        position, points_px = self._position, self._graph.points_px
        least = _OBSTACLE_SHARE * self._squad.units.value
        forces = zip(position.groups, position.theirs["forces"], strict=False)
        places = [g.center_px for g, f in forces if g.kind is not Kind.ARMY and f["value"] > least]
        places += [points_px[node] for node in path if position.ours["barriers"][node]]
        return [at for at in places if path and math.dist(at, points_px[path[-1]]) > _CLEARANCE_PX]

    def _is_barred(self, goal_px: Point) -> bool:
        """Whether their army stands in the way, so that going for a base is only a fight."""
        graph, least = self._graph, _BARRING_SHARE * self._squad.units.value
        way_px = [graph.points_px[n] for n in graph.path(self._start, graph.node_at(goal_px))]
        return not self._squad.flies and any(
            math.dist(group.center_px, at_px) < _CLEARANCE_PX
            for group in self._position.groups
            if group.kind is Kind.ARMY and group.units.on_ground.value > least
            if math.dist(group.center_px, goal_px) > _CLEARANCE_PX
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
        before, after = (graph.areas[graph.hop[node, end]] for end in (self._start, goal))
        return not set(before) & set(after) & set(door.areas)

    def _drops(self) -> Iterator[Plan]:
        cargo, world = self._teams.get(Part.CARGO), self._position.world
        if cargo is None or not cargo.units.of(UnitType.SHUTTLE):
            return
        targets = self._targets()
        for base in [b for b in world.terrain.bases if b.center_px in targets[:_MOST_DROPS]]:
            task, place = Task(Aim.DROP, world.mineral_line_px(base)), _tile(base.center_px)
            if is_hopeless(world, task.goal_px, cargo.units, after_feint=True):
                continue
            if not is_hopeless(world, task.goal_px, cargo.units, after_feint=False):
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
            if group.kind is not Kind.TOWERS
            and group.units.value > _QUARRY_SHARE * self._squad.units.value
            if group.units.on_ground.seen_since(since) and self._has_a_way(group.center_px)
            if self._is_raiding(group) or (self._may_attack and self._can_catch(group))
        ]

    def _is_raiding(self, group: Group) -> bool:
        return any(raid.near(group.center_px, _CLEARANCE_PX) for raid in self._script.raids)

    def _can_catch(self, group: Group) -> bool:
        return marching_speed(group.units) < _CATCHABLE_PACE * marching_speed(self._squad.units)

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

    def _is_in_battle(self) -> bool:
        near = self._position.world.enemies.that(IS_SOLDIER).near(self._squad.center_px, _BATTLE_PX)
        return near.where(near.speed > 0).value > _BATTLE_SHARE * self._squad.units.value


def _detach(name: str, team: Team, task: Task, army: Task | None = None) -> Plan:
    caution = 1 if team.part is Part.CARGO else _SPLITTING_CAUTION
    return Plan(name, army, task, tuple(team.units.id.tolist()), army is not None, caution)


def _tile(at_px: Point) -> str:
    return f"{at_px[0] // TILE_PX},{at_px[1] // TILE_PX}"
