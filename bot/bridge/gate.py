"""The command gate: every unit command passes here."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from bot.bridge.codes import Do
from bot.bridge.observation import MAX_UNITS, Game, Observation
from bot.bridge.writer import Command
from bot.rules import TILE_PX, Point, Tech, UnitOrder, UnitType, Upgrade, techs, units, upgrades

QUEUE_SLOTS = 5
SAME_PLACE_PX = 16
REFRESH_FRAMES = 48
"""A standing order is sent again after this long, in case the unit has quietly given it up."""
WINDUP_FRAMES = {
    UnitType.PROBE: 2,
    UnitType.ZEALOT: 7,
    UnitType.DRAGOON: 7,
    UnitType.DARK_TEMPLAR: 9,
    UnitType.ARCHON: 9,
    UnitType.ARBITER: 4,
    UnitType.SCOUT: 2,
    UnitType.CORSAIR: 5,
}
"""From the start of an attack until a new order can land without cancelling the shot."""

_TO_POSITION = frozenset(
    {Do.ATTACK_MOVE, Do.MOVE, Do.PATROL, Do.RIGHT_CLICK_POSITION, Do.UNLOAD_ALL_POSITION}
    | {Do.SET_RALLY_POSITION, Do.USE_TECH_POSITION}
)
_STANDING = frozenset(
    {Do.ATTACK_MOVE, Do.ATTACK_UNIT, Do.MOVE, Do.PATROL, Do.HOLD_POSITION, Do.STOP, Do.FOLLOW}
)
_BUYING = frozenset({Do.TRAIN, Do.MORPH, Do.BUILD_ADDON, Do.RESEARCH, Do.UPGRADE})
_COSTLY = _BUYING | {Do.BUILD}
_LAST_IN_QUEUE = -2


class Price(NamedTuple):
    minerals: int
    gas: int
    supply: int = 0


class _Sent(NamedTuple):
    command: Command
    frame: int


class Gate:
    """Drops repeats, protects attack animations, counts spending, and notices dropped commands.

    The server already predicts commands of earlier frames in the state that it publishes, so
    `minerals`, `gas` and `supply_left` subtract only what this frame has spent.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._max_px = tuple(tiles * TILE_PX - 1 for tiles in game.map.size_tiles)
        self._row_of = np.full(MAX_UNITS, -1, np.int32)
        self._own: set[int] = set()
        self._last: dict[int, _Sent] = {}
        self._bought_on: dict[int, int] = {}
        self._unconfirmed: dict[int, _Sent] = {}
        self._shooting_until: dict[int, int] = {}
        self._was_starting: set[int] = set()
        self._frame = 0
        self.commands: list[Command] = []
        """This frame's output."""
        self.dropped: list[Command] = []
        """Earlier commands that, as of this frame, the server is known to have ignored."""
        self.dropped_counts: Counter[str] = Counter()
        self.minerals = self.gas = self.supply_left = 0

    def begin(self, observation: Observation) -> None:
        self._frame, self._rows = observation.frame, observation.units
        self._levels = observation.upgrades.copy()
        self._row_of.fill(-1)
        self._row_of[self._rows["id"]] = np.arange(len(self._rows))
        self._own = set(self._rows["id"][self._rows["player"] == self._game.me].tolist())
        stock = observation.stock
        self.minerals, self.gas = stock.minerals, stock.gas
        self.supply_left = stock.supply_total - stock.supply_used
        self.commands = []
        self._watch_attacks()
        self._confirm()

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
        return self.send(Command(Do.TRAIN, unit, extra=kind))

    def research(self, unit: int, what: Tech | Upgrade) -> bool:
        do = Do.RESEARCH if isinstance(what, Tech) else Do.UPGRADE
        return self.send(Command(do, unit, extra=what))

    def cast(self, unit: int, tech: Tech, at_px: Point) -> bool:
        return self.send(Command(Do.USE_TECH_POSITION, unit, -1, *at_px, tech))

    def cast_on(self, unit: int, tech: Tech, target: int) -> bool:
        return self.send(Command(Do.USE_TECH_UNIT, unit, target, extra=tech))

    def order(self, do: Do, unit: int, target: int = -1, extra: int = 0) -> bool:
        """Any command that takes no position."""
        extra = _LAST_IN_QUEUE if do == Do.CANCEL_TRAIN else extra
        return self.send(Command(do, unit, target, extra=extra))

    def send(self, command: Command, urgent: bool = False) -> bool:
        """Pass a command on, unless it is needless or harmful. `urgent` may cancel a shot."""
        do, unit = command.do, command.unit
        if unit not in self._own:
            return False
        if do in _TO_POSITION:
            command = self._clamped(command)
        if self._repeats(command) or (self.is_shooting(unit) and not urgent):
            return False
        if do == Do.ATTACK_UNIT and not self._may_attack(command.target):
            return False
        if do in _COSTLY and not self._pay(command, self._row(unit)):
            return False
        self._last[unit] = sent = _Sent(command, self._frame)
        if do in _BUYING:
            self._bought_on[unit] = self._frame
        if do in _COSTLY:
            self._unconfirmed[unit] = sent
        else:
            self._unconfirmed.pop(unit, None)
        self.commands.append(command)
        return True

    def is_shooting(self, unit: int) -> bool:
        """Whether a new order would cancel the attack that this unit has begun."""
        return self._shooting_until.get(unit, -1) > self._frame

    def is_pending(self, unit: int) -> bool:
        """Whether the unit's last command has yet to reach the game."""
        last = self._last.get(unit)
        return last is not None and self._frame - last.frame <= self._game.latency_frames

    def _row(self, unit: int) -> Any:
        index = self._row_of[unit] if 0 <= unit < MAX_UNITS else -1
        return self._rows[index] if index >= 0 else None

    def _clamped(self, command: Command) -> Command:
        do, unit, target, x, y, extra = command
        max_x, max_y = self._max_px
        if 0 <= x <= max_x and 0 <= y <= max_y:
            return command
        return Command(do, unit, target, min(max(x, 0), max_x), min(max(y, 0), max_y), extra)

    def _repeats(self, command: Command) -> bool:
        do, unit, target, x, y, extra = command
        window = self._game.latency_frames + 1
        if do in _BUYING:
            return unit in self._bought_on and self._frame - self._bought_on[unit] <= window
        if unit not in self._last:
            return False
        (old_do, _, old_target, old_x, old_y, old_extra), sent_on = self._last[unit]
        slack = SAME_PLACE_PX if do in _TO_POSITION else 0
        if abs(old_x - x) > slack or abs(old_y - y) > slack:
            return False
        if (old_do, old_target, old_extra) != (do, target, extra):
            return False
        age = self._frame - sent_on
        if age <= window or do not in _STANDING:
            return age <= window
        row = self._row(unit)
        if do == Do.ATTACK_UNIT:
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

    def _pay(self, command: Command, row: Any) -> bool:
        if command.do == Do.TRAIN and row["queue_length"] >= QUEUE_SLOTS:
            return False
        price = self._price(command)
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

    def _price(self, command: Command) -> Price | None:
        what = command.extra
        if command.do == Do.RESEARCH:
            return price_of(Tech(what))
        if command.do != Do.UPGRADE:
            return price_of(UnitType(what))
        level = int(self._levels[what])
        return price_of(Upgrade(what), level) if level < upgrades.LEVELS[what] else None

    def _watch_attacks(self) -> None:
        rows = self._rows
        starting = rows["starting_attack"] & (rows["player"] == self._game.me)
        kinds = dict(
            zip(rows["id"][starting].tolist(), rows["type"][starting].tolist(), strict=True)
        )
        for unit in kinds.keys() - self._was_starting:
            windup = WINDUP_FRAMES.get(kinds[unit], 0)
            self._shooting_until[unit] = self._frame + windup - self._game.latency_frames
        self._was_starting = set(kinds)

    def _confirm(self) -> None:
        """Check purchases once the server's prediction has given way to the real state."""
        self.dropped = []
        for unit, (command, frame) in list(self._unconfirmed.items()):
            if self._frame - frame <= self._game.latency_frames + 1:
                continue
            del self._unconfirmed[unit]
            row = self._row(unit)
            if row is not None and not self._took_effect(command, row):
                self.dropped.append(command)
                self.dropped_counts[Do(command.do).name.lower()] += 1

    def _took_effect(self, command: Command, row: Any) -> bool:
        if command.do == Do.RESEARCH:
            return row["tech"] == command.extra
        if command.do == Do.UPGRADE:
            return row["upgrade"] == command.extra
        if command.do == Do.TRAIN:
            return row["queue_length"] > 0
        if command.do != Do.BUILD or row["build_type"] == command.extra:
            return row["build_type"] == command.extra
        rows = self._rows
        left = command.x * TILE_PX + units.TILES_WIDE[command.extra] * TILE_PX // 2
        top = command.y * TILE_PX + units.TILES_HIGH[command.extra] * TILE_PX // 2
        return bool(
            np.any((rows["type"] == command.extra) & (rows["x"] == left) & (rows["y"] == top))
        )


def price_of(what: UnitType | Tech | Upgrade, level: int = 0) -> Price:
    """`level` is the one that an upgrade has already reached."""
    if isinstance(what, Tech):
        return Price(int(techs.MINERALS[what]), int(techs.GAS[what]))
    if isinstance(what, Upgrade):
        return Price(upgrades.MINERALS[what][level], upgrades.GAS[what][level])
    supply = int(units.SUPPLY[what]) * (2 if units.IS_PAIR[what] else 1)
    return Price(int(units.MINERALS[what]), int(units.GAS[what]), supply)
