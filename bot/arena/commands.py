"""Unit commands: checked as they come, dropped in silence if invalid, and obeyed after a delay."""

from collections import Counter, deque

from bot.arena import modes
from bot.arena.abilities import SPELLS, Abilities
from bot.arena.board import IDLE, Board, assign, center_px
from bot.arena.construction import Construction
from bot.arena.fighting import IS_ARMED, WEAPON
from bot.arena.mending import IS_REPAIRED
from bot.arena.morphing import Morphing
from bot.arena.production import Production
from bot.arena.state import GAS, LATENCY_FRAMES, MOVES, Body, Task
from bot.bridge.codes import Do
from bot.bridge.purchases import IS_MORPHED
from bot.bridge.writer import Command
from bot.rules import Tech, UnitOrder, UnitType, Weapon, techs, units
from bot.rules.races import IS_EGG

_MERGES = {
    Tech.ARCHON_WARP: UnitOrder.ARCHON_WARP,
    Tech.DARK_ARCHON_MELD: UnitOrder.DARK_ARCHON_MELD,
}
_TO_PLACE = {
    Do.MOVE: UnitOrder.MOVE,
    Do.RIGHT_CLICK_POSITION: UnitOrder.MOVE,
    Do.ATTACK_MOVE: UnitOrder.ATTACK_MOVE,
    Do.UNLOAD_ALL_POSITION: UnitOrder.MOVE_UNLOAD,
}
_TO_UNIT = {Do.ATTACK_UNIT, Do.GATHER, Do.LOAD, Do.FOLLOW, Do.REPAIR, Do.RIGHT_CLICK_UNIT}
_QUEUEABLE = {*_TO_PLACE, *_TO_UNIT, Do.HOLD_POSITION, Do.STOP, Do.RETURN_CARGO, Do.UNLOAD_ALL}
_USES_TECH = {Do.USE_TECH, Do.USE_TECH_POSITION, Do.USE_TECH_UNIT}
_CANCELS = {Do.CANCEL_CONSTRUCTION, Do.CANCEL_MORPH}
_MODELLED = {
    *_QUEUEABLE,
    *_USES_TECH,
    *_CANCELS,
    *modes.TECHS,
    *(Do.BUILD, Do.TRAIN, Do.MORPH, Do.RESEARCH, Do.UPGRADE, Do.HALT_CONSTRUCTION),
    *(Do.BUILD_ADDON, Do.LIFT, Do.LAND, Do.UNLOAD, Do.SET_RALLY_POSITION),
}
_MODELLED_TECHS = {*SPELLS, *_MERGES, *modes.TOGGLES, Tech.HEALING}


