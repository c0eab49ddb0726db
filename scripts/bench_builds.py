"""How crisply builds run on OpenBW, by default with the army at home and an idle opponent.

python scripts/bench_builds.py OPENING... --maps MAP... [--opponent O] [--frames N] [--steps]

A step is late by the time from when its trigger is met and it could be ordered (its prerequisites
finished, a producer free, and money for it and the open steps before it) until it starts.
Without --frames, a game ends with the build's last step.
"""

import argparse
from collections import Counter
from pathlib import Path

from bot.bridge.gate import price_of
from bot.economy.production import maker_of, prerequisites
from bot.matches.game import IDLE, NO_LEARNING, Fixture, check, play_game
from bot.matches.session import Watcher
from bot.rules import UnitType, units
from bot.rules.races import MAX_SUPPLY
from bot.runtime.folders import Folders
from bot.runtime.kernels import warm
from bot.runtime.settings import load_settings
from bot.strategy.progress import State

EVERY_FRAMES = 8
FRAMES_A_SECOND = 24
CENSUS_FRAME = 6000
LAST_FRAME = 20_000


class Finished(BaseException):
    """Ends a game early."""


class BuildWatcher(Watcher):
    def __init__(self, stops):
        self.stops, self.ready, self.started = stops, {}, {}
        self.bank = self.producer_frames = self.idle_frames = 0
        self.census, self.blocked = Counter(), Counter()

    def start(self, agent, client):
        self.agent, self.world = agent, agent.world

    def before_frame(self, observation):
        world = self.world
        if not world.frame or world.frame % EVERY_FRAMES:
            return
        self.steps = [p for p in self.agent.strategy.build.steps if p.is_listed]
        left = [p for p in self.steps if p.state is State.PENDING]
        minerals, gas = self.agent.gate.minerals, self.agent.gate.gas
        for progress in self.steps:
            if progress.state is State.DONE:
                self.started.setdefault(progress.index, world.frame)
            elif progress.is_open and progress.wish and progress in left:
                what = progress.wish.what
                price = price_of(what)
                count = self.agent.strategy.build.orders.missing(progress.step)
                minerals, gas = minerals - price.minerals * count, gas - price.gas * count
                if minerals >= 0 and (gas >= 0 or not price.gas) and self.can_order(what):
                    self.ready.setdefault(progress.index, world.frame)
                elif not self.can_order(what):
                    self.ready.pop(progress.index, None)
        self.count_idleness()
        if world.frame == CENSUS_FRAME:
            self.census = Counter(UnitType(kind).name.lower() for kind in world.army.type)
        if left:
            self.bank = max(self.bank, world.stock.minerals)
        elif self.stops and world.frame > CENSUS_FRAME:
            raise Finished

    def can_order(self, what):
        world, maker = self.world, maker_of(what)
        if not all(world.finished_counts[need] for need in prerequisites(what)):
            return False
        makers = world.own.of(maker).finished
        return bool(not units.IS_BUILDING[maker] or (makers.work_frames_left == 0).any())

    def count_idleness(self):
        """Of gateways: with the money and the supply for a zealot, or for want of a pylon."""
        stock, gateways = self.world.stock, self.world.buildings.finished.of(UnitType.GATEWAY)
        idle = int(((gateways.queue_length == 0) & gateways.powered).sum())
        room = stock.supply_total - stock.supply_used
        self.producer_frames += len(gateways) * EVERY_FRAMES
        self.idle_frames += min(idle, stock.minerals // 100, max(room, 0) // 4) * EVERY_FRAMES
        if stock.supply_total < MAX_SUPPLY and stock.minerals >= 100:
            nexus_waits = room < 2 and (self.world.depots.finished.queue_length == 0).any()
            if nexus_waits or (idle and room < 4):
                self.blocked[stock.supply_total // 2] += EVERY_FRAMES

    def seconds_late(self, progress):
        started = self.started.get(progress.index, self.world.frame)
        return (started - self.ready.get(progress.index, started)) / FRAMES_A_SECOND

    def show(self, title, lists_steps):
        done = sum(progress.state is State.DONE for progress in self.steps)
        blocked = {at: round(frames / FRAMES_A_SECOND) for at, frames in self.blocked.items()}
        latest = max(self.steps, key=self.seconds_late)
        print(
            f"{title}: {done}/{len(self.steps)} steps by {max(self.started.values())}, "
            f"latest {self.seconds_late(latest):.0f} s ({latest.step.text}), bank {self.bank}, "
            f"seconds blocked by supply {blocked}, "
            f"gateways idle {self.idle_frames / max(self.producer_frames, 1):.0%}, "
            f"errors {self.agent.errors}, at {CENSUS_FRAME} {dict(self.census)}",
            flush=True,
        )
        for progress in self.steps:
            if lists_steps or progress.state is not State.DONE:
                started = self.started.get(progress.index, "")
                print(
                    f"  {started:>6} {self.seconds_late(progress):3.0f} s"
                    f"  {progress.step.text}: {progress.state.value} {progress.reason}"
                )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", nargs="+")
    parser.add_argument("--maps", nargs="+", required=True)
    parser.add_argument("--opponent", default=IDLE)
    parser.add_argument("--frames", type=int)
    parser.add_argument("--steps", action="store_true", help="list every step")
    parser.add_argument("--set", action="append", default=[])
    args = parser.parse_args()
    at_home = ["tactics.attack=false"] * (args.opponent == IDLE)
    for opening in args.openings:
        chosen = [NO_LEARNING, *at_home, f"strategy.opening={opening}", *args.set]
        for name in args.maps:
            settings, frames = load_settings(None, chosen), args.frames or LAST_FRAME
            fixture = check(Fixture("openbw", name, args.opponent, settings, 0, frames))
            warm()
            watcher, result = BuildWatcher(stops=not args.frames), ""
            try:
                report = play_game(fixture, Folders.local(), [watcher]).report
                result = f" ({report.result} at {report.frames})"
            except Finished:
                pass
            watcher.show(f"{opening} on {Path(name).stem}{result}", args.steps)


if __name__ == "__main__":
    main()
