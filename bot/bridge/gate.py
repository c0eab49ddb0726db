"""The command gate: every unit command passes here."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from bot.bridge.codes import Do
from bot.bridge.observation import MAX_UNITS, Game, Observation, UnitRows
from bot.bridge.outbox import Haste, Letter, Outbox
from bot.bridge.purchases import IS_MORPHED, command_price, took_effect
from bot.bridge.purchases import Price as Price
from bot.bridge.purchases import price_of as price_of
from bot.bridge.windups import WINDUP_FRAMES
from bot.bridge.writer import Command
from bot.rules import TILE_PX, Point, Tech, UnitOrder, UnitType, Upgrade
from bot.runtime.arrays import Bools, IntGrid, Ints
from bot.runtime.kernels import kernel

QUEUE_SLOTS = 5
SAME_PLACE_PX = 16
REFRESH_FRAMES = 48
"""A standing order is sent again after this long, in case the unit has quietly given it up."""

_TO_POSITION = frozenset(
    {Do.ATTACK_MOVE, Do.MOVE, Do.PATROL, Do.RIGHT_CLICK_POSITION, Do.UNLOAD_ALL_POSITION}
    | {Do.SET_RALLY_POSITION, Do.USE_TECH_POSITION}
)
_AT_TARGET = frozenset({Do.ATTACK_UNIT, Do.REPAIR})
_STANDING = _AT_TARGET | {Do.ATTACK_MOVE, Do.MOVE, Do.PATROL, Do.HOLD_POSITION, Do.STOP, Do.FOLLOW}
_PLAIN = _STANDING | {Do.GATHER, Do.RETURN_CARGO, Do.RIGHT_CLICK_POSITION, Do.RIGHT_CLICK_UNIT}
"""Orders that any later one undoes. Their `extra` is 1 to queue them behind the unit's others."""
_BUYING = frozenset({Do.TRAIN, Do.MORPH, Do.BUILD_ADDON, Do.RESEARCH, Do.UPGRADE})
_COSTLY = _BUYING | {Do.BUILD}
_ASIDE = frozenset({Do.TRAIN, Do.CLOAK, Do.DECLOAK, Do.UNLOAD})
"""These, and stim, leave the unit's order and its attack alone."""
_HASTE: dict[int, int] = {
    **dict.fromkeys(Do, Haste.ABILITY),
    **dict.fromkeys(_PLAIN | {Do.SET_RALLY_POSITION, Do.SET_RALLY_UNIT}, Haste.ROUTINE),
    **dict.fromkeys(_COSTLY, Haste.PURCHASE),
    Do.ATTACK_UNIT: Haste.ATTACK,
}
_LAST_IN_QUEUE = -2


class _Sent(NamedTuple):
    command: Command
    frame: int
    ticket: int


