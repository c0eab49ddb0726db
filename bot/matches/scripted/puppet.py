"""The scripted client that plays the other side, with any race."""

from collections.abc import Iterable, Sequence

import numpy as np

from bot.bridge.codes import Do
from bot.bridge.observation import Game, Observation
from bot.bridge.writer import Command
from bot.matches.scripted.cue import Cue
from bot.matches.scripted.scripts import CARRY_ON, SCRIPTS, Row, View, gaps_px
from bot.rules import Point, Tech, UnitOrder, UnitType, units
from bot.world.query import IS_BYPRODUCT

THINK_FRAMES = 4
_RETRY_FRAMES = 16


class Puppet:
    """Of the cues that apply to a unit, the last listed wins."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._used_on: dict[tuple[Tech, int], int] = {}
        self._begun: set[int] = set()
        self._sent: dict[int, tuple[Cue, Command, int]] = {}

    def commands(
        self, seen: Observation, roles: Iterable[tuple[Cue, Sequence[int]]], quarry_px: list[Point]
    ) -> list[Command]:
        """`roles` are the cues that have begun, each with the ids of its units."""
        rows, game = seen.units, self._game
        real = ~IS_BYPRODUCT[rows["type"]]
        view = View(
            seen.frame,
            rows[real & (rows["player"] == game.me)],
            rows[real & np.isin(rows["player"], game.enemies)],
            rows[units.IS_MINERAL[rows["type"]]],
            rows[rows["type"] == UnitType.VESPENE_GEYSER],
            quarry_px,
            self._used_on,
            self._begun,
        )
        by_id = dict(zip(view.own["id"].tolist(), view.own, strict=True))
        commands = []
        for cue, ids in reversed(list(roles)):
            for unit_id in [i for i in (by_id if cue.do == "cancel" else ids) if i in by_id]:
                unit = by_id[unit_id]
                if command := _applies(cue, view, unit) and SCRIPTS[cue.do](view, unit, cue):
                    del by_id[unit_id]
                    if command is not CARRY_ON and self._is_news(cue, command, unit, seen.frame):
                        self._sent[unit_id] = cue, command, seen.frame
                        commands.append(command)
        return commands

    def _is_news(self, cue: Cue, command: Command, unit: Row, frame: int) -> bool:
        """A repeated order would cancel shots, so one stands until its unit falls idle."""
        if command.unit not in self._sent:
            return True
        old_cue, old, sent_on = self._sent[command.unit]
        if old_cue is not cue or old.do != command.do or command.extra:
            return True
        if frame - sent_on < _RETRY_FRAMES:
            return False
        if command.do == Do.HOLD_POSITION:
            return False
        if command.do == Do.ATTACK_MOVE and old != command:
            return bool(unit["idle"] or _marches_blindly(unit, frame - sent_on))
        return bool(unit["idle"]) or old != command


def _marches_blindly(unit: Row, frames: int) -> bool:
    return frames >= 3 * _RETRY_FRAMES and unit["order"] == UnitOrder.ATTACK_MOVE


def _applies(cue: Cue, view: View, unit: Row) -> bool:
    return cue.within_px is None or bool((gaps_px(view.targets(cue), unit) <= cue.within_px).any())