class Commands:
    def __init__(
        self,
        board: Board,
        production: Production,
        construction: Construction,
        morphing: Morphing,
        abilities: Abilities,
    ) -> None:
        self._board, self._production, self._construction = board, production, construction
        self._morphing, self._abilities = morphing, abilities
        self._in_flight: deque[tuple[int, int, int, Task]] = deque()
        self.unmodelled: Counter[str] = Counter()

    def receive(self, side: int, command: Command) -> None:
        if name := _unmodelled_name(command):
            self.unmodelled[name] += 1
            return
        unit = self._unit(side, command.unit)
        if unit is None or unit["owner"] != side:
            return
        if command.do in _CANCELS:
            self._cancel(unit)
        elif command.do in (Do.TRAIN, Do.MORPH) and _is_morph(command.extra):
            self._morphing.morph(unit, command.extra)
        elif (
            _obeys(unit) and not self._book(unit, command) and (task := self._accept(unit, command))
        ):
            due = self._board.frame + LATENCY_FRAMES
            unit["promise"], unit["promised_until"] = task, due
            self._in_flight.append((due, command.unit, unit["kind"], task))

    def deliver(self) -> None:
        while self._in_flight and self._in_flight[0][0] <= self._board.frame:
            _, unit_id, kind, task = self._in_flight.popleft()
            unit = self._board.bodies[unit_id]
            if unit["kind"] == kind and _obeys(unit):
                assign(unit, task)

    def _unit(self, side: int, unit_id: int) -> Body:
        unit = self._board.bodies[unit_id] if 0 <= unit_id < self._board.next_id else None
        return unit if unit is not None and unit["alive"] and unit["seen_by"] >> side & 1 else None

    def _cancel(self, unit: Body) -> None:
        if unit["build_left"] and (unit["regrowing"] or IS_EGG[unit["kind"]]):
            self._morphing.cancel(unit)
        elif unit["build_left"] and units.IS_BUILDING[unit["kind"]]:
            self._construction.cancel(unit)

    def _book(self, unit: Body, command: Command) -> bool:
        """Carry out a command that latency compensation shows at once, if this is one."""
        do, extra, production = command.do, command.extra, self._production
        if do == Do.TRAIN:
            production.train(unit, extra)
        elif do == Do.RESEARCH:
            production.research(unit, extra)
        elif do == Do.UPGRADE:
            production.upgrade(unit, extra)
        elif do == Do.SET_RALLY_POSITION:
            production.rallies[command.unit] = self._place(command)
        elif do == Do.BUILD_ADDON:
            self._construction.add_on(unit, extra)
        elif do == Do.LIFT:
            self._construction.lift(unit)
        elif do in modes.TECHS or do == Do.USE_TECH:
            modes.switch(self._board, unit, do, extra)
        else:
            return False
        return True

    def _accept(self, unit: Body, command: Command) -> Task | None:
        do, _, target_id, x, y, extra = command
        kind, at_px = unit["kind"], self._place(command)
        if do in _TO_UNIT or do == Do.USE_TECH_UNIT:
            target = self._unit(unit["owner"], target_id)
            if target is not None and target_id != command.unit:
                return self._task_on(unit, command, target)
        elif do in (Do.STOP, Do.HALT_CONSTRUCTION):
            return IDLE
        elif do == Do.USE_TECH_POSITION and self._abilities.may_cast(unit, extra):
            return Task(techs.ORDER[extra], -1, *at_px)
        elif do in (Do.UNLOAD, Do.UNLOAD_ALL) and units.SPACE_GIVEN[kind]:
            # Its target is itself, so it has arrived wherever it is.
            leaving = target_id if do == Do.UNLOAD else -1
            is_loaded = self._board.held_by(unit)
            return Task(UnitOrder.MOVE_UNLOAD, command.unit, what=leaving) if is_loaded else None
        elif not _can_move(unit):
            return None
        elif do in _TO_PLACE:
            return Task(_TO_PLACE[Do(do)], -1, *at_px)
        elif do == Do.USE_TECH_POSITION and (kind, extra) == (UnitType.MEDIC, Tech.HEALING):
            return Task(UnitOrder.ATTACK_MOVE, -1, *at_px)
        elif do == Do.HOLD_POSITION:
            return Task(UnitOrder.HOLD_POSITION)
        elif do == Do.BUILD and self._construction.may_build(unit, extra, (x, y)):
            return Task(UnitOrder.PLACE_BUILDING, -1, *center_px(extra, (x, y)), extra)
        elif (
            do == Do.LAND and unit["lifted"] and self._board.can_place(kind, unit["owner"], (x, y))
        ):
            return Task(UnitOrder.BUILDING_LAND, -1, *center_px(kind, (x, y)))
        elif do == Do.RETURN_CARGO:
            return _return_cargo(unit)
        return None

    def _place(self, command: Command) -> tuple[int, int]:
        width_px, height_px = self._board.facts["width_px"], self._board.facts["height_px"]
        return min(max(command.x, 0), width_px - 1), min(max(command.y, 0), height_px - 1)

    def _task_on(self, unit: Body, command: Command, target: Body) -> Task | None:
        do, kind, is_own = command.do, unit["kind"], target["owner"] == unit["owner"]
        clicked, order = do == Do.RIGHT_CLICK_UNIT, None
        mends = kind == UnitType.SCV and is_own and (clicked or do == Do.REPAIR)
        if do == Do.USE_TECH_UNIT:
            if self._abilities.may_cast(unit, command.extra):
                return Task(techs.ORDER[command.extra], -1, int(target["x"]), int(target["y"]))
            if is_own and target["kind"] == kind and command.extra in units.ABILITIES[kind]:
                order = _MERGES.get(Tech(command.extra))
            if is_own and (kind, command.extra) == (UnitType.MEDIC, Tech.HEALING):
                order = UnitOrder.FOLLOW  # it heals whoever is beside it
        elif mends and self._construction.is_abandoned(target):
            return self._construction.take_over(unit, target)
        elif mends and _needs_repair(target) and not (clicked and _harvest_order(unit, target)):
            order = UnitOrder.REPAIR
        elif (clicked or do == Do.GATHER) and (harvest := _harvest_order(unit, target)):
            order = harvest
        elif (clicked or do == Do.LOAD) and self._abilities.fits(target, unit):
            order = UnitOrder.ENTER_TRANSPORT
        elif (clicked or do == Do.LOAD) and self._abilities.fits(unit, target):
            order = UnitOrder.PICKUP_TRANSPORT
        elif do == Do.ATTACK_UNIT or (
            clicked and target["owner"] == 1 - unit["owner"] and IS_ARMED[kind]
        ):
            order = UnitOrder.ATTACK_UNIT if _may_attack(unit, target) else None
        elif clicked and is_own and units.IS_DEPOT[target["kind"]] and unit["carrying"]:
            return _return_cargo(unit)
        elif (clicked or do == Do.FOLLOW) and _can_move(unit):
            order = UnitOrder.FOLLOW
        return Task(order, command.target, int(target["x"]), int(target["y"])) if order else None


