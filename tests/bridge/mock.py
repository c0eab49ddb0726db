"""A server whose every byte the test writes."""

from bot.arena.records import blank_record
from bot.bridge.codes import EventType
from bot.bridge.gate import Gate
from bot.bridge.memory import Memory
from bot.bridge.reader import Reader
from bot.rules import Race, UnitType

ME, ENEMY = 0, 1


class Mock:
    def __init__(self, players=3):
        self.memory = memory = Memory()
        memory["mapWidth"] = memory["mapHeight"] = 64
        memory["playerCount"], memory["neutral"], memory["latencyFrames"] = players, players - 1, 3
        self.me = memory["players"][ME]
        self.me["race"], self.me["isEnemy"][ENEMY] = Race.PROTOSS, True
        self.me["minerals"], self.me["gas"], self.me["supplyTotal"] = 1000, 1000, 100
        self.units = memory["units"]

    def event(self, kind, a=0, b=0):
        self.memory["events"][self.memory["eventCount"]] = kind, a, b
        self.memory["eventCount"] += 1

    def discover(self, unit, kind=UnitType.DRAGOON, player=ME, **fields):
        self.units[unit] = blank_record()[0]
        usual = {"exists": True, "positionX": 100, "positionY": 100, "isCompleted": True}
        for name, value in {"type": kind, "player": player, **usual, **fields}.items():
            self.units[unit][name] = value
        self.event(EventType.UNIT_DISCOVER, unit)

    def start(self):
        """Begin a match, on the units discovered so far."""
        self.memory["frameCount"] = -1
        self.reader = Reader(self.memory)
        self.gate = Gate(self.reader.game)
        return self.step()

    def step(self, frames=1):
        for _ in range(frames):
            self.memory["frameCount"] += 1
            now = self.reader.observe()
            self.memory["eventCount"] = 0
            self.gate.begin(now)
        return now
