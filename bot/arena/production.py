"""Spending: buildings, units and research. A purchase that is not allowed does nothing.

Purchases are booked at once and start late, which is how latency compensation makes them look.
"""

from bot.arena.board import IDLE, Board, assign, tile_of
from bot.arena.state import GAS, LATENCY_FRAMES, MINERALS, Body, Task
from bot.bridge.gate import QUEUE_SLOTS, Price, price_of
from bot.rules import Point, Tech, UnitOrder, UnitType, Upgrade, techs, units, upgrades

_EXIT_FRAMES = 2  # on top of a unit's listed time
_REFUND = 0.75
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

    def may_build(self, worker: Body, kind: int, tile: Point) -> bool:
        board, owner = self._board, worker["owner"]
        if not (self._may_make(worker, kind) and units.IS_BUILDING[kind]):
            return False
        (x, y), wide, high = tile, units.TILES_WIDE[kind], units.TILES_HIGH[kind]
        is_explored = board.explored[owner, x : x + wide, y : y + high].all()
        return bool(is_explored) and board.can_place(kind, owner, tile)

    def place(self, worker: Body, task: Task) -> None:
        """A building is checked again, and paid for, only when its worker gets there."""
        tile = tile_of(task.what, (task.x, task.y))
        if self.may_build(worker, task.what, tile):
            self._pay(worker, price_of(UnitType(task.what)))
            self._board.found(task.what, worker["owner"], tile)

    def cancel_construction(self, building: Body) -> None:
        if building["build_left"] and units.IS_BUILDING[building["kind"]]:
            minerals, gas, _ = price_of(UnitType(building["kind"]))
            self._pay(building, Price(-int(minerals * _REFUND), -int(gas * _REFUND)))
            self._board.remove(building)

    def train(self, maker: Body, kind: int) -> None:
        queue = self._queues.setdefault(int(maker["id"]), [])
        if len(queue) == QUEUE_SLOTS or not self._may_make(maker, kind):
            return
        if not units.CAN_PRODUCE[maker["kind"]] or not self._has_room(
            maker, UnitType(kind), len(queue)
        ):
            return
        self._pay(maker, price_of(UnitType(kind)))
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
            assign(unit, IDLE)
            self._board.touch(unit)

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

    def _may_make(self, maker: Body, kind: int) -> bool:
        return (
            0 <= kind < UnitType.NONE
            and units.BUILDER[kind] == maker["kind"]
            and self._affords(maker, price_of(UnitType(kind)))
            and all(self._board.has(maker["owner"], need) for need in units.NEEDS[kind])
        )

    def _study(
        self, lab: Body, field: str, what: int, price: Price, place: int, needs: int, frames: int
    ) -> None:
        board, owner = self._board, lab["owner"]
        is_free = lab["kind"] == place and not lab["work_left"]
        is_new = what not in board.living(owner)[field]
        if is_free and is_new and board.has(owner, needs) and self._affords(lab, price):
            self._pay(lab, price)
            lab[field], lab["work_left"] = what, frames + LATENCY_FRAMES

    def _affords(self, unit: Body, price: Price) -> bool:
        stock = self._board.facts["stock"][unit["owner"]]
        return stock[MINERALS] >= price.minerals and stock[GAS] >= price.gas

    def _pay(self, unit: Body, price: Price) -> None:
        stock = self._board.facts["stock"][unit["owner"]]
        stock[MINERALS] -= price.minerals
        stock[GAS] -= price.gas
