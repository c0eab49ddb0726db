"""Unit commands: checked as they come, dropped in silence if invalid, and obeyed after a delay."""

from collections import Counter, deque

from bot.arena.abilities import Abilities
from bot.arena.board import IDLE, Board, assign, center_px
from bot.arena.fighting import IS_ARMED, WEAPON
from bot.arena.production import Production
from bot.arena.state import GAS, LATENCY_FRAMES, Body, Task
from bot.bridge.codes import Do
from bot.bridge.writer import Command
from bot.rules import Tech, UnitOrder, Weapon, techs, units

_SPELLS = (Tech.PSIONIC_STORM, Tech.STASIS_FIELD)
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
_TO_UNIT = {Do.ATTACK_UNIT, Do.GATHER, Do.LOAD, Do.FOLLOW, Do.RIGHT_CLICK_UNIT}
_QUEUEABLE = {*_TO_PLACE, *_TO_UNIT, Do.HOLD_POSITION, Do.STOP, Do.RETURN_CARGO, Do.UNLOAD_ALL}
_USES_TECH = {Do.USE_TECH, Do.USE_TECH_POSITION, Do.USE_TECH_UNIT}
_MODELLED = {
    *_QUEUEABLE,
    *_USES_TECH,
    *(Do.BUILD, Do.TRAIN, Do.RESEARCH, Do.UPGRADE, Do.CANCEL_CONSTRUCTION),
    *(Do.UNLOAD, Do.SET_RALLY_POSITION),
}


class Commands:
    def __init__(self, board: Board, production: Production, abilities: Abilities) -> None:
        self._board, self._production, self._abilities = board, production, abilities
        self._in_flight: deque[tuple[int, int, int, Task]] = deque()
        self.unmodelled: Counter[str] = Counter()

    def receive(self, side: int, command: Command) -> None:
        if name := _unmodelled_name(command):
            self.unmodelled[name] += 1
            return
        unit = self._unit(side, command.unit)
        if unit is None or unit["owner"] != side:
            return
        if command.do == Do.CANCEL_CONSTRUCTION:
            self._production.cancel_construction(unit)
        elif _obeys(unit) and (task := self._accept(unit, command)):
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

    def _accept(self, unit: Body, command: Command) -> Task | None:
        """Book a purchase, or turn a command into a task."""
        do, _, target_id, x, y, extra = command
        facts, production = self._board.facts, self._production
        at_px = min(max(x, 0), facts["width_px"] - 1), min(max(y, 0), facts["height_px"] - 1)
        if do == Do.TRAIN:
            production.train(unit, extra)
        elif do == Do.RESEARCH:
            production.research(unit, extra)
        elif do == Do.UPGRADE:
            production.upgrade(unit, extra)
        elif do == Do.SET_RALLY_POSITION:
            production.rallies[command.unit] = at_px
        elif do in _TO_UNIT or do == Do.USE_TECH_UNIT:
            target = self._unit(unit["owner"], target_id)
            if target is not None and target_id != command.unit:
                return self._task_on(unit, command, target)
        elif do == Do.STOP:
            return IDLE
        elif not units.CAN_MOVE[unit["kind"]]:
            return None
        elif do in _TO_PLACE:
            return Task(_TO_PLACE[Do(do)], -1, *at_px)
        elif do == Do.HOLD_POSITION:
            return Task(UnitOrder.HOLD_POSITION)
        elif do == Do.BUILD and production.may_build(unit, extra, (x, y)):
            return Task(UnitOrder.PLACE_BUILDING, -1, *center_px(extra, (x, y)), extra)
        elif (
            do == Do.USE_TECH_POSITION
            and extra in _SPELLS
            and self._abilities.may_cast(unit, extra)
        ):
            return Task(techs.ORDER[extra], -1, *at_px)
        elif do == Do.RETURN_CARGO:
            return _return_cargo(unit)
        elif do in (Do.UNLOAD, Do.UNLOAD_ALL) and self._board.held_by(unit):
            # Its target is itself, so it has arrived wherever it is.
            return Task(
                UnitOrder.MOVE_UNLOAD, command.unit, what=target_id if do == Do.UNLOAD else -1
            )
        return None

    def _task_on(self, unit: Body, command: Command, target: Body) -> Task | None:
        do, kind, is_own = command.do, unit["kind"], target["owner"] == unit["owner"]
        clicked, order = do == Do.RIGHT_CLICK_UNIT, None
        if do == Do.USE_TECH_UNIT:
            if command.extra in _SPELLS and self._abilities.may_cast(unit, command.extra):
                return Task(techs.ORDER[command.extra], -1, int(target["x"]), int(target["y"]))
            if is_own and target["kind"] == kind and command.extra in units.ABILITIES[kind]:
                order = _MERGES.get(Tech(command.extra))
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
        elif (clicked or do == Do.FOLLOW) and units.CAN_MOVE[kind]:
            order = UnitOrder.FOLLOW
        return Task(order, command.target, int(target["x"]), int(target["y"])) if order else None


def _unmodelled_name(command: Command) -> str | None:
    do, extra = command.do, command.extra
    if do not in _MODELLED:
        return Do(do if 0 <= do < len(Do) else Do.UNKNOWN).name.lower()
    if do in _QUEUEABLE and extra:
        return f"queued_{Do(do).name.lower()}"
    if do in _USES_TECH and extra not in _SPELLS and extra not in _MERGES:
        return next((tech for tech in Tech if tech == extra), Tech.UNKNOWN).name.lower()
    return None


def _obeys(unit: Body) -> bool:
    busy = unit["build_left"] or unit["stasis"] or unit["task"]["order"] == UnitOrder.HARVEST_GAS
    return not busy and unit["powered"] and unit["inside"] < 0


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
    has_weapon = WEAPON[unit["kind"], int(units.IS_FLYER[target["kind"]])] != Weapon.NONE
    is_immune = target["stasis"] or units.IS_INVINCIBLE[target["kind"]]
    return has_weapon and not is_immune and target["detected_by"] >> unit["owner"] & 1
