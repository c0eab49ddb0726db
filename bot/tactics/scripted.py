"""The scripted boss: defend what is raided, attack where we are stronger, and otherwise wait."""

import math

from bot.orders import AttackArea, AttackUnits, MoveSafely, Order, TakeFormation
from bot.rules import TILE_PX, Point, units
from bot.tactics import defence, policy, targets
from bot.tactics.outlook import Outlook
from bot.tactics.squads import Role, Squad

_AT_TARGET_PX = 14 * TILE_PX
_AT_HOME_PX = 14 * TILE_PX
_STEADY_PX = 2 * TILE_PX
_MOST_GATHERED = 900
_WALKOVER_ODDS = 3.0
_WAITING_RADIUS_PX = 8 * TILE_PX
_RECALL_RAIDERS_PX = 40 * TILE_PX
_RECKLESS = 2.0


class ScriptedBoss:
    """Gives the order of any squad that no plan has a task for."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook

    def order(self, squad: Squad) -> Order:
        outlook = self.outlook
        if squad.role is Role.LOOKOUT:
            return self._look_out(squad)
        if squad.role is Role.EXPENDABLE and outlook.target_px:
            route, reason = outlook.routes.to(squad, outlook.target_px), "making room in the supply"
            return AttackArea(outlook.target_px, route, True, _RECKLESS, reason=reason)
        if squad.role is Role.RAIDER and (order := self._prowl(squad)):
            return order
        if order := defence.meet_raid(outlook, squad):
            return order
        leader = outlook.squads.leader
        if leader and not squad.can_fight:
            goal_px = _steady(squad, leader.center_px)
            return MoveSafely(goal_px, outlook.routes.to(squad, goal_px), reason="joining the army")
        if outlook.attacking and (goal := self._goal_for(squad)):
            return self._attack(squad, leader, goal)
        return self._stranded(squad) or self.hold(squad)

    def hold(self, squad: Squad) -> Order:
        """Wait at the army's post."""
        return defence.hold(
            self.outlook, squad, why=self.outlook.reason * (not self.outlook.attacking)
        )

    def _goal_for(self, squad: Squad) -> Point | None:
        """Flyers go for what walkers cannot reach."""
        if self.outlook.target_px or not (squad.units.air_dpf > 0).any():
            return self.outlook.target_px
        left = self.outlook.world.enemy_buildings
        building = (left if squad.flies else left.where(left.flying)).nearest(squad.center_px)
        return building.at if building else None

    def _attack(self, squad: Squad, leader: Squad | None, goal_px: Point) -> Order:
        outlook, at_px = self.outlook, squad.center_px
        is_there = math.dist(at_px, goal_px) < _AT_TARGET_PX
        if leader and leader is not squad and outlook.target_px and not is_there:
            is_minor = policy.joins_leader(outlook.settings, squad.value, leader.value)
            if (is_minor or outlook.assembling) and self._can_join(squad, leader, goal_px):
                return join(outlook, squad, leader)
        if squad is leader and outlook.assembling:
            old = squad.order
            at_px = old.goal_px if type(old) is TakeFormation else at_px
            reason = "waiting for the rest before going in"
            return TakeFormation(at_px, None, goal_px, _WAITING_RADIUS_PX, reason=reason)
        if not squad.flies and outlook.target_px:
            if door := outlook.reach.door(at_px, goal_px):
                ids = tuple(outlook.reach.blockers(door).id.tolist())
                route, reason = (
                    outlook.routes.to(squad, door.center_px),
                    "breaking the neutrals in the way",
                )
                return AttackUnits(door.center_px, route, unit_ids=ids, reason=reason)
            if not outlook.reach.can_walk(at_px, goal_px):
                return self._stranded(squad) or defence.hold(
                    outlook, squad, why="waiting for a lift"
                )
        route = outlook.routes.to(squad, goal_px)
        return AttackArea(goal_px, route, boldness=outlook.boldness, reason=outlook.reason)

    def _can_join(self, squad: Squad, leader: Squad, goal_px: Point) -> bool:
        """Flyers and those who have been ferried do not go back to an army that is cut off."""
        reach = self.outlook.reach
        if squad.flies:
            return leader.flies or reach.can_get(leader.center_px, goal_px)
        return not leader.flies and reach.can_walk(squad.center_px, leader.center_px)

    def _stranded(self, squad: Squad) -> Order | None:
        """Walkers that cannot get home destroy what they can reach, or else stay where they are."""
        outlook, at_px = self.outlook, squad.center_px
        if squad.flies or outlook.reach.can_walk(at_px, outlook.post.at_px):
            return None
        for building in outlook.world.enemy_buildings.on_ground.nearest_first(at_px):
            if outlook.reach.can_walk(at_px, building.at):
                route = outlook.routes.to(squad, building.at)
                return AttackArea(building.at, route, reason="there is no way back")
        at_px = _steady(squad, at_px)
        return TakeFormation(at_px, None, at_px, _WAITING_RADIUS_PX, reason="waiting for a lift")

    def _prowl(self, squad: Squad) -> Order | None:
        """Cloaked raiders go where there is no detection, and defend if the enemy brought none."""
        outlook, world, at_px = self.outlook, self.outlook.world, squad.center_px
        blind = [
            r for r in outlook.raids if not r.that(units.IS_DETECTOR) and r.on_ground.value > 300
        ]
        if blind and math.dist(at_px, blind[0].center) < _RECALL_RAIDERS_PX:
            return defence.defend(outlook, squad, blind[0])
        if not outlook.may_roam:
            return None
        goal_px = targets.nearest_exposed_base(world, at_px, world.threat.detected)
        if goal_px is None and not world.enemy_bases:
            main = outlook.assessment.main
            goal_px = outlook.target_px or (main.center_px if main else None)
        if goal_px is None or not (squad.flies or outlook.reach.can_walk(at_px, goal_px)):
            return None
        route, reason = outlook.routes.to(squad, goal_px), "they have no detection there"
        return AttackArea(goal_px, route, hurry=True, reason=reason)

    def _look_out(self, squad: Squad) -> Order:
        world = self.outlook.world
        base = min(
            world.our_bases, key=lambda b: math.dist(b.center_px, squad.center_px), default=None
        )
        return MoveSafely(
            base.center_px if base else world.home.center_px, None, reason="watching a base"
        )


def join(outlook: Outlook, squad: Squad, leader: Squad) -> Order:
    """Make for the leading squad. New units first gather at home, if the way may be dangerous."""
    wanted = min(outlook.settings.gather_share * leader.value, _MOST_GATHERED)
    if squad.value < wanted and outlook.assessment.odds < _WALKOVER_ODDS and not squad.flies:
        walk_px, home_px = outlook.world.terrain.ground_distance_px, outlook.world.home.center_px
        edge_px = walk_px(home_px, outlook.home_post.at_px) + _AT_HOME_PX
        if (
            walk_px(home_px, squad.center_px)
            < edge_px
            < walk_px(home_px, leader.center_px) - _AT_HOME_PX
        ):
            return defence.hold(outlook, squad, outlook.home_post, "gathering before going in")
    goal_px = _steady(squad, leader.center_px)
    order = AttackArea(goal_px, outlook.routes.to(squad, goal_px), True, reason="joining the army")
    return outlook.routes.round_danger(squad, order)


def _steady(squad: Squad, goal_px: Point) -> Point:
    """The squad's present goal if that is near enough, so that its order need not change."""
    old = squad.order
    return old.goal_px if old and math.dist(old.goal_px, goal_px) < _STEADY_PX else goal_px
