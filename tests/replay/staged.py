"""A scripted game whose every fact is known, and a way to run the command line."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest

from bot.arena import DEFAULT_MAP, read_map
from bot.bridge.codes import Do, EventType
from bot.bridge.observation import BULLET, UNIT, Event, Game, Observation, Player, Stock
from bot.bridge.writer import Command
from bot.cli import main
from bot.replay.recorder import Recorder
from bot.replay.spectator import Spectator
from bot.rules import Race, Tech, UnitType, Upgrade, techs, units, upgrades
from bot.runtime.trace import Claim, Color, Layer

MARKUP = '</script><img src=x onerror="window.hacked=1"><b>$style\x1b[31m'
FRAMES = 600
NEXUS, GATEWAY, ZEALOT, LING = 1, 2, 3, 4


def game():
    players = (Player("Praetor", Race.PROTOSS), Player(MARKUP, Race.ZERG), Player("", Race.NONE))
    return Game(read_map(DEFAULT_MAP), players, 0, (1,), (), (8, 8), 2)


def observation(game, frame):
    """A gateway starts at 100 and then idles, supply-blocked from 400. A zealot dies at 300."""
    present = [(NEXUS, 0, UnitType.NEXUS, 400, 400)]
    if frame >= 100:
        present.append((GATEWAY, 0, UnitType.GATEWAY, 640, 400))
    if frame < 300:
        present.append((ZEALOT, 0, UnitType.ZEALOT, 500 + frame, 600))
    if 200 <= frame < 350:
        present.append((LING, 1, UnitType.ZERGLING, 900, 600))
    rows = np.zeros(len(present), UNIT)
    rows[["id", "player", "type", "x", "y"]] = present
    rows["hp"], rows["shields"] = units.MAX_HP[rows["type"]], units.MAX_SHIELDS[rows["type"]]
    rows["shields"][rows["id"] == ZEALOT] -= 5 * (frame >= 250)
    rows["target"] = rows["transport"] = -1
    rows["tech"], rows["upgrade"], rows["detected"] = Tech.NONE, Upgrade.NONE, True
    rows["completed"] = (rows["id"] != GATEWAY) | (frame >= 200)
    rows["queue_length"] = rows["id"] == NEXUS
    visible = np.zeros(game.map.size_tiles, bool)
    visible[: 30 + frame // 50, :25] = True
    levels = np.zeros(upgrades.COUNT, np.int32)
    levels[3] = frame // 250
    return Observation(
        frame=frame,
        units=rows,
        bullets=np.ones(frame % 3, BULLET),
        events=[Event(EventType.UNIT_DESTROY, ZEALOT, 0)] * (frame == 300),
        stock=Stock(frame // 8 * 8, 0, 16 if frame >= 400 else 10, 18),
        upgrades=levels,
        researched=np.arange(techs.COUNT) < frame // 200,
        enemy_upgrades=levels * 2,
        visible=visible,
        creep=~visible & (frame > 100),
    )


class Actor(Spectator):
    def step(self, observation):
        trace, frame = self.trace, observation.frame
        trace.begin(frame)
        trace.stage_ms.update(world=0.25, micro={0: 77.0, 500: 40.0}.get(frame, 0.5))
        if picture := trace.picture(Layer.SQUADS):
            picture.circle((np.int32(500 + frame), 600), 64, Color.GREEN)
            picture.text((500 + frame, 520), MARKUP)
            picture.rows.append(MARKUP)
        if picture := trace.picture(Layer.THREAT):
            picture.grid = np.zeros(self.game.map.size_tiles, np.float32)
            picture.grid[24:32, 15:22], picture.grid[0, 0], picture.grid[1, 1] = 8, np.inf, 0.001
        if frame == 210:
            figures = {"ours": 100, "theirs": 25, "predicted_ours": 90, "predicted_theirs": 0}
            trace.note("battle", "main engages", (800, 600), battle=np.int64(1), **figures)
            trace.claims.append(Claim(ZEALOT, "charge", LING))
            return [Command(Do.ATTACK_UNIT, ZEALOT, LING)]
        if frame == 310:
            trace.note("battle_end", "over", battle=1, lost=100, killed=0)
        if frame in (450, 451):
            trace.note("error", MARKUP)
        if frame == 500:
            trace.note("slow", "micro took 40 ms")
        return []


def record(path, frames=FRAMES):
    actor, recorder = Actor(game()), Recorder(path)
    recorder.start(actor)
    for frame in range(frames):
        seen = observation(actor.game, frame)
        recorder.before_frame(seen)
        recorder.after_frame(seen, actor.step(seen), sum(actor.trace.stage_ms.values()))
    recorder.end(SimpleNamespace(result="loss"))
    return path


def praetor(capsys, *arguments):
    """The exit code, standard output and standard error of a command."""
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ending:
        patch.setattr(sys, "argv", ["praetor", *map(str, arguments)])
        main()
    return ending.value.code or 0, *capsys.readouterr()
