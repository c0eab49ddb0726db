"""Times the fight model, or plays the targeting methods against attack-move inside it.

python scripts/bench_combat.py speed
python scripts/bench_combat.py targeting ../shared/truth/fights.json [--evaluations N]
"""

import argparse
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from bot import combat
from bot.combat.fight_file import FIGHT_FRAMES, Fight, fractions, read_fights
from bot.combat.simulator import Battle
from bot.rules import UnitType, units, upgrades

REPLAN_FRAMES = 4


def block(count: int, direction: int, front_px: int) -> combat.Army:
    """Zealots and dragoons by turns, in ranks of ten."""
    fighters, index = np.zeros(count, combat.FIGHTER), np.arange(count)
    fighters["type"] = kinds = np.where(index % 2, UnitType.DRAGOON, UnitType.ZEALOT)
    fighters["x"] = 2000 + direction * (front_px + 40 * (index // 10))
    fighters["y"] = 2000 + 40 * (index % 10)
    fighters["hp"], fighters["shields"] = units.MAX_HP[kinds], units.MAX_SHIELDS[kinds]
    return combat.Army(fighters, np.zeros(upgrades.COUNT, np.int32))


def show(label: str, call: Callable[[], object]) -> None:
    call()
    runs = timeit.repeat(call, timer=time.thread_time, number=20, repeat=15)
    print(f"{label:44}{np.median(runs) / 20 * 1e6:7.0f} µs")


def speed() -> None:
    for count in (30, 100):
        armies = block(count, -1, 100), block(count, 1, 100)
        for frames in (96, 288):
            show(
                f"simulate, {count} a side, {frames} frames",
                partial(combat.simulate, *armies, frames),
            )
        armies, idle = (block(count, -1, 40), block(count, 1, 40)), np.full(count, -1, np.int32)
        for method in combat.METHODS:
            choose = partial(combat.choose_targets, *armies, idle, method)
            show(
                f"targets, {count} a side, {method}", partial(choose, combat.DEFAULT_EVALUATIONS, 1)
            )
    levels = armies[0].levels
    show("profile", partial(combat.profile, levels))
    show("matchups", partial(combat.matchups, levels, levels))


def snapshot(battle: Battle, army: combat.Army, first: int) -> combat.Army:
    """An army as the bot would see it now. The dead stay, with no hit points."""
    fighters = army.fighters.copy()
    bodies = battle.bodies[first : first + len(fighters)]
    fighters["x"] = bodies["x"] - bodies["half_width"] + units.LEFT_PX[fighters["type"]]
    fighters["y"] = bodies["y"] - bodies["half_height"] + units.UP_PX[fighters["type"]]
    fighters["hp"], fighters["shields"] = np.ceil(bodies["hp"]), bodies["shields"]
    fighters["cooldown"] = np.maximum(bodies["ready_frame"] - battle.frame, 0)
    fighters["ammo"] = np.minimum(fighters["ammo"], bodies["ammo"])
    fighters["inside"], fighters["attacking"] = bodies["sheltered"], bodies["worker"]
    return combat.Army(fighters, army.levels)


def margin(fight: Fight, method: str | None, evaluations: int) -> float:
    """Side 0's share of its value less side 1's, when `method` picks side 0's targets."""
    battle = Battle(fight.ours, fight.theirs)
    targets = np.full(len(fight.ours.fighters), -1, np.int32)
    while battle.frame < FIGHT_FRAMES:
        if method:
            armies = snapshot(battle, fight.ours, 0), snapshot(battle, fight.theirs, battle.split)
            targets = combat.choose_targets(*armies, targets, method, evaluations, battle.frame)
            battle.order(targets)
        if not battle.advance(REPLAN_FRAMES):
            break
    return float(np.subtract(*fractions(battle.outcome())))


def targeting(path: Path, evaluations: int, every: int) -> None:
    fights = read_fights(path)[::every]
    margins = {
        method: np.array([margin(fight, method, evaluations) for fight in fights])
        for method in (None, *combat.METHODS)
    }
    for method, result in margins.items():
        line = f"{method or 'attack-move':12} wins {np.mean(result > 0):.3f}"
        for base in (None, "threat"):
            gain = result - margins[base]
            spread = 1.96 * gain.std() / len(gain) ** 0.5
            line += f"  over {base or 'attack-move'} {gain.mean():+.3f} ± {spread:.3f}"
        print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("speed")
    contest = commands.add_parser("targeting")
    contest.add_argument("file", type=Path)
    contest.add_argument("--evaluations", type=int, default=combat.DEFAULT_EVALUATIONS)
    contest.add_argument("--every", type=int, default=1, help="take every Nth fight")
    arguments = parser.parse_args()
    if arguments.command == "speed":
        speed()
    else:
        targeting(arguments.file, arguments.evaluations, arguments.every)


if __name__ == "__main__":
    main()