def _unmodelled_name(command: Command) -> str | None:
    do, extra = command.do, command.extra
    if do not in _MODELLED:
        return Do(do if 0 <= do < len(Do) else Do.UNKNOWN).name.lower()
    if do in _QUEUEABLE and extra:
        return f"queued_{Do(do).name.lower()}"
    if do in _USES_TECH and extra not in _MODELLED_TECHS:
        return next((tech for tech in Tech if tech == extra), Tech.UNKNOWN).name.lower()
    return None


def _obeys(unit: Body) -> bool:
    busy = unit["build_left"] or unit["stasis"] or unit["task"]["order"] == UnitOrder.HARVEST_GAS
    busy = busy or unit["task"]["order"] in modes.SWITCH_FRAMES
    return not busy and unit["powered"] and unit["inside"] < 0


def _can_move(unit: Body) -> bool:
    return (MOVES[unit["kind"]] and not unit["burrowed"]) or unit["lifted"]


def _is_morph(kind: int) -> bool:
    return 0 <= kind < UnitType.NONE and bool(IS_MORPHED[kind])


def _needs_repair(unit: Body) -> bool:
    is_hurt = unit["hp"] < units.MAX_HP[unit["kind"]] and not unit["build_left"]
    return is_hurt and IS_REPAIRED[unit["kind"]]


def _harvest_order(worker: Body, source: Body) -> UnitOrder | None:
    if not units.IS_WORKER[worker["kind"]]:
        return None
    if units.IS_REFINERY[source["kind"]] and source["owner"] == worker["owner"]:
        return None if source["build_left"] else UnitOrder.MOVE_TO_GAS
    return UnitOrder.MOVE_TO_MINERALS if units.IS_MINERAL[source["kind"]] else None


def _return_cargo(worker: Body) -> Task | None:
    order = UnitOrder.RETURN_GAS if worker["carrying"] == GAS else UnitOrder.RETURN_MINERALS
    return Task(order) if worker["carrying"] else None


def _may_attack(unit: Body, target: Body) -> bool:
    has_weapon = (
        WEAPON[unit["kind"], int(units.IS_FLYER[target["kind"]] or target["lifted"])] != Weapon.NONE
    )
    is_immune = target["stasis"] or units.IS_INVINCIBLE[target["kind"]]
    return has_weapon and not is_immune and target["detected_by"] >> unit["owner"] & 1
