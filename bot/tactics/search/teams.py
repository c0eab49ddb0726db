"""Our squads, cut into the parts that a plan can send different ways."""

import enum
from collections.abc import Callable
from typing import NamedTuple

from bot.tactics import parties
from bot.tactics.coordination import Coordinator
from bot.tactics.squads import Role, Squad, others
from bot.world import Units

MOST_SQUADS = 6
_WING_SHARE = 0.36
_SMALL_WING_SHARE = 0.18
_TWO_WINGS_ABOVE = 4500
_PARTY_ABOVE = 3000
_MOST_DETACHED_SHARE = 0.4


class Part(enum.Enum):
    BODY = "body"
    WING = "wing"
    SECOND_WING = "second wing"
    """A large army has two small wings. Both together are as large as the one of a smaller army."""
    CARGO = "cargo"
    """A transport and what it would carry."""
    PARTY = "party"
    """A few that could go for workers."""
    FLEET = "fleet"
    CASTER = "caster"
    OUT = "out"
    """A detachment of the plan in force."""
    BUSY = "busy"
    """It has a job that no plan of this decision changes."""


class Team(NamedTuple):
    part: Part
    units: Units
    squad: Squad


def split_into_teams(coordinator: Coordinator) -> list[Team]:
    """The leading squad's body comes first."""
    outlook = coordinator.outlook
    squads, world, doctrine = outlook.squads, outlook.world, outlook.doctrine
    leader = squads.leader
    fighters = [s for s in squads.all if s.can_fight and s.role is not Role.SCOUT]
    fighters.sort(key=lambda s: (s is not leader, s.role is not Role.DETACHED, -s.value))
    detached = sum(squad.value for squad in squads.with_role(Role.DETACHED))
    pickers: dict[Part, Callable[[Units], Units]] = {
        Part.CARGO: lambda group: parties.drop_party(group, world, doctrine, doctrine.cargo),
        Part.CASTER: lambda group: (
            parties.caster(group, world, doctrine.recall)
            or parties.caster(group, world, doctrine.disable)
        ),
        Part.FLEET: lambda group: parties.fleet(group, doctrine),
    }
    teams: list[Team] = []
    for squad in fighters[:MOST_SQUADS]:
        if squad.role is not Role.ARMY:
            operation, _ = coordinator.task_of(squad)
            is_out = operation is not None and not operation.plan.stands_alone
            teams.append(Team(Part.OUT if is_out else Part.BUSY, squad.units, squad))
            continue
        body, parts = squad.units, {}
        if detached <= _MOST_DETACHED_SHARE * world.army.value:
            wings = _wing_pickers(squad, coordinator) if squad is leader else {}
            for part, pick in {**pickers, **wings}.items():
                if group := pick(body):
                    body, parts[part] = others(body, group), group
                    pickers.pop(part, None)
        teams += [Team(Part.BODY, body, squad)] if body.armed else []
        teams += [Team(part, group, squad) for part, group in parts.items()]
    return teams


def _wing_pickers(leader: Squad, coordinator: Coordinator) -> dict[Part, Callable[[Units], Units]]:
    doctrine, pickers = coordinator.outlook.doctrine, {}
    if leader.value > _PARTY_ABOVE:
        pickers[Part.PARTY] = lambda group: parties.harassers(group, doctrine)
    if leader.value > _TWO_WINGS_ABOVE:
        pickers[Part.WING] = lambda group: parties.wing(group, doctrine, _SMALL_WING_SHARE)
        pickers[Part.SECOND_WING] = lambda group: parties.wing(
            group, doctrine, 1.2 * _SMALL_WING_SHARE
        )
    else:
        pickers[Part.WING] = lambda group: parties.wing(group, doctrine, _WING_SHARE)
    return pickers
