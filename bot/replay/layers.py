"""The layers that the bot does not draw itself."""

import re

from bot.runtime.errors import InputError, unknown_name
from bot.runtime.trace import Layer, Picture


def parse_layers(text: str) -> set[Layer]:
    """Names between commas or spaces. `all` and `none` are names too."""
    meanings = {"all": set(Layer), "none": set()} | {layer.value: {layer} for layer in Layer}
    chosen: set[Layer] = set()
    for name in re.findall(r"[^\s,]+", text.lower()):
        if name not in meanings:
            raise InputError(unknown_name("layer", name, meanings))
        chosen |= meanings[name]
    return chosen


def timing_picture(stage_ms: dict[str, float]) -> Picture:
    return Picture(rows=[f"{ms:5.2f} ms  {stage}" for stage, ms in stage_ms.items()])
