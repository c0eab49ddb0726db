"""One side's units during a run: which group each belongs to, and getting them ready."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from bot.bridge.codes import Do
from bot.bridge.observation import UNIT, Observation, UnitRows
from bot.bridge.writer import Command
from bot.lab.scenes.layout import Placed
from bot.lab.scenes.scene import Group
from bot.rules import UnitType, units
from bot.world.query import IS_BYPRODUCT

_ASK_EVERY_FRAMES = 6
_ARMING_FRAMES = 24


class Troupe:
    def __init__(self, cast: Iterable[Placed]) -> None:
        self._cast = list(cast)
        self._group_of: dict[int, Group] = {}
        self.rows: UnitRows = np.zeros(0, UNIT)
        """The side's living units, as it last saw them."""
        self.unready: set[str] = set()
        """The groups that have yet to burrow, cloak, arm or board."""

    def see(self, observation: Observation, player: int) -> None:
        rows = observation.units
        self.rows = rows.compress((rows["player"] == player) & ~IS_BYPRODUCT.take(rows["type"]))
        if observation.frame == 0:
            self._call_roll()

    def ids(self, groups: Iterable[str]) -> list[int]:
        """Of these groups' units, living or dead."""
        names = set(groups)
        return [unit for unit, group in self._group_of.items() if group.name in names]

    def among(self, groups: Iterable[str]) -> UnitRows:
        return self.rows.compress(np.isin(self.rows["id"], self.ids(groups)))

    def prepare(self, frame: int) -> list[Command]:
        """The commands for what a map cannot say."""
        if frame % _ASK_EVERY_FRAMES:
            return []
        self.unready, commands = set(), []
        for unit in self.rows:
            group = self._group_of.get(unit["id"])
            if group and (wanted := self._preparation(unit, group, frame)) is not None:
                self.unready.add(group.name)
                commands += wanted
        return commands

    def _preparation(self, unit: Any, group: Group, frame: int) -> list[Command] | None:
        """None once the unit is ready."""
        me = int(unit["id"])
        if group.state and not unit[group.state]:
            return [Command(Do.BURROW if group.state == "burrowed" else Do.CLOAK, me)]
        if group.ammo and group.type == UnitType.NUCLEAR_SILO:  # a frame does not show its missile
            return (
                [Command(Do.TRAIN, me, extra=UnitType.NUCLEAR_MISSILE)]
                if frame < _ARMING_FRAMES
                else None
            )
        if unit["ammo"] < group.ammo:
            kind = UnitType.SCARAB if group.type == UnitType.REAVER else UnitType.INTERCEPTOR
            missing = group.ammo - int(unit["ammo"])
            return [] if unit["queue_length"] else [Command(Do.TRAIN, me, extra=kind)] * missing
        if group.inside and unit["transport"] < 0:
            boarders = [i for i, other in self._group_of.items() if other.inside == group.inside]
            transports = self.ids([group.inside])
            transport = transports[boarders.index(me) % len(transports)]
            return [Command(Do.RIGHT_CLICK_UNIT, me, transport)] if unit["idle"] else []
        if group.type == UnitType.SPIDER_MINE and not unit["burrowed"]:
            return []
        if units.IS_ALWAYS_CLOAKED[group.type] and not (unit["cloaked"] or unit["transport"] >= 0):
            return []  # OpenBW takes a few frames over it
        return None

    def _call_roll(self) -> None:
        """Each engine numbers units in its own way, so they are known by type and place."""
        rows = self.rows
        free = np.ones(len(rows), np.bool_)
        for _, group, (x, y) in self._cast:
            unclaimed = (rows["type"] == group.type) & free
            if unclaimed.any():
                index = np.where(unclaimed, np.hypot(rows["x"] - x, rows["y"] - y), np.inf).argmin()
                free[index] = False
                self._group_of[int(rows["id"][index])] = group
