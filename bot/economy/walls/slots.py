"""Our wall in a game: which slot a building takes, and the ground that is kept for the rest."""

from typing import Any

from bot.economy.bans import Bans
from bot.economy.race_rules import EconomyRules
from bot.economy.sites import Footprint, Sites, center_px
from bot.economy.walls.search import Steps, Wall, search_wall
from bot.economy.wishes import Place, Rule, Wish
from bot.rules import Point
from bot.runtime.budget import Budget
from bot.world import Units, World
from bot.world.home import Door

_STEP_MS = 6.0
_MOST_FAILURES = 3
_BEHIND_TILES = 12
_UNDER_WAY: Any = "under way"


class WallSlots:
    """The search begins with the first wish for a place that has `walls`."""

    def __init__(
        self, world: World, rules: EconomyRules, sites: Sites, bans: Bans, door_px: int
    ) -> None:
        self._world, self._rules, self._sites, self._bans = world, rules, sites, bans
        self._door_px, self._steps_taken = door_px, 0
        self._search: Steps[Wall | None] | None = self._new_search()
        self._is_wanted = False
        self.wall: Wall | None = None

    def __getstate__(self) -> dict[str, Any]:
        """A search under way cannot be saved, so a restored bot repeats it as far as it had got."""
        return vars(self) | {"_search": self._search and _UNDER_WAY}

    def _new_search(self) -> Steps[Wall | None]:
        world = self._world
        search = search_wall(world.terrain, world.home, self._rules, self._door_px)
        for _ in range(self._steps_taken):
            next(search)
        return search

    @property
    def door(self) -> Door | None:
        """Once every piece stands."""
        if self.wall is None or self._missing(self.wall.pieces):
            return None
        return self.wall.door

    def standing(self) -> Units:
        """The buildings that are pieces of it."""
        places = [center_px(*piece) for piece in self.wall.pieces] if self.wall else []
        buildings = self._world.buildings.on_ground
        return sum((buildings.near(at_px, 1) for at_px in places), buildings.of())

    def give_up(self) -> None:
        """Keep no slots and no door from now on."""
        self.wall = None

    def is_ready(self) -> bool:
        """Whether the search is over. If not, `think` carries it on from now."""
        self._is_wanted = True
        return self._search is None

    def think(self, budget: Budget) -> None:
        if self._is_wanted and self._search and budget.allows(_STEP_MS):
            self._step(self._search)

    def finish_search(self) -> None:
        while self._search:
            self._step(self._search)

    def kept(self, planned: list[Footprint]) -> list[Footprint]:
        """The slots that no other building may take."""
        slots = self._missing(self.wall.slots) if self.wall else []
        return [slot for slot in slots if slot not in planned]

    def slot_for(self, wish: Wish, planned: list[Footprint]) -> Point | None:
        """Towers for the front take slots too, as does a piece for which no place is named."""
        wall, place = self.wall, wish.place
        if wall is None or wish.base not in (None, self._world.home.natural):
            return None
        if place is None:
            slots = wall.pieces
        elif place.walls or (wish.what in self._rules.towers and _is_at_front(place, wall)):
            slots = wall.slots
        else:
            return None
        for kind, tile in self._missing(slots):
            is_open = kind == wish.what and (kind, tile) not in planned
            is_open &= self._bans.failures[tile] < _MOST_FAILURES
            if is_open and self._sites.is_clear(kind, tile, planned):
                return tile
        return None

    def behind(self, place: Place) -> Place:
        """Where what has no slot goes, if it was wished for at the wall or the front."""
        wall = self.wall
        if wall is None or wall.at == "natural" or not (place.walls or _is_at_front(place, wall)):
            return place
        at_px = wall.door.inside_px
        rules = Rule("in", "main"), Rule("within", at_px, _BEHIND_TILES), Rule("near", at_px, 1)
        return Place(place.name, rules)

    def _step(self, search: Steps[Wall | None]) -> None:
        self._search = search = self._new_search() if search == _UNDER_WAY else search
        self._steps_taken += 1
        try:
            next(search)
        except StopIteration as end:
            self._search, self.wall = None, end.value
            if wall := self.wall:
                self._sites.keep_clear(wall.lane_px)
                data = {"sealed": wall.is_sealed, "door_px": wall.door.width_px}
                self._world.trace.note("wall", wall.summary, wall.door.center_px, **data)
            else:
                self._world.trace.note("wall", "no wall fits, nor any front", sealed=False)

    def _missing(self, slots: list[Footprint]) -> list[Footprint]:
        buildings = self._world.buildings.on_ground
        standing = set(zip(buildings.x.tolist(), buildings.y.tolist(), strict=True))
        return [slot for slot in slots if center_px(*slot) not in standing]


def _is_at_front(place: Place, wall: Wall) -> bool:
    landmarks = ("front", "ramp") if wall.at == "ramp" else ("front",)
    return any(rule.kind == "near" and rule.landmark in landmarks for rule in place.rules)
