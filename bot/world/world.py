"""The world: every unit that we know of, the terrain, and this frame's views of them."""

from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from bot.bridge.codes import EventType
from bot.bridge.observation import BULLET, MAX_UNITS, Game, Observation, Stock
from bot.combat import FIGHTER, Army, profile
from bot.rules import TILE_PX, Point, Tech, UnitOrder, UnitType, races, techs, units, upgrades
from bot.runtime.trace import Trace
from bot.terrain import Base, Paths, Terrain
from bot.world.home import find_home
from bot.world.ledger import Ledger
from bot.world.query import IS_CHAFF, IS_SOLDIER, Units
from bot.world.table import NEVER, Side, Unit, absorb, count_forms, fade
from bot.world.threat import Threat, stamp_sight

GRID_FRAMES = 8
LINGER_FRAMES = 480
"""How long an enemy that can move is assumed to stay where it was last seen."""
NUKE_FRAMES = 400
_BASE_RADIUS_PX = 8 * TILE_PX
_BUNKER_CREW = 4
_FULL_AMMO = 4

_STAYS_PUT = units.IS_BUILDING | units.type_mask(
    UnitType.SIEGED_TANK, UnitType.SPIDER_MINE, UnitType.LURKER
)
_BLOCKS = units.IS_BUILDING | units.IS_MINERAL
_SAME_IN_FIGHTER = ["id", "type", "x", "y", "hp", "shields", "energy", "cooldown", "ammo"]
_SAME_IN_FIGHTER += ["hidden", "burrowed", "disabled", "stimmed", "under_swarm", "attacking"]


