"""The settings to tune, and the values to try for each."""

from collections.abc import Sequence
from typing import Any

from optuna.distributions import (
    BaseDistribution,
    CategoricalDistribution,
    FloatDistribution,
    IntDistribution,
)

from bot.runtime.documents import Node, fold
from bot.runtime.errors import InputError, unknown_name
from bot.runtime.settings import SETTINGS, Settings, load_settings

Space = dict[str, BaseDistribution]
Values = dict[str, Any]
_LOG_RATIO = 50
"""A range this many times its lower end is searched by ratio."""


def read_space(texts: Sequence[str]) -> Space:
    """Each is `a.b` for its whole range, `a.b=LOW..HIGH`, or `a.b=ONE,ANOTHER`."""
    space: Space = {}
    for text in texts:
        name, _, values = text.partition("=")
        name = ".".join(map(fold, name.split(".")))
        if name not in SETTINGS:
            raise InputError(unknown_name("setting", name, SETTINGS))
        if name in space:
            raise InputError(f"{name} is given twice")
        space[name] = _distribution(name, values)
    return space


def as_overrides(values: Values) -> list[str]:
    return [f"{name}={value}" for name, value in values.items()]


def changed_from_defaults(settings: Settings) -> dict[str, Any]:
    """As the shortest settings file would have them."""
    defaults, document = load_settings().to_plain(), {}
    for section, values in settings.to_plain().items():
        if section == "version":
            document[section] = values
        elif changes := {k: v for k, v in values.items() if v != defaults[section][k]}:
            document[section] = {
                k: list(v) if isinstance(v, tuple) else v for k, v in changes.items()
            }
    return document


def _distribution(name: str, text: str) -> BaseDistribution:
    setting = SETTINGS[name]
    if setting.is_number and (".." in text or not text):
        ends = [setting.read(Node(end.strip(), name)) for end in text.split("..", 1) if text]
        low, high = ends or (setting.low, setting.high)
        if low >= high:
            raise InputError(f"{name}={text}: the range must rise, as in 0.5..2")
        by_ratio = low > 0 and high >= _LOG_RATIO * low
        if setting.kind is int:
            return IntDistribution(int(low), int(high), log=by_ratio)
        return FloatDistribution(low, high, log=by_ratio)
    words = [word.strip() for word in text.split(",")] if text else []
    listed = [setting.read(Node(word, name)) for word in words] or list(setting.choices)
    choices = [",".join(one) if isinstance(one, tuple) else one for one in listed]
    if len(set(choices)) < 2:
        raise InputError(f"{name}: list at least two values to try, as {name}=ONE,ANOTHER")
    return CategoricalDistribution(list(dict.fromkeys(choices)))
