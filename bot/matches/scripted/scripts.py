"""What the scripted side can do. A script gives one unit's command, or None to pass it over."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from bot.bridge.codes import Do
from bot.bridge.observation import UnitRows
from bot.bridge.writer import Command
from bot.matches.scripted.cue import Cue
from bot.rules import TILE_PX, Point, Tech, UnitOrder, UnitType, techs, units

Row = Any
"""One row of `observation.UNIT`."""
CARRY_ON = Command(Do.NONE, -1)
"""The script holds the unit, and has nothing new for it."""

_ARRIVED_PX = 2 * TILE_PX
_SPELL_PX = 11 * TILE_PX
_CLUMP_PX = 48
_RECAST_FRAMES = 72
_ORDER_FRAMES = 8
_BRAWL_PX = 5 * TILE_PX
_GEYSER_PX = 6 * TILE_PX
_MINE_FRAMES = 36
_MINE_STEP_PX = 48
_WITHOUT_AIM = (Tech.STIM_PACKS, Tech.CLOAKING_FIELD, Tech.PERSONNEL_CLOAKING, Tech.BURROWING)
_ON_FRIENDS = (Tech.DEFENSIVE_MATRIX, Tech.RESTORATION, Tech.HALLUCINATION, Tech.DARK_SWARM)
_ON_GROUND = (
    *(Tech.PSIONIC_STORM, Tech.EMP_SHOCKWAVE, Tech.SCANNER_SWEEP, Tech.DARK_SWARM, Tech.PLAGUE),
    *(Tech.ENSNARE, Tech.RECALL, Tech.STASIS_FIELD, Tech.DISRUPTION_WEB, Tech.MAELSTROM),
    Tech.NUCLEAR_STRIKE,
)


@dataclass
class View:
    """What the scripted side knows on one frame."""

    frame: int
    own: UnitRows
    foes: UnitRows
    """Those in sight."""
    minerals: UnitRows
    geysers: UnitRows
    quarry_px: list[Point]
    """Where its enemy is to be looked for."""
    used_on: dict[tuple[Tech, int], int] = field(default_factory=dict)
    """The frame on which each unit last used each ability."""
    begun: set[int] = field(default_factory=set)
    """The ids of the `build` cues whose buildings have been begun."""

    def targets(self, cue: Cue) -> UnitRows:
        foes = self.foes
        return foes[np.isin(foes["type"], cue.targets)] if cue.targets else foes

    def rests(self, tech: Tech, unit: Row, frames: int) -> bool:
        return self.frame - self.used_on.get((tech, int(unit["id"])), -frames) < frames


def gaps_px(rows: UnitRows, unit: Row) -> Any:
    return np.hypot(rows["x"] - unit["x"], rows["y"] - unit["y"])


def attack_move(view: View, unit: Row, cue: Cue) -> Command | None:
    """To the place; without one, to the nearest enemy, seen or not."""
    here = unit["x"], unit["y"]
    to_px = cue.to_px or min(view.quarry_px, key=lambda at: math.dist(at, here), default=None)
    return _go(Do.ATTACK_MOVE, unit, to_px) if to_px else None


def move(view: View, unit: Row, cue: Cue) -> Command | None:
    return _go(Do.MOVE, unit, cue.to_px) if cue.to_px else None


def hold(view: View, unit: Row, cue: Cue) -> Command | None:
    return Command(Do.HOLD_POSITION, unit["id"])


def attack(view: View, unit: Row, cue: Cue) -> Command | None:
    """The nearest of the targets in sight."""
    foes = view.targets(cue)
    flies = units.IS_FLYER[foes["type"]]
    weapon = np.where(flies, units.AIR_HITS[unit["type"]], units.GROUND_HITS[unit["type"]])
    foes = foes[foes["detected"] & ((weapon > 0) | (unit["ammo"] > 0))]
    if not len(foes):
        return None
    if unit["target"] in foes["id"] and unit["attacking"]:
        return CARRY_ON
    return Command(Do.ATTACK_UNIT, unit["id"], foes["id"][gaps_px(foes, unit).argmin()])


def worker_rush(view: View, unit: Row, cue: Cue) -> Command | None:
    """Go for the units at hand, and for buildings only when there are none."""
    foes = view.foes[~units.IS_BUILDING[view.foes["type"]] & view.foes["detected"]]
    foes = foes[~units.IS_FLYER[foes["type"]]]
    gaps = gaps_px(foes, unit)
    if len(foes) and gaps.min() < _BRAWL_PX:
        return Command(Do.ATTACK_UNIT, unit["id"], foes["id"][gaps.argmin()])
    return attack_move(view, unit, cue)


def gather(view: View, unit: Row, cue: Cue) -> Command | None:
    if not (units.IS_WORKER[unit["type"]] and len(view.minerals)):
        return None
    nearest = gaps_px(view.minerals, unit).argsort()[:6]
    patch = view.minerals["id"][nearest[unit["id"] % len(nearest)]]
    return Command(Do.GATHER, unit["id"], patch)


def siege(view: View, unit: Row, cue: Cue) -> Command | None:
    if unit["type"] == UnitType.SIEGE_TANK:
        return Command(Do.SIEGE, unit["id"])
    return CARRY_ON if unit["type"] == UnitType.SIEGED_TANK else None


def unsiege(view: View, unit: Row, cue: Cue) -> Command | None:
    return Command(Do.UNSIEGE, unit["id"]) if unit["type"] == UnitType.SIEGED_TANK else None


def burrow(view: View, unit: Row, cue: Cue) -> Command | None:
    if not units.CAN_BURROW[unit["type"]]:
        return None
    return CARRY_ON if unit["burrowed"] else Command(Do.BURROW, unit["id"])


def unburrow(view: View, unit: Row, cue: Cue) -> Command | None:
    return Command(Do.UNBURROW, unit["id"]) if unit["burrowed"] else None


def mines(view: View, unit: Row, cue: Cue) -> Command | None:
    """Lay them all, around the place or where the vulture stands."""
    if unit["type"] != UnitType.VULTURE or not unit["ammo"]:
        return None
    if view.rests(Tech.SPIDER_MINES, unit, _MINE_FRAMES):
        return CARRY_ON
    x, y = cue.to_px or (unit["x"], unit["y"])
    rank = int(np.count_nonzero(view.own["id"][view.own["type"] == unit["type"]] < unit["id"]))
    x += (unit["ammo"] - 2) * _MINE_STEP_PX
    y += (rank + 1) // 2 * (-1) ** rank * _MINE_STEP_PX if cue.to_px else 0
    # With a mine or a vulture in its way it would stand for ever, so it lays where it is.
    if unit["order"] == techs.ORDER[Tech.SPIDER_MINES] and not unit["moving"]:
        x, y = unit["x"], unit["y"]
    view.used_on[Tech.SPIDER_MINES, int(unit["id"])] = view.frame
    return Command(Do.USE_TECH_POSITION, unit["id"], -1, x, y, Tech.SPIDER_MINES)


def build(view: View, unit: Row, cue: Cue) -> Command | None:
    """One building, once. A refinery takes the nearest geyser."""
    kind, sites = cue.details["type"], view.own[view.own["type"] == cue.details["type"]]
    assert cue.to_px
    site = dict(zip("xy", cue.to_px, strict=True))
    if units.IS_REFINERY[kind] and len(geysers := np.concatenate([view.geysers, sites])):
        nearest = geysers[gaps_px(geysers, site).argmin()]
        site = nearest if gaps_px(nearest, site) < _GEYSER_PX else site
    if (gaps_px(sites, site) < _ARRIVED_PX).any():
        view.begun.add(id(cue))
    if unit["order"] == UnitOrder.CONSTRUCTING_BUILDING:
        return CARRY_ON
    if id(cue) in view.begun or unit["type"] != units.BUILDER[kind]:
        return None
    if unit["build_type"] == kind or view.rests(Tech.NONE, unit, _MINE_FRAMES):
        return CARRY_ON
    if gaps_px(unit, site) > _BRAWL_PX:  # the game refuses a site that has not been seen
        return _go(Do.MOVE, unit, (int(site["x"]), int(site["y"])))
    view.used_on[Tech.NONE, int(unit["id"])] = view.frame
    x = round(site["x"] / TILE_PX - units.TILES_WIDE[kind] / 2)
    y = round(site["y"] / TILE_PX - units.TILES_HIGH[kind] / 2)
    return Command(Do.BUILD, unit["id"], -1, x, y, kind)


def cancel(view: View, unit: Row, cue: Cue) -> Command | None:
    """It is given every unit of the side, since a building that was just begun is in no group."""
    if unit["completed"] or not units.IS_BUILDING[unit["type"]]:
        return None
    return Command(Do.CANCEL_CONSTRUCTION, unit["id"])


def cast(view: View, unit: Row, cue: Cue) -> Command | None:
    """At the place, or on the thickest clump in reach that has not just had the same."""
    tech, me = cue.tech, int(unit["id"])
    if tech not in units.ABILITIES[unit["type"]]:
        return None
    if _is_casting(view, unit, tech, _ORDER_FRAMES):
        return CARRY_ON
    if unit["energy"] < techs.ENERGY[tech] or view.rests(tech, unit, _RECAST_FRAMES):
        return None
    if tech in _WITHOUT_AIM:
        in_force = unit["stimmed"] or unit["cloaked"] or unit["burrowed"]
        command = None if in_force else Command(Do.USE_TECH, me, extra=tech)
    elif cue.to_px and tech in _ON_GROUND:
        command = Command(Do.USE_TECH_POSITION, me, -1, *cue.to_px, tech)
    else:
        command = _aimed(view, unit, cue)
    if command:
        view.used_on[tech, me] = view.frame
    return command


def _aimed(view: View, unit: Row, cue: Cue) -> Command | None:
    tech = cue.tech
    rows = view.own[view.own["id"] != unit["id"]] if tech in _ON_FRIENDS else view.targets(cue)
    if tech in _ON_FRIENDS and cue.targets:
        rows = rows[np.isin(rows["type"], cue.targets)]
    fresh = np.array([not view.rests(tech, row, _RECAST_FRAMES) for row in rows], np.bool_)
    fresh &= ~(units.IS_BUILDING[rows["type"]] & (not cue.targets))
    fresh &= ~rows["under_swarm"] if tech == Tech.DARK_SWARM else ~rows["irradiated"]
    rows = rows[fresh & ~rows["disabled"] & (gaps_px(rows, unit) < _SPELL_PX)]
    if not len(rows):
        return None
    clump = max((rows[gaps_px(rows, row) < _CLUMP_PX] for row in rows), key=len)
    for victim in clump["id"].tolist():
        view.used_on[tech, victim] = view.frame
    if tech in _ON_GROUND:
        at_px = int(clump["x"].mean()), int(clump["y"].mean())
        return Command(Do.USE_TECH_POSITION, unit["id"], -1, *at_px, tech)
    return Command(Do.USE_TECH_UNIT, unit["id"], clump["id"][0], extra=tech)


def _is_casting(view: View, unit: Row, tech: Tech, frames: int) -> bool:
    return unit["order"] == techs.ORDER[tech] or view.rests(tech, unit, frames)


def _go(do: Do, unit: Row, to_px: Point) -> Command:
    if unit["idle"] and math.dist(to_px, (unit["x"], unit["y"])) < _ARRIVED_PX:
        return CARRY_ON
    return Command(do, unit["id"], -1, *to_px)


Script = Callable[[View, Row, Cue], Command | None]
SCRIPTS: dict[str, Script] = {
    "storm": cast,
    **{
        script.__name__: script
        for script in (
            *(attack_move, move, hold, attack, worker_rush, gather),
            *(siege, unsiege, burrow, unburrow, mines, cast, build, cancel),
        )
    },
}
NEEDS_A_PLACE = ("move", "build")