class World:
    def __init__(self, game: Game, terrain: Terrain, paths: Paths, trace: Trace) -> None:
        self.game, self.terrain, self.paths, self.trace = game, terrain, paths, trace
        race = game.players[game.viewpoint].race
        self.race = race if race in races.RACE_TYPES else races.DEFAULT_RACE
        """Our race."""
        self.types = races.RACE_TYPES[self.race]
        """Our `worker`, `depot`, `supply`, `refinery` and `transport` types."""
        self.size_tiles = game.map.size_tiles
        self.center_px = (self.size_tiles[0] * TILE_PX // 2, self.size_tiles[1] * TILE_PX // 2)
        self.home = find_home(terrain, game.start_tile, self.center_px)
        self.ledger = Ledger()
        self.threat = Threat(self.size_tiles)
        self.frame = 0
        self.stock = Stock()
        self.upgrades = np.zeros(upgrades.COUNT, np.int32)
        self.enemy_upgrades = np.zeros(upgrades.COUNT, np.int32)
        self.researched = np.zeros(techs.COUNT, np.bool_)
        self.bullets = np.zeros(0, BULLET)
        self.nukes: list[tuple[int, Point]] = []
        """When and where each was aimed."""
        self.visible = np.zeros(self.size_tiles, np.bool_)
        self.creep = np.zeros(self.size_tiles, np.bool_)
        self.seen_frame = np.full(self.size_tiles, NEVER, np.int32)
        """When each tile was last in our sight."""
        self.detected = np.zeros(self.size_tiles, np.bool_)
        """The tiles that our detectors surely cover."""
        self.made = np.zeros(units.COUNT, np.int32)
        """How many of each type we have ever started."""
        self.born: list[Unit] = []
        """Our units that were started on this frame."""
        self.building_sites: list[tuple[int, Point]] = []
        """The type and centre of each building that a worker is about to start."""
        self.lost_value = self.killed_value = 0
        self.killed = np.zeros(units.COUNT, np.int32)
        self._by_id = Units.blank(MAX_UNITS)
        self._top = 0
        self._born_as: dict[int, int] = {}
        self._first_frame = -1
        self._base_centers_px = np.reshape([base.center_px for base in terrain.bases], (-1, 2))
        self._scratch = np.zeros(MAX_UNITS, np.int32)
        self._sides = self._sides_by_player()
        self._obstacles = set(game.map.neutrals["id"].tolist())
        self._rearm()

    def update(self, seen: Observation) -> None:
        for name in _VIEWS:
            self.__dict__.pop(name, None)
        self.frame, self.stock, self.bullets = seen.frame, seen.stock, seen.bullets
        self.visible[:] = seen.visible
        self._absorb(seen)
        self._apply_events(seen)
        self._fade()
        if self.frame % GRID_FRAMES == 0:
            self._update_research(seen)
            self._update_grids(seen)

    def unit(self, unit_id: int) -> Unit | None:
        """A living unit by id."""
        unit = Unit._make(self._by_id.rows.item(unit_id)) if 0 <= unit_id < MAX_UNITS else None
        return unit if unit and unit.side != Side.NONE else None

    def units(self, ids: NDArray[np.int32] | list[int] | tuple[int, ...]) -> Units:
        """The living units among these ids."""
        found = self._by_id.take(np.asarray(ids, np.intp))
        return found.where(found.side != Side.NONE.value)

    @cached_property
    def own(self) -> Units:
        """All our units, unfinished ones too."""
        return self._side(Side.OWN)

    @cached_property
    def workers(self) -> Units:
        return self.own.where(self.own.are(self.types.worker) & self.own.completed)

    @cached_property
    def army(self) -> Units:
        return self.own.where(IS_SOLDIER.take(self.own.type) & self.own.completed)

    @cached_property
    def buildings(self) -> Units:
        return self.own.that(units.IS_BUILDING)

    @cached_property
    def depots(self) -> Units:
        """Our resource depots that stand on the ground, unfinished ones too."""
        buildings = self.buildings
        return buildings.where(units.IS_DEPOT.take(buildings.type) & ~buildings.flying)

    @cached_property
    def refineries(self) -> Units:
        """Ours, unfinished ones too."""
        return self.buildings.that(units.IS_REFINERY)

    @cached_property
    def remembered_enemies(self) -> Units:
        """Every enemy unit seen and not known to be dead, wherever it may be now."""
        return self._side(Side.ENEMY)

    @cached_property
    def enemies(self) -> Units:
        """The enemies whose place we know or can assume."""
        known = self.remembered_enemies
        fresh = (known.last_seen > self.frame - LINGER_FRAMES) | _STAYS_PUT.take(known.type)
        return known.where(known.placed & fresh & ~IS_CHAFF.take(known.type))

    @cached_property
    def enemy_buildings(self) -> Units:
        return self.enemies.that(units.IS_BUILDING)

    @cached_property
    def neutrals(self) -> Units:
        return self._side(Side.NEUTRAL)

    @cached_property
    def counts(self) -> list[int]:
        """Our units by type, unfinished ones too.

        An egg counts as what will hatch, a sieged tank as a tank, and a lair also as a hatchery.
        """
        return count_forms(self.own.rows, False).tolist()

    @cached_property
    def finished_counts(self) -> list[int]:
        """As `counts`, of those that are ready. A lair is a finished hatchery while it morphs."""
        return count_forms(self.own.rows, True).tolist()

    @cached_property
    def our_bases(self) -> list[Base]:
        """Where a depot of ours stands, finished or not."""
        return self._bases_near(self.depots, 2 * TILE_PX)

    @cached_property
    def enemy_bases(self) -> list[Base]:
        return self._bases_near(self.enemies.that(units.IS_DEPOT).on_ground, _BASE_RADIUS_PX)

    @property
    def supply(self) -> int:
        """Supply used, as the game displays it."""
        return (self.stock.supply_used + 1) // 2

    def minerals_at(self, base: Base) -> Units:
        if base.index not in self._minerals:
            self._minerals[base.index] = self.units(base.mineral_ids)
        return self._minerals[base.index]

    def mineral_line_px(self, base: Base) -> Point:
        """Halfway between a base's depot and its minerals."""
        patches = self.minerals_at(base)
        x, y = patches.center if patches else base.center_px
        return (x + base.center_px[0]) // 2, (y + base.center_px[1]) // 2

    def last_seen_at(self, point_px: Point) -> int:
        return int(self.seen_frame[point_px[0] // TILE_PX, point_px[1] // TILE_PX])

    def as_army(self, group: Units, ours: bool) -> Army:
        """Units in the form that the fight simulator takes, with guesses for what is unreadable."""
        fighters = np.zeros(len(group), FIGHTER)
        for name in _SAME_IN_FIGHTER:
            fighters[name] = group.rows[name]
        tiles = group.x // TILE_PX, group.y // TILE_PX
        fighters["height"] = self.game.map.height[tiles] & 6
        if ours:
            fighters["hidden"] = group.cloaked & ~self.threat.detected[tiles]
            fighters["attacking"] = True
            if not self.researched[Tech.PSIONIC_STORM]:
                fighters["energy"] = 0
            return Army(fighters, self.upgrades)
        fighters["ammo"][group.are(UnitType.BUNKER)] = _BUNKER_CREW
        fighters["ammo"][group.are(UnitType.REAVER, UnitType.CARRIER) & ~group.visible] = _FULL_AMMO
        fighters["energy"][group.are(UnitType.MEDIC, UnitType.HIGH_TEMPLAR)] = 75
        fighters["disabled"] |= ~group.completed | (units.NEEDS_PSI[group.type] & ~group.powered)
        fighters["repairing"] = group.order == UnitOrder.REPAIR.value
        return Army(fighters, self.enemy_upgrades)

    @cached_property
    def _minerals(self) -> dict[int, Units]:
        return {}

    def _side(self, side: Side) -> Units:
        return self._by_id.take((self._by_id.side[: self._top] == side.value).nonzero()[0])

    def _bases_near(self, depots: Units, radius_px: int) -> list[Base]:
        if not depots:
            return []
        offsets = self._base_centers_px[:, None] - depots.points
        near = (offsets**2).sum(axis=2).min(axis=1) < radius_px**2
        return list(compress(self.terrain.bases, near.tolist()))

    def _sides_by_player(self) -> NDArray[np.int32]:
        sides = np.full(12, Side.NEUTRAL, np.int32)
        sides[list(self.game.enemies)] = Side.ENEMY
        sides[list(self.game.allies)] = Side.ALLY
        sides[self.game.me] = Side.OWN
        return sides

    def _rearm(self) -> None:
        self._arms = [
            np.array([p.ground_range_px, p.air_range_px, p.ground_dpf, p.air_dpf, p.speed], "f4")
            for p in (profile(self.upgrades), profile(self.enemy_upgrades))
        ]

    def _absorb(self, seen: Observation) -> None:
        if not self._top:
            self._first_frame = self.frame
        if len(seen.units):
            self._top = max(self._top, int(seen.units["id"][-1]) + 1)
        ours, theirs = self._arms
        self.born = []
        count = absorb(
            self._by_id.rows, seen.units, self._sides, ours, theirs, self.frame, self._scratch
        )
        for unit in self._by_id.take(self._scratch[:count]) if count else ():
            if unit.side == Side.OWN:
                self._count_birth(unit)
            if unit.side == Side.NEUTRAL or units.IS_REFINERY[unit.type]:
                continue  # the terrain already has it, or its geyser
            self._unblock(unit.id)
            if _BLOCKS[unit.type] and not unit.flying:
                self._obstacles.add(unit.id)
                self.paths.add_obstacle(unit.id, unit.type, unit.at)

    def _count_birth(self, unit: Unit) -> None:
        """Count a unit once, when it is started, through eggs, siege mode and lifting off."""
        is_egg = races.IS_EGG[unit.type]
        kind = int(races.USUAL_FORM[unit.build_type if is_egg else unit.type])
        if IS_CHAFF[kind] or kind == UnitType.NONE or self._born_as.get(unit.id) == kind:
            return
        self._born_as[unit.id] = kind
        if races.HATCHES[kind] and not is_egg and self.frame > self._first_frame:
            return  # the second of a pair, or a drone back from a cancelled building
        for _ in range(2 if is_egg and units.IS_PAIR[kind] else 1):
            self.made[kind] += 1
            self.born.append(unit._replace(type=kind))

    def _apply_events(self, seen: Observation) -> None:
        for event in seen.events:
            if event.type == EventType.UNIT_DESTROY and (unit := self.unit(event.a)):
                self._bury(unit)
            elif event.type == EventType.NUKE_DETECT:
                self.nukes.append((self.frame, (event.a, event.b)))
        if self.nukes and self.frame - self.nukes[0][0] > NUKE_FRAMES:
            del self.nukes[0]

    def _fade(self) -> None:
        count = fade(
            self._by_id.rows[: self._top], self.visible, self.detected, self.frame, self._scratch
        )
        for unit in self._by_id.take(self._scratch[:count]) if count else ():
            if units.IS_REFINERY[unit.type]:
                continue
            if _BLOCKS[unit.type] and not units.CAN_LIFT[unit.type]:
                self._bury(unit)
            elif unit.type == UnitType.SPIDER_MINE or IS_CHAFF[unit.type]:
                self._by_id.side[unit.id] = Side.NONE
            else:
                self._unblock(unit.id)

    def _bury(self, unit: Unit) -> None:
        self._by_id.side[unit.id] = Side.NONE
        self._unblock(unit.id)
        self.ledger.release(unit.id)
        self._born_as.pop(unit.id, None)
        value = 0 if IS_CHAFF[unit.type] else int(units.VALUE[unit.type])
        if unit.side == Side.ENEMY:
            self.killed_value += value
            self.killed[unit.type] += 1
        elif unit.side == Side.OWN:
            self.lost_value += value
            if units.IS_BUILDING[unit.type]:
                self.trace.note("loss", f"lost {UnitType(unit.type).name.lower()}", unit.at)

    def _unblock(self, unit_id: int) -> None:
        if unit_id in self._obstacles:
            self._obstacles.remove(unit_id)
            self.paths.remove_obstacle(unit_id)

    def _update_research(self, seen: Observation) -> None:
        self.researched[:] = seen.researched
        if (seen.upgrades != self.upgrades).any() or (
            seen.enemy_upgrades > self.enemy_upgrades
        ).any():
            self.upgrades = seen.upgrades.copy()
            self.enemy_upgrades = np.maximum(self.enemy_upgrades, seen.enemy_upgrades)
            self._rearm()

    def _update_grids(self, seen: Observation) -> None:
        np.copyto(self.seen_frame, self.frame, where=self.visible)
        np.copyto(self.creep, seen.creep, where=self.visible)
        self.detected.fill(False)
        stamp_sight(self.own.rows, True, -TILE_PX, self.detected)
        self.threat.update(self.enemies)


_VIEWS = [name for name, value in vars(World).items() if isinstance(value, cached_property)]
