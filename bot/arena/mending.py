"""SCVs that repair, and medics that heal."""

from bot.arena.state import (
    GAS,
    MINERALS,
    Bodies,
    Body,
    Facts,
    FactsArray,
    approach,
    gap_px,
    is_active,
    order_mask,
    rest,
    roll,
)
from bot.rules import Race, UnitOrder, UnitType, units
from bot.runtime.kernels import kernel, subroutine

IS_REPAIRED = units.IS_MECHANICAL & (units.RACE == Race.TERRAN)
_IS_HEALED = units.IS_ORGANIC & ~(units.IS_BUILDING | units.IS_FLYER)
_REPAIR_PX, _HEAL_PX, _SEEK_PX = 16, 30, 192
_REPAIR_PACE, _REPAIR_PRICE = 0.9, 1 / 3  # of those of building it
_HEAL_A_FRAME, _HP_AN_ENERGY = 200 / 256, 2
_SEEKS = order_mask(UnitOrder.PLAYER_GUARD, UnitOrder.ATTACK_MOVE)


@kernel
def mend(all_facts: FactsArray, bodies: Bodies) -> None:
    facts = all_facts[0]
    for index in range(facts.count):
        unit = bodies[facts.live[index]]
        if unit.task.order == UnitOrder.REPAIR and is_active(unit):
            _repair(facts, unit, bodies[unit.task.target])
        elif unit.kind == UnitType.MEDIC and is_active(unit) and unit.task.order != UnitOrder.MOVE:
            _heal(facts, bodies, unit)


@subroutine
def _repair(facts: Facts, scv: Body, other: Body) -> None:
    kind, stock = other.kind, facts.stock[scv.owner]
    is_broke = stock[MINERALS] == 0 or (units.GAS[kind] > 0 and stock[GAS] == 0)
    if is_broke or not 0 < other.hp < units.MAX_HP[kind]:
        rest(scv)
    elif gap_px(scv, other) <= _REPAIR_PX:
        share = _REPAIR_PACE / units.BUILD_FRAMES[kind]
        other.hp = min(other.hp + share * units.MAX_HP[kind], float(units.MAX_HP[kind]))
        # A frame's price is a fraction of a mineral, so it is paid on that share of the frames.
        stock[MINERALS] -= roll(facts, 1000) < 1000 * share * _REPAIR_PRICE * units.MINERALS[kind]
        stock[GAS] -= roll(facts, 1000) < 1000 * share * _REPAIR_PRICE * units.GAS[kind]


@subroutine
def _heal(facts: Facts, bodies: Bodies, medic: Body) -> None:
    best, best_px = -1, float(_SEEK_PX if _SEEKS[medic.task.order] else _HEAL_PX)
    for index in range(facts.count if medic.energy >= 1 else 0):
        other = bodies[facts.live[index]]
        is_hurt = _IS_HEALED[other.kind] and 0 < other.hp < units.MAX_HP[other.kind]
        is_friend = other.owner == medic.owner and other.id != medic.id
        if is_hurt and is_friend and is_active(other) and gap_px(medic, other) <= best_px:
            best, best_px = other.id, gap_px(medic, other)
    if best < 0:
        return
    patient = bodies[best]
    if best_px > _HEAL_PX:
        approach(medic, patient)
    else:
        patient.hp = min(patient.hp + _HEAL_A_FRAME, float(units.MAX_HP[patient.kind]))
        medic.energy -= _HEAL_A_FRAME / _HP_AN_ENERGY
        medic.walking = False
