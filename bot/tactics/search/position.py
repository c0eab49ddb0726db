"""The start of every playout of one decision, read from the world a step at a time."""

import enum
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bot.assessment.attrition import VALUE
from bot.assessment.chance import WEIGHTS
from bot.assessment.groups import groups_of
from bot.assessment.ratings import IS_DUG_IN, Table, one_resource_of, troops
from bot.assessment.strength import outside_bunkers
from bot.rules import TILE_PX, Point, races, units
from bot.tactics import policy
from bot.tactics.coordination import Coordinator
from bot.tactics.plans import Aim, marching_speed, must_walk
from bot.tactics.search import sites
from bot.tactics.search.belief import read_belief
from bot.tactics.search.graph import Graph
from bot.tactics.search.rollout import RAID_PX
from bot.tactics.search.state import NONE, OURS, SIDE, THEIRS, TICKS, Record
from bot.tactics.search.teams import Part, Team
from bot.tactics.squads import Role, middle_px
from bot.world import Units
from bot.world.query import is_among

MOST_GROUPS, MOST_TOWER_GROUPS = 6, 4
_GROUP_PX, _TOWER_GROUP_PX = 9 * TILE_PX, 7 * TILE_PX
_AT_SITE_PX = 12 * TILE_PX
_RAIDING_PX = 18 * TILE_PX
_JUST_LOST_FRAMES = 120
_CAMPING_SHARE = 0.3  # of a group that stays where it is may be on the move
_GUARD_TICKS, _CAMPING_TICKS = 7, 8
"""How long a force keeps to what it is doing now, before the policy takes over."""
_ARMY_SHARE = 0.6  # of income
_VALUE_A_SUPPLY = 75
_ENDLESS_VALUE = 12_000


class Kind(enum.Enum):
    ARMY = "army"
    DUG_IN = "dug in"
    """Much of it is sieged tanks or lurkers, which are slow to follow."""
    TOWERS = "towers"


class Group(NamedTuple):
    """Enemies that are one force."""

    kind: Kind
    units: Units
    center_px: Point


