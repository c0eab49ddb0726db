"""`bot.testing`, and what only Praetor's own tests need of a stage."""

from bot import testing
from bot.orders import Mission
from bot.rules import Race
from bot.terrain import Body
from bot.testing import block, bullet, enemy, flat_map, neutral, own, two_rooms
from bot.testing.stage import EAST

__all__ = ["block", "bullet", "enemy", "flat_map", "neutral", "own", "two_rooms"]


def fought(*cast, order=EAST, frames=1, bullets=(), members=None, **options):
    """A `Stage` on which the unit boss has run."""
    stage = Stage(*cast, **options)
    stage.bullets = list(bullets)
    stage.fight(order, frames, members)
    return stage


class Stage(testing.Stage):
    def __init__(self, *cast, race=Race.TERRAN, **options):
        """`race` is the enemy's."""
        super().__init__(*cast, **{"enemy_race": race, **options})

    def squad(self, order=EAST, members=None):
        """A `Squad` on the next frame, judged and aimed, to hand to a single action."""
        self.look()
        squad = self.bot.micro.squad(Mission(0, self._enlist(members), order))
        self.commands = self.gate.commands
        return squad

    def route(self, goal_px):
        return self.world.paths.to_point(goal_px, Body.LARGE)
