"""Lifts buildings and lands them: to escape, to make room, to open a wall, or to reach minerals."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from bot.bridge.codes import Do
from bot.bridge.gate import Gate
from bot.bridge.writer import Command
from bot.economy.placement import Placement
from bot.economy.sites import Footprint, center_px, tile_under
from bot.economy.wishes import Place, Rule, Wish
from bot.rules import TILE_PX, Point, UnitOrder, UnitType, units
from bot.world import Holder, Unit, World

_BURNING_SHARE = 1 / 3
_OVERHEAD_PX = 3 * TILE_PX
_PATIENCE_FRAMES = 360
_SEARCH_FRAMES = 96
_WALLED_ARMY = 1300
"""A larger one would file out through the door, and be beaten a few at a time."""


@dataclass
class _Flight:
    tile: Point
    is_escape: bool = False
    has_lifted: bool = False
    deadline: int | None = None


class Flights:
    """A floating building that nobody holds in the ledger is landed too."""

    def __init__(
        self, world: World, gate: Gate, placement: Placement, planned: Callable[[], list[Footprint]]
    ) -> None:
        self._world, self._gate, self._placement, self._planned = world, gate, placement, planned
        self._can_lift = bool(units.CAN_LIFT[world.types.depot])
        self._flights: dict[int, _Flight] = {}
        self._next_search_frame = 0

    def move(self, building: Unit, tile: Point) -> None:
        """Lift a building once it is idle, and land it with this for its top-left tile."""
        self._flights[building.id] = _Flight(tile)
        self._placement.landings[building.id] = building.type, tile
        self._world.ledger.take(building.id, Holder.CONSTRUCTION)

    def make_room(self, building: Unit) -> None:
        """Move a building to where its add-on fits. A depot stays at its base."""
        if building.completed and not units.IS_DEPOT[building.type]:
            self._move_near(building, building.at)

    def is_moving(self, kind: int) -> bool:
        return any(moving == kind for moving, _ in self._placement.landings.values())

    def update(self) -> None:
        if not self._can_lift:
            return
        world = self._world
        for unit_id, flight in list(self._flights.items()):
            building = world.unit(unit_id)
            if building is None or world.ledger.holder(unit_id) is not Holder.CONSTRUCTION:
                self._forget(unit_id)
            else:
                self._fly(building, flight)
        is_outgrown = world.army.value > _WALLED_ARMY and len(world.our_bases) > 1
        if is_outgrown and self._placement.walls.wall:
            self._open_the_wall()
        free = world.ledger.free(world.buildings.that(units.CAN_LIFT).finished)
        urgent = free.flying | (free.health < _BURNING_SHARE)
        for building in free.where(
            urgent | (free.are(world.types.depot) & (world.frame % 128 < 8))
        ):
            self._consider(building)

    def _open_the_wall(self) -> None:
        walls = self._placement.walls
        pieces = walls.standing().that(units.CAN_LIFT).finished
        if pieces and self._move_near(pieces[0], "main"):
            walls.give_up()

    def _consider(self, building: Unit) -> None:
        world = self._world
        is_dying = building.hp < _BURNING_SHARE * units.MAX_HP[building.type]
        if is_dying and not building.flying and self._is_safer_aloft(building):
            self.move(building, tile_under(building.type, building.at))
            self._flights[building.id].is_escape = True
        elif units.IS_DEPOT[building.type] and (building.flying or self._is_wasted(building)):
            if bases := self._placement.next_bases(by_air=True, near_px=building.at):
                self.move(building, bases[0].depot_tile)
            elif building.flying:
                self._move_near(building, building.at)
        elif building.flying and not world.threat.ground_at(building.at):
            self._move_near(building, building.at)

    def _is_safer_aloft(self, building: Unit) -> bool:
        threat, at_px = self._world.threat, building.at
        return bool(threat.ground_at(at_px) > 2 * threat.air_at(at_px))

    def _is_wasted(self, depot: Unit) -> bool:
        """Whether it stands where there is nothing to mine."""
        world = self._world
        base = world.terrain.base_at(tile_under(depot.type, depot.at))
        if base is None:
            return len(world.depots.finished) > 1
        has_gas = world.refineries.near(depot.at, 10 * TILE_PX).resources.any()
        mines_elsewhere = any(world.minerals_at(other) for other in world.our_bases)
        return not world.minerals_at(base) and not (has_gas and mines_elsewhere)

    def _move_near(self, building: Unit, landmark: Point | str) -> bool:
        frame, tile = self._world.frame, None
        if frame >= self._next_search_frame:
            self._next_search_frame = frame + _SEARCH_FRAMES
            place = Place("nearby", (Rule("near", landmark, 1), Rule("near", "main", 0.5)))
            wish = Wish(UnitType(building.type), place=place)
            if tile := self._placement.choose(wish, self._planned()):
                self.move(building, tile)
        return tile is not None

    def _fly(self, building: Unit, flight: _Flight) -> None:
        world, gate = self._world, self._gate
        site = center_px(building.type, flight.tile)
        if gate.is_pending(building.id):
            return
        if not building.flying:
            if flight.has_lifted or (building.at == site and not world.threat.ground_at(site)):
                self._forget(building.id)
            elif not building.queue_length:
                gate.order(Do.LIFT, building.id)
            elif flight.is_escape:
                gate.order(Do.CANCEL_TRAIN, building.id)
            return
        flight.has_lifted = True
        if math.dist(building.at, site) > _OVERHEAD_PX or world.threat.ground_at(site):
            flight.deadline = None
            if building.order != UnitOrder.BUILDING_LAND:
                gate.move(building.id, site)
            return
        flight.deadline = flight.deadline or world.frame + _PATIENCE_FRAMES
        if world.frame > flight.deadline:
            self._placement.bans.ban(building.type, flight.tile)
            self._forget(building.id)
        elif building.order != UnitOrder.BUILDING_LAND:
            gate.send(Command(Do.LAND, building.id, -1, *flight.tile))

    def _forget(self, unit_id: int) -> None:
        del self._flights[unit_id], self._placement.landings[unit_id]
        if self._world.ledger.holder(unit_id) is Holder.CONSTRUCTION:
            self._world.ledger.release(unit_id)
