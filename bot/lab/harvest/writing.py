"""Writes a battle, or a whole moment, as the plain data of a scene file."""

import math
from collections import defaultdict
from typing import Any

import numpy as np

from bot.arena.board import center_px
from bot.arena.scenes import MAX_PIECES
from bot.bridge.observation import Game, UnitRows
from bot.lab.harvest.battles import Battle, stageable
from bot.lab.harvest.moments import Moment
from bot.lab.scenes.groups import MAX_AMMO
from bot.lab.scenes.scene import BOTH_BOSSES, OURS, SCRIPT, THEIRS
from bot.lab.scenes.words import TECHS, UPGRADES
from bot.rules import TILE_PX, Point, Tech, UnitOrder, UnitType, units

Plain = dict[str, Any]

_MOMENT_FRAMES = 1440
_JITTER_TILES = 0.25
_GUARD_TILES = 10
_MAX_ENERGY = 250
_ATTACKING = (UnitOrder.ATTACK_UNIT, UnitOrder.ATTACK_MOVE)
_HABITS: dict[UnitType, Plain] = {
    UnitType.SIEGE_TANK: {"do": "siege", "within": 11},
    UnitType.SIEGED_TANK: {"do": "siege"},
    UnitType.LURKER: {"do": "burrow", "within": 7},
}
_SPELLS = {
    Tech.STIM_PACKS: 6,
    **dict.fromkeys((Tech.PSIONIC_STORM, Tech.EMP_SHOCKWAVE, Tech.STASIS_FIELD, Tech.PLAGUE), 11),
    Tech.DARK_SWARM: 8,
}
"""What the script casts if it can, and within how many tiles of us."""


def battle_scene(game: Game, battle: Battle, played_by: str) -> Plain:
    """Both armies go for each other, for as long as they really fought."""
    sides = [battle.cast[battle.cast["player"] == side] for side in (OURS, THEIRS)]
    ours, theirs = (_side(game, battle.start, rows, side) for side, rows in enumerate(sides))
    frames = battle.end.frame - battle.start.frame
    ours["orders"] = _squad_orders(ours, _centre(sides[THEIRS], battle.at_px))
    _instruct(theirs, played_by, _centre(sides[OURS], battle.at_px), None)
    is_at_home = units.IS_DEPOT[sides[OURS]["type"]].any() and _workers(ours)
    return {
        "frames": frames,
        **({"in_charge": ["economy"]} if is_at_home else {}),
        **_sides(ours, theirs),
    }


def moment_scene(game: Game, moment: Moment, played_by: str) -> Plain:
    """All of both sides. We play on as in a game, and their army fights what comes near."""
    everyone = stageable(moment.units)[:MAX_PIECES]
    sides = [everyone[everyone["player"] == side] for side in (OURS, THEIRS)]
    ours, theirs = (_side(game, moment, rows, side) for side, rows in enumerate(sides))
    for side, stock in zip((ours, theirs), moment.stocks, strict=True):
        side |= {"minerals": max(stock.minerals, 0), "gas": max(stock.gas, 0)}
    _instruct(theirs, played_by, _centre(sides[OURS], (0, 0)), _GUARD_TILES + 4)
    return {
        "frames": _MOMENT_FRAMES,
        "in_charge": ["tactics", "economy"],
        "resources": _resources(game, moment),
        **_sides(ours, theirs),
    }


def _sides(ours: Plain, theirs: Plain) -> Plain:
    ours, theirs = ({key: value for key, value in s.items() if value} for s in (ours, theirs))
    return {"jitter": _JITTER_TILES, "ours": ours, "theirs": theirs}


def _side(game: Game, moment: Moment, rows: UnitRows, side: int) -> Plain:
    levels, known = moment.upgrades[side], moment.researched[side]
    research = [name for name, tech in TECHS.items() if known[tech]]
    research += [f"{name} {levels[up]}" for name, up in UPGRADES.items() if levels[up]]
    return {
        "start": _start(game, moment, side),
        "research": research,
        "units": _groups(rows, "" if side == OURS else "their_"),
    }


def _start(game: Game, moment: Moment, side: int) -> list[float] | None:
    """The start location where it has most buildings."""
    rows = moment.units[(moment.units["player"] == side) & units.IS_BUILDING[moment.units["type"]]]
    starts_px = [center_px(UnitType.NEXUS, tile) for tile in game.map.start_tiles]
    if side == OURS and game.start_tile:
        return _tiles(center_px(UnitType.NEXUS, game.start_tile))
    nearest = [min(starts_px, key=lambda s: math.dist(s, at)) for at in rows[["x", "y"]].tolist()]
    return _tiles(max(starts_px, key=nearest.count)) if nearest else None


