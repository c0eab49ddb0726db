"""Who can make what, and when: buildings, larvae, and the units that morph."""

from dataclasses import dataclass

from bot.economy.tech_tree import addon_for, frames_until_finished, is_morph, maker_of
from bot.economy.wishes import Buyable, Wish
from bot.rules import TILE_PX, Point, Tech, UnitOrder, UnitType, Upgrade, races, units
from bot.world import Holder, Unit, World

_UNKNOWN_WORK_FRAMES = 300
_HATCHING_FRAMES = 30
_BROOD_PX = 4 * TILE_PX
_LARVAE_AHEAD = 2


@dataclass
class Producer:
    """One that is there, or will be. A larva still to come has its hatchery for `unit`."""

    free_in: int
    """Frames until it can start on something new."""
    rank: float
    """Among those that are free together, the lowest is used first."""
    unit: Unit
    addon: int | None = None
    """The type of its add-on, finished or not."""


class Producers:
    """One pass's view. A wish that is granted books its producer."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._by_kind: dict[int, list[Producer]] = {}

    def of(self, kind: UnitType) -> list[Producer]:
        """The soonest first."""
        if kind not in self._by_kind:
            if kind == UnitType.LARVA:
                found = self._larvae()
            else:
                found = self._buildings(kind) if units.IS_BUILDING[kind] else self._morphers(kind)
            self._by_kind[kind] = sorted(found, key=_soonest)
        return self._by_kind[kind]

    def able(self, what: Buyable) -> list[Producer]:
        """Those that could make this, the soonest first."""
        maker = maker_of(what)
        found = self.of(maker)
        if not isinstance(what, UnitType):
            return found
        if units.IS_ADDON[what]:
            return [producer for producer in found if producer.addon is None]
        if races.IS_MORPHED_BUILDING[what]:
            return [producer for producer in found if producer.unit.type == maker]
        if addon := addon_for(what):
            return [producer for producer in found if producer.addon == addon]
        return found

    def best(self, wish: Wish) -> Producer | None:
        """The soonest, or of those that are as soon, the nearest to the wish's base."""
        found = self.able(wish.what)
        if not found or wish.base is None:
            return found[0] if found else None
        at_px = wish.base.center_px
        return min(found, key=lambda p: (p.free_in, _gap_px(p.unit, at_px)))

    def book(self, producer: Producer, what: Buyable, busy_frames: int) -> None:
        found = self.of(maker_of(what))
        if is_morph(what):
            found.remove(producer)
            return
        if isinstance(what, UnitType) and units.IS_ADDON[what]:
            producer.addon = what
        producer.free_in = busy_frames
        found.sort(key=_soonest)

    def _buildings(self, kind: UnitType) -> list[Producer]:
        world, found = self._world, []
        addons = {}
        if races.TAKES_ADDON[kind]:
            addons = {addon.at: addon for addon in world.buildings.that(units.IS_ADDON)}
        dx, dy = races.ADDON_OFFSET_PX
        needs_power = units.NEEDS_PSI[kind]
        for building in world.buildings.of(*races.forms_of(kind)):
            dark = needs_power and building.completed and not building.powered
            if dark or building.flying or world.ledger.holder(building.id) is not Holder.FREE:
                continue
            producer = Producer(_frames_until_free(building), 0, building)
            if addon := addons.get((building.x + dx, building.y + dy)):
                producer.free_in = max(producer.free_in, frames_until_finished(addon))
                producer.addon, producer.rank = addon.type, 1  # kept for what needs it
            found.append(producer)
        return found

    def _larvae(self) -> list[Producer]:
        """A hatchery with a full brood gives first, since it has stopped making more."""
        world = self._world
        larvae = world.ledger.free(world.own.of(UnitType.LARVA))
        broods: dict[int, int] = {}
        found = []
        for hatchery in world.depots:
            brood = larvae.near(hatchery.at, _BROOD_PX).id.tolist()
            broods.update({larva: len(brood) - i for i, larva in enumerate(brood)})
            if hatchery.completed or races.IS_MORPHED_BUILDING[hatchery.type]:
                timed = hatchery.work_frames_left <= races.LARVA_FRAMES
                first = hatchery.work_frames_left if timed else races.LARVA_FRAMES // 2
            else:
                first = frames_until_finished(hatchery)
            waits = (max(first, 1) + i * races.LARVA_FRAMES for i in range(_LARVAE_AHEAD))
            found += [Producer(wait, 0, hatchery) for wait in waits]
        return found + [Producer(0, -broods.get(larva.id, 0), larva) for larva in larvae]

    def _morphers(self, kind: UnitType) -> list[Producer]:
        """Units that could turn into something, the nearest to home first, and their eggs."""
        world, found = self._world, []
        own = world.own
        for unit in own.where(own.are(kind) | (own.are(UnitType.EGG) & (own.build_type == kind))):
            if unit.type != kind or not unit.completed:
                found.append(Producer(unit.build_frames_left + _HATCHING_FRAMES, 0, unit))
            elif world.ledger.holder(unit.id) is not Holder.BOT:
                threat = world.threat.air_at if unit.flying else world.threat.ground_at
                away = unit.burrowed or unit.transport >= 0 or unit.disabled or threat(unit.at)
                wait = _UNKNOWN_WORK_FRAMES if away else 0
                found.append(Producer(wait, _gap_px(unit, world.home.center_px), unit))
        return found


def _soonest(producer: Producer) -> tuple[int, float, int]:
    return producer.free_in, producer.rank, producer.unit.id


def _gap_px(unit: Unit, at_px: Point) -> int:
    return abs(unit.x - at_px[0]) + abs(unit.y - at_px[1])


def _frames_until_free(building: Unit) -> int:
    if not building.completed:
        return frames_until_finished(building)
    if building.tech != Tech.NONE or building.upgrade != Upgrade.NONE:
        return max(building.work_frames_left, 1)
    if building.order in (UnitOrder.PLACE_ADDON, UnitOrder.BUILDING_LAND):
        return _UNKNOWN_WORK_FRAMES
    if not building.queue_length:  # a hatchery's work is its next larva, which is no hindrance
        return 0
    if building.queue_length > 1 or not building.work_frames_left:
        return _UNKNOWN_WORK_FRAMES
    return building.work_frames_left
