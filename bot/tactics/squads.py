"""Units with one role that stand together are a squad, so squads merge and split as they move."""

import enum
from collections import Counter
from dataclasses import dataclass

import numpy as np

from bot.assessment.groups import groups_of
from bot.bridge.observation import MAX_UNITS
from bot.orders import Order
from bot.rules import TILE_PX, Point, UnitType
from bot.world import Holder, Units, World

LINK_PX = 8 * TILE_PX


class Role(enum.IntEnum):
    ARMY = 0
    GUARD = 1
    """Detached to deal with a raid."""
    RAIDER = 2
    SCOUT = 3
    """Each scout is a squad of its own."""
    DETACHED = 4
    """Given its own part in a plan: a flank, a raid or a drop."""


@dataclass(eq=False)
class Squad:
    id: int
    role: Role
    units: Units
    center_px: Point
    order: Order | None = None

    @property
    def flies(self) -> bool:
        return bool(self.units.flying.all())

    @property
    def is_engaged(self) -> bool:
        return bool(self.units.cooldown.any())

    @property
    def can_fight(self) -> bool:
        return bool(self.units.armed)


class Squads:
    def __init__(self, world: World) -> None:
        self._world = world
        self.all: list[Squad] = []
        self._roles = np.zeros(MAX_UNITS, np.int8)
        self._squad_of = np.zeros(MAX_UNITS, np.int32)
        self._next_id = 1

    def with_role(self, role: Role) -> list[Squad]:
        """The most costly first."""
        return [squad for squad in self.all if squad.role is role]

    def members(self, role: Role) -> Units:
        world = self._world
        held = world.ledger.held(world.own, Holder.TACTICS)
        return held.where(self._roles.take(held.id) == role.value)

    def assign(self, units: Units, role: Role) -> None:
        self._roles[units.id] = role
        for unit in units.id.tolist():
            self._world.ledger.take(unit, Holder.TACTICS)

    def enlist(self) -> None:
        recruits = self._world.ledger.free(self._world.army)
        if recruits:
            self.assign(recruits, Role.ARMY)
            self.assign(recruits.of(UnitType.DARK_TEMPLAR), Role.RAIDER)

    def regroup(self) -> None:
        """Each group keeps the identity and order of the squad that most of it came from."""
        earlier = {squad.id: squad for squad in self.all}
        self.all = []
        for role in Role:
            members = self.members(role)
            for group in (
                groups_of(members, 0 if role is Role.SCOUT else LINK_PX) if members else ()
            ):
                origins = Counter(self._squad_of.take(group.id).tolist()).most_common()
                squad = next((earlier.pop(i) for i, _ in origins if i in earlier), None)
                if squad is None or squad.role is not role:
                    squad = Squad(self._next_id, role, group, group.center)
                    self._next_id += 1
                middle = group[group.distances_to(group.center).argmin()]
                squad.units, squad.center_px = group, middle.at
                self._squad_of[group.id] = squad.id
                self.all.append(squad)
