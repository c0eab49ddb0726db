"""What the page needs that never changes in a game: the ground, and the facts of unit types."""

import base64
import io
from typing import Any

from bot.bridge.observation import Game
from bot.replay import palette
from bot.replay.jobs import WORKER_JOBS
from bot.replay.names import short_name, spoken, type_name
from bot.replay.page.chunks import FOG_FRAMES, plain_picture
from bot.replay.page.tracks import COLUMNS, FACINGS, FLAGS
from bot.replay.story import START_UP_FRAMES
from bot.rules import BulletType, UnitOrder, units
from bot.runtime.trace import Layer, Picture


def atlas(game: Game, terrain: Picture | None) -> dict[str, Any]:
    image = io.BytesIO()
    palette.ground_image(game.map).save(image, "PNG", compress_level=3)
    return {
        "fogFrames": FOG_FRAMES,
        "startUpFrames": START_UP_FRAMES,
        "hasFog": not game.is_replay,
        "sizeTiles": game.map.size_tiles,
        "ground": base64.b64encode(image.getvalue()).decode(),
        "neutrals": game.map.neutrals[["type", "x", "y"]],
        "terrain": plain_picture(Layer.TERRAIN, terrain or Picture()),
        "columns": COLUMNS,
        "flags": FLAGS,
        "facings": FACINGS,
        "types": [_unit_type(kind) for kind in range(units.COUNT)],
        "orders": {order.value: order.name.lower() for order in UnitOrder},
        "workerJobs": WORKER_JOBS,
        "storm": BulletType.PSIONIC_STORM,
        "colors": {"sides": palette.SIDES, "shapes": palette.SHAPES, "heat": palette.HEAT},
    }


def _unit_type(kind: int) -> dict[str, Any]:
    edges = (units.LEFT_PX, units.UP_PX, units.RIGHT_PX, units.DOWN_PX)
    return {
        "key": type_name(kind),
        "name": spoken(kind),
        "label": short_name(kind),
        "edges": [edge[kind] for edge in edges],
        "hp": units.MAX_HP[kind],
        "shields": units.MAX_SHIELDS[kind],
        "isBuilding": units.IS_BUILDING[kind] | units.IS_MINERAL[kind],
        "isWorker": units.IS_WORKER[kind],
        "isCaster": units.IS_CASTER[kind],
        "isSpell": units.IS_SPELL[kind],
        "flies": units.IS_FLYER[kind],
        "color": palette.RESOURCES.get(kind),
    }
