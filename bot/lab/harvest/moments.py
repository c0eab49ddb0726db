"""A recorded game as a series of moments, each with every unit that can be known."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bot.bridge.codes import EventType
from bot.bridge.observation import Game, Observation, Stock, UnitRows
from bot.replay.recording import Recording
from bot.replay.sides import Side, sides_by_player
from bot.replay.truth import STEP_FRAMES, Truth
from bot.rules import TILE_PX, Tech, UnitType, units

_SHOWN_BY_TYPE = {
    UnitType.SIEGED_TANK: Tech.TANK_SIEGE_MODE,
    UnitType.SPIDER_MINE: Tech.SPIDER_MINES,
    UnitType.LURKER: Tech.LURKER_ASPECT,
    UnitType.HIGH_TEMPLAR: Tech.PSIONIC_STORM,
}


@dataclass(frozen=True)
class Moment:
    """Pairs are ours and theirs. In `units`, `player` is 0 for ours, 1 for theirs and 2 for any
    other."""

    frame: int
    units: UnitRows
    stocks: tuple[Stock, Stock]
    upgrades: tuple[NDArray[np.int32], NDArray[np.int32]]
    researched: tuple[NDArray[np.bool_], NDArray[np.bool_]]
    died: list[int]
    """Since the moment before."""


def moments(recording: Recording, truth: Truth | None, stop: int | None = None) -> Iterator[Moment]:
    """One every `STEP_FRAMES`. Without the truth, the enemy is as the bot last saw it."""
    if truth is None:
        yield from _remembered(recording, stop)
        return
    seen = (frame.observation for frame in recording.frames(0, stop, STEP_FRAMES))
    for ours, theirs in zip(seen, truth.observations(0, stop), strict=False):
        yield Moment(
            ours.frame,
            _by_side(recording.game, theirs.units),
            (ours.stock, theirs.stock),
            (ours.upgrades, theirs.upgrades),
            (ours.researched, theirs.researched),
            _died(theirs),
        )


def _remembered(recording: Recording, stop: int | None) -> Iterator[Moment]:
    known, died, researched = None, [], None
    for frame in recording.frames(0, stop):
        seen = frame.observation
        died += _died(seen)
        if seen.frame % STEP_FRAMES:
            continue
        rows = _by_side(recording.game, seen.units)
        if known is not None:
            in_fog = ~seen.visible[known["x"] // TILE_PX, known["y"] // TILE_PX] | known["burrowed"]
            absent = ~np.isin(known["id"], [*rows["id"].tolist(), *died])
            rows = np.concatenate([rows, known[absent & in_fog & (known["player"] != Side.OURS)]])
        known = rows = rows[np.argsort(rows["id"])]
        researched = np.zeros_like(seen.researched) if researched is None else researched.copy()
        researched[_given_away(rows[rows["player"] == Side.THEIRS])] = True
        stocks, upgrades = (seen.stock, Stock()), (seen.upgrades, seen.enemy_upgrades)
        yield Moment(seen.frame, rows, stocks, upgrades, (seen.researched, researched), died)
        died = []


def _by_side(game: Game, rows: UnitRows) -> UnitRows:
    rows = rows.copy()
    rows["player"] = sides_by_player(game).take(rows["player"], mode="wrap")
    # Nobody can read the health of a unit that is not detected.
    unread = (rows["hp"] == 0) & ~rows["detected"]
    rows["hp"][unread] = units.MAX_HP[rows["type"][unread]]
    rows["shields"][unread] = units.MAX_SHIELDS[rows["type"][unread]]
    rows["completed"] |= unread
    return rows


def _died(seen: Observation) -> list[int]:
    return [event.a for event in seen.events if event.type == EventType.UNIT_DESTROY]


def _given_away(rows: UnitRows) -> list[Tech]:
    """The research that these units show, or that nobody would field them without."""
    techs = [tech for kind, tech in _SHOWN_BY_TYPE.items() if kind in rows["type"]]
    for tech, shown in (
        (Tech.STIM_PACKS, rows["stimmed"]),
        (
            Tech.BURROWING,
            rows["burrowed"] & units.IS_ORGANIC[rows["type"]] & (rows["type"] != UnitType.LURKER),
        ),
        (Tech.CLOAKING_FIELD, rows["cloaked"] & (rows["type"] == UnitType.WRAITH)),
        (Tech.PERSONNEL_CLOAKING, rows["cloaked"] & (rows["type"] == UnitType.GHOST)),
    ):
        techs += [tech] * bool(shown.any())
    return techs
