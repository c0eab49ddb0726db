"""The overlay layers of what is believed."""

from bot.assessment.assessment import Assessment
from bot.assessment.fronts import FRONT_PX
from bot.rules import UnitType
from bot.runtime.trace import Color, Layer
from bot.world.world import World


def draw_world(world: World, assessment: Assessment) -> None:
    if picture := world.trace.picture(Layer.THREAT):
        picture.grid = world.threat.ground.copy()
    if picture := world.trace.picture(Layer.MEMORY):
        for unit in world.enemies.where(~world.enemies.visible):
            picture.circle(unit.at, 10, Color.GREY)
            picture.text(unit.at, UnitType(unit.type).name.lower(), Color.GREY)
        picture.rows.append(
            f"enemy army {assessment.army.value} + {assessment.unseen_value:.0f} unseen"
        )
        picture.rows.append(f"odds {assessment.odds:.2f}, {assessment.chance:.0%} to win")
        for front in assessment.fronts.all:
            if front.dearness > 1.1:
                picture.circle(front.at_px, FRONT_PX, Color.ORANGE)
                picture.text(front.at_px, f"{front.dearness:.1f} times as dear", Color.ORANGE)
        picture.rows += [sign.name.lower() for sign in assessment.signs]
