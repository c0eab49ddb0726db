"""Our squads, cut into the parts that a plan can send different ways."""

import enum
from typing import NamedTuple

import numpy as np

from bot.orders import Drop
from bot.rules import Point, UnitType, units
from bot.tactics.squads import Role, Squad, Squads
from bot.world import Units

MOST_SQUADS = 8
_SPLIT_ABOVE_VALUE = 1500
_WING_SHARE = 0.36
_WING_TYPES = (UnitType.ZEALOT, UnitType.DRAGOON, UnitType.ARCHON)


class Part(enum.Enum):
    BODY = "body"
    WING = "wing"
    CARGO = "cargo"
    """A shuttle and what it would carry."""


class Team(NamedTuple):
    part: Part
    units: Units
    squad: Squad
    goal_px: Point
    """Where the script would send it."""


def split_into_teams(squads: Squads, scripted_px: dict[int, Point], post_px: Point) -> list[Team]:
    """The leading squad's body comes first. Only one detachment is out at a time."""
    fighters = [squad for squad in squads.all if squad.can_fight and squad.role is not Role.SCOUT]
    fighters.sort(key=lambda squad: (squad.role is not Role.ARMY, -squad.units.value))
    fighters = fighters[:1] + sorted(fighters[1:], key=lambda s: -s.units.value)[: MOST_SQUADS - 1]
    may_split = not squads.with_role(Role.DETACHED)
    teams: list[Team] = []
    for squad in fighters:
        parts = {Part.BODY: squad.units}
        if squad.role is Role.DETACHED:
            parts = {Part.CARGO if isinstance(squad.order, Drop) else Part.WING: squad.units}
        elif may_split and squad.role is Role.ARMY:
            if all(team.part is not Part.CARGO for team in teams):
                _split_off(parts, Part.CARGO, _cargo(squad.units))
            if not teams:
                _split_off(parts, Part.WING, _wing(parts[Part.BODY]))
        obeys = fighters[0] if squad.role is Role.DETACHED else squad  # it would rejoin the army
        goal_px = scripted_px.get(obeys.id, post_px)
        teams += [Team(part, group, squad, goal_px) for part, group in parts.items() if group.armed]
    return teams


def _split_off(parts: dict[Part, Units], part: Part, group: Units) -> None:
    if group:
        body = parts[Part.BODY]
        parts[Part.BODY], parts[part] = body.where(~np.isin(body.id, group.id)), group


def _cargo(group: Units) -> Units:
    """A shuttle, with reavers first and zealots to fill it; nothing if it has no such load."""
    shuttles = group.of(UnitType.SHUTTLE)
    if not shuttles:
        return shuttles
    shuttle = shuttles[shuttles.health.argmax()]
    riders = group.where((group.transport < 0) | (group.transport == shuttle.id))
    riders = riders.nearest_first(shuttle.at)
    riders = riders.of(UnitType.REAVER) + riders.of(UnitType.ZEALOT)
    room = units.SPACE_GIVEN[UnitType.SHUTTLE]
    riders = riders.where(units.SPACE[riders.type].cumsum() <= room)
    enough = riders.of(UnitType.REAVER) or units.SPACE[riders.type].sum() == room
    return (shuttles.where(shuttles.id == shuttle.id) + riders) if enough else riders.of()


def _wing(group: Units) -> Units:
    """A third of a large squad, in the same mix."""
    able = group.of(*_WING_TYPES)
    if able.value < _SPLIT_ABOVE_VALUE:
        return able.of()
    able = able.take(np.lexsort((able.id, able.type)))
    chosen = np.diff((np.arange(len(able) + 1) * _WING_SHARE).astype(int)) > 0
    return able.where(chosen)
