"""A map with two ways across, and the pieces that tactics tests put on it.

A wall splits the map at x = 2048, with a door on the line between the mains and another to the
north. Each side has its main at the edge and an expansion in the south.
"""

import functools
from dataclasses import replace

import numpy as np

from bot.rules import NEUTRAL, MapData, UnitType
from bot.runtime.budget import Budget
from bot.tactics import TacticsBoss
from bot.tactics.search.boss import DECISION_FRAMES
from bot.tactics.squads import Role
from bot.world import Stance
from tests.staging import Stage, block, enemy, own

OUR_MAIN, THEIR_MAIN = (288, 1584), (3808, 1584)
OUR_EXPANSION, THEIR_EXPANSION = (288, 2736), (3808, 2736)
MAIN_DOOR, NORTH_DOOR = (2048, 1584), (2048, 624)
ATTACK, WAIT = Stance(may_attack=True), Stance()


@functools.cache
def two_doors(north_blocker=None):
    """`north_blocker` is the type of a neutral that closes the north door."""
    walkable = np.ones((512, 384), bool)
    walkable[240:272] = False
    for _, y in (MAIN_DOOR, NORTH_DOOR):
        walkable[240:272, y // 8 - 8 : y // 8 + 8] = True
    places = [
        (32 if x < 2048 else 4064, y + 32 * row)
        for x, y in (OUR_MAIN, THEIR_MAIN, OUR_EXPANSION, THEIR_EXPANSION)
        for row in range(-3, 4)
    ]
    neutrals = [(i, UnitType.MINERAL_FIELD, x, y, 1500) for i, (x, y) in enumerate(places)]
    if north_blocker:
        neutrals.append((len(neutrals), north_blocker, *NORTH_DOOR, 0))
    buildable = walkable.reshape(128, 4, 96, 4).all(axis=(1, 3))
    height = np.zeros((128, 96), np.uint8)
    starts = ((7, 48), (117, 48))
    return MapData("two doors", walkable, buildable, height, starts, np.array(neutrals, NEUTRAL))


def base(make, at, workers=12, factories=0):
    kinds = ("nexus", "probe", "gateway") if make is own else ("command_center", "scv", "barracks")
    x, y = at
    inward = 1 if x < 2048 else -1
    return [
        make(kinds[0], x, y),
        *block(make, kinds[1], workers, x - 130 * inward, y - 90, columns=2, spacing=26),
        *(
            make(kinds[2], x + inward * 160 * (i // 2), y + 280 - 560 * (i % 2))
            for i in range(factories)
        ),
    ]


def mains():
    return base(own, OUR_MAIN, factories=3) + base(enemy, THEIR_MAIN, factories=3)


class Table(Stage):
    """A stage on which only the tactics boss plays, under a fixed stance."""

    def __init__(
        self,
        *cast,
        boss="search",
        stance=ATTACK,
        game_map=None,
        budget=None,
        settings=(),
        doctrine=None,
        **options,
    ):
        settings = [f"tactics.boss={boss}", *settings]
        super().__init__(*cast, game_map=game_map or two_doors(), settings=settings, **options)
        agent, self.stance, self.budget = self.agent, stance, budget or Budget()
        settings = agent.briefing.settings.tactics
        self.tactics = TacticsBoss(self.world, agent.opponent, self.budget, settings, 1, doctrine)
        self.search, self.outlook = self.tactics.search, self.tactics.outlook
        self._still = None

    def observation(self):
        """Rows are made once for each call of `think`, since nothing moves during one."""
        if self._still is None:
            self._still = super().observation()
            return self._still
        self.frame += 1
        return replace(self._still, frame=self.frame, events=[])

    def think(self, frames=16):
        self._still = None
        for _ in range(frames):
            self.look()
            self.budget.begin(self.frame)
            self.agent.opponent.update()
            self.tactics.update(self.stance)

    def decide(self, decisions=2):
        """Returns the plan in force, once the squads have its orders."""
        self.think(decisions * DECISION_FRAMES + 16)
        return self.search.plan

    def aims(self):
        """Of all the plans under way."""
        plans = (operation.plan for operation in self.tactics.coordinator.operations.values())
        return [task.aim for plan in plans for task in plan.tasks]

    def squad_of(self, unit):
        return next(squad for squad in self.tactics.squads.all if unit.id in squad.units.id)

    def order_of(self, unit):
        return self.squad_of(unit).order

    def detached(self):
        return self.tactics.squads.members(Role.DETACHED)

    def gains(self):
        return {plan.name: round(estimate.gain) for plan, estimate in self.search.weighed}


def move(units, dx, dy):
    for unit in units:
        unit.x, unit.y = unit.x + dx, unit.y + dy
