"""How a game begins: a melee start, or a staged scene."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.arena.board import BUNKER_GUNS, Board, assign, center_px, tile_of
from bot.arena.state import GAS, MINERALS, Task
from bot.rules import Point, Race, Tech, UnitOrder, UnitType, Upgrade, units
from bot.rules.races import RACE_TYPES
from bot.runtime.errors import InputError

DEPOT = {race: types.depot for race, types in RACE_TYPES.items()}
WORKER = {race: types.worker for race, types in RACE_TYPES.items()}
MAX_PIECES = 1000


class Piece(NamedTuple):
    """A unit of a scene. Owner 0 is the first player and 1 its opponent. None means as new.

    Lurkers and mines begin burrowed, and bunkers manned.
    """

    type: UnitType
    owner: int
    at_px: Point
    hp: float | None = None
    shields: float | None = None
    energy: float | None = None
    ammo: int = 0
    attack_px: Point | None = None
    """Where it attack-moves to. Without this it stands guard."""


class Scene(NamedTuple):
    """A side loses when its last piece is gone. Research is given for each side."""

    pieces: Sequence[Piece]
    techs: tuple[Sequence[Tech], Sequence[Tech]] = ((), ())
    upgrades: tuple[Mapping[Upgrade, int], Mapping[Upgrade, int]] = ({}, {})
    minerals: int = 0
    gas: int = 0


def start_melee(board: Board, side: int, race: Race, tile: Point) -> None:
    board.found(DEPOT[race], side, tile, finished=True)
    x, y = center_px(DEPOT[race], tile)
    for offset_px in (-48, -24, 0, 24):
        board.spawn(WORKER[race], side, (x + offset_px, min(y + 56, board.facts["height_px"] - 1)))
    if race == Race.ZERG:
        board.spawn(UnitType.OVERLORD, side, (x, y))


def stage(board: Board, scene: Scene) -> None:
    if len(scene.pieces) > MAX_PIECES:
        raise InputError(f"a scene has {len(scene.pieces)} units; the limit is {MAX_PIECES}")
    for piece in scene.pieces:
        _place(board, piece)
    board.facts["stock"][:, MINERALS], board.facts["stock"][:, GAS] = scene.minerals, scene.gas
    for side in range(2):
        board.researched[side, list(scene.techs[side])] = True
        for upgrade, level in scene.upgrades[side].items():
            board.facts["levels"][side, upgrade] = level


def _place(board: Board, piece: Piece) -> None:
    kind, (x, y) = piece.type, piece.at_px
    if not (0 <= x < board.facts["width_px"] and 0 <= y < board.facts["height_px"]):
        raise InputError(f"the scene's {kind.name.lower()} at {x}, {y} is off the map")
    if piece.owner not in (0, 1):
        raise InputError(f"the scene's {kind.name.lower()} has owner {piece.owner}, not 0 or 1")
    if units.IS_BUILDING[kind]:
        unit = board.found(kind, piece.owner, tile_of(kind, piece.at_px), finished=True)
    else:
        unit = board.spawn(kind, piece.owner, piece.at_px)
    for field in ("hp", "shields", "energy", "ammo"):
        if getattr(piece, field) is not None:
            unit[field] = getattr(piece, field)
    if kind == UnitType.BUNKER:
        unit["ammo"] = piece.ammo or BUNKER_GUNS
    unit["burrowed"] = kind in (UnitType.LURKER, UnitType.SPIDER_MINE)
    if piece.attack_px:
        assign(unit, Task(UnitOrder.ATTACK_MOVE, -1, *piece.attack_px))
