"""The economy on OpenBW, with the army at home and an idle opponent.

python scripts/bench_economy.py MAP... [--games N] [--frames N] [--race R] [--set A.B=VALUE]
"""

import argparse
from statistics import mean

from bot.matches.game import NO_LEARNING, Fixture, check, play_game
from bot.matches.session import Watcher
from bot.rules import UnitType
from bot.runtime.folders import Folders
from bot.runtime.kernels import warm
from bot.runtime.settings import load_settings

FULL_SUPPLY = 200
MAKERS_OF_ONE = (UnitType.NEXUS, UnitType.COMMAND_CENTER, UnitType.BARRACKS, UnitType.LARVA)
MAKERS_OF_TWO = (UnitType.GATEWAY, UnitType.FACTORY)


class SupplyWatcher(Watcher):
    """Supply is blocked while an idle producer or a larva has no room for its smallest unit."""

    def start(self, agent, client):
        self.world, self.full_frame, self.workers, self.blocked_frames = agent.world, None, 0, 0

    def before_frame(self, observation):
        world = self.world
        if self.full_frame or not world.frame:
            return
        self.workers = max(self.workers, len(world.workers))
        if world.supply >= FULL_SUPPLY:
            self.full_frame = world.frame
        room = (world.stock.supply_total - world.stock.supply_used) // 2
        if room < 2 and world.stock.supply_total < 2 * FULL_SUPPLY:
            kinds = (*MAKERS_OF_TWO, *MAKERS_OF_ONE * (room < 1))
            makers = world.own.finished.of(*kinds)
            self.blocked_frames += bool((makers.queue_length == 0).any())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="+")
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--frames", type=int, default=20_000)
    parser.add_argument("--race")
    parser.add_argument("--set", action="append", default=[])
    args = parser.parse_args()
    settings = load_settings(None, [NO_LEARNING, "tactics.attack=false", *args.set])
    warm()
    for name in args.maps:
        reports = []
        for seed in range(args.games):
            supply = SupplyWatcher()
            frames = args.frames + 1
            fixture = check(Fixture("openbw", name, "idle", settings, seed, frames, race=args.race))
            reports.append(report := play_game(fixture, Folders.local(), [supply]).report)
            blocked = supply.blocked_frames / (supply.full_frame or args.frames)
            print(
                f"  {report.lesson['opening']}: 200 supply at frame {supply.full_frame}, "
                f"{supply.workers} workers, blocked {blocked:.1%}, errors {report.errors}"
            )
        means = {
            at: round(mean(r.minerals_gathered[at] for r in reports))
            for at in reports[0].minerals_gathered
        }
        print(f"{reports[0].map}: mean minerals by frame {means}", flush=True)


if __name__ == "__main__":
    main()
