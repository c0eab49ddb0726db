"""The overlay layers of squads, their fights, and their units' actions."""

from itertools import pairwise

from bot.micro.memory import SquadMemory
from bot.micro.senses import NO_ACTION, UnitMemories
from bot.orders import Mission
from bot.runtime.trace import Color, Layer
from bot.world import World

SQUAD_LAYERS = frozenset({Layer.SQUADS, Layer.DISTANCE, Layer.FIGHTS, Layer.ACTIONS})
_AT_PEACE = SQUAD_LAYERS - {Layer.FIGHTS}


def draw_squad(
    world: World, mission: Mission, memory: SquadMemory, claims: UnitMemories, names: list[str]
) -> None:
    """`names` are those of the actions, in order."""
    trace, order = world.trace, mission.order
    if not (memory.in_contact or trace.layers & _AT_PEACE):
        return
    if not (members := world.units(mission.unit_ids)):
        return
    center = members.center
    if picture := trace.picture(Layer.SQUADS):
        label = f"{'#' if order.route else ''}{mission.squad} {order.name} ({len(members)})"
        picture.text(center, label, Color.CYAN)
        picture.rows.append(label)
        picture.circle(center, int(members.distances_to(center).max()) + 16, Color.CYAN)
        path = [center, *(order.route.path(center)[::4] if order.route else ()), order.goal_px]
        for start, end in pairwise(path):
            picture.line(start, end, Color.TEAL)
    if (picture := trace.picture(Layer.DISTANCE)) and picture.grid is None and order.route:
        picture.grid = order.route.px
    if (picture := trace.picture(Layer.FIGHTS)) and memory.in_contact and memory.outcome:
        lost, killed = (max(a - b, 0) for a, b in zip(*memory.outcome[:2], strict=True))
        text = f"{'fight' if memory.fights else 'flee'}: lose {lost:.0f}, kill {killed:.0f}"
        picture.text((center[0], center[1] - 24), text, Color.GREEN if memory.fights else Color.RED)
    if picture := trace.picture(Layer.ACTIONS):
        for unit in members:
            rank, target_id = int(claims["action"][unit.id]), int(claims["action_target"][unit.id])
            if rank == NO_ACTION:
                continue
            picture.text(unit.at, names[rank], Color.YELLOW)
            if target := world.unit(target_id):
                picture.line(unit.at, target.at, Color.RED)
