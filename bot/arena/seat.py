"""One side's block of shared memory: what the server writes to it, and reads back."""

import numpy as np

from bot.arena.abilities import Storm
from bot.arena.board import Board
from bot.arena.records import KNOWN, blank_record, write_units
from bot.arena.state import GAS, LATENCY_FRAMES, MINERALS, NOBODY
from bot.bridge.codes import EventType, GameCommand
from bot.bridge.memory import Memory
from bot.bridge.observation import MAX_UNITS, Player
from bot.bridge.transport import CLIENT_VERSIONS
from bot.bridge.writer import Command
from bot.rules import TILE_PX, BulletType, Point, Race, upgrades

_UNKNOWN_TILE = 1000, 1002


class Seat:
    def __init__(self, board: Board, side: int, memory: Memory) -> None:
        self.memory = memory
        self._board, self._side = board, side
        self._known = np.zeros(MAX_UNITS, KNOWN)
        self._known["kind"] = -1
        self._blank = blank_record()
        self._bullets = len(memory["bullets"])
        memory["client_version"] = CLIENT_VERSIONS[-1]

    def show_menu(self) -> None:
        self.memory["isInGame"] = False
        self._signal(0, (EventType.MENU_FRAME, 0, 0))

    def show_end(self, won: bool) -> None:
        self._signal(0, (EventType.MATCH_FRAME, 0, 0), (EventType.MATCH_END, won, 0))

    def introduce(self, players: list[Player], start_tile: Point) -> None:
        """Write what is written only at the start of a match."""
        memory, game_map, side = self.memory, self._board.map, self._side
        width, height = game_map.size_tiles
        memory["mapWidth"], memory["mapHeight"] = width, height
        memory["mapName"] = memory["mapFileName"] = game_map.name.encode()[:32]
        memory["isWalkable"][: 4 * width, : 4 * height] = game_map.walkable
        memory["isBuildable"][:width, :height] = game_map.buildable
        memory["getGroundHeight"][:width, :height] = game_map.height
        memory["startLocationCount"] = len(game_map.start_tiles)
        memory["startLocations"][: len(game_map.start_tiles)] = list(game_map.start_tiles)
        memory["self"], memory["enemy"], memory["neutral"] = side, 1 - side, NOBODY
        memory["latencyFrames"] = memory["remainingLatencyFrames"] = LATENCY_FRAMES
        memory["isInGame"] = memory["hasLatCom"] = True
        memory["playerCount"], memory["players"] = 3, 0
        for index, player in enumerate([*players, Player("Neutral", Race.NONE)]):
            record = memory["players"][index]
            record["name"], record["race"] = player.name.encode(), player.race
            record["isAlly"][index], record["isNeutral"] = True, index == NOBODY
            record["isEnemy"][1 - index] = index != NOBODY
            tile = start_tile if index == side else _UNKNOWN_TILE
            record["startLocationX"], record["startLocationY"] = tile
        self._race = players[side].race
        memory["events"][0] = EventType.MATCH_START, 0, 0

    def show_frame(self, storms: list[Storm]) -> None:
        memory, board, side, frame = self.memory, self._board, self._side, self._board.frame
        memory["frameCount"] = frame
        me, facts = memory["players"][side], board.facts
        stock, gathered = facts["stock"][side], facts["gathered"][side]
        me["minerals"], me["gatheredMinerals"] = stock[MINERALS], gathered[MINERALS]
        me["gas"], me["gatheredGas"] = stock[GAS], gathered[GAS]
        me["supplyUsed"][self._race], me["supplyTotal"][self._race] = board.supply[side]
        me["upgradeLevel"], me["hasResearched"] = facts["levels"][side], board.researched[side]
        first = int(frame == 0)  # after MatchStart
        bodies, events = board.bodies[: board.next_id], memory["events"][first:-1]
        count = write_units(bodies, side, frame, self._known, self._blank, memory["units"], events)
        self._signal(first + count, (EventType.MATCH_FRAME, 0, 0))
        if storms or self._bullets:
            self._show_storms(storms)

    def show_sight(self) -> None:
        memory, board, side = self.memory, self._board, self._side
        visible = board.facts["visible"][side].view(np.bool_)
        memory["isVisible"], memory["isExplored"] = visible, board.explored[side]
        memory["hasCreep"] = board.creep & visible
        levels = board.facts["levels"][1 - side]
        if levels.any():
            known = self._known[: board.next_id]
            kinds = set(known["kind"][known["readable"] & (known["owner"] == 1 - side)].tolist())
            for upgrade in np.flatnonzero(levels):
                shows = not kinds.isdisjoint(upgrades.USERS[upgrade])
                memory["players"][1 - side]["upgradeLevel"][upgrade] = levels[upgrade] * shows

    def commands(self) -> list[Command]:
        rows = self.memory["unitCommands"][: self.memory.number("unitCommandCount")]
        return [Command(*row) for row in rows.tolist()]

    def has_left(self) -> bool:
        rows = self.memory["commands"][: self.memory.number("commandCount")]
        return any(row[0] == GameCommand.LEAVE_GAME for row in rows.tolist())

    def _show_storms(self, storms: list[Storm]) -> None:
        bullets, visible = self.memory["bullets"], self.memory["isVisible"]
        bullets["exists"] = False
        storms = [storm for storm in storms if visible[storm.x // TILE_PX, storm.y // TILE_PX]]
        self._bullets = len(storms)
        for bullet, storm in zip(bullets, storms, strict=False):
            bullet["exists"], bullet["id"], bullet["type"] = (
                True,
                storm.id,
                BulletType.PSIONIC_STORM,
            )
            bullet["player"], bullet["source"], bullet["target"] = storm.owner, storm.caster, -1
            bullet["positionX"] = bullet["targetPositionX"] = storm.x
            bullet["positionY"] = bullet["targetPositionY"] = storm.y
            bullet["removeTimer"] = storm.ends - self._board.frame

    def _signal(self, written: int, *events: tuple[int, int, int]) -> None:
        memory = self.memory
        memory["eventCount"] = written + len(events)
        for index, event in enumerate(events, written):
            memory["events"][index] = event
        for name in ("stringCount", "shapeCount", "commandCount", "unitCommandCount"):
            memory[name] = 0
