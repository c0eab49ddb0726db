"""Training and research. A purchase that is not allowed does nothing.

Purchases are booked at once and start late, which is how latency compensation makes them look.
"""

from bot.arena.board import IDLE, Board, assign
from bot.arena.state import LATENCY_FRAMES, Body, Task
from bot.bridge.gate import QUEUE_SLOTS, Price, price_of
from bot.rules import Point, Tech, UnitOrder, UnitType, Upgrade, techs, units, upgrades
from bot.rules.races import forms_of

_EXIT_FRAMES = 2  # on top of a unit's listed time
_HANGARS = {
    UnitType.SCARAB: (5, 10, Upgrade.REAVER_CAPACITY),
    UnitType.INTERCEPTOR: (4, 8, Upgrade.CARRIER_CAPACITY),
}


class Production:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._levels = board.facts["levels"]
        self._queues: dict[int, list[UnitType]] = {}
        self.rallies: dict[int, Point] = {}

    def train(self, maker: Body, kind: int) -> None:
        queue = self._queues.setdefault(int(maker["id"]), [])
        if len(queue) == QUEUE_SLOTS or not self._board.may_make(maker, kind):
            return
        is_trained = units.CAN_PRODUCE[maker["kind"]] and not units.IS_BUILDING[kind]
        if not is_trained or not self._has_room(maker, UnitType(kind), len(queue)):
            return
        self._board.pay(maker["owner"], price_of(UnitType(kind)))
        queue.append(UnitType(kind))
        maker["queue_length"], maker["making"] = len(queue), queue[0]
        if len(queue) == 1:
            self._start(maker, queue[0], LATENCY_FRAMES)

    def research(self, lab: Body, tech: int) -> None:
        if 0 <= tech < techs.COUNT and not self._board.researched[lab["owner"], tech]:
            facts = techs.BUILDING[tech], techs.NEEDS[tech], techs.FRAMES[tech]
            self._study(lab, "tech", tech, price_of(Tech(tech)), *facts)

    def upgrade(self, lab: Body, upgrade: int) -> None:
        if not 0 <= upgrade < upgrades.COUNT:
            return
        if (level := self._levels[lab["owner"], upgrade]) < upgrades.LEVELS[upgrade]:
            needs, frames = upgrades.NEEDS[upgrade][level], upgrades.FRAMES[upgrade][level]
            price = price_of(Upgrade(upgrade), level)
            self._study(lab, "upgrade", upgrade, price, upgrades.BUILDING[upgrade], needs, frames)

    def finish(self, unit: Body) -> None:
        """A unit, or its work, is done."""
        if unit["tech"] != Tech.NONE:
            self._board.researched[unit["owner"], unit["tech"]], unit["tech"] = True, Tech.NONE
        elif unit["upgrade"] != Upgrade.NONE:
            self._levels[unit["owner"], unit["upgrade"]] += 1
            unit["upgrade"] = Upgrade.NONE
        elif queue := self._queues.get(int(unit["id"])):
            self._release(unit, queue.pop(0))
            unit["queue_length"], unit["making"] = len(queue), queue[0] if queue else UnitType.NONE
        else:
            unit["regrowing"] = False
            assign(unit, IDLE)
            self._board.touch(unit)
            helpers = self._board.living(unit["owner"])
            tasks = helpers["task"]
            for helper in helpers["id"][(tasks["target"] == unit["id"]) & (tasks["what"] >= 0)]:
                assign(self._board.bodies[helper], IDLE)  # its SCV, or an add-on's building

    def resume(self) -> None:
        """Start queued units, as far as there is supply for them."""
        for maker_id, queue in self._queues.items():
            if queue:
                maker = self._board.bodies[maker_id]
                if not maker["work_left"] and maker["alive"] and self._has_room(maker, queue[0], 0):
                    self._start(maker, queue[0], 0)

    def _start(self, maker: Body, kind: UnitType, delay_frames: int) -> None:
        maker["work_left"] = units.BUILD_FRAMES[kind] + _EXIT_FRAMES + delay_frames
        if kind not in _HANGARS:
            unit = self._board.spawn(kind, maker["owner"], (maker["x"], maker["y"]))
            unit["inside"], unit["build_left"] = maker["id"], maker["work_left"]
            self._board.count_supply()

    def _release(self, maker: Body, kind: UnitType) -> None:
        if kind in _HANGARS:
            maker["ammo"] += 1
            return
        (unit,) = self._board.held_by(maker)
        unit["inside"], unit["build_left"] = -1, 0
        below_px = maker["y"] + units.DOWN_PX[maker["kind"]] + units.UP_PX[kind] + 1
        unit["y"] = min(below_px, self._board.facts["height_px"] - 1)
        if rally := self.rallies.get(int(maker["id"])):
            assign(unit, Task(UnitOrder.MOVE, -1, *rally))

    def _has_room(self, maker: Body, kind: UnitType, queued: int) -> bool:
        if kind in _HANGARS:
            plain, upgraded, upgrade = _HANGARS[kind]
            return maker["ammo"] + queued < (
                upgraded if self._levels[maker["owner"], upgrade] else plain
            )
        used, total = self._board.supply[maker["owner"]]
        return used + units.SUPPLY[kind] <= total

    def _study(
        self, lab: Body, field: str, what: int, price: Price, place: int, needs: int, frames: int
    ) -> None:
        board, owner = self._board, lab["owner"]
        is_free = lab["kind"] in forms_of(place) and not (lab["work_left"] or lab["lifted"])
        is_new = what not in board.living(owner)[field]
        if is_free and is_new and board.has(owner, needs) and board.affords(owner, price):
            board.pay(owner, price)
            lab[field], lab["work_left"] = what, frames + LATENCY_FRAMES
