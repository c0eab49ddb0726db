"""The tools that the tactics boss asks strategy for."""

from collections.abc import Iterable, Iterator

from bot.assessment.landings import is_hopeless_drop
from bot.assessment.ratings import IS_DUG_IN
from bot.tactics import parties
from bot.tactics.doctrine import Tool
from bot.tactics.ferry import is_cut_off
from bot.tactics.outlook import Outlook
from bot.tactics.squads import first
from bot.world.stance import Need

_ISLAND_FRAME = 5000  # before this, an island game is all economy
_PATROL_FRAME = 11_000
_FORTRESS_VALUE = 1000
_FORTRESS_BASES = 3
_GROWN_VALUE = 4000
_VALUE_A_TRANSPORT = 1200
_LEAST_TRANSPORTS, _MOST_TRANSPORTS = 2, 4


class Needs:
    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self._faces_fortress = False

    def list(self) -> tuple[Need, ...]:
        """The most pressing first."""
        return (*self._to_find(), *self._to_reach(), *self._to_break(), *self._to_raid())

    def _to_find(self) -> Iterator[Need]:
        outlook, world = self._outlook, self._outlook.world
        scouts = outlook.doctrine.air_scouts[:1]
        if outlook.is_hunting or (self._has_islands() and outlook.assessment.main is None):
            yield from (Need(kind, 1, "to find the enemy from the air", True) for kind in scouts)
        elif world.frame > _PATROL_FRAME and len(world.our_bases) > 1:
            count = 1 + (outlook.doctrine.detector in scouts)
            yield from (Need(kind, count, "to keep the enemy's bases scouted") for kind in scouts)

    def _to_reach(self) -> Iterator[Need]:
        outlook, world, doctrine = self._outlook, self._outlook.world, self._outlook.doctrine
        if is_cut_off(outlook) or self._has_islands():
            count = world.army.on_ground.value // _VALUE_A_TRANSPORT
            count = min(max(count, _LEAST_TRANSPORTS), _MOST_TRANSPORTS)
            yield from _needs(self._transports(count), "to ferry the army", True)
            yield from _needs(doctrine.air_force, "to fly where the army cannot walk")
        elif outlook.attacking and world.enemy_buildings and world.enemy_buildings.flying.all():
            yield from _needs(doctrine.air_force, "to reach buildings that have lifted off")

    def _to_break(self) -> Iterator[Need]:
        """Once a dug-in enemy has kept a grown army out, its tools are wanted for good."""
        outlook = self._outlook
        if not self._faces_fortress and outlook.may_attack and not outlook.attacking:
            is_grown = len(outlook.world.our_bases) >= _FORTRESS_BASES
            dug_in = outlook.assessment.army.that(IS_DUG_IN).value
            self._faces_fortress = is_grown and dug_in >= _FORTRESS_VALUE
        if self._faces_fortress:
            yield from _needs(
                outlook.doctrine.siege_breakers, "their line is too dear to walk into"
            )

    def _to_raid(self) -> Iterator[Need]:
        """A grown army can spare a load for a mineral line that lies open."""
        world, doctrine = self._outlook.world, self._outlook.doctrine
        if world.army.value < _GROWN_VALUE:
            return
        load = first(world.army.of(*doctrine.cargo), parties.PARTY_SIZE)
        lines_px = map(world.mineral_line_px, world.enemy_bases)
        if load and not all(is_hopeless_drop(world, line_px, load) for line_px in lines_px):
            yield from _needs(self._transports(1), "a mineral line lies open to a drop")

    def _transports(self, count: int) -> Iterator[Tool]:
        yield self._outlook.world.types.transport, count
        yield from ((upgrade, 1) for upgrade in self._outlook.doctrine.transport_needs)

    def _has_islands(self) -> bool:
        """Whether every start that the enemy may still hold is out of reach on foot."""
        outlook, world = self._outlook, self._outlook.world
        starts, home_px = outlook.assessment.starts, world.home.center_px
        if world.frame < _ISLAND_FRAME or not starts:
            return False
        return not any(outlook.reach.can_get(home_px, start.center_px) for start in starts)


def _needs(tools: Iterable[Tool], reason: str, is_vital: bool = False) -> Iterator[Need]:
    return (Need(what, count, reason, is_vital) for what, count in tools)
