"""The world's overlay layers."""

from bot.rules import UnitType
from bot.runtime.trace import Color, Layer
from bot.world.opponent import Opponent
from bot.world.world import World


def draw_world(world: World, opponent: Opponent) -> None:
    if picture := world.trace.picture(Layer.THREAT):
        picture.grid = world.threat.ground.copy()
    if picture := world.trace.picture(Layer.MEMORY):
        for unit in world.enemies.where(~world.enemies.visible):
            picture.circle(unit.at, 10, Color.GREY)
            picture.text(unit.at, UnitType(unit.type).name.lower(), Color.GREY)
        picture.rows.append(
            f"enemy army {opponent.army.value} + {opponent.unseen_value:.0f} unseen"
        )
        picture.rows += [sign.name.lower() for sign in opponent.signs]
