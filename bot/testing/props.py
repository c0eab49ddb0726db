"""The units and bullets that a test puts on a stage."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.bridge.observation import BULLET, UNIT
from bot.rules import BulletType, Tech, UnitOrder, UnitType, Upgrade, units
from bot.runtime.documents import Node
from bot.runtime.errors import InputError, unknown_name

ME, ENEMY, NOBODY = 0, 1, 11
_NO_UNIT = dict.fromkeys(("target", "transport", "addon", "parent", "build_unit"), -1)


def own(kind: UnitType | str, x: int, y: int, **fields: Any) -> SimpleNamespace:
    """A finished, healthy, idle unit of ours, centred on a point in pixels.

    `fields` change it, as in `hp=20` or `cooldown=10`. `target` may be another unit.
    """
    kind = Node(kind, "a staged unit").member("type", UnitType) if isinstance(kind, str) else kind
    defaults = {
        "id": None, "player": ME, "type": kind, "x": x, "y": y,
        "hp": units.MAX_HP[kind], "shields": units.MAX_SHIELDS[kind],
        "completed": True, "detected": True, "powered": True, "idle": True,
        "cloaked": units.IS_ALWAYS_CLOAKED[kind], "invincible": units.IS_INVINCIBLE[kind],
        "order": UnitOrder.PLAYER_GUARD, **_NO_UNIT,
        "build_type": UnitType.NONE, "tech": Tech.NONE, "upgrade": Upgrade.NONE,
    }  # fmt: skip
    return _prop(UNIT, {**defaults, **fields})


def enemy(kind: UnitType | str, x: int, y: int, **fields: Any) -> SimpleNamespace:
    """As `own`, for the opponent."""
    return own(kind, x, y, player=ENEMY, **fields)


def neutral(kind: UnitType | str, x: int, y: int, **fields: Any) -> SimpleNamespace:
    """As `own`, for minerals, geysers and whatever else has no owner."""
    return own(kind, x, y, player=NOBODY, **fields)


def block(
    make: Callable[..., SimpleNamespace],
    kind: UnitType | str,
    count: int,
    x: int,
    y: int,
    columns: int = 3,
    spacing: int = 36,
    **fields: Any,
) -> list[SimpleNamespace]:
    """Rows of units, the first of them at x, y: `block(enemy, "marine", 9, 800, 500)`."""
    places = [divmod(i, columns) for i in range(count)]
    return [make(kind, x + col * spacing, y + row * spacing, **fields) for row, col in places]


def bullet(kind: BulletType, x: int, y: int, **fields: Any) -> SimpleNamespace:
    """An enemy's shot or spell, for `Stage.bullets`."""
    defaults = {"player": ENEMY, "source": -1, "target": -1, "goal_x": x, "goal_y": y}
    return _prop(BULLET, {**defaults, "type": kind, "x": x, "y": y, **fields})


def as_rows(props: list[SimpleNamespace], dtype: np.dtype[Any]) -> NDArray[np.void]:
    rows = np.zeros(len(props), dtype)
    for row, prop in zip(rows, props, strict=True):
        for name, value in vars(prop).items():
            row[name] = getattr(value, "id", value)
    return rows[rows["id"].argsort(kind="stable")]


def _prop(dtype: np.dtype[Any], fields: dict[str, Any]) -> SimpleNamespace:
    for name in fields.keys() - set(dtype.names or ()):
        raise InputError(unknown_name("field", name, dtype.names or ()))
    return SimpleNamespace(**fields)
