"""How things are written for people."""

import enum
import re
from functools import cache
from itertools import zip_longest

from bot.bridge.codes import Do
from bot.bridge.writer import NO_POSITION, Command
from bot.rules import Tech, UnitType, Upgrade
from bot.runtime.trace import Picture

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


@cache
def name_of(kind: type[enum.IntEnum], value: int) -> str:
    try:
        return kind(value).name.lower()
    except ValueError:
        return str(value)


def type_name(unit_type: int) -> str:
    return name_of(UnitType, unit_type)


def spoken(unit_type: int, count: int = 1) -> str:
    """A type as it stands in a sentence, in the plural unless `count` is 1."""
    name = type_name(unit_type).replace("_", " ").replace("scv", "SCV")
    if count == 1 or name.endswith(("templar", "scourge", "cks", "ves", "ops")):
        return name
    return re.sub(r"(?<![aeiou])y$", "ie", name) + ("es" if name.endswith("s") else "s")


def counted(count: int, unit_type: int) -> str:
    return f"{count} {spoken(unit_type, count)}"


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def short_name(unit_type: int) -> str:
    """A label that fits under a unit."""
    words = type_name(unit_type).title().split("_")
    initials = "".join(word[0] for word in words)
    one_word = words[0] if len(words[0]) <= 5 else words[0][:4]
    return _SHORT.get(UnitType(unit_type), initials if len(words) > 1 else one_word)


def seconds(frames: int) -> int:
    return frames * FRAME_MS // 1000


def clock(frame: int) -> str:
    return "{}:{:02}".format(*divmod(seconds(frame), 60))


def subject_name(do: int, extra: int) -> str:
    """What a command builds, trains, researches or casts, or nothing."""
    return name_of(_SUBJECTS[do], extra) if do in _SUBJECTS else ""


def command_parts(command: Command) -> tuple[str, int]:
    """A command in words, and apart from them the id of its target, or -1."""
    words = [name_of(Do, command.do), subject_name(command.do, command.extra)]
    if (command.x, command.y) != NO_POSITION:
        words.append(f"{'tile ' if command.do == Do.BUILD else ''}{command.x},{command.y}")
    return " ".join(filter(None, words)), command.target


def command_text(command: Command) -> str:
    words, target = command_parts(command)
    return f"{words} #{target}" if target >= 0 else words


def picture_lines(picture: Picture) -> list[str]:
    """A picture's rows as printable lines, with its table's heads, and its columns lined up."""
    rows = [list(map(printable, str(row).split("\t"))) for row in picture.rows]
    table = [list(map(printable, picture.heads)), *(cells for cells in rows if len(cells) > 1)]
    widths = [max(map(len, column)) for column in zip_longest(*table, fillvalue="")]
    lines = ["  ".join(map(str.ljust, cells, widths)).rstrip() for cells in table]
    return [cells[0] for cells in rows if len(cells) == 1] + (lines if len(table) > 1 else [])


def printable(text: object) -> str:
    """One line, without the control characters that a terminal or the game would act on."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]+", " ", str(text)).strip()
