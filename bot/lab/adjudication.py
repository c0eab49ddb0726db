"""Ends a game that is decided, from what its seats see. It asks no bot for its opinion."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from bot.bridge.codes import EventType
from bot.bridge.observation import MAX_UNITS, Game, Observation
from bot.rules import TILE_PX, UnitType, units
from bot.world.query import IS_BYPRODUCT, IS_SOLDIER

LOOK_FRAMES = 48
_FIRST_FRAME = 4000
_STEADY_FRAMES = 96
_SIEGE_PX = 10 * TILE_PX
_ARMY_RATIO, _ARMY_MARGIN = 2, 400
_TRADE_RATIO = 1.15
_WORKERS_RATIO, _OUTGROWN_MARGIN = 1.6, 800
_FAR_TRADE_RATIO, _FAR_WORKERS_RATIO = 1.5, 2
_OVERRUN_RATIO, _OVERRUN_WORKERS = 1.5, 10
_LAST_ARMY = 500
_WORKERS_LOST = 3
_WORKERS_LEFT = 8
_IS_TOWER = units.IS_BUILDING & (units.CAN_ATTACK | (units.SPACE_GIVEN > 0))
_FORCE = units.VALUE * (IS_SOLDIER + 2 * _IS_TOWER)
_COST = units.VALUE * ~(IS_BYPRODUCT | units.type_mask(UnitType.SPIDER_MINE))


class Side(NamedTuple):
    """What one side has and has lost, as far as a seat knows. Amounts are in resources."""

    force: int
    workers: int
    lost: int
    workers_lost: int


class View(NamedTuple):
    frame: int
    ours: Side
    theirs: Side
    at_their_base: bool
    """Most of our army is among their buildings, which brings out whatever they have."""


@dataclass
class Observer:
    """Follows one seat's frames."""

    game: Game
    _types: np.ndarray = field(default_factory=lambda: np.zeros(MAX_UNITS, np.int32))
    _owners: np.ndarray = field(default_factory=lambda: np.full(MAX_UNITS, -1, np.int32))
    _dead: np.ndarray = field(default_factory=lambda: np.zeros((2, units.COUNT), np.int32))

    def see(self, seen: Observation) -> View | None:
        """Call it on every frame. It has a view on every `LOOK_FRAMES`th."""
        for event in seen.events:
            if event.type == EventType.UNIT_DESTROY and (side := self._owners[event.a]) >= 0:
                self._dead[side, self._types[event.a]] += 1
                self._owners[event.a] = -1
        if seen.frame % 8:
            return None
        rows = seen.units
        is_ours, is_theirs = (
            rows["player"] == self.game.me,
            np.isin(rows["player"], self.game.enemies),
        )
        self._types[rows["id"]] = rows["type"]
        self._owners[rows["id"]] = np.where(is_ours, 0, np.where(is_theirs, 1, -1))
        if seen.frame % LOOK_FRAMES:
            return None
        army = rows[is_ours & IS_SOLDIER[rows["type"]]]
        town = rows[is_theirs & units.IS_BUILDING[rows["type"]]]
        apart_px = np.hypot(army["x"][:, None] - town["x"], army["y"][:, None] - town["y"])
        values = units.VALUE[army["type"]]
        there = 3 * int(values[(apart_px < _SIEGE_PX).any(axis=1)].sum()) > int(values.sum())
        return View(seen.frame, self._side(0), self._side(1), there)

    def _side(self, side: int) -> Side:
        alive, dead = self._types[self._owners == side], self._dead[side]
        workers, workers_lost = units.IS_WORKER[alive].sum(), dead @ units.IS_WORKER
        return Side(int(_FORCE[alive].sum()), int(workers), int(dead @ _COST), int(workers_lost))


class Adjudicator:
    """A game's `Judge`. Where both seats are in this process, each side is as it sees itself."""

    def __init__(self) -> None:
        self._observers: dict[int, Observer] = {}
        self._views: dict[int, View] = {}
        self._leading: dict[int, tuple[bool | None, int]] = {}
        self._first_won: bool | None = None

    @property
    def has_decided(self) -> bool:
        return self._first_won is not None

    def __call__(self, seat: int, game: Game, seen: Observation) -> bool | None:
        if seat not in self._observers:
            self._observers[seat] = Observer(game)
        view = self._observers[seat].see(seen)
        return self.weigh(seat, view) if view else self._result(seat)

    def weigh(self, seat: int, view: View) -> bool | None:
        """Whether the seat has won, once one side has been beaten for long enough."""
        self._views[seat] = view
        if other := self._views.get(1 - seat):
            view = view._replace(theirs=other.ours, at_their_base=True)
        won = None
        if (has_beaten if view.at_their_base else has_beaten_from_afar)(view.ours, view.theirs):
            won = True
        elif is_ruined(view.ours, view.theirs) or has_beaten(
            view.theirs._replace(workers=max(view.theirs.workers, _unseen(other))), view.ours
        ):
            won = False
        was, since = self._leading.get(seat, (None, 0))
        self._leading[seat] = won, since if won == was else view.frame
        is_steady = won == was and view.frame >= max(since + _STEADY_FRAMES, _FIRST_FRAME)
        if won is not None and is_steady and not self.has_decided:
            self._first_won = won == (seat == 0)
        return self._result(seat)

    def _result(self, seat: int) -> bool | None:
        return None if self._first_won is None else self._first_won == (seat == 0)


def _unseen(their_view: View | None) -> int:
    """An enemy whose seat we cannot look from is taken to have an income."""
    return 0 if their_view else _WORKERS_LEFT


def has_beaten(winner: Side, loser: Side) -> bool:
    """It has a far larger army and an income, and has got to the workers or outgrown them."""
    lead = winner.force - _ARMY_RATIO * loser.force
    has_broken_in = (
        lead >= _ARMY_MARGIN
        and loser.lost >= _TRADE_RATIO * winner.lost
        and loser.workers_lost >= winner.workers_lost + _WORKERS_LOST
    )
    has_outgrown = lead >= _OUTGROWN_MARGIN and winner.workers >= _WORKERS_RATIO * loser.workers
    return winner.workers >= _WORKERS_LEFT and (has_broken_in or has_outgrown)


def has_beaten_from_afar(winner: Side, loser: Side) -> bool:
    """The loser may have more than was seen, so the winner must lead in everything."""
    return (
        winner.force - _ARMY_RATIO * loser.force >= _ARMY_MARGIN
        and loser.lost - _FAR_TRADE_RATIO * winner.lost >= _ARMY_MARGIN
        and winner.workers >= _FAR_WORKERS_RATIO * max(loser.workers, _WORKERS_LEFT)
    )


def is_ruined(side: Side, other: Side) -> bool:
    """Its workers have been killed, or are being killed, and it has no army to do the same."""
    more_lost = side.workers_lost - other.workers_lost
    is_overrun = other.force - _OVERRUN_RATIO * side.force >= _OUTGROWN_MARGIN
    is_bare = side.workers <= 1 and side.force < _LAST_ARMY
    return (is_bare and more_lost >= _WORKERS_LEFT) or (
        is_overrun and more_lost >= _OVERRUN_WORKERS
    )
