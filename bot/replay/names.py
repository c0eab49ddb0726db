"""How things are written for people."""

import enum
import re

from bot.bridge.codes import Do
from bot.bridge.writer import NO_POSITION, Command
from bot.rules import Tech, UnitType, Upgrade

FRAME_MS = 42
"""At the fastest game speed, which is the one played."""

_SHORT = {
    UnitType.PROBE: "Prb",
    UnitType.DRAGOON: "Goon",
    UnitType.SIEGE_TANK: "Tank",
    UnitType.SIEGED_TANK: "Sieged",
    UnitType.SPIDER_MINE: "Mine",
    UnitType.ZERGLING: "Ling",
    UnitType.PHOTON_CANNON: "Cannon",
    UnitType.MISSILE_TURRET: "Turret",
    UnitType.SUPPLY_DEPOT: "Depot",
    UnitType.SUNKEN_COLONY: "Sunk",
    UnitType.SPORE_COLONY: "Spore",
    UnitType.SPAWNING_POOL: "Pool",
    UnitType.CYBERNETICS_CORE: "Core",
    UnitType.ROBOTICS_FACILITY: "Robo",
    UnitType.OBSERVER: "Obs",
}
_SUBJECTS: dict[int, type[enum.IntEnum]] = {
    **dict.fromkeys((Do.BUILD, Do.BUILD_ADDON, Do.TRAIN, Do.MORPH), UnitType),
    **dict.fromkeys((Do.RESEARCH, Do.USE_TECH, Do.USE_TECH_POSITION, Do.USE_TECH_UNIT), Tech),
    Do.UPGRADE: Upgrade,
}


def name_of(kind: type[enum.IntEnum], value: int) -> str:
    try:
        return kind(value).name.lower()
    except ValueError:
        return str(value)


def type_name(unit_type: int) -> str:
    return name_of(UnitType, unit_type)


def short_name(unit_type: int) -> str:
    """A label that fits under a unit."""
    words = type_name(unit_type).title().split("_")
    initials = "".join(word[0] for word in words)
    one_word = words[0] if len(words[0]) <= 5 else words[0][:4]
    return _SHORT.get(UnitType(unit_type), initials if len(words) > 1 else one_word)


def clock(frame: int) -> str:
    minutes, seconds = divmod(frame * FRAME_MS // 1000, 60)
    return f"{minutes}:{seconds:02}"


def command_text(command: Command) -> str:
    words = [name_of(Do, command.do)]
    if command.do in _SUBJECTS:
        words.append(name_of(_SUBJECTS[command.do], command.extra))
    if command.target >= 0:
        words.append(f"#{command.target}")
    if (command.x, command.y) != NO_POSITION:
        words.append(f"{'tile ' if command.do == Do.BUILD else ''}{command.x},{command.y}")
    return " ".join(words)


def printable(text: object) -> str:
    """One line, without the control characters that a terminal or the game would act on."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]+", " ", str(text)).strip()
