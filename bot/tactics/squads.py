"""Units with one job that stand together are a squad, so squads merge and split as they move."""

import enum
from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np

from bot.assessment.groups import groups_of
from bot.bridge.observation import MAX_UNITS
from bot.orders import Drop, Order
from bot.rules import TILE_PX, Point, units
from bot.runtime.arrays import Bools
from bot.tactics.doctrine import Doctrine
from bot.world import Holder, Units, World
from bot.world.census import Group
from bot.world.query import IS_SOLDIER, is_among

LINK_PX = 8 * TILE_PX
_ANY_DISTANCE_PX = 1 << 14
_TEAMS = 1 << 20


class Role(enum.IntEnum):
    ARMY = 0
    GUARD = 1
    """Detached to deal with a raid. Each raid has a team of its own."""
    RAIDER = 2
    SCOUT = 3
    """Each scout is a squad of its own."""
    DETACHED = 4
    """Given its own part in a plan. Each detachment is a team, and one squad wherever it is."""
    LOOKOUT = 5
    """A detector or transport that is no soldier, such as an overlord, with nothing else to do."""
    EXPENDABLE = 6
    """Its supply is wanted for something better."""


_LINKS_PX = {Role.SCOUT: 0, Role.DETACHED: _ANY_DISTANCE_PX}


@dataclass(eq=False)
class Squad:
    """Units that share one order."""

    id: int
    role: Role
    units: Units
    center_px: Point
    """Where its middlemost unit stands."""
    order: Order | None = None
    team: int = 0
    """Tells apart the squads of one role that have different jobs."""
    value: int = 0
    flies: bool = False
    can_fight: bool = False

    @property
    def is_engaged(self) -> bool:
        return bool(np.count_nonzero(self.units.cooldown))

    @property
    def is_dropping(self) -> bool:
        return isinstance(self.order, Drop)


class Squads:
    def __init__(self, world: World, doctrine: Doctrine) -> None:
        self._world = world
        self.all: list[Squad] = []
        self._jobs = np.zeros(MAX_UNITS, np.int32)
        self._squad_of = np.zeros(MAX_UNITS, np.int32)
        self._next_id = 1
        self._usual_role = np.where(IS_SOLDIER, Role.ARMY.value, Role.LOOKOUT.value)
        self._usual_role[list(doctrine.raiders)] = Role.RAIDER
        self._is_ours = IS_SOLDIER | units.type_mask(doctrine.detector, world.types.transport)

    @property
    def leader(self) -> Squad | None:
        """The army's most costly squad that can fight."""
        return next((s for s in self.all if s.role is Role.ARMY and s.can_fight), None)

    def with_role(self, role: Role) -> list[Squad]:
        """Team by team, the most costly first."""
        return [squad for squad in self.all if squad.role is role]

    def members(self, *roles: Role) -> Units:
        held = self._world.held(self._world.ids_of(Group.OWN), Holder.TACTICS)
        found = self._jobs.take(held.id) // _TEAMS
        return held.where(_role_mask(roles).take(found))

    def assign(self, group: Units, role: Role, team: int = 0) -> None:
        self._jobs[group.id] = role * _TEAMS + team
        for unit in group.id.tolist():
            self._world.ledger.take(unit, Holder.TACTICS)

    def dismiss(self, group: Units) -> None:
        """Send units back to their usual role, and workers back to work."""
        self._jobs[group.id] = self._usual_role.take(group.type) * _TEAMS
        for unit in group.that(~self._is_ours).id.tolist():
            self._world.ledger.release(unit)

    def enlist(self) -> None:
        own = self._world.own
        recruits = self._world.ledger.free(own.where(self._is_ours.take(own.type) & own.completed))
        if recruits:
            self.assign(recruits, Role.ARMY)
            self.dismiss(recruits)

    def regroup(self) -> None:
        """Each group keeps the identity and order of the squad that most of it came from."""
        earlier = {squad.id: squad for squad in self.all}
        held = self._world.held(self._world.ids_of(Group.OWN), Holder.TACTICS)
        jobs, self.all = self._jobs.take(held.id), []
        for job in sorted(set(jobs.tolist())):
            role, team = Role(job // _TEAMS), job % _TEAMS
            for group in groups_of(held.where(jobs == job), _LINKS_PX.get(role, LINK_PX)):
                origins = Counter(self._squad_of.take(group.id).tolist()).most_common()
                heirs = (i for i, _ in origins if i in earlier and earlier[i].role is role)
                if (squad := earlier.pop(next(heirs, 0), None)) is None:
                    squad = Squad(self._next_id, role, group, group.center)
                    self._next_id += 1
                squad.units, squad.team, squad.center_px = group, team, middle_px(group)
                squad.value, squad.flies = group.value, bool(group.flying.all())
                squad.can_fight = bool((group.ground_dpf + group.air_dpf).any())
                self._squad_of[group.id] = squad.id
                self.all.append(squad)


@cache
def _role_mask(roles: tuple[Role, ...]) -> Bools:
    return np.isin(np.arange(len(Role)), roles)


def middle_px(group: Units) -> Point:
    """Where the middlemost unit stands. The mean of the places may be over a cliff."""
    index = group.distances_to(group.center).argmin() if len(group) > 2 else 0
    return int(group.x[index]), int(group.y[index])


def first(group: Units, count: int) -> Units:
    return group.take(np.arange(min(max(count, 0), len(group))))


def others(group: Units, taken: Units) -> Units:
    return group.where(~is_among(group.id, taken.id)) if taken else group
