"""What a unit switches on and off for itself: siege mode, burrow, cloak and stim."""

from bot.arena.board import IDLE, Board, assign
from bot.arena.state import LATENCY_FRAMES, Body, Task
from bot.bridge.codes import Do
from bot.rules import Tech, UnitOrder, UnitType, techs, units

SWITCH_FRAMES: dict[int, int] = {
    UnitOrder.SIEGING: 72,
    UnitOrder.UNSIEGING: 65,
    UnitOrder.BURROWING: 20,
    UnitOrder.UNBURROWING: 9,
}
"""Meanwhile a unit does nothing, and takes no order."""
TECHS: dict[int, tuple[Tech, ...]] = {
    **dict.fromkeys((Do.SIEGE, Do.UNSIEGE), (Tech.TANK_SIEGE_MODE,)),
    **dict.fromkeys((Do.BURROW, Do.UNBURROW), (Tech.BURROWING,)),
    **dict.fromkeys((Do.CLOAK, Do.DECLOAK), (Tech.CLOAKING_FIELD, Tech.PERSONNEL_CLOAKING)),
}
"""The ability behind each command. `USE_TECH` toggles any of them."""
TOGGLES = frozenset({Tech.STIM_PACKS}.union(*TECHS.values()))
_TURNS_ON = (Do.SIEGE, Do.BURROW, Do.CLOAK)
_STIM_FRAMES, _STIM_HP = 296, 10


def switch(board: Board, unit: Body, do: int, tech: int) -> None:
    """`tech` is read only for `USE_TECH`."""
    kind = unit["kind"]
    usable = [t for t in TECHS.get(do, (tech,)) if t in units.ABILITIES[kind] and t in TOGGLES]
    is_on = bool(kind == UnitType.SIEGED_TANK or unit["burrowed"] or unit["cloaks"])
    if not usable or (do != Do.USE_TECH and is_on == (do in _TURNS_ON)):
        return
    tech = usable[0]
    if not (is_on or board.researched[unit["owner"], tech] or kind == UnitType.LURKER):
        return
    if tech == Tech.TANK_SIEGE_MODE:
        _begin(unit, UnitOrder.UNSIEGING if is_on else UnitOrder.SIEGING)
    elif tech == Tech.BURROWING:
        _begin(unit, UnitOrder.UNBURROWING if is_on else UnitOrder.BURROWING)
    elif tech == Tech.STIM_PACKS:
        if unit["hp"] > _STIM_HP:
            unit["hp"], unit["stim"] = unit["hp"] - _STIM_HP, _STIM_FRAMES
    elif is_on:
        unit["cloaks"] = False
    elif unit["energy"] >= techs.ENERGY[tech]:
        unit["cloaks"], unit["energy"] = True, unit["energy"] - techs.ENERGY[tech]


def complete(unit: Body) -> None:
    order = unit["task"]["order"]
    if order in (UnitOrder.SIEGING, UnitOrder.UNSIEGING):
        unit["kind"] = UnitType.SIEGED_TANK if order == UnitOrder.SIEGING else UnitType.SIEGE_TANK
    else:
        unit["burrowed"] = order == UnitOrder.BURROWING
    assign(unit, IDLE)


def _begin(unit: Body, order: UnitOrder) -> None:
    assign(unit, Task(order))
    unit["work_left"], unit["promised_until"] = SWITCH_FRAMES[order] + LATENCY_FRAMES, 0
