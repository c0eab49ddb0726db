"""Each kind of task: the order that it gives, and what is left of it as the game goes on."""

import math
from dataclasses import replace

import numpy as np

from bot.assessment.landings import is_hopeless_drop
from bot.assessment.ratings import IS_DUG_IN
from bot.orders import AttackArea, AttackUnits, DefendArea, Drop, MoveSafely, Order
from bot.rules import TILE_PX, Point
from bot.tactics import defence, parties, posts, prey
from bot.tactics.outlook import Outlook
from bot.tactics.plans import Aim, Task
from bot.tactics.squads import Squad, middle_px
from bot.world import Units
from bot.world.query import IS_SOLDIER

SITE_PX = 10 * TILE_PX
HOME_PX = 14 * TILE_PX
_PASSED_PX = 5 * TILE_PX
_QUARRY_MEMORY_FRAMES = 240
_SPRUNG_PX = 12 * TILE_PX
_SPRINGING_SHARE = 0.25
_REVIEW_FRAMES = 48
_SHIFT_PX = 5 * TILE_PX
_LEADING_BOLDNESS = 1.0


def order_for(outlook: Outlook, squad: Squad, task: Task, reason: str) -> Order:
    routes, aim, goal_px = outlook.routes, task.aim, task.via_px or task.goal_px
    if task.waits:
        return defence.meet_raid(outlook, squad) or defence.hold(outlook, squad, task.post, reason)
    if aim in (Aim.DROP, Aim.RECALL):
        return Drop(goal_px, routes.unseen(goal_px), reason=reason)
    if aim is Aim.BOMB:
        return Drop(goal_px, None, committed=True, reason=reason)
    if aim in (Aim.FERRY, Aim.RETURN):
        route = routes.by_air(squad.center_px, goal_px)
        reason = reason if aim is Aim.FERRY else "flying home"
        return Drop(goal_px, route, ferry=aim is Aim.FERRY, reason=reason)
    if aim is Aim.DISABLE:
        return AttackArea(goal_px, None, True, _LEADING_BOLDNESS, reason=reason)
    route = routes.to(squad, goal_px)
    if aim is Aim.PACK:
        return defence.meet_raid(outlook, squad) or MoveSafely(goal_px, route, reason=reason)
    if task.blocker_ids:
        return AttackUnits(goal_px, route, unit_ids=task.blocker_ids, reason=reason)
    if aim is Aim.FIGHT and not task.via_px and outlook.world.buildings.near(goal_px, SITE_PX):
        return DefendArea(goal_px, route, goal_px, SITE_PX, reason=reason)
    runs = aim in (Aim.HARASS, Aim.HUNT)
    boldness = task.boldness + (0 if runs else outlook.boldness)
    order: Order = AttackArea(goal_px, route, runs, boldness, reason=reason)
    if squad.flies:
        return routes.fly(squad, order, outlook.home_post.at_px)
    return routes.round_danger(squad, order) if runs or aim is Aim.RAZE else order


def what_is_left(outlook: Outlook, task: Task, group: Units, after_feint: bool) -> Task | None:
    """The task as it stands now for these units, or None once it is done or given up."""
    world, aim = outlook.world, task.aim
    if task.quarry_ids:
        quarry = world.units(task.quarry_ids)
        is_fresh = quarry.last_seen >= world.frame - _QUARRY_MEMORY_FRAMES
        if not (quarry := quarry.where(quarry.placed & (is_fresh | IS_DUG_IN[quarry.type]))):
            return give_up(outlook, task, group)
        at_back = aim in (Aim.BOMB, Aim.DISABLE)
        task = replace(task, goal_px=_back_row_px(quarry, group) if at_back else middle_px(quarry))
    if aim in (Aim.DROP, Aim.BOMB, Aim.FERRY, Aim.RETURN):
        return _flight_left(outlook, task, group, after_feint)
    if aim in (Aim.DISABLE, Aim.RECALL):
        spell = outlook.doctrine.disable if aim is Aim.DISABLE else outlook.doctrine.recall
        return task if parties.caster(group, world, spell) else None
    if not group.armed:
        return None
    if task.waits:
        return _wait_left(outlook, task, group)
    if aim in (Aim.HARASS, Aim.HUNT):
        return _chase_left(outlook, task, group)
    if aim is Aim.RAZE and is_razed(outlook, task.goal_px):
        return None
    if task.blocker_ids:
        return replace(task, blocker_ids=tuple(world.units(task.blocker_ids).id.tolist()))
    if task.via_px and math.dist(middle_px(group), task.via_px) < _PASSED_PX:
        return replace(task, via_px=None)
    return task


