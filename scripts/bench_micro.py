"""Times the unit boss, in CPU time, while 100 units or more fight 100.

python scripts/bench_micro.py [--engine openbw|arena] [--runs N] [--profile]

A frame counts from the first blow until a side is down to 80 units. The time holds the
verdict, the target search, every action and the command gate, with no budget to ration them.
"""

import argparse
import cProfile
import pstats
import time
from pathlib import Path

import numpy as np

from bot.agent import Agent, Briefing
from bot.bridge.client import Client
from bot.lab.scenes.reading import parse_scene
from bot.lab.scenes.run import Run
from bot.lab.scenes.stage import Stage
from bot.matches.session import Watcher
from bot.runtime import documents, kernels
from bot.runtime.folders import Folders
from bot.runtime.settings import load_settings

FRAMES = 320
FULL_STRENGTH = 80
GATEWAY_ARMY = {"zealot": 50, "dragoon": 50}
LATE_ARMY = {
    "zealot": 40,
    "dragoon": 46,
    "archon": 4,
    "high_templar": 6,
    "observer": 2,
    "arbiter": 2,
}
MECH = {"vulture": 50, "goliath": 28, "sieged_tank": 20, "science_vessel": 2}
FIGHTS = {
    "zealots and dragoons": (GATEWAY_ARMY, GATEWAY_ARMY),
    "casters against mech": (LATE_ARMY, MECH),
    "zerglings against mech": ({"zergling": 150}, MECH),
}
RESEARCH = {
    "zealot": ["singularity_charge", "psionic_storm", "stasis_field"],
    "zergling": ["metabolic_boost"],
}
"""By an army's first type."""


class Stopwatch(Watcher):
    def __init__(self, run: Run, profile: cProfile.Profile | None) -> None:
        self._run, self._profile = run, profile
        self.samples_ms: list[float] = []

    def start(self, agent: Agent, client: Client) -> None:
        update = agent.micro.update

        def timed(*arguments: object) -> None:
            fighting = agent.world.own.hurt_since(0)
            if not fighting or min(len(side.rows) for side in self._run.troupes) < FULL_STRENGTH:
                return update(*arguments)
            started = time.thread_time()
            self._profile.runcall(update, *arguments) if self._profile else update(*arguments)
            return self.samples_ms.append((time.thread_time() - started) * 1000)

        agent.micro.update = timed


def ranks(army: dict[str, int], front_x: int, direction: int) -> dict[str, dict]:
    """Groups for a scene, each type behind the one before."""
    groups, x = {}, float(front_x)
    for kind, count in army.items():
        columns = -(-count // 17)
        at = [x + direction * 0.7 * columns, 16]
        groups[f"{kind}_{front_x}"] = {"type": kind, "count": count, "columns": columns, "at": at}
        if kind in ("high_templar", "arbiter"):
            groups[f"{kind}_{front_x}"]["energy"] = 150
        x += direction * 1.4 * columns
    return groups


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--engine", choices=["openbw", "arena"], default="openbw")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--profile", action="store_true", help="also show where the time goes")
    arguments = parser.parse_args()
    kernels.warm()
    settings = load_settings(None, ["runtime.fatal_errors=true"])
    profile = cProfile.Profile() if arguments.profile else None
    for name, (ours, theirs) in FIGHTS.items():
        plain = {
            "version": 1,
            "frames": FRAMES,
            "ours": {
                "research": RESEARCH[next(iter(ours))],
                "units": ranks(ours, 27, -1),
                "orders": [{"do": "attack_area", "to": [56, 16], "boldness": 2}],
            },
            "theirs": {"units": ranks(theirs, 37, 1), "orders": [{"do": "attack_move"}]},
        }
        scene = parse_scene(documents.from_plain(plain, name), Path(name))
        stage, samples_ms = Stage(scene, arguments.engine, settings), []
        for seed in range(arguments.runs):
            run = Run(stage, Briefing(settings, seed), Folders.local().cache)
            stopwatch = Stopwatch(run, profile)
            run.play([stopwatch])
            samples_ms += stopwatch.samples_ms
        mean, median, p99 = np.mean(samples_ms), *np.percentile(samples_ms, [50, 99])
        times = (
            f"mean {mean:.2f} ms, median {median:.2f}, p99 {p99:.2f}, most {max(samples_ms):.2f}"
        )
        print(f"{name}: {times}, over {len(samples_ms)} frames")
    if profile:
        pstats.Stats(profile).sort_stats("cumulative").print_stats("bot", 45)


if __name__ == "__main__":
    main()
