"""Putting buildings up in each race's way, and Terran add-ons, lift-off and landing."""

from bot.arena.board import IDLE, Board, addon_tile, assign, tile_of
from bot.arena.state import Body, Task
from bot.bridge.purchases import price_of
from bot.rules import Point, Race, UnitOrder, UnitType, units

REFUND = 0.75
_LIFTING_FRAMES = 60


class Construction:
    def __init__(self, board: Board) -> None:
        self._board = board

    def may_build(self, worker: Body, kind: int, tile: Point) -> bool:
        board, owner = self._board, worker["owner"]
        if not (board.may_make(worker, kind) and units.IS_BUILDING[kind]):
            return False
        (x, y), wide, high = tile, units.TILES_WIDE[kind], units.TILES_HIGH[kind]
        is_explored = board.explored[owner, x : x + wide, y : y + high].all()
        return bool(is_explored) and board.can_place(kind, owner, tile)

    def place(self, worker: Body, task: Task) -> None:
        """A building is checked again, and paid for, only when its worker gets there."""
        board, kind, owner = self._board, task.what, worker["owner"]
        tile, race = tile_of(kind, (task.x, task.y)), units.RACE[kind]
        if not self.may_build(worker, kind, tile):
            return
        board.pay(owner, price_of(UnitType(kind)))
        building = board.found(kind, owner, tile, drone=worker if race == Race.ZERG else None)
        building["ammo"] = 0
        if race == Race.TERRAN:
            assign(worker, self.take_over(worker, building))
        elif race == Race.ZERG and units.IS_REFINERY[kind]:
            board.remove(worker)

    def take_over(self, scv: Body, building: Body) -> Task:
        building["builder"] = scv["id"]
        at_px = int(building["x"]), int(building["y"])
        return Task(UnitOrder.CONSTRUCTING_BUILDING, building["id"], *at_px, building["kind"])

    def is_abandoned(self, building: Body) -> bool:
        if building["builder"] < 0 or not building["build_left"]:
            return False
        scv = self._board.bodies[building["builder"]]
        on_job = scv["task"]["order"] == UnitOrder.CONSTRUCTING_BUILDING
        return not (scv["alive"] and on_job and scv["task"]["target"] == building["id"])

    def cancel(self, building: Body) -> None:
        board, kind, owner = self._board, building["kind"], building["owner"]
        board.pay(owner, price_of(UnitType(kind)), -REFUND)
        board.remove(building)
        if units.RACE[kind] == Race.ZERG:
            board.spawn(UnitType.DRONE, owner, (building["x"], building["y"]))

    def add_on(self, building: Body, kind: int) -> None:
        board, owner = self._board, building["owner"]
        if not (board.may_make(building, kind) and units.IS_ADDON[kind]):
            return
        tile = addon_tile(building["kind"], (building["x"], building["y"]))
        if not building["queue_length"] + building["work_left"] and board.can_place(
            kind, owner, tile
        ):
            board.pay(owner, price_of(UnitType(kind)))
            building["addon"] = board.found(kind, owner, tile)["id"]
            assign(building, Task(UnitOrder.BUILD_ADDON, building["addon"], what=kind))

    def lift(self, building: Body) -> None:
        addon = self._board.bodies[building["addon"]] if building["addon"] >= 0 else None
        is_busy = building["queue_length"] + building["work_left"] or building["lifted"]
        if units.CAN_LIFT[building["kind"]] and not (
            is_busy or (addon is not None and addon["build_left"])
        ):
            building["lifted"], building["pause"] = True, _LIFTING_FRAMES
            assign(building, IDLE)
            self._board.touch(building)

    def land(self, building: Body, task: Task) -> None:
        kind = building["kind"]
        if self._board.can_place(kind, building["owner"], tile_of(kind, (task.x, task.y))):
            building["lifted"], building["x"], building["y"] = False, task.x, task.y
            self._board.touch(building)
