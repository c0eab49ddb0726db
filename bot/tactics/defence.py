"""Meeting raids: guards for the small ones, and the army for the rest."""

import math

from bot.orders import DefendArea, HoldLine, Order
from bot.rules import TILE_PX, units
from bot.tactics import policy
from bot.tactics.outlook import Outlook, raid_value
from bot.tactics.posts import Post
from bot.tactics.squads import Role, Squad, first, others
from bot.world import Units
from bot.world.query import is_among

_LOYALTY_PX = 6 * TILE_PX
_UNCATCHABLE_PX = 30 * TILE_PX  # flyers would be gone before the army was back
_RADIUS_PX = 10 * TILE_PX


def post_guards(outlook: Outlook) -> None:
    """Give each small raid a team: what can hit its walkers, its flyers, and see its cloaked."""
    squads, raids = outlook.squads, outlook.raids
    if not (raids or squads.with_role(Role.GUARD)):
        return
    guards = squads.members(Role.GUARD)
    squads.dismiss(guards)
    for team, raid in enumerate(raids):
        if outlook.is_large(raid):
            continue
        spare = squads.members(Role.ARMY)
        walk_px = spare.distances_to(raid.center) - _LOYALTY_PX * is_among(spare.id, guards.id)
        spare = spare.take(walk_px.argsort(kind="stable"))
        for layer, weapon in ((raid.flying, "air_dpf"), (~raid.flying, "ground_dpf")):
            if layer.any():
                able = spare.where(spare.rows[weapon] > 0)
                wanted = policy.guards_value(outlook.settings, raid_value(raid.where(layer)))
                values = units.VALUE[able.type]
                able = able.where(values.cumsum() - values < wanted)
                squads.assign(able, Role.GUARD, team)
                spare = others(spare, able)
        if raid.hidden.any():
            squads.assign(first(spare.of(outlook.doctrine.detector), 1), Role.GUARD, team)


def meet_raid(outlook: Outlook, squad: Squad) -> Order | None:
    """The squad's order if a raid is its to meet."""
    if not outlook.raids:
        return None
    if squad.role is Role.GUARD:
        return defend(outlook, squad, outlook.raids[squad.team])
    raids = filter(outlook.is_large, outlook.raids)
    raid = min(raids, key=lambda r: math.dist(r.center, squad.center_px) - r.value, default=None)
    if raid is None or _goes_on(outlook, squad, raid):
        return None
    if not (squad.flies or outlook.reach.can_walk(squad.center_px, _front(outlook, raid))):
        return None if raid.on_ground else hold(outlook, squad)
    return defend(outlook, squad, raid)


def defend(outlook: Outlook, squad: Squad, raid: Units) -> Order:
    world, post, at_px = outlook.world, outlook.home_post, _front(outlook, raid)
    home_px, walk_px = world.home.center_px, world.terrain.ground_distance_px
    is_inside = walk_px(home_px, at_px) < walk_px(home_px, post.facing_px)
    mobile, value = raid.speed.all(), raid_value(raid)
    has_cover = outlook.stance.shelter and not (outlook.stance.door and is_inside)
    if has_cover and mobile and value > 0.6 * world.army.value:
        return hold(outlook, squad, post)
    hurting = world.buildings.hurt_since(world.frame - 72).near(at_px, 14 * TILE_PX)
    near_post = math.dist(at_px, post.at_px) < 16 * TILE_PX
    is_out = outlook.attacking or outlook.post is not post
    worth_a_sally = is_out or (hurting and value < world.army.value)
    if outlook.keeps_to_the_main and post.ends_px and not is_out:
        near_post, worth_a_sally = True, False
    if near_post and mobile and not (is_inside or worth_a_sally):
        return hold(outlook, squad, post)  # they have yet to come through the choke
    route = outlook.routes.to(squad, at_px)
    reason = "meeting a raid" if squad.role is Role.GUARD else "our base is under attack"
    return DefendArea(at_px, route, at_px, _RADIUS_PX, reason=reason)


def hold(outlook: Outlook, squad: Squad, post: Post | None = None, why: str = "") -> Order:
    """Wait at a post, by default the army's."""
    at_px, facing_px, radius_px, reason, ends_px = post or outlook.post
    route = None if squad.flies else outlook.world.way_to(at_px)
    reason = f"{why}: {reason}" if why else reason
    if ends_px:
        return HoldLine(at_px, route, facing_px, radius_px, ends_px, reason=reason)
    return DefendArea(at_px, route, facing_px, radius_px, reason=reason)


def _front(outlook: Outlook, raid: Units) -> tuple[int, int]:
    return raid[raid.distances_to_nearest(outlook.world.buildings).argmin()].at


def _goes_on(outlook: Outlook, squad: Squad, raid: Units) -> bool:
    """Whether an attacking squad leaves a large raid to the units at home."""
    if not (outlook.attacking and outlook.target_px and squad.role is Role.ARMY):
        return False
    world = outlook.world
    onward_px, back_px = (
        world.terrain.ground_distance_px(squad.center_px, at_px)
        for at_px in (outlook.target_px, raid.center)
    )
    is_uncatchable = raid.flying.all() and back_px > _UNCATCHABLE_PX
    if is_uncatchable and (
        squad.is_engaged or world.buildings.armed.near(raid.center, 12 * TILE_PX)
    ):
        return True
    return policy.ignores_raid(outlook.settings, squad.value, raid_value(raid), onward_px, back_px)