class Gate:
    """Drops repeats, protects attack animations, counts spending, spreads bursts over turns, and
    notices dropped commands. Each method that commands says whether the command was taken.

    The server already predicts commands of earlier frames in the state that it publishes, so
    `minerals`, `gas` and `supply_left` subtract only what this frame has spent.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._max_px = tuple(tiles * TILE_PX - 1 for tiles in game.map.size_tiles)
        self._row_of = np.full(MAX_UNITS, -1, np.int32)
        self._is_own = np.zeros(MAX_UNITS, np.bool_)
        self._ids = np.zeros(1 + MAX_UNITS, np.int32)
        self._outbox = Outbox()
        self._last: dict[int, _Sent] = {}
        self._last_aside: dict[int, _Sent] = {}
        self._bought_on: dict[int, int] = {}
        self._unconfirmed: dict[int, _Sent] = {}
        self._shot_frame: dict[int, int] = {}
        self._was_starting: set[int] = set()
        self._frame = self._turn_age = self._landing_frame = 0
        self.dropped: list[Command] = []
        """Earlier commands that, as of this frame, the server is known to have ignored."""
        self.dropped_counts: Counter[str] = Counter()
        self.minerals = self.gas = self.supply_left = 0

    @property
    def commands(self) -> list[Command]:
        """This frame's output. What a turn has no room for follows on the next frames."""
        return self._outbox.going

    def begin(self, observation: Observation) -> None:
        kept_back = self._outbox.next_frame(new_turn=observation.turn_age <= self._turn_age)
        for letter in kept_back:
            self._forget(letter.command)
        self._frame, self._rows = observation.frame, observation.units
        self._turn_age = observation.turn_age
        self._landing_frame = self._frame + self._game.latency_frames - self._turn_age
        self._levels = observation.upgrades.copy()
        firing = _index(self._rows, self._game.me, self._ids, self._row_of, self._is_own)
        stock = observation.stock
        self.minerals, self.gas = stock.minerals, stock.gas
        self.supply_left = stock.supply_total - stock.supply_used
        if len(firing) or self._was_starting:
            self._watch_attacks(dict(firing.tolist()))
        self._confirm()
        for command, haste, urgent in kept_back:
            self._admit(command, haste + 1, urgent)

    def move(self, unit: int, to_px: Point, urgent: bool = False) -> bool:
        return self.send(Command(Do.MOVE, unit, -1, *to_px), urgent)

    def attack_move(self, unit: int, to_px: Point) -> bool:
        return self.send(Command(Do.ATTACK_MOVE, unit, -1, *to_px))

    def attack(self, unit: int, target: int) -> bool:
        return self.send(Command(Do.ATTACK_UNIT, unit, target))

    def gather(self, unit: int, resource: int) -> bool:
        return self.send(Command(Do.GATHER, unit, resource))

    def build(self, unit: int, kind: int, tile: Point) -> bool:
        return self.send(Command(Do.BUILD, unit, -1, *tile, kind))

    def train(self, unit: int, kind: int) -> bool:
        """A Zerg unit comes from a larva, or from a hatchery, which then picks one of its own."""
        return self.send(Command(Do.MORPH if IS_MORPHED[kind] else Do.TRAIN, unit, extra=kind))

    def morph(self, unit: int, kind: int) -> bool:
        """Turn a larva, a hydralisk, a mutalisk or a Zerg building into its next form."""
        return self.send(Command(Do.MORPH, unit, extra=kind))

    def build_addon(self, unit: int, kind: int) -> bool:
        return self.send(Command(Do.BUILD_ADDON, unit, extra=kind))

    def research(self, unit: int, what: Tech | Upgrade) -> bool:
        do = Do.RESEARCH if isinstance(what, Tech) else Do.UPGRADE
        return self.send(Command(do, unit, extra=what))

    def cast(self, unit: int, tech: Tech, at_px: Point) -> bool:
        return self.send(Command(Do.USE_TECH_POSITION, unit, -1, *at_px, tech))

    def cast_on(self, unit: int, tech: Tech, target: int) -> bool:
        return self.send(Command(Do.USE_TECH_UNIT, unit, target, extra=tech))

    def repair(self, unit: int, target: int) -> bool:
        return self.send(Command(Do.REPAIR, unit, target))

    def stim(self, unit: int) -> bool:
        """Not sent if the unit is so already, and likewise for the next five."""
        stim = Command(Do.USE_TECH, unit, extra=Tech.STIM_PACKS)
        return self._has(unit, "stimmed", False) and self.send(stim)

    def siege(self, unit: int, on: bool = True) -> bool:
        mode = UnitType.SIEGE_TANK if on else UnitType.SIEGED_TANK
        return self._has(unit, "type", int(mode)) and self.order(
            Do.SIEGE if on else Do.UNSIEGE, unit
        )

    def burrow(self, unit: int, on: bool = True) -> bool:
        do = Do.BURROW if on else Do.UNBURROW
        return self._has(unit, "burrowed", not on) and self.order(do, unit)

    def cloak(self, unit: int, on: bool = True) -> bool:
        do = Do.CLOAK if on else Do.DECLOAK
        return self._has(unit, "cloaked", not on) and self.order(do, unit)

    def lift(self, unit: int) -> bool:
        return self._has(unit, "lifted", False) and self.order(Do.LIFT, unit)

    def land(self, unit: int, tile: Point) -> bool:
        return self._has(unit, "lifted", True) and self.send(Command(Do.LAND, unit, -1, *tile))

    def order(self, do: Do, unit: int, target: int = -1, extra: int = 0) -> bool:
        """Any command that takes no position."""
        extra = _LAST_IN_QUEUE if do == Do.CANCEL_TRAIN else extra
        return self.send(Command(do, unit, target, extra=extra))

    def send(self, command: Command, urgent: bool = False) -> bool:
        """Pass a command on, unless it is needless or harmful.

        An `urgent` one may cancel a shot, and goes first in a burst.
        """
        return self._admit(command, Haste.URGENT if urgent else _HASTE[command.do], urgent)

    def is_shooting(self, unit: int) -> bool:
        """Whether a new order would cancel the attack that this unit has begun."""
        return self._shot_frame.get(unit, -1) > self._landing_frame

    def is_pending(self, unit: int) -> bool:
        """Whether the unit's last command has yet to reach the game."""
        since = self._frame - self._game.latency_frames
        last, aside = self._last.get(unit), self._last_aside.get(unit)
        return bool((last and last.frame >= since) or (aside and aside.frame >= since))

    def _admit(self, command: Command, haste: int, urgent: bool) -> bool:
        do, unit = command.do, command.unit
        if not self._owns(unit):
            return False
        if do in _TO_POSITION:
            command = self._clamped(command)
        aside = do in _ASIDE or (do == Do.USE_TECH and command.extra == Tech.STIM_PACKS)
        history = self._last_aside if aside else self._last
        last = history.get(unit)
        if self._repeats(command, last) or (self.is_shooting(unit) and not (urgent or aside)):
            return False
        if do == Do.ATTACK_UNIT and not self._may_attack(command.target):
            return False
        if do in _COSTLY and not self._pay(command):
            return False
        # BWAPI's optimiser reorders a frame's commands, so the one that is undone must not go.
        undoes = last and last.command.do in _PLAIN and not (do in _PLAIN and command.extra)
        if last and undoes and (undone := self._outbox.withdraw(last.ticket)):
            haste = max(haste, undone.haste)
        ticket = self._outbox.post(Letter(command, haste, urgent))
        history[unit] = sent = _Sent(command, self._frame, ticket)
        if do in _BUYING:
            self._bought_on[unit] = self._frame
        if do in _COSTLY:
            self._unconfirmed[unit] = sent
        elif not aside:
            self._unconfirmed.pop(unit, None)
        return True

    def _forget(self, command: Command) -> None:
        """Undo the bookkeeping of a command that has not gone."""
        for history in (self._last, self._last_aside, self._unconfirmed):
            if (sent := history.get(command.unit)) and sent.command is command:
                del history[command.unit]
        if command.do in _BUYING:
            del self._bought_on[command.unit]

    def _owns(self, unit: int) -> bool:
        return 0 <= unit < MAX_UNITS and self._is_own.item(unit)

    def _has(self, unit: int, field: str, value: int) -> bool:
        return self._owns(unit) and bool(self._rows[field][self._row_of[unit]] == value)

    def _row(self, unit: int) -> Any:
        index = self._row_of[unit] if 0 <= unit < MAX_UNITS else -1
        return self._rows[index] if index >= 0 else None

    def _clamped(self, command: Command) -> Command:
        do, unit, target, x, y, extra = command
        max_x, max_y = self._max_px
        if 0 <= x <= max_x and 0 <= y <= max_y:
            return command
        return Command(do, unit, target, min(max(x, 0), max_x), min(max(y, 0), max_y), extra)

    def _repeats(self, command: Command, last: _Sent | None) -> bool:
        do, unit, target, x, y, extra = command
        window = self._game.latency_frames + 1
        if do in _BUYING:
            return unit in self._bought_on and self._frame - self._bought_on[unit] <= window
        if last is None:
            return False
        (old_do, _, old_target, old_x, old_y, old_extra), sent_on, _ = last
        slack = SAME_PLACE_PX if do in _TO_POSITION else 0
        if abs(old_x - x) > slack or abs(old_y - y) > slack:
            return False
        if (old_do, old_target, old_extra) != (do, target, extra):
            return False
        age = self._frame - sent_on
        if age <= window or do not in _STANDING:
            return age <= window
        row = self._row(unit)
        if do in _AT_TARGET:
            return row["target"] == target and not row["idle"]
        if do == Do.HOLD_POSITION and int(row["order"]) == UnitOrder.HOLD_POSITION:
            return True
        if age >= REFRESH_FRAMES:
            return False
        if not row["idle"] or do == Do.STOP:
            return True
        return max(abs(row["x"] - x), abs(row["y"] - y)) <= SAME_PLACE_PX

    def _may_attack(self, target: int) -> bool:
        row = self._row(target)
        return row is not None and row["player"] not in self._game.allies

    def _pay(self, command: Command) -> bool:
        if command.do == Do.TRAIN and self._row(command.unit)["queue_length"] >= QUEUE_SLOTS:
            return False
        price = command_price(command, self._levels)
        if (
            price is None
            or (price.minerals and price.minerals > self.minerals)
            or (price.gas and price.gas > self.gas)
            or (price.supply and price.supply > self.supply_left)
        ):
            return False
        self.minerals -= price.minerals
        self.gas -= price.gas
        self.supply_left -= price.supply
        return True

    def _watch_attacks(self, starting: dict[int, int]) -> None:
        """`starting` has the type of each unit of ours that is starting an attack."""
        for unit in starting.keys() - self._was_starting:
            self._shot_frame[unit] = self._frame + WINDUP_FRAMES.get(starting[unit], 0)
        self._was_starting = set(starting)

    def _confirm(self) -> None:
        """Check purchases once the server's prediction has given way to the real state."""
        self.dropped = []
        for unit, (command, frame, _) in list(self._unconfirmed.items()):
            if self._frame - frame <= self._game.latency_frames + 1:
                continue
            del self._unconfirmed[unit]
            row = self._row(unit)
            if row is not None and not took_effect(command, row, self._rows):
                self.dropped.append(command)
                self.dropped_counts[Do(command.do).name.lower()] += 1


@kernel
def _index(rows: UnitRows, me: int, ids: Ints, row_of: Ints, is_own: Bools) -> IntGrid:
    """Fill in the tables by id. Returns an id and a type for each of ours that starts an attack.

    `ids` is how many the tables hold, and then which.
    """
    for i in range(ids[0]):
        row_of[ids[i + 1]], is_own[ids[i + 1]] = -1, False
    starting, count, ids[0] = np.empty((len(rows), 2), np.int32), 0, 0
    for i in range(min(len(rows), len(row_of))):
        row = rows[i]
        if 0 <= row.id < len(row_of):
            ids[0] += 1
            ids[ids[0]], row_of[row.id], is_own[row.id] = row.id, i, row.player == me
            starting[count, 0], starting[count, 1] = row.id, row.type
            count += row.starting_attack and row.player == me
    return starting[:count]
