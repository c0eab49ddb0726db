"""One game in the arena, frame by frame."""

import random
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from bot.arena import fighting, mending, mining, modes, movement, upkeep
from bot.arena.abilities import CAST_BY, Abilities
from bot.arena.board import IDLE, Board, assign
from bot.arena.commands import Commands
from bot.arena.construction import Construction
from bot.arena.morphing import Morphing
from bot.arena.partners import PARTNERS, Partner
from bot.arena.production import Production
from bot.arena.scenes import Scene, stage, start_melee
from bot.arena.seat import Seat
from bot.arena.state import DIED, FINISHED, Body, Task
from bot.bridge.memory import Memory
from bot.bridge.observation import MAX_UNITS, Player
from bot.bridge.transport import ServerGone, Transport
from bot.rules import MapData, Race, UnitOrder, UnitType, units
from bot.rules.races import IS_EGG, RACE_TYPES
from bot.runtime.errors import InputError, unknown_name

_LOOK_FRAMES = 4
_LAST_ID = MAX_UNITS - 200  # a match ends here, with room for all that one frame can add
_HOLDS_OUT = ~units.type_mask(UnitType.LARVA, UnitType.SCANNER_SWEEP)
_PHASES = (
    upkeep.age,
    fighting.fight,
    mining.mine,
    movement.run_errands,
    mending.mend,
    movement.move,
    movement.jostle,
    upkeep.find_dead,
)


