"""`bot.testing`, and what only Praetor's own tests need of a stage."""

from bot import testing
from bot.micro.engagement import Engagement, enemies_near
from bot.micro.squad import Squad, SquadMemory
from bot.rules import Race
from bot.runtime.budget import Budget
from bot.terrain import Body
from bot.testing import block, bullet, enemy, flat_map, neutral, own, two_rooms
from bot.testing.stage import EAST

__all__ = ["block", "bullet", "enemy", "flat_map", "neutral", "own", "two_rooms"]


def fought(*cast, order=EAST, frames=1, bullets=(), **options):
    """A `Stage` on which the unit boss has run."""
    stage = Stage(*cast, **options)
    stage.bullets = list(bullets)
    stage.fight(order, frames)
    return stage


class Stage(testing.Stage):
    def __init__(self, *cast, race=Race.TERRAN, **options):
        """`race` is the enemy's."""
        super().__init__(*cast, **{"enemy_race": race, **options})

    def squad(self, order=EAST, members=None):
        """A `Squad` on the next frame, judged and aimed, to hand to a single action."""
        world = self.look()
        ours = world.units(self._enlist(members))
        squad = Squad(world, self.gate, order, ours, enemies_near(world, ours), SquadMemory(), {})
        if squad.enemies:
            engagement = Engagement(world, Budget(), "threat", 1)
            engagement.judge(squad)
            engagement.aim(squad)
        self.commands = self.gate.commands
        return squad

    def route(self, goal_px):
        return self.world.paths.to_point(goal_px, Body.LARGE)
