"""The start of every playout of one decision, read from the world a step at a time."""

import enum
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bot.assessment.groups import groups_of
from bot.orders import Drop
from bot.rules import TILE_PX, Point, Tech, UnitType, units
from bot.tactics.plans import marching_speed
from bot.tactics.scripted import ScriptedBoss
from bot.tactics.search import sites
from bot.tactics.search.arsenal import Arsenal, Table
from bot.tactics.search.belief import one_resource_of, read_belief
from bot.tactics.search.graph import Graph
from bot.tactics.search.hoard import Hoard
from bot.tactics.search.policy import RAID_PX
from bot.tactics.search.state import NONE, OURS, SIDE, THEIRS, TICKS, VALUE, Record
from bot.tactics.search.teams import Team
from bot.tactics.squads import Role
from bot.world import Opponent, Stance, Units, World

MOST_GROUPS, MOST_TOWER_GROUPS = 6, 4
_GROUP_PX, _TOWER_GROUP_PX = 9 * TILE_PX, 7 * TILE_PX
_AT_SITE_PX = 12 * TILE_PX
_RAIDING_PX = 18 * TILE_PX
_JUST_LOST_FRAMES = 120
_CAMPING_SHARE = 0.3  # of a group that stays where it is may be on the move
_ORDER_TICKS, _GUARD_TICKS, _CAMPING_TICKS = 3, 7, 8
"""How long a force keeps to what it is doing now, before the rollout policy takes over."""
_ARMY_SHARE = 0.6  # of income
_VALUE_A_SUPPLY = 75
_BUNKER_CREW = 4
_ENDLESS_VALUE = 12_000


class Kind(enum.Enum):
    ARMY = "army"
    DUG_IN = "dug in"
    """Mostly sieged tanks or lurkers, which are slow to follow."""
    TOWERS = "towers"


class Group(NamedTuple):
    """Enemies that are one force."""

    kind: Kind
    units: Units
    center_px: Point


