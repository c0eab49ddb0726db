"""Matches each pass's wishes for buildings with the projects that are open, and opens new ones."""

from collections import Counter

from bot.economy.construction import Construction, Project
from bot.economy.holdups import Reason
from bot.economy.wishes import Place, Wish, WishKey
from bot.rules import Point, units
from bot.terrain import Base
from bot.world import World

_RETRY_FRAMES = 48
_MOST_POWER_TRIES = 2
"""Sources of power that a place gets for one type, before the building goes elsewhere."""


class BuildingOrders:
    def __init__(self, world: World, construction: Construction) -> None:
        self._world, self._construction = world, construction
        self._unclaimed: list[Project] = []
        self._may_search = True
        self._failed: dict[WishKey, tuple[Reason, int]] = {}
        """Why the last search found no site, and when to search again."""
        self._power_for: dict[WishKey, int] = {}
        """By wish: the last source of power that was begun for it."""
        self._power_tries: Counter[WishKey] = Counter()

    def begin(self) -> None:
        self._unclaimed, self._may_search = self._construction.waiting, True

    def finish(self) -> None:
        for project in self._unclaimed:
            if not self._construction.has_begun(project):
                self._construction.close(project)

    def known_obstacle(self, wish: Wish) -> Reason | None:
        """What stands in the way whatever the money, so that none is saved for it."""
        world = self._world
        failure = self._failed.get(key := wish.key)
        if failure and failure[1] > world.frame:
            return failure[0]
        if (failure or self._construction.placement.is_quick(wish)) and not self._open_for(wish):
            found = self._search(wish)
            if isinstance(found, Reason):
                return self._failed.get(key, (found,))[0]
        return None

    def project_for(self, wish: Wish) -> Project | Reason:
        """Claim the project that was opened for such a wish, or open one."""
        construction = self._construction
        project = self._open_for(wish)
        if project:
            self._unclaimed.remove(project)
        else:
            tile = self._search(wish)
            if isinstance(tile, Reason):
                return tile
            project = construction.open(wish, tile)
        wait = construction.placement.frames_until_supported(wish.what, project.tile)
        if wait is None:
            construction.close(project)
            return Reason.PLACING
        project.supported_in = wait
        return project

    def should_add_power(self, wish: Wish) -> bool:
        """Whether to wish for a source of power at its place, or to go on wishing for one."""
        if wish.optional or wish.after_frames or self._power_tries[wish.key] >= _MOST_POWER_TRIES:
            return False
        sources = self._power_at(wish.place, wish.base)
        return all(source in self._unclaimed for source in sources)

    def power_is_coming(self, wish: Wish) -> bool:
        return bool(self._power_at(wish.place, wish.base))

    def _power_at(self, place: Place | None, base: Base | None) -> list[Project]:
        power = self._construction.rules.power
        wishes = ((project, project.wish) for project in self._construction.projects)
        return [p for p, w in wishes if w.what is power and w.place == place and w.base is base]

    def _open_for(self, wish: Wish) -> Project | None:
        for project in self._unclaimed:
            old = project.wish
            if old.what is wish.what and old.place == wish.place and old.base is wish.base:
                return project
        return None

    def _search(self, wish: Wish) -> Point | Reason:
        construction, key = self._construction, wish.key
        placement = construction.placement
        sources = self._power_at(wish.place, wish.base) if units.NEEDS_PSI[wish.what] else []
        if wish.place and sources and all(source.building is None for source in sources):
            self._failed[key] = Reason.NO_POWER, self._world.frame + 1  # its own is on the way
            return Reason.NO_POWER
        if not placement.is_quick(wish):
            if not (self._may_search and placement.is_ready(wish)):
                return Reason.PLACING
            self._may_search = False  # one search a pass keeps the frame short
        may_wait = not wish.optional and self._power_tries[key] < _MOST_POWER_TRIES
        found = placement.search(wish, construction.footprints(), may_wait)
        if not isinstance(found, Reason):
            self._failed.pop(key, None)
            self._power_tries.pop(key, None)
            return found
        self._failed[key] = found, self._world.frame + _RETRY_FRAMES
        if found is Reason.NO_POWER and sources and self._power_for.get(key) != sources[-1].id:
            self._power_for[key] = sources[-1].id
            self._power_tries[key] += 1
        return found