class Arena:
    """A player of any race against a sparring partner, or against `rival`.

    `rival` is called with the second player's memory on every frame from MatchStart to MatchEnd,
    and `opponent` is then only its name. `scene` replaces the melee start and the partner's script.
    `opponent_race` is for `rival` and for `idle`, since the other partners have their own.
    `Race.RANDOM` is drawn from the seed.
    """

    def __init__(
        self,
        map: MapData,
        opponent: str,
        seed: int,
        rival: Callable[[Memory], None] | None = None,
        scene: Scene | None = None,
        race: Race = Race.PROTOSS,
        opponent_race: Race | None = None,
    ) -> None:
        if rival is None and opponent not in PARTNERS:
            raise InputError(unknown_name("opponent", opponent, PARTNERS))
        if len(map.start_tiles) < 2:
            raise InputError(f"the map {map.name!r} has fewer than two start locations")
        self._board = board = Board(map, seed)
        self._rival, self._is_melee = rival, scene is None
        luck = random.Random(seed)
        self._starts = luck.sample(map.start_tiles, 2)
        self._partner = None if rival or scene else Partner(opponent, board, self._starts[1])
        usual = self._partner.race if self._partner else Race.PROTOSS
        if scene:
            usual = next((Race(units.RACE[p.type]) for p in scene.pieces if p.owner == 1), usual)
        elif self._partner and opponent != "idle" and opponent_race not in (None, usual):
            raise InputError(f"{opponent} plays only {usual.name.title()}")
        chosen = race, usual if opponent_race is None else opponent_race
        races = [luck.choice(list(RACE_TYPES)) if r == Race.RANDOM else Race(r) for r in chosen]
        if scene:
            stage(board, scene)
            self._starts = list(map.start_tiles)
        for side in () if scene else range(2):
            start_melee(board, side, races[side], self._starts[side])
        self._players = [Player("Praetor", races[0]), Player(opponent, races[1])]
        breeders = [
            side for side in range(2 if rival and not scene else 1) if races[side] == Race.ZERG
        ]
        self._production, self._abilities = Production(board), Abilities(board)
        self._construction = Construction(board)
        self._morphing = Morphing(board, self._production.rallies, breeders)
        self._morphing.breed()
        self._commands = Commands(
            board, self._production, self._construction, self._morphing, self._abilities
        )
        self.unmodelled = self._commands.unmodelled
        """How often each command that the arena ignores was sent."""
        self._contenders = self._survivors()
        self._losers: set[int] = set()

    def transport(self, buffer: Any = None) -> Transport:
        """The first player's connection, in this process. `buffer` is the block to write to."""
        seat = Seat(self._board, 0, Memory(buffer))
        return _Link(seat.memory.buffer, self._frames(seat))

    def _frames(self, first: Seat) -> Iterator[None]:
        """Stops each time that the first player's memory holds a frame."""
        first.show_menu()
        yield
        seats = [first, Seat(self._board, 1, Memory())] if self._rival else [first]
        for seat, start in zip(seats, self._starts, strict=False):
            seat.introduce(self._players, start)
        self._board.settle()
        while not self._losers:
            self._show(seats)
            yield
            if self._rival:
                self._rival(seats[1].memory)
            for side, seat in enumerate(seats):
                for command in seat.commands():
                    self._commands.receive(side, command)
                if seat.has_left():
                    self._losers.add(side)
            self._advance()
        for side, seat in enumerate(seats):
            seat.show_end(won=side not in self._losers)
        if self._rival:
            self._rival(seats[1].memory)
        yield
        first.show_menu()
        yield

    def _show(self, seats: list[Seat]) -> None:
        board = self._board
        looks = board.frame % _LOOK_FRAMES == 0
        if looks:
            upkeep.look(board.all_facts, board.bodies)
            board.explored |= board.facts["visible"].view(np.bool_)
        for seat in seats:
            seat.show_frame(self._abilities.storms)
            if looks:
                seat.show_sight()

    def _advance(self) -> None:
        board = self._board
        if self._partner:
            self._partner.play()
        board.facts["frame"] += 1
        self._commands.deliver()
        self._abilities.rage()
        self._morphing.breed()
        for phase in _PHASES:
            phase(board.all_facts, board.bodies)
        for unit_id in board.bodies["signal"][: board.next_id].nonzero()[0]:
            self._answer(board.bodies[unit_id])
        if board.changed:
            board.settle()
            self._losers |= self._contenders - self._survivors()
        if board.next_id > _LAST_ID:
            self._losers = {0, 1}
        self._production.resume()

    def _answer(self, unit: Body) -> None:
        signal, unit["signal"] = unit["signal"], 0
        if signal == DIED:
            self._board.remove(unit)
        elif signal == FINISHED and IS_EGG[unit["kind"]]:
            self._morphing.hatch(unit)
        elif signal == FINISHED and unit["task"]["order"] in modes.SWITCH_FRAMES:
            modes.complete(unit)
        elif signal == FINISHED:
            self._production.finish(unit)
        elif signal:
            task = Task(*unit["task"].tolist())
            assign(unit, IDLE)
            self._arrive(unit, task)

    def _arrive(self, unit: Body, task: Task) -> None:
        match task.order:
            case UnitOrder.PLACE_BUILDING:
                self._construction.place(unit, task)
            case UnitOrder.BUILDING_LAND:
                self._construction.land(unit, task)
            case order if order in CAST_BY:
                self._abilities.cast(unit, task)
            case UnitOrder.ARCHON_WARP | UnitOrder.DARK_ARCHON_MELD:
                self._abilities.merge(unit, task)
            case UnitOrder.ENTER_TRANSPORT | UnitOrder.PICKUP_TRANSPORT:
                self._abilities.load(unit, task)
            case UnitOrder.MOVE_UNLOAD:
                self._abilities.unload(unit, task)

    def _survivors(self) -> set[int]:
        living = self._board.living()
        counted = living[(units.IS_BUILDING if self._is_melee else _HOLDS_OUT)[living["kind"]]]
        return set(counted["owner"].tolist()) & {0, 1}


class _Link:
    def __init__(self, memory: Any, frames: Iterator[None]) -> None:
        self.memory, self._frames = memory, frames

    def wait(self) -> None:
        try:
            next(self._frames)
        except StopIteration:
            raise ServerGone("the arena's match is over") from None

    def reply(self) -> None:
        """The next `wait` reads the reply."""

    def close(self) -> None:
        self._frames = iter(())
