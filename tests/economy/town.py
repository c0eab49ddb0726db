"""Staged building, judged by flooding the walk cells, which shares no code with placement."""

from dataclasses import replace

import numpy as np
from skimage.measure import label

from bot.economy import Place, Rule, Wish
from bot.economy.sites import NEEDS_EXIT, center_px, tile_under
from bot.rules import WALK_PX, UnitType, units
from tests.shared import dumps
from tests.staging import Stage, own

WALL = Place("wall", (Rule("in", "natural"), Rule("near", "front", 1), Rule("near", "natural", 0.6),
                      Rule("beyond", "front", 4)), walls=True)  # fmt: skip
LADDER = [path.name.partition(".")[0] for path in dumps("ladder")]
PROBE_CELLS, DRAGOON_CELLS = 3, 4


class Town(Stage):
    """A nexus at one of a map's starts, and buildings that appear where placement puts them."""

    def __init__(self, game_map, start=0):
        starts = list(game_map.start_tiles)
        starts.insert(0, starts.pop(start % len(starts)))
        game_map = replace(game_map, start_tiles=tuple(starts))
        super().__init__(own("nexus", *center_px(UnitType.NEXUS, starts[0])), game_map=game_map)
        self.placement, self.home = self.agent.economy.placement, self.look().home
        self.built, self.planned = [], []

    def build(self, kind, place=None, base=None, planned=False):
        tile = self.placement.choose(Wish(kind, 1, place, base), self.planned)
        if tile:
            self.built.append((kind, center_px(kind, tile)))
            if planned:
                self.planned.append((kind, tile))
            else:
                self.add(own(kind, *center_px(kind, tile)))
                self.look()
        return tile and center_px(kind, tile)

    def regions(self, buildings, side=DRAGOON_CELLS):
        """By walk cell: a number for each stretch in which a unit's top-left corner can move."""
        free = self.game.map.walkable.copy()
        solid = [(kind, (x, y)) for _, kind, x, y, _ in self.game.map.neutrals.tolist()]
        solid = [s for s in solid if units.IS_BUILDING[s[0]] or units.IS_MINERAL[s[0]]]
        solid += [(UnitType.NEXUS, base.center_px) for base in self.world.terrain.bases]
        for kind, at in solid + buildings:
            free[cells(kind, at)] = False
        for axis in (0, 1):
            free = np.all([np.roll(free, -step, axis) for step in range(side)], axis=0)
        free[1 - side :] = free[:, 1 - side :] = False
        return label(free, connectivity=1)

    def check(self):
        self.check_ways(PROBE_CELLS)
        self.check_ways(DRAGOON_CELLS)
        self.check_bases()

    def check_ways(self, side):
        before, after = self.regions([], side), self.regions(self.built, side)
        below = exit_cells(UnitType.NEXUS, self.home.center_px)
        reachable, still = (grid == commonest(grid[below]) for grid in (before, after))
        wall = self.placement.walls.wall
        for kind, at in self.built:
            exits = [exit_cells(kind, at)]
            if wall and (kind, tile_under(kind, at)) in wall.pieces:
                exits.append(right_side_cells(kind, at))
            assert not NEEDS_EXIT[kind] or any(still[e].any() for e in exits), "an exit is sealed"
        assert not after[reachable & ~still].any(), "ground is sealed off"

    def check_bases(self):
        covered = np.zeros(self.game.map.walkable.shape, int)
        for kind, at in self.built:
            covered[cells(kind, at)] += 1
        assert covered.max() == 1
        for base in self.world.terrain.bases:
            assert not covered[cells(UnitType.NEXUS, base.center_px)].any()
            for resource in self.world.units([*base.mineral_ids, *base.geyser_ids]):
                trip = np.linspace(base.center_px, resource.at, 40).astype(int) // WALK_PX
                assert not covered[tuple(trip.T)].any(), "mining is blocked"


def cells(kind, at):
    x, y = at
    return (
        slice(
            max(x - units.LEFT_PX[kind], 0) // WALK_PX, (x + units.RIGHT_PX[kind]) // WALK_PX + 1
        ),
        slice(max(y - units.UP_PX[kind], 0) // WALK_PX, (y + units.DOWN_PX[kind]) // WALK_PX + 1),
    )


def exit_cells(kind, at):
    across, down = cells(kind, at)
    return across, slice(down.stop, down.stop + 3)


def right_side_cells(kind, at):
    """Where the game puts a new unit next, if there is no room below."""
    across, down = cells(kind, at)
    return slice(across.stop, across.stop + 3), down


def commonest(numbers):
    return np.bincount(numbers[numbers > 0]).argmax()