class Position:
    """`teams` are the first of our forces, and `groups` are theirs, index for index."""

    def __init__(
        self, world: World, opponent: Opponent, graph: Graph, stance: Stance, teams: list[Team]
    ) -> None:
        self.world, self.opponent, self.graph, self.stance = world, opponent, graph, stance
        self.sides = np.zeros(2, SIDE)
        self.ours, self.theirs = self.sides[OURS], self.sides[THEIRS]
        self.teams = teams
        self.groups: list[Group] = []

    def read(
        self, script: ScriptedBoss, arsenals: list[Arsenal], hoard: Hoard, seed: int
    ) -> Iterator[None]:
        """Yields between steps of about a millisecond."""
        world, opponent, graph = self.world, self.opponent, self.graph
        graph.follow_terrain()
        sites.read_our_sites(world, graph, self.ours)
        sites.read_their_sites(world, opponent, graph, self.theirs, self.ours)
        sites.read_barriers(world, graph, self.ours)
        yield
        mix = hoard.mix()
        arsenals[OURS].face(mix / np.maximum(units.VALUE, 1))
        if not world.researched[Tech.PSIONIC_STORM]:
            arsenals[OURS].disarm(UnitType.HIGH_TEMPLAR)
        self._read_ours(script, arsenals[OURS])
        yield
        arsenals[THEIRS].face(world.army.counts())
        self.theirs["recruits"] = one_resource_of(arsenals[THEIRS], mix)
        lost = self._read_theirs(arsenals[THEIRS])
        self.belief = read_belief(
            world, opponent, graph, arsenals[THEIRS], self.theirs, lost, hoard
        )
        self.belief["seed"] = seed & 0xFFFF_FFFF

    def site_at(self, side: Record, at_px: Point, within_px: float = _AT_SITE_PX) -> int:
        """The index of a side's nearest site, or NONE."""
        gaps_px = [math.dist(place, at_px) for place in self.sites_px(side)]
        return gaps_px.index(min(gaps_px)) if min(gaps_px) < within_px else NONE

    def sites_px(self, side: Record) -> list[Point]:
        return [(int(x), int(y)) for x, y, *_ in side["sites"][: side["site_count"]].tolist()]

    def task(self, goal_px: Point, until: int, site: int = NONE) -> tuple[float, ...]:
        """A `TASK` with no frills."""
        return (*goal_px, self.graph.node_at(goal_px), NONE, site, NONE, 0, until, False, False)

    def _read_ours(self, script: ScriptedBoss, arsenal: Arsenal) -> None:
        world, side = self.world, self.ours
        for team in self.teams:
            troops = arsenal.troops(team.units)
            force = self._add(side, troops, team.squad.units, team.squad.center_px)
            shuttles = team.units.of(UnitType.SHUTTLE)
            force["hull"] = (shuttles.hp + shuttles.shields).sum() + 1
            until = {Role.RAIDER: TICKS, Role.GUARD: _GUARD_TICKS}.get(
                team.squad.role, _ORDER_TICKS
            )
            force["task"] = self.task(team.goal_px, until, self.site_at(self.theirs, team.goal_px))
            if shuttles and isinstance(team.squad.order, Drop):
                force["task"] = self.task(script.post.at_px, TICKS)
                via = self.graph.stopover(team.squad.center_px, script.post.at_px, world.threat.air)
                force["task"]["by_air"], force["task"]["via"] = True, via
        self._add_towers(side, world.buildings, arsenal)
        side["recruits"] = one_resource_of(arsenal, world.army.counts() * units.VALUE * 1.0)
        side["army_limit"] = world.army.value + _VALUE_A_SUPPLY * (200 - world.supply)
        side["attacking"], side["may_attack"] = script.attacking, self.stance.may_attack
        side["target"] = self.site_at(self.theirs, script.target_px) if script.target_px else NONE
        self._set_up(side, script.post.at_px, self.stance.boldness)

    def _read_theirs(self, arsenal: Arsenal) -> Units:
        """Returns the soldiers that we cannot place."""
        world, side, army = self.world, self.theirs, self.opponent.army
        army = _outside_bunkers(world, army.that(arsenal.takes_part))
        placed = np.isin(army.id, world.enemies.id)
        placed |= army.last_seen > world.frame - _JUST_LOST_FRAMES
        groups = groups_of(army.where(placed), _GROUP_PX)
        post_px, attacking = self._their_front_px(), False
        eyes = world.enemies.that(units.IS_DETECTOR)
        for index, group in enumerate(groups[:MOST_GROUPS]):
            at_px = group[group.distances_to(group.center).argmin()].at
            force = self._add(side, arsenal.troops(group), group, at_px)
            force["detects"] = bool(eyes.near(at_px, _AT_SITE_PX))
            dug_in = group.of(UnitType.SIEGED_TANK, UnitType.LURKER).value > group.value / 2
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
        for group in self._add_towers(side, world.enemy_buildings, arsenal):
            self.groups.append(Group(Kind.TOWERS, group, group.center))
        side["attacking"], side["may_attack"], side["informed"] = attacking, True, True
        side["army_limit"] = _ENDLESS_VALUE
        self._set_up(side, post_px, 1.0)
        return sum(groups[MOST_GROUPS:], army.where(~placed))

    def _add(self, side: Record, troops: Table, group: Units, at_px: Point) -> Record:
        force = side["forces"][side["count"]]
        side["count"] += 1
        force["troops"], force["value"] = troops, troops[:, VALUE].sum()
        force["x"], force["y"] = force["from_x"], force["from_y"] = at_px
        force["task"] = self.task(at_px, 0)
        force["node"], force["hop"], force["arrived"] = force["task"]["node"], NONE, True
        force["speed"] = 0 if units.IS_BUILDING[group.type[0]] else marching_speed(group)
        force["detects"] = units.IS_DETECTOR[group.type].any()
        return force

    def _add_towers(self, side: Record, buildings: Units, arsenal: Arsenal) -> list[Units]:
        groups = groups_of(buildings.armed, _TOWER_GROUP_PX)[:MOST_TOWER_GROUPS]
        for group in groups:
            self._add(side, arsenal.troops(group), group, group.center)
        return groups

    def _set_up(self, side: Record, post_px: Point, boldness: float) -> None:
        side["post"], side["boldness"] = self.task(post_px, 0), boldness
        side["income_share"], side["guard"] = _ARMY_SHARE, NONE
        side["watch_px"] = RAID_PX

    def _their_front_px(self) -> Point:
        """Their natural, where an army that is not attacking waits; failing that, their main."""
        main = self.opponent.main
        natural = self.world.terrain.natural_of(main) if main else None
        if natural is None:
            return self.sites_px(self.theirs)[0]
        way_out = self.graph.path(natural.index, self.graph.node_at(self.world.home.center_px))
        near = [n for n in way_out[:2] if self.graph.walk_px[natural.index, n] < _RAIDING_PX]
        return self.graph.points_px[near[-1] if near else natural.index]

    def is_on_our_half(self, at_px: Point) -> bool:
        walk_px = self.graph.walk_px[self.graph.node_at(at_px)]
        ours, theirs = (side["sites"][0]["node"] for side in (self.ours, self.theirs))
        return bool(walk_px[ours] < walk_px[theirs])


def _outside_bunkers(world: World, army: Units) -> Units:
    """A bunker counts as full, so the marines that vanished beside one must not count again."""
    bunkers = world.enemy_buildings.of(UnitType.BUNKER)
    if not bunkers:
        return army
    beside = army.distances_to_nearest(bunkers) < _TOWER_GROUP_PX
    crew = army.are(UnitType.MARINE) & ~army.visible & beside
    return army.where(~(crew & (crew.cumsum() <= _BUNKER_CREW * len(bunkers))))
