"""What each unit type can do, with upgrades. Bunkers and carriers count as full."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.combat.bodies import BUNKER_MARINES, BUNKER_RANGE_PX, CARRIER_INTERCEPTORS, make_bodies
from bot.combat.damage import attacks_to_kill, gun_for, is_armed_against
from bot.combat.fighters import FIGHTER, Army
from bot.combat.templates import IS_ABSENT, IS_CARRIER, IS_REAVER, TEMPLATES, Bodies
from bot.rules import UnitType, Upgrade, units
from bot.runtime.arrays import FloatGrid
from bot.runtime.kernels import kernel

_NO_FIGHTERS = np.zeros(0, FIGHTER)
_ONE_OF_EACH = np.zeros(units.COUNT, FIGHTER)
_ONE_OF_EACH["type"] = np.arange(units.COUNT)
_ONE_OF_EACH["hp"] = units.MAX_HP
_ONE_OF_EACH["ammo"] = IS_REAVER
_BUNKER_WALL_PX = 24  # from a marine inside to the edge of the bunker


class Profile(NamedTuple):
    """Arrays by `UnitType`. Ranges and damage per frame are 0 where a type cannot attack."""

    ground_range_px: NDArray[np.int32]
    air_range_px: NDArray[np.int32]
    ground_dpf: NDArray[np.float32]
    air_dpf: NDArray[np.float32]
    speed: NDArray[np.float32]


def profile(levels: NDArray[np.int32]) -> Profile:
    """Ranges, speeds, and damage before armour. What explodes counts as one blast a second."""
    bodies = _specimens(levels)
    ranges, rates = [], []
    for name in ("ground", "air"):
        gun, armed = bodies[name], bodies[f"shoots_{name}"]
        ranges.append((gun["range_px"] * armed).astype(np.int32))
        rate = gun["damage"] * gun["hits"] / np.maximum(gun["cooldown_frames"], 1)
        rates.append((rate * armed).astype(np.float32))
    return Profile(ranges[0], ranges[1], rates[0], rates[1], bodies["speed"].astype(np.float32))


def matchups(attacker_levels: NDArray[np.int32], defender_levels: NDArray[np.int32]) -> FloatGrid:
    """By [attacker, defender]: the frames that one takes to kill one; inf if it cannot."""
    frames = np.full((units.COUNT, units.COUNT), np.inf, np.float32)
    _time_kills(_specimens(attacker_levels), _specimens(defender_levels), frames)
    return frames


def _specimens(levels: NDArray[np.int32]) -> Bodies:
    """One body of each type, in which a crew's guns are its host's."""
    bodies: Any
    bodies, _ = make_bodies(Army(_ONE_OF_EACH, levels), Army(_NO_FIGHTERS, levels))
    interceptors = CARRIER_INTERCEPTORS // (1 if levels[Upgrade.CARRIER_CAPACITY] else 2)
    for name in ("ground", "air"):
        gun, armed = bodies[name], bodies[f"shoots_{name}"]
        gun[UnitType.BUNKER] = gun[UnitType.MARINE]
        gun["range_px"][UnitType.BUNKER] += BUNKER_RANGE_PX - _BUNKER_WALL_PX
        cooldown_frames = gun["cooldown_frames"]
        cooldown_frames[UnitType.BUNKER] /= BUNKER_MARINES
        cooldown_frames[IS_CARRIER] /= interceptors
        cooldown_frames[TEMPLATES["suicidal"]] = 24
        armed[IS_CARRIER] = armed[UnitType.BUNKER] = armed[UnitType.INTERCEPTOR] = True
    return bodies


@kernel
def _time_kills(attackers: Bodies, defenders: Bodies, frames: FloatGrid) -> None:
    for attacker in attackers:
        for defender in defenders:
            if is_armed_against(attacker, defender) and not IS_ABSENT[defender.kind]:
                gun = gun_for(attacker, defender)
                attacks = attacks_to_kill(gun, defender, defender.max_hp, defender.max_shields)
                frames[attacker.kind, defender.kind] = attacks * gun.cooldown_frames
