"""Sparring partners: bases that grow and send waves by the clock. They pay for nothing."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.arena.board import Board, assign
from bot.arena.scenes import DEPOT
from bot.arena.state import Body, Task
from bot.rules import Point, Race, UnitOrder, units
from bot.rules import UnitType as U

_SIDE = 1
_THINK_FRAMES = 50
_MAX_UNITS = 120
_SITES = sorted(
    ((x, y) for x in range(-12, 13) for y in range(-10, 11)), key=lambda s: np.hypot(*s)
)


class Step(NamedTuple):
    """What appears on a frame, and again at each interval, while the base can still make it."""

    frame: int
    kinds: dict[U, int]
    attacks: bool = True
    every_frames: int = 10**9


class Script(NamedTuple):
    race: Race
    steps: tuple[Step, ...] = ()
    workers_attack: bool = False


_SCRIPTS = {
    "idle": Script(Race.TERRAN),
    "marines": Script(
        Race.TERRAN,
        (
            Step(1200, {U.SUPPLY_DEPOT: 1, U.BARRACKS: 1, U.SCV: 4}),
            Step(3500, {U.MARINE: 3}, attacks=False),
            Step(5000, {U.MARINE: 4}, every_frames=2000),
        ),
    ),
    "mech": Script(
        Race.TERRAN,
        (
            Step(1200, {U.SUPPLY_DEPOT: 2, U.BARRACKS: 1, U.SCV: 6}),
            Step(3000, {U.FACTORY: 2, U.BUNKER: 1}),
            Step(5500, {U.MARINE: 4, U.VULTURE: 2}),
            Step(6500, {U.SIEGED_TANK: 2, U.MISSILE_TURRET: 1}, attacks=False),
            Step(8000, {U.VULTURE: 4, U.SIEGE_TANK: 3, U.GOLIATH: 2}, every_frames=2500),
        ),
    ),
    "zergling_rush": Script(
        Race.ZERG,
        (
            Step(700, {U.SPAWNING_POOL: 1}),
            Step(2500, {U.ZERGLING: 6}),
            Step(3200, {U.ZERGLING: 2}, every_frames=500),
        ),
    ),
    "hydras": Script(
        Race.ZERG,
        (
            Step(1500, {U.SPAWNING_POOL: 1, U.DRONE: 6, U.OVERLORD: 1}, attacks=False),
            Step(3200, {U.HYDRALISK_DEN: 1, U.SUNKEN_COLONY: 2}),
            Step(4500, {U.ZERGLING: 6}),
            Step(6500, {U.HYDRALISK: 7, U.ZERGLING: 4}, every_frames=2000),
            Step(7000, {U.SPIRE: 1}),
            Step(10000, {U.MUTALISK: 5}, every_frames=4000),
        ),
    ),
    "worker_rush": Script(
        Race.TERRAN, (Step(300, {U.SCV: 1}, every_frames=600),), workers_attack=True
    ),
}
PARTNERS = tuple(_SCRIPTS)
DEFAULT_PARTNER = "marines"


class Partner:
    def __init__(self, name: str, board: Board, start_tile: Point) -> None:
        self._script, self._board, self._start_tile = _SCRIPTS[name], board, start_tile
        self.race = self._script.race
        self._attackers: set[int] = set()

    def play(self) -> None:
        board, frame = self._board, self._board.frame
        if frame % _THINK_FRAMES or not self._script.steps:
            return
        for step in self._script.steps:
            if frame >= step.frame and (frame - step.frame) % step.every_frames == 0:
                for kind, count in step.kinds.items():
                    for _ in range(count):
                        self._make(kind, step.attacks)
        own = board.living(_SIDE)
        for unit_id in own["id"][own["task"]["order"] == UnitOrder.PLAYER_GUARD]:
            self._employ(board.bodies[unit_id])

    def _make(self, kind: U, attacks: bool) -> None:
        board, own = self._board, self._board.living(_SIDE)
        from_depot = self.race == Race.ZERG or units.IS_BUILDING[kind]
        makers = own[own["kind"] == (DEPOT[self.race] if from_depot else units.BUILDER[kind])]
        if len(makers) == 0 or len(own) >= _MAX_UNITS:
            return
        if units.IS_BUILDING[kind]:
            sites = ((self._start_tile[0] + dx, self._start_tile[1] + dy) for dx, dy in _SITES)
            if site := next((s for s in sites if board.can_place(kind, _SIDE, s, 2)), None):
                board.found(kind, _SIDE, site)
        else:
            x, y = makers[0]["x"] + board.next_id % 5 * 16 - 32, makers[0]["y"] + 40
            unit = board.spawn(kind, _SIDE, (max(x, 0), min(y, board.facts["height_px"] - 1)))
            if attacks:
                self._attackers.add(int(unit["id"]))

    def _employ(self, unit: Body) -> None:
        is_worker = units.IS_WORKER[unit["kind"]]
        if self._script.workers_attack if is_worker else unit["id"] in self._attackers:
            enemy = self._board.living(1 - _SIDE)
            for goal in _nearest(enemy[units.IS_BUILDING[enemy["kind"]]], unit):
                assign(unit, Task(UnitOrder.ATTACK_MOVE, -1, int(goal["x"]), int(goal["y"])))
        elif is_worker:
            others = self._board.living()
            for patch in _nearest(others[units.IS_MINERAL[others["kind"]]], unit):
                assign(unit, Task(UnitOrder.MOVE_TO_MINERALS, patch["id"]))


def _nearest(others: NDArray[np.void], unit: Body) -> NDArray[np.void]:
    return others[
        np.hypot(others["x"] - unit["x"], others["y"] - unit["y"]).argsort(kind="stable")[:1]
    ]
