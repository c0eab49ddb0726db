"""Zerg's larvae, and every unit or building that turns into another."""

from bot.arena.board import Board, assign
from bot.arena.construction import REFUND
from bot.arena.state import LATENCY_FRAMES, Body, Task
from bot.arena.upkeep import FINISHING_FRAMES
from bot.bridge.purchases import price_of
from bot.rules import Point, UnitOrder, UnitType, units
from bot.rules.races import HATCHES, IS_MORPHED_BUILDING, forms_of

MAX_LARVAE = 3
LARVA_FRAMES = 342
_LOOK_FRAMES = 18
_BIRTH_FRAMES = 18  # on top of a unit's listed time
_IS_HATCHERY = units.type_mask(*forms_of(UnitType.HATCHERY))
_EGGS: dict[int, UnitType] = {
    UnitType.LARVA: UnitType.EGG,
    UnitType.HYDRALISK: UnitType.LURKER_EGG,
    UnitType.MUTALISK: UnitType.COCOON,
}


class Morphing:
    """Only the hatcheries of `breeders` make larvae, since a sparring partner needs none."""

    def __init__(self, board: Board, rallies: dict[int, Point], breeders: list[int]) -> None:
        self._board, self._rallies, self._breeders = board, rallies, breeders
        self._due: dict[int, int] = {}

    def breed(self) -> None:
        """A hatchery that stands from the start has three larvae at once, and a new one has one."""
        board, frame = self._board, self._board.frame
        for side in self._breeders if frame % _LOOK_FRAMES == 0 else ():
            own = board.living(side)
            is_grown = (own["build_left"] == 0) | own["regrowing"]
            for hatchery in own[_IS_HATCHERY[own["kind"]] & is_grown]:
                key, count = int(hatchery["id"]), len(self._larvae(hatchery))
                if count < MAX_LARVAE and frame >= self._due.get(key, 0):
                    for _ in range(1 if frame else MAX_LARVAE):
                        self._lay(hatchery)
                elif count < MAX_LARVAE:
                    continue
                self._due[key] = frame + LARVA_FRAMES

    def morph(self, unit: Body, kind: int) -> None:
        """A hatchery passes on to one of its larvae what only they can become."""
        board, owner = self._board, unit["owner"]
        if not 0 <= kind < UnitType.NONE:
            return
        if _IS_HATCHERY[unit["kind"]] and HATCHES[kind]:
            unit = next(iter(self._larvae(unit)), unit)
        if unit["build_left"] + unit["work_left"] or unit["burrowed"]:
            return
        price, (used, total) = price_of(UnitType(kind)), board.supply[owner]
        if not board.may_make(unit, kind) or (price.supply and used + price.supply > total):
            return
        frames = units.BUILD_FRAMES[kind] + LATENCY_FRAMES
        if IS_MORPHED_BUILDING[kind]:
            unit["kind"], unit["regrowing"] = kind, True
            unit["build_left"] = frames + FINISHING_FRAMES[kind]
        elif HATCHES[kind] and unit["kind"] in _EGGS:
            board.become(unit, _EGGS[unit["kind"]], owner)
            unit["making"], unit["build_left"] = kind, frames + _BIRTH_FRAMES
            assign(unit, Task(UnitOrder.ZERG_UNIT_MORPH))
        else:
            return
        board.pay(owner, price)
        board.touch(unit)
        board.count_supply()

    def hatch(self, egg: Body) -> None:
        board, kind, owner = self._board, egg["making"], egg["owner"]
        rally = self._rallies.get(int(egg["parent"]))
        egg["making"], egg["parent"] = UnitType.NONE, -1
        born = [board.become(egg, kind, owner)]
        if units.IS_PAIR[kind]:
            born.append(board.spawn(kind, owner, (egg["x"], egg["y"])))
        for unit in born if rally else ():
            assign(unit, Task(UnitOrder.MOVE, -1, *(rally or ())))

    def cancel(self, unit: Body) -> None:
        """An egg gives all its price back, and a building most of it. A larva is lost."""
        board, owner = self._board, unit["owner"]
        kind = unit["kind"] if unit["regrowing"] else unit["making"]
        board.pay(owner, price_of(UnitType(kind)), -REFUND if unit["regrowing"] else -1)
        unit["making"], unit["regrowing"] = UnitType.NONE, False
        if unit["kind"] == UnitType.EGG:
            board.remove(unit)
        else:
            hp = unit["hp"]
            board.become(unit, units.BUILDER[kind], owner)
            unit["hp"] = min(hp, unit["hp"])

    def _larvae(self, hatchery: Body) -> list[Body]:
        own = self._board.living(hatchery["owner"])
        found = own["id"][(own["parent"] == hatchery["id"]) & (own["kind"] == UnitType.LARVA)]
        return [self._board.bodies[larva] for larva in found]

    def _lay(self, hatchery: Body) -> None:
        board = self._board
        x = hatchery["x"] + 24 * (board.next_id % MAX_LARVAE - 1)
        y = min(hatchery["y"] + 48, board.facts["height_px"] - 1)
        board.spawn(UnitType.LARVA, hatchery["owner"], (x, y))["parent"] = hatchery["id"]
