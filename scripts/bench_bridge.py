"""CPU time a frame of the bridge with 400 units, and of the arena with 200."""

import time

import numpy as np

from bot.arena import Arena, Piece, Scene, read_map
from bot.bridge.client import Client
from bot.bridge.gate import Gate
from bot.bridge.reader import Reader
from bot.rules import UnitType
from bot.runtime.kernels import warm

FRAMES = 1500


def battle(count: int) -> Client:
    """Two blocks of dragoons and zealots in sight of each other. The second attacks."""
    pieces = [
        Piece(
            UnitType.DRAGOON if index % 2 else UnitType.ZEALOT,
            side,
            (1330 + 34 * (index % 16), 1000 + 34 * (index // 16) + 420 * side),
            attack_px=(1600, 1000) if side else None,
        )
        for side in range(2)
        for index in range(count // 2)
    ]
    eyes = [Piece(UnitType.OBSERVER, 0, (x, 1650)) for x in (1450, 1750)]
    client = Client(Arena(read_map("duel"), "idle", 0, scene=Scene(pieces + eyes)).transport())
    client.next_match()
    return client


def bridge(commands_sent: int, commands_repeated: int) -> None:
    """Observe, gate and write one busy frame over and over."""
    client = battle(400)
    reader = Reader(client.memory)
    for _ in range(10):
        client.advance()
        rows = reader.observe().units
    gate, own = Gate(reader.game), rows["id"][rows["player"] == 0].tolist()
    client.memory["units"]["isIdle"] = False
    started = time.process_time()
    for frame in range(FRAMES):
        client.memory["frameCount"], client.memory["unitCommandCount"] = frame + 100, 0
        gate.begin(reader.observe())
        for unit in own[:commands_sent]:
            gate.move(unit, (500 + frame % 2 * 100, 500))
        for unit in own[commands_sent : commands_sent + commands_repeated]:
            gate.move(unit, (500, 500))
        client.writer.unit_commands(gate.commands)
    spent_ms = (time.process_time() - started) * 1000 / FRAMES
    load = f"{commands_sent} commands and {commands_repeated} repeats"
    print(f"bridge, {len(rows)} units, {load}: {spent_ms:.3f} ms a frame")


def arena() -> None:
    """The opening of the battle, while nearly all are alive."""
    times_ms = []
    for _ in range(5):
        client = battle(200)
        started = time.process_time()
        for _ in range(200):
            client.advance()
        times_ms.append((time.process_time() - started) * 1000 / 200)
    print(f"arena, 200 units in a battle: {np.mean(times_ms):.3f} ms a frame")


if __name__ == "__main__":
    warm()
    for sent, repeated in ((0, 0), (10, 10), (20, 20), (50, 50)):
        bridge(sent, repeated)
    arena()
