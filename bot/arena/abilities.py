"""What units do at the end of an errand: spells, merging, loading and unloading."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.arena.board import Board, assign
from bot.arena.fighting import STORM_PULSE_FRAMES
from bot.arena.state import Body, Task
from bot.rules import WALK_PX, Tech, UnitOrder, UnitType, Upgrade, techs, units

SPELLS = (Tech.PSIONIC_STORM, Tech.STASIS_FIELD, Tech.SCANNER_SWEEP, Tech.SPIDER_MINES)
CAST_BY = {int(techs.ORDER[tech]): tech for tech in SPELLS}
"""Each spell, by the order that casts it."""
_MINE_DIGGING_FRAMES, _SWEEP_FRAMES = 60, 262
_SPELL_RADIUS_PX = 48
_STORM_FRAMES, _STASIS_FRAMES, _CAST_FRAMES = 64, 1048, 45
_UNLOAD_FRAMES, _DROPPED_REAVER_FRAMES = 15, 30
_MERGED = {UnitType.HIGH_TEMPLAR: UnitType.ARCHON, UnitType.DARK_TEMPLAR: UnitType.DARK_ARCHON}


class Storm(NamedTuple):
    id: int
    owner: int
    caster: int
    x: int
    y: int
    ends: int


class Abilities:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._storms_cast = 0
        self.storms: list[Storm] = []

    def may_cast(self, caster: Body, tech: int) -> bool:
        if tech not in SPELLS or tech not in units.ABILITIES[caster["kind"]]:
            return False
        known = (
            techs.BUILDING[tech] == UnitType.NONE or self._board.researched[caster["owner"], tech]
        )
        has_ammo = tech != Tech.SPIDER_MINES or caster["ammo"]
        return bool(known and has_ammo and caster["energy"] >= techs.ENERGY[tech])

    def cast(self, caster: Body, task: Task) -> None:
        tech = CAST_BY[task.order]
        if not self.may_cast(caster, tech):
            return
        if caster["spell_cooldown"]:
            assign(caster, task)
            return
        caster["energy"] -= techs.ENERGY[tech]
        caster["spell_cooldown"] = _CAST_FRAMES
        if tech == Tech.SPIDER_MINES:
            caster["ammo"] -= 1
            mine = self._board.spawn(UnitType.SPIDER_MINE, caster["owner"], (task.x, task.y))
            mine["pause"] = _MINE_DIGGING_FRAMES
        elif tech == Tech.SCANNER_SWEEP:
            sweep = self._board.spawn(UnitType.SCANNER_SWEEP, caster["owner"], (task.x, task.y))
            sweep["lifetime"] = _SWEEP_FRAMES
        elif tech == Tech.PSIONIC_STORM:
            self._storms_cast += 1
            ends = self._board.frame + _STORM_FRAMES
            self.storms.append(
                Storm(self._storms_cast, caster["owner"], caster["id"], task.x, task.y, ends)
            )
        else:
            caught = self._caught(task.x, task.y)
            self._board.bodies["stasis"][caught[caught != caster["id"]]] = _STASIS_FRAMES

    def rage(self) -> None:
        """All storms pulse together, so that they do not stack."""
        frame = self._board.frame
        self.storms = [storm for storm in self.storms if storm.ends >= frame]
        for storm in self.storms if frame % STORM_PULSE_FRAMES == 0 else ():
            caught = self._caught(storm.x, storm.y)
            self._board.bodies["stormed"][caught] = STORM_PULSE_FRAMES + 1  # timers run down first

    def merge(self, unit: Body, task: Task) -> None:
        partner = self._board.bodies[task.target]
        is_free = partner["alive"] and partner["inside"] < 0
        if is_free and unit["kind"] in _MERGED and partner["kind"] == unit["kind"]:
            self._board.remove(partner)
            self._board.become(unit, _MERGED[unit["kind"]], unit["owner"])
            unit["build_left"] = units.BUILD_FRAMES[unit["kind"]]
            assign(unit, Task(UnitOrder.COMPLETING_ARCHON_SUMMON))

    def fits(self, transport: Body, passenger: Body) -> bool:
        space = units.SPACE_GIVEN[transport["kind"]] - units.SPACE[passenger["kind"]]
        taken = sum(units.SPACE[other["kind"]] for other in self._board.held_by(transport))
        is_free = passenger["inside"] < 0 and not passenger["build_left"] + passenger["stasis"]
        owner, kind = transport["owner"], passenger["kind"]
        if transport["kind"] == UnitType.OVERLORD:
            is_free &= self._board.facts["levels"][owner, Upgrade.VENTRAL_SACS] > 0
        elif transport["kind"] == UnitType.BUNKER:
            is_free &= units.IS_ORGANIC[kind] and not transport["build_left"]
        is_free &= not passenger["burrowed"]
        return owner == passenger["owner"] and is_free and taken <= space

    def load(self, unit: Body, task: Task) -> None:
        other = self._board.bodies[task.target]
        transport, passenger = (
            (other, unit) if task.order == UnitOrder.ENTER_TRANSPORT else (unit, other)
        )
        if self.fits(transport, passenger):
            passenger["inside"] = transport["id"]
            assign(passenger, Task(UnitOrder.PLAYER_GUARD))
            self._count_guns(transport)

    def unload(self, transport: Body, task: Task) -> None:
        below = int(transport["x"]) // WALK_PX, int(transport["y"]) // WALK_PX
        leaving = [unit for unit in self._board.held_by(transport) if task.what in (-1, unit["id"])]
        if not leaving or not self._board.map.walkable[below]:
            return
        leaving[0]["inside"], transport["pause"] = -1, _UNLOAD_FRAMES
        if leaving[0]["kind"] == UnitType.REAVER:
            leaving[0]["cooldown"] = _DROPPED_REAVER_FRAMES
        if len(leaving) > 1:
            assign(transport, task)
        self._count_guns(transport)

    def _count_guns(self, bunker: Body) -> None:
        if bunker["kind"] == UnitType.BUNKER:
            kinds = np.array([unit["kind"] for unit in self._board.held_by(bunker)], np.intp)
            bunker["ammo"] = (units.CAN_ATTACK[kinds] & ~units.IS_WORKER[kinds]).sum()

    def _caught(self, x: int, y: int) -> NDArray[np.int64]:
        near = self._board.living()
        kinds = near["kind"]
        caught = ~units.IS_BUILDING[kinds] & (near["inside"] < 0)
        caught &= abs(near["x"] - x) <= _SPELL_RADIUS_PX + units.LEFT_PX[kinds]
        caught &= abs(near["y"] - y) <= _SPELL_RADIUS_PX + units.UP_PX[kinds]
        return near["id"][caught]