class Position:
    """`teams` are the first of our forces, and `groups` are theirs, index for index."""

    def __init__(self, coordinator: Coordinator, graph: Graph, teams: list[Team]) -> None:
        self.coordinator, self.outlook, self.graph = coordinator, coordinator.outlook, graph
        self.world, self.assessment = self.outlook.world, self.outlook.assessment
        self.sides = np.zeros(2, SIDE)
        self.ours, self.theirs = self.sides[OURS], self.sides[THEIRS]
        self.teams = teams
        self.groups: list[Group] = []
        self._stopovers: dict[tuple[Point, Point], int] = {}

    def read(self, waited_frames: int, seed: int) -> Iterator[None]:
        """Yields between steps of about a millisecond."""
        world, assessment, graph = self.world, self.assessment, self.graph
        graph.follow_terrain()
        sites.read_our_sites(world, graph, self.ours)
        sites.read_their_sites(world, assessment, graph, self.theirs, self.ours)
        sites.read_barriers(world, self.outlook.reach, graph, self.ours)
        sites.read_dearness(world, assessment, graph)
        yield
        self._read_ours(assessment.strength.ours)
        yield
        lost = self._read_theirs(assessment.strength.theirs)
        self.belief = read_belief(world, assessment, graph, self.theirs, lost, waited_frames)
        self.belief["seed"], self.belief["weights"] = seed & 0xFFFF_FFFF, WEIGHTS

    def site_at(self, side: Record, at_px: Point, within_px: float = _AT_SITE_PX) -> int:
        """The index of a side's nearest site, or NONE."""
        gaps_px = [math.dist(place, at_px) for place in self.sites_px(side)]
        return gaps_px.index(min(gaps_px)) if min(gaps_px) < within_px else NONE

    def sites_px(self, side: Record) -> list[Point]:
        return [(int(x), int(y)) for x, y, *_ in side["sites"][: side["site_count"]].tolist()]

    def task(
        self, goal_px: Point, until: int, site: int = NONE, *, via: int = NONE, quarry: int = NONE,
        by_air: bool = False, yields: bool = False, recalls: bool = False, silences: float = 0,
    ) -> tuple[float, ...]:  # fmt: skip
        """A row of `TASK`."""
        node = self.graph.node_at(goal_px)
        return (*goal_px, silences, node, via, site, quarry, 0, until, by_air, yields, recalls)

    def stopover(self, from_px: Point, goal_px: Point) -> int:
        """The node by which a flight is safest, or NONE."""
        if (from_px, goal_px) not in self._stopovers:
            found = self.graph.stopover(from_px, goal_px, self.world.threat.air)
            self._stopovers[from_px, goal_px] = found
        return self._stopovers[from_px, goal_px]

    def is_on_our_half(self, at_px: Point) -> bool:
        walk_px = self.graph.walk_px[self.graph.node_at(at_px)]
        ours, theirs = (side["sites"][0]["node"] for side in (self.ours, self.theirs))
        return bool(walk_px[ours] < walk_px[theirs])

    def _read_ours(self, table: Table) -> None:
        world, outlook, assessment, side = self.world, self.outlook, self.assessment, self.ours
        for team in self.teams:
            pace = team.units if team.part is Part.FLEET else team.squad.units
            speed = marching_speed(pace, must_walk(pace, world, outlook.doctrine))
            force = self._add(side, table, team.units, team.squad.center_px, speed)
            force["detects"] = np.count_nonzero(units.IS_DETECTOR[team.squad.units.type]) > 0
            force["hull"] = (team.units.hp + team.units.shields) @ team.units.flying + 1
            if team.squad.role is not Role.ARMY:
                force["task"] = self._present_task(team)
        self._add_towers(side, world.buildings, table)
        side["recruits"] = one_resource_of(table, world.army.counts() * units.VALUE * 1.0)
        free_supply = races.MAX_SUPPLY // 2 - world.supply
        side["army_limit"] = world.army.value + _VALUE_A_SUPPLY * free_supply
        side["attacking"], side["may_attack"] = outlook.attacking, outlook.may_attack
        side["target"] = self.site_at(self.theirs, outlook.target_px) if outlook.target_px else NONE
        self._set_up(side, outlook.post.at_px, world.lost_value)
        side["set_out_odds"], side["turn_back_odds"] = outlook.set_out_odds, outlook.turn_back_odds
        side["edge"] = outlook.odds * (assessment.army_value + 25) / (world.army.value + 25)

    def _present_task(self, team: Team) -> tuple[float, ...]:
        """What a squad outside the army does if a plan gives it nothing."""
        squad, home_px = team.squad, self.outlook.home_post.at_px
        if team.part is Part.OUT and squad.is_dropping:
            via = self.stopover(squad.center_px, home_px)
            return self.task(home_px, TICKS, via=via, by_air=True)
        if team.part is Part.OUT or squad.order is None:
            return self.task(squad.center_px, 0)
        goal_px, (_, task) = squad.order.goal_px, self.coordinator.task_of(squad)
        until = _GUARD_TICKS if squad.role is Role.GUARD else TICKS
        site = NONE if task and task.aim is Aim.HUNT else self.site_at(self.theirs, goal_px)
        return self.task(goal_px, until, site, by_air=squad.is_dropping)

    def _read_theirs(self, table: Table) -> Units:
        """Returns the soldiers that we cannot place."""
        world, side, assessment = self.world, self.theirs, self.assessment
        army = outside_bunkers(world, assessment.army.that(assessment.strength.takes_part))
        placed = is_among(army.id, world.enemies.id)
        placed |= army.last_seen > world.frame - _JUST_LOST_FRAMES
        groups = groups_of(army.where(placed), _GROUP_PX)
        post_px, attacking = self._their_front_px(), False
        eyes = world.enemies.that(units.IS_DETECTOR)
        for index, group in enumerate(groups[:MOST_GROUPS]):
            at_px = middle_px(group)
            force = self._add(side, table, group, at_px, marching_speed(group))
            force["detects"] = bool(eyes.near(at_px, _AT_SITE_PX))
            force["dug_in"] = dug_in = group.that(IS_DUG_IN).value > group.value / 3
            self.groups.append(Group(Kind.DUG_IN if dug_in else Kind.ARMY, group, at_px))
            camps = group.moving.mean() < _CAMPING_SHARE
            raided = self.site_at(self.ours, at_px, _RAIDING_PX)
            if raided != NONE:
                force["task"] = self.task(self.sites_px(self.ours)[raided], TICKS, raided)
                force["arrived"] = False
            elif camps:
                force["task"] = self.task(at_px, _CAMPING_TICKS)
            if index == 0 and group.value > army.value / 3:
                attacking = raided != NONE or (not camps and self.is_on_our_half(at_px))
                guards = camps or self.site_at(side, at_px, _RAIDING_PX) != NONE
                post_px = at_px if guards and not attacking else post_px
        for group in self._add_towers(side, world.enemy_buildings, table):
            self.groups.append(Group(Kind.TOWERS, group, group.center))
        side["recruits"] = assessment.strength.their_recruits
        side["attacking"], side["may_attack"], side["informed"] = attacking, True, True
        side["army_limit"] = _ENDLESS_VALUE
        self._set_up(side, post_px, world.killed_value)
        side["quality"] = side["edge"] = (assessment.their_strength + 25) / (
            assessment.army_value + 25
        )
        return sum(groups[MOST_GROUPS:], army.where(~placed))

    def _add(self, side: Record, table: Table, group: Units, at_px: Point, speed: float) -> Record:
        force, found = side["forces"][side["count"]], troops(table, group)
        side["count"] += 1
        force["troops"], force["value"], force["speed"] = found, found[:, VALUE].sum(), speed
        force["x"], force["y"] = force["from_x"], force["from_y"] = at_px
        force["task"] = self.task(at_px, 0)
        force["node"], force["hop"], force["arrived"] = force["task"]["node"], NONE, True
        return force

    def _add_towers(self, side: Record, buildings: Units, table: Table) -> list[Units]:
        groups = groups_of(buildings.armed, _TOWER_GROUP_PX)[:MOST_TOWER_GROUPS]
        for group in groups:
            force = self._add(side, table, group, group.center, 0)
            force["detects"] = np.count_nonzero(units.IS_DETECTOR[group.type]) > 0
        return groups

    def _set_up(self, side: Record, post_px: Point, lost_value: int) -> None:
        side["post"], side["spent"] = self.task(post_px, 0), lost_value
        side["income_share"], side["guard"] = _ARMY_SHARE, NONE
        side["watch_px"], side["quality"], side["form"] = RAID_PX, 1, 1
        for name in policy.SETTINGS:
            side[name] = getattr(self.outlook.settings, name)

    def _their_front_px(self) -> Point:
        """Their natural, where an army that is not attacking waits; failing that, their main."""
        main = self.assessment.main
        natural = self.world.terrain.natural_of(main) if main else None
        if natural is None:
            return self.sites_px(self.theirs)[0]
        way_out = self.graph.path(natural.index, self.graph.node_at(self.world.home.center_px))
        near = [n for n in way_out[:2] if self.graph.walk_px[natural.index, n] < _RAIDING_PX]
        return self.graph.points_px[near[-1] if near else natural.index]
