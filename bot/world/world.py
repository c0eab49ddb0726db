"""The world: every unit that we know of, the terrain, and this frame's views of them."""

import math

import numpy as np

from bot.bridge.codes import EventType
from bot.bridge.observation import BULLET, MAX_UNITS, Game, Observation, Stock
from bot.combat import Army, profile
from bot.combat.fighters import Fighter
from bot.rules import TILE_PX, Point, Tech, races, techs, upgrades
from bot.runtime.arrays import Ints
from bot.runtime.lazy import lazy
from bot.runtime.records import blank
from bot.runtime.trace import Trace
from bot.terrain import Base, Body, DistanceMap, Paths, Terrain
from bot.world.armies import describe_ours, describe_theirs
from bot.world.census import Group, count_forms, take_census
from bot.world.home import find_home
from bot.world.query import Units
from bot.world.roster import Roster
from bot.world.table import NEVER
from bot.world.threat import Threat, stamp_sight

GRID_FRAMES = 8
NUKE_FRAMES = 400
_WAY_FRAMES = 240
_OUR_BASE_PX = 2 * TILE_PX
_THEIR_BASE_PX = 8 * TILE_PX


class World(Roster):
    """What has been seen. Each group of units is a snapshot, made when a frame first asks."""

    def __init__(self, game: Game, terrain: Terrain, paths: Paths, trace: Trace) -> None:
        super().__init__(game, terrain, paths, trace)
        race = game.players[game.viewpoint].race
        self.race = race if race in races.RACE_TYPES else races.DEFAULT_RACE
        """Our race."""
        self.types = races.RACE_TYPES[self.race]
        """Our `worker`, `depot`, `supply`, `refinery` and `transport` types."""
        self.size_tiles = game.map.size_tiles
        self.center_px = (self.size_tiles[0] * TILE_PX // 2, self.size_tiles[1] * TILE_PX // 2)
        self.home = find_home(terrain, game.start_tile, self.center_px)
        self.threat = Threat(self.size_tiles)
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
        self.building_sites: list[tuple[int, Point]] = []
        self._members = np.zeros((len(Group), MAX_UNITS), np.int32)
        self._sizes = np.zeros(len(Group), np.int32)
        self._worker = int(self.types.worker)
        self._heights = np.array(game.map.height, np.uint8, order="C")
        self._base_at: dict[tuple[Point, int], list[int]] = {}
        self._ways: dict[tuple[Point, Body], DistanceMap] = {}
        self._ways_era = 0
        self._rearm()

    def update(self, seen: Observation) -> None:
        """Take in a frame."""
        views = self.__dict__
        for name in _VIEWS.intersection(views):
            del views[name]
        self.frame, self.stock, self.bullets = seen.frame, seen.stock, seen.bullets
        self.visible[:] = seen.visible
        self._remember(seen, self._arms, self.visible, self.detected)
        take_census(self.table, self._known, self._worker, self.frame, self._members, self._sizes)
        if seen.events or self.nukes:
            self._update_nukes(seen)
        if self.frame % GRID_FRAMES == 0:
            self._update_research(seen)
            self._update_grids(seen)

    def ids_of(self, group: Group) -> Ints:
        """For a kernel that reads `table`, which saves making the group."""
        return self._members[group, : self._sizes.item(group)]

    @lazy
    def own(self) -> Units:
        """All our units, unfinished ones too."""
        return self._group(Group.OWN)

    @lazy
    def workers(self) -> Units:
        """Our finished workers."""
        return self._group(Group.WORKERS)

    @lazy
    def army(self) -> Units:
        """Our finished soldiers."""
        return self._group(Group.ARMY)

    @lazy
    def buildings(self) -> Units:
        """Ours, unfinished and floating ones too."""
        return self._group(Group.BUILDINGS)

    @lazy
    def depots(self) -> Units:
        """Our resource depots that stand on the ground, unfinished ones too."""
        return self._group(Group.DEPOTS)

    @lazy
    def refineries(self) -> Units:
        """Ours, unfinished ones too."""
        return self._group(Group.REFINERIES)

    @lazy
    def remembered_enemies(self) -> Units:
        """Every enemy unit seen and not known to be dead, wherever it may be now."""
        return self._group(Group.REMEMBERED_ENEMIES)

    @lazy
    def enemies(self) -> Units:
        """The enemies whose place we know or can assume."""
        return self._group(Group.ENEMIES)

    @lazy
    def enemy_buildings(self) -> Units:
        """The buildings among `enemies`."""
        return self._group(Group.ENEMY_BUILDINGS)

    @lazy
    def neutrals(self) -> Units:
        """Minerals, geysers, critters and whatever else is nobody's."""
        return self._group(Group.NEUTRALS)

    @lazy
    def counts(self) -> list[int]:
        """Our units by type, unfinished ones too.

        An egg counts as what will hatch, a sieged tank as a tank, and a lair also as a hatchery.
        """
        return count_forms(self.table, self.ids_of(Group.OWN), False).tolist()

    @lazy
    def finished_counts(self) -> list[int]:
        """As `counts`, of those that are ready. A lair is a finished hatchery while it morphs."""
        return count_forms(self.table, self.ids_of(Group.OWN), True).tolist()

    @lazy
    def researching(self) -> frozenset[int]:
        """The techs that we have under way."""
        return frozenset(self.buildings.tech.tolist())

    @lazy
    def upgrading(self) -> frozenset[int]:
        """The upgrades that we have under way."""
        return frozenset(self.buildings.upgrade.tolist())

    @lazy
    def our_bases(self) -> list[Base]:
        """Where a depot of ours stands, finished or not."""
        return self._bases_near(self.depots, _OUR_BASE_PX)

    @lazy
    def enemy_bases(self) -> list[Base]:
        """Where we know of an enemy depot."""
        return self._bases_near(self._group(Group.ENEMY_DEPOTS), _THEIR_BASE_PX)

    @property
    def supply(self) -> int:
        """Supply used, as the game displays it."""
        return (self.stock.supply_used + 1) // 2

    def minerals_at(self, base: Base) -> Units:
        """The patches that a base has left."""
        if base.index not in self._minerals:
            self._minerals[base.index] = self.units(base.mineral_ids)
        return self._minerals[base.index]

    def mineral_line_px(self, base: Base) -> Point:
        """Halfway between a base's depot and its minerals."""
        patches = self.minerals_at(base)
        x, y = patches.center if patches else base.center_px
        return (x + base.center_px[0]) // 2, (y + base.center_px[1]) // 2

    def way_to(self, point_px: Point, body: Body = Body.LARGE) -> DistanceMap:
        """As `paths.to_point`, but up to ten seconds old: few new buildings change a way."""
        if (era := self.frame // _WAY_FRAMES) != self._ways_era:
            self._ways, self._ways_era = {}, era
        if (way := self._ways.get((point_px, body))) is None:
            way = self._ways[point_px, body] = self.paths.to_point(point_px, body)
        return way

    def last_seen_at(self, point_px: Point) -> int:
        """The frame on which a point was last in our sight; negative if it never was."""
        return int(self.seen_frame[point_px[0] // TILE_PX, point_px[1] // TILE_PX])

    def as_army(self, group: Units, ours: bool) -> Army:
        """Units in the form that the fight simulator takes, with guesses for what is unreadable."""
        fighters, heights = blank(Fighter, len(group)), self._heights
        if ours:
            has_storm = bool(self.researched[Tech.PSIONIC_STORM])
            describe_ours(group.rows, heights, self.threat.detected, has_storm, fighters)
        else:
            describe_theirs(group.rows, heights, fighters)
        return Army(fighters, self.upgrades if ours else self.enemy_upgrades)

    @lazy
    def _minerals(self) -> dict[int, Units]:
        return {}

    def _group(self, group: Group) -> Units:
        return self._by_id.take(self._members[group, : self._sizes.item(group)])

    def _bases_near(self, depots: Units, radius_px: int) -> list[Base]:
        bases, found = self.terrain.bases, set()
        for at in zip(depots.x.tolist(), depots.y.tolist(), strict=True):
            if (at, radius_px) not in self._base_at:
                near = [b.index for b in bases if math.dist(b.center_px, at) < radius_px]
                self._base_at[at, radius_px] = near
            found.update(self._base_at[at, radius_px])
        return [bases[index] for index in sorted(found)]

    def _rearm(self) -> None:
        self._arms = [
            np.array([p.ground_range_px, p.air_range_px, p.ground_dpf, p.air_dpf, p.speed], "f4")
            for p in (profile(self.upgrades), profile(self.enemy_upgrades))
        ]

    def _update_nukes(self, seen: Observation) -> None:
        aimed = (event for event in seen.events if event.type == EventType.NUKE_DETECT)
        self.nukes += [(self.frame, (event.a, event.b)) for event in aimed]
        if self.nukes and self.frame - self.nukes[0][0] > NUKE_FRAMES:
            del self.nukes[0]

    def _update_research(self, seen: Observation) -> None:
        self.researched[:] = seen.researched
        theirs = np.maximum(self.enemy_upgrades, seen.enemy_upgrades)
        levels = seen.upgrades.tobytes(), theirs.tobytes()
        if levels != (self.upgrades.tobytes(), self.enemy_upgrades.tobytes()):
            self.upgrades, self.enemy_upgrades = seen.upgrades.copy(), theirs
            self._rearm()

    def _update_grids(self, seen: Observation) -> None:
        np.copyto(self.seen_frame, self.frame, where=self.visible)
        np.copyto(self.creep, seen.creep, where=self.visible)
        self.detected.fill(False)
        stamp_sight(self.own.rows, True, -TILE_PX, self.detected)
        self.threat.update(self.enemies)


_VIEWS = frozenset(name for name, value in vars(World).items() if isinstance(value, lazy))