def give_up(outlook: Outlook, task: Task, group: Units) -> Task | None:
    """A transport brings back what it can. Others rejoin the army as they are."""
    flies_back = task.aim in (Aim.DROP, Aim.RECALL) and group.flying.any()
    return Task(Aim.RETURN, outlook.home_post.at_px) if flies_back else None


def is_due(outlook: Outlook) -> bool:
    """Whether to look again at what takes some working out."""
    return outlook.world.frame % _REVIEW_FRAMES < 8


def is_razed(outlook: Outlook, at_px: Point) -> bool:
    standing = outlook.world.enemy_buildings.on_ground.near(at_px, SITE_PX)
    return outlook.world.last_seen_at(at_px) >= 0 and not standing


def _flight_left(outlook: Outlook, task: Task, group: Units, after_feint: bool) -> Task | None:
    world, aim = outlook.world, task.aim
    transports, riders = group.where(group.flying), group.on_ground
    aboard = riders.transport >= 0
    if not transports:
        return Task(Aim.RAZE, task.goal_px, committed=True) if aim is Aim.DROP and riders else None
    if aim is Aim.RETURN:
        is_home = transports.near(task.goal_px, HOME_PX)
        return (
            None if is_home and not (aboard & ~riders.are(*outlook.doctrine.slow)).any() else task
        )
    if aim is Aim.FERRY:
        landed = (outlook.reach.can_walk(rider.at, task.goal_px) for rider in riders)
        return task if aboard.any() or not all(landed) else None
    if aim is Aim.BOMB:
        if aboard.any() or (riders.distances_to(task.goal_px) > SITE_PX).any():
            return task
        return replace(task, aim=Aim.FIGHT, boldness=_LEADING_BOLDNESS) if riders else None
    is_over = not riders or is_razed(outlook, task.goal_px)
    if is_over or is_hopeless_drop(world, task.goal_px, group, after_feint):
        return give_up(outlook, task, group)
    return task


def _wait_left(outlook: Outlook, task: Task, group: Units) -> Task | None:
    world, assessment = outlook.world, outlook.assessment
    if task.aim is Aim.HOLD:
        return replace(task, goal_px=outlook.post.at_px)
    if task.aim is Aim.AMBUSH:  # once it is sprung, the script gives chase
        near = world.enemies.that(IS_SOLDIER).on_ground.near(middle_px(group), _SPRUNG_PX)
        return task if near.where(near.visible).value <= _SPRINGING_SHARE * group.value else None
    if not (is_due(outlook) and assessment.main):
        return task
    post = posts.containing_post(world, assessment.main)
    if post is None:
        return None
    has_shifted = math.dist(post.at_px, task.goal_px) > _SHIFT_PX
    return replace(task, goal_px=post.at_px, post=post) if has_shifted else task


def _chase_left(outlook: Outlook, task: Task, group: Units) -> Task | None:
    if task.aim is Aim.HUNT:
        if not prey.may_hunt(outlook, group):
            return None
        goal_px = prey.hunting_ground(outlook, group, task.goal_px)
    elif not is_due(outlook):
        return task
    elif task.committed:
        return task if prey.dares(outlook, group, task.goal_px) else None
    else:
        goal_px = prey.harassment_site(outlook, group, task.goal_px)
    return replace(task, goal_px=goal_px) if goal_px else None


def _back_row_px(quarry: Units, ours: Units) -> Point:
    """The middle of the further half of what is dug in, and not yet out of the fight."""
    guns = quarry.where(IS_DUG_IN[quarry.type] & ~quarry.disabled) or quarry
    guns = guns.nearest_first(middle_px(ours)) if ours else guns
    return middle_px(guns.take(np.arange(len(guns) // 2, len(guns))))
