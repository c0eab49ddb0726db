"""Where a drop, a harassing party and a pack of hunters do best to go."""

import math

from bot.assessment.landings import FIELD_PX, is_hopeless_drop
from bot.assessment.signs import shows_air
from bot.rules import TILE_PX, Point, units
from bot.tactics.outlook import Outlook
from bot.tactics.squads import middle_px
from bot.tactics.targets import known_bases
from bot.world import Units

_PX_A_DEFENDER = 4.0  # for each resource's worth
_MAIN_WORTH_PX = 24 * TILE_PX
_LOYALTY_PX = 16 * TILE_PX
_EMPTY_FRAMES = 1200
"""A mineral line that was seen without workers is left alone for this long."""
_WORKERS_PX = 7 * TILE_PX
_PREY_MEMORY_FRAMES = 480
_COVER_DPF = 0.15  # for each hunter


def drop_site(outlook: Outlook, party: Units) -> Point | None:
    """The mineral line with the least defence, if any is not hopeless. The main is the richest."""
    world, from_px, main = outlook.world, middle_px(party), outlook.assessment.main
    costs = {}
    for base in known_bases(world, outlook.assessment):
        at_px = world.mineral_line_px(base)
        if not (is_deserted(outlook, at_px) or is_hopeless_drop(world, at_px, party)):
            guards = world.enemies.near(at_px, FIELD_PX).that(~units.IS_WORKER).armed
            costs[at_px] = _PX_A_DEFENDER * guards.value + 0.5 * math.dist(from_px, at_px)
            costs[at_px] -= _MAIN_WORTH_PX * (base is main)
    return min(costs, key=lambda at_px: costs[at_px], default=None)


def harassment_site(outlook: Outlook, party: Units, current: Point | None = None) -> Point | None:
    """The nearest mineral line whose defenders the party can beat, or that cannot see it."""
    world, from_px = outlook.world, middle_px(party)
    lines = [world.mineral_line_px(base) for base in known_bases(world, outlook.assessment)]
    lines.sort(key=lambda at_px: math.dist(at_px, from_px) - _LOYALTY_PX * (at_px == current))
    for at_px in lines:
        can_get = party.flying.all() or outlook.reach.can_walk(from_px, at_px)
        if can_get and not is_deserted(outlook, at_px) and dares(outlook, party, at_px):
            return at_px
    return None


def dares(outlook: Outlook, party: Units, at_px: Point) -> bool:
    """Whether a hit and run on a place is better than hopeless."""
    if party.cloaked.all():
        return not outlook.world.threat.detected[at_px[0] // TILE_PX, at_px[1] // TILE_PX]
    odds = outlook.assessment.odds_at(at_px, party, middle_px(party), hit_and_run=True)
    return odds > outlook.settings.hopeless_odds


def is_deserted(outlook: Outlook, line_px: Point) -> bool:
    world = outlook.world
    if world.frame - world.last_seen_at(line_px) > _EMPTY_FRAMES:
        return False
    workers = world.remembered_enemies.that(units.IS_WORKER)
    return not workers.where(workers.placed).near(line_px, _WORKERS_PX)


def hunting_ground(outlook: Outlook, pack: Units, current: Point | None) -> Point | None:
    """The nearest prey that is out of cover; failing that, the base that we have seen least."""
    world, from_px = outlook.world, middle_px(pack)
    hits_air = bool(pack.air_dpf.any())
    prey = world.enemies.seen_since(world.frame - _PREY_MEMORY_FRAMES)
    prey = prey.where(~(prey.hidden | units.IS_BUILDING[prey.type]) & (prey.flying == hits_air))
    guns = world.enemies.where(~world.enemies.flying) if pack.flying.all() else world.enemies
    guns = guns.where((guns.air_dpf if pack.flying.all() else guns.ground_dpf) > 0)
    guns = guns.that(~units.IS_WORKER)
    prey = prey.where(prey.distances_to_nearest(guns) > 5 * TILE_PX)
    if victim := prey.nearest(from_px):
        return victim.at
    danger = world.threat.air if pack.flying.all() else world.threat.ground
    bases = known_bases(world, outlook.assessment) or outlook.assessment.starts
    bases = bases + [base for base in world.terrain.bases if base not in world.our_bases]
    places = [
        base.center_px
        for base in bases
        if danger[base.center_px[0] // TILE_PX, base.center_px[1] // TILE_PX]
        < _COVER_DPF * len(pack)
        if pack.flying.all() or outlook.reach.can_walk(from_px, base.center_px)
    ]
    if current in places and world.frame - world.last_seen_at(current) > 16:
        return current
    theirs = {base.center_px for base in (*world.enemy_bases, *outlook.assessment.starts)}

    def news(at_px: Point) -> float:
        age = min(world.frame - world.last_seen_at(at_px), 4800)
        return age * (3 if at_px in theirs else 1) - 0.5 * math.dist(at_px, from_px)

    return max(places, key=news, default=None)


def may_hunt(outlook: Outlook, pack: Units) -> bool:
    """Hunters mass once the enemy shows air fighters or their tech, and not on a guess."""
    assessment = outlook.assessment
    fighters = assessment.army.where(assessment.army.flying & (assessment.army.air_dpf > 0))
    if not pack.flying.all() or not (fighters or shows_air(outlook.world)):
        return True
    if len(pack) < outlook.settings.hunting_pack:
        return False
    return not fighters or assessment.odds_between(pack, fighters) > outlook.settings.turn_back_odds
