"""What the face for users' bots costs: a frame with 200 units, and a first game's start.

python scripts/bench_bot.py
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bot import Bot, Race
from bot.testing import Stage, block, enemy, own

FRAMES = 2000
EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


class Idle(Bot):
    race = Race.PROTOSS


class Looper(Idle):
    def on_frame(self) -> None:
        self.hurt = [unit.id for unit in self.units if unit.hp + unit.shields < 50 and unit.x > 0]


def frame_ms(bot: type[Bot], cast: list) -> float:
    stage = Stage(cast, bot=bot)
    frames = [stage.observation() for _ in range(FRAMES)]
    stage.agent.step(frames[0])
    started = time.thread_time()
    for seen in frames[1:]:
        stage.agent.step(seen)
    return (time.thread_time() - started) * 1000 / (FRAMES - 1)


def first_start_seconds(*options: str) -> float:
    """Of CPU time, with an empty cache, in the arena."""
    with tempfile.TemporaryDirectory() as folder:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [sys.executable, "-m", "bot", "play", "--frames", "1", "--json", *options]
        places = {"PRAETOR_CACHE": folder, "PRAETOR_HOME": folder}
        subprocess.run(command, env=os.environ | places, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    ours, theirs = (
        block(make, "dragoon", 100, x, 200, 10) for make, x in ((own, 200), (enemy, 900))
    )
    print(f"a bot that does nothing: {frame_ms(Idle, ours + theirs):.3f} ms a frame")
    print(
        f"a loop over 200 units: {frame_ms(Looper, block(own, 'zealot', 200, 200, 200, 20)):.3f} ms"
    )
    plain = first_start_seconds("--bot", str(EXAMPLES / "worker_rush.py"))
    print(f"first start: {plain:.0f} s for a plain bot, {first_start_seconds():.0f} s for Praetor")