def _groups(rows: UnitRows, prefix: str) -> Plain:
    def name(unit: Any) -> str:
        fights = units.IS_WORKER[unit["type"]] and unit["order"] in _ATTACKING
        return prefix + "fighting_" * bool(fights) + UnitType(unit["type"]).name.lower()

    carriers = {int(unit["id"]): name(unit) for unit in rows if units.SPACE_GIVEN[unit["type"]]}
    members = defaultdict(list)
    for unit in rows:
        members[name(unit), UnitType(unit["type"])].append(_unit(unit, carriers))
    return {
        group: {"type": kind.name.lower(), "each": each} for (group, kind), each in members.items()
    }


def _unit(unit: Any, carriers: dict[int, str]) -> Plain:
    kind = UnitType(unit["type"])
    plain: Plain = {"at": _tiles((unit["x"], unit["y"]))}
    for key, most in (("hp", units.MAX_HP[kind]), ("shields", units.MAX_SHIELDS[kind])):
        if unit[key] < most:
            plain[key] = int(unit[key])
    if units.MAX_ENERGY[kind] and unit["energy"]:
        plain["energy"] = min(int(unit["energy"]), _MAX_ENERGY)
    if kind in MAX_AMMO and unit["ammo"]:
        plain["ammo"] = min(int(unit["ammo"]), MAX_AMMO[kind])
    if unit["burrowed"] and units.CAN_BURROW[kind]:
        plain["state"] = "burrowed"
    elif unit["cloaked"] and units.CAN_CLOAK[kind]:
        plain["state"] = "cloaked"
    if unit["transport"] in carriers:
        plain["inside"] = carriers[unit["transport"]]
    return plain


def _kinds(side: Plain) -> dict[str, UnitType]:
    return {name: UnitType[group["type"].upper()] for name, group in side["units"].items()}


def _workers(side: Plain) -> list[str]:
    """The groups of those that were not fighting."""
    kinds = _kinds(side).items()
    return [name for name, kind in kinds if units.IS_WORKER[kind] and "fighting_" not in name]


def _army(side: Plain) -> list[str]:
    stays = units.IS_BUILDING | units.type_mask(UnitType.SPIDER_MINE, UnitType.OVERLORD)
    kinds = _kinds(side).items()
    return [name for name, kind in kinds if not stays[kind] and name not in _workers(side)]


def _squad_orders(side: Plain, enemy_px: Point) -> list[Plain]:
    army = _army(side)
    return [{"do": "attack_area", "who": army, "to": _tiles(enemy_px)}] if army else []


def _instruct(theirs: Plain, played_by: str, enemy_px: Point, within: int | None) -> None:
    """`within` is how near we must come, in tiles, for a scripted unit to attack."""
    if played_by != SCRIPT:
        orders = [] if played_by == BOTH_BOSSES else _squad_orders(theirs, enemy_px)
        theirs |= {"played_by": played_by, "orders": orders}
        return
    kinds, reach = _kinds(theirs), {"within": within} if within else {}
    orders = [
        {"do": "gather", "who": _workers(theirs)},
        {"do": "attack_move", "who": _army(theirs), **reach},
    ]
    can_siege = Tech.TANK_SIEGE_MODE.name.lower() in theirs["research"]
    for name, kind in kinds.items():
        if kind in _HABITS and (kind != UnitType.SIEGE_TANK or can_siege):
            orders.append({**_HABITS[kind], "who": [name]})
    for tech, tiles in _SPELLS.items():
        if tech == Tech.DARK_SWARM or tech.name.lower() in theirs["research"]:
            who = [name for name, kind in kinds.items() if tech in units.ABILITIES[kind]]
            orders.append({"do": "cast", "tech": tech.name.lower(), "who": who, "within": tiles})
    theirs["orders"] = [order for order in orders if order["who"]]


def _resources(game: Game, moment: Moment) -> list[Plain]:
    """Each patch and geyser that is known to have changed."""
    now = {(x, y): left for x, y, left in moment.units[["x", "y", "resources"]].tolist() if left}
    return [
        {"at": _tiles((x, y)), "amount": now.get((x, y), 0)}
        for _, kind, x, y, amount in game.map.neutrals.tolist()
        if now.get((x, y), 0) != amount and ((x, y) in now or units.IS_MINERAL[kind])
    ]


def _centre(rows: UnitRows, otherwise_px: Point) -> Point:
    """Of those that fight, at the place of one of them, and so on open ground."""
    armed = rows[units.CAN_ATTACK[rows["type"]] & ~units.IS_WORKER[rows["type"]]]
    rows = armed if len(armed) else rows
    if not len(rows):
        return otherwise_px
    gaps_px = np.hypot(rows["x"] - np.median(rows["x"]), rows["y"] - np.median(rows["y"]))
    return rows[["x", "y"]][gaps_px.argmin()].item()


def _tiles(at_px: Point) -> list[float]:
    return [round(int(px) / TILE_PX, 2) for px in at_px]
