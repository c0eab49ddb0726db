"""Checks the fight simulator against random OpenBW fights with a choke, high ground or cloaking.

python scripts/check_simulator.py [SETTING...] [--fights N] [--seed N] [--each]

Our side attack-moves. The other does too, but stands guard when it has the high ground. Each fight
is predicted twice: as the bot would, and blind, with no word of the choke, heights or cloaking.
"""

import argparse
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from bot.agent import Briefing
from bot.bridge.observation import Observation, UnitRows
from bot.combat import FIGHTER, Army, Gap, simulate
from bot.lab.scenes.measures import health
from bot.lab.scenes.reading import TERRAINS
from bot.lab.scenes.run import Run
from bot.lab.scenes.scene import OPENBW, Cue, Group, Scene, Side
from bot.lab.scenes.stage import Stage
from bot.matches.session import Watcher
from bot.rules import TILE_PX, MapData, Point, units, upgrades
from bot.rules import UnitType as U
from bot.runtime.errors import InputError
from bot.runtime.folders import Folders
from bot.runtime.kernels import warm
from bot.runtime.settings import load_settings
from bot.terrain import analyse

FRAMES = 1440
SETTINGS = {"open": "open", "choke": "choke", "high_ground": "uphill", "cloaking": "open"}
OURS = [(U.ZEALOT,), (U.DRAGOON,), (U.ZEALOT, U.DRAGOON), (U.DRAGOON, U.ARCHON)]
SHOOTERS = [(U.DRAGOON,), (U.HYDRALISK,), (U.MARINE,), (U.GOLIATH,), (U.SIEGE_TANK, U.VULTURE)]
THEIRS = [*SHOOTERS, (U.ZEALOT, U.DRAGOON), (U.ZERGLING, U.HYDRALISK), (U.ZERGLING,)]
MIDDLE_TILE = 32, 16


def invent(setting: str, luck: random.Random) -> Scene:
    """Armies worth 800 to 1,800, within a third of each other."""
    uphill, value = setting == "high_ground", luck.randint(800, 1800)
    kinds = [luck.choice(OURS), luck.choice(SHOOTERS if uphill else THEIRS)]
    (x, y), extras = MIDDLE_TILE, [(), ()]
    places = [_px(x - luck.uniform(6, 10), y), _px(x + luck.uniform(5, 6 if uphill else 10), y)]
    if setting == "cloaking":
        hider = luck.randrange(2)
        kinds[hider] = (U.DRAGOON, U.DARK_TEMPLAR) if hider == 0 else (U.HYDRALISK, U.LURKER)
        extras[1 - hider] = luck.choice([(), (U.OBSERVER,)])
    # The engine's units wander for good when they are sent into the middle of a standing crowd.
    sides, goal_px = [], _px(x + 14, y) if uphill else places[1]
    for side, budget in enumerate((value, value * luck.uniform(0.7, 1.3))):
        share = budget / len(kinds[side])
        counts = {kind: max(round(share / units.VALUE[kind]), 1) for kind in kinds[side]}
        groups = tuple(
            Group(f"{side} {kind.name}", kind, places[side], count, jitter_px=TILE_PX, state=state)
            for kind, count in (counts | dict.fromkeys(extras[side], 1)).items()
            for state in ["burrowed" if kind == U.LURKER else ""]
        )
        movers = tuple(group.name for group in groups if not group.state)
        eyes = tuple(group.name for group in groups if group.type == U.OBSERVER)
        hunt = () if uphill else (Cue("attack_move", movers), Cue("move", eyes, to_px=_px(x, y)))
        sides.append(Side(groups, hunt if side else (Cue("attack_area", movers, to_px=goal_px),)))
    terrain = TERRAINS / f"{SETTINGS[setting]}.yaml"
    return Scene(setting, Path(setting), str(terrain), (sides[0], sides[1]), frames=FRAMES)


def _px(x_tiles: float, y_tiles: float) -> Point:
    return round(x_tiles * TILE_PX), round(y_tiles * TILE_PX)


class Umpire(Watcher):
    """Ends a fight when a side has only its observer left."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def before_frame(self, observation: Observation) -> None:
        if observation.frame > 1:
            self._run.called_off = any(
                (t.rows["type"] == U.OBSERVER).all() for t in self._run.troupes
            )


def army(rows: UnitRows, game_map: MapData, blind: bool) -> Army:
    fighters = np.zeros(len(rows), FIGHTER)
    for name in ("id", "type", "x", "y", "hp", "shields", "burrowed"):
        fighters[name] = rows[name]
    if not blind:
        fighters["height"] = game_map.height[rows["x"] // TILE_PX, rows["y"] // TILE_PX] & 6
        fighters["hidden"] = rows["cloaked"] | rows["burrowed"]
    return Army(fighters, np.zeros(upgrades.COUNT, np.int32))


def lead(start: Any, end: Any) -> float:
    """The share of its value that our side has left, less the other side's share."""
    return float(end[0] / start[0] - end[1] / start[1])


def fight(scene: Scene, seed: int) -> tuple[float, float, float]:
    """Our lead at the end: on the engine, as predicted, and as predicted blind."""
    settings = load_settings()
    stage = Stage(scene, OPENBW, settings)
    run = Run(stage, Briefing(settings, seed), Folders.local().cache, plain=True)
    tally = run.play([Umpire(run)]).tally
    start, end = (
        [(units.VALUE[rows["type"]] * health(rows)).sum() for rows in sides]
        for sides in (tally.start, tally.now)
    )
    gaps = [Gap(choke.center_px, choke.width_px) for choke in analyse(stage.map).chokes]
    told, blind = (
        simulate(*(army(rows, stage.map, blind) for rows in tally.start), FRAMES, gap)
        for blind, gap in ((False, gaps[0] if gaps else None), (True, None))
    )
    return lead(start, end), lead(told.start, told.end), lead(blind.start, blind.end)


def check(setting: str, seeds: range, tell: Callable[[str], None]) -> None:
    leads = []
    for seed in seeds:
        scene = invent(setting, random.Random(f"{setting} {seed}"))
        leads.append(fight(scene, seed))
        armies = (
            ", ".join(f"{g.count} {g.type.name.lower()}" for g in s.groups) for s in scene.sides
        )
        tell("  {:+.2f} predicted {:+.2f} blind {:+.2f}: ".format(*leads[-1]) + " v ".join(armies))
    truth, *guesses = np.array(leads).T
    told, blind = (
        f"winners {np.mean(np.sign(guess) == np.sign(truth)):.2f}"
        f"  maeEnd {np.abs(guess - truth).mean():.2f}  bias {(guess - truth).mean():+.2f}"
        for guess in guesses
    )
    print(f"{setting:12} {len(seeds)} fights  {told}   blind: {blind}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("settings", nargs="*", metavar="SETTING", help=", ".join(SETTINGS))
    parser.add_argument("--fights", type=int, default=30, help="for each setting")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--each", action="store_true", help="a line for each fight")
    arguments = parser.parse_args()
    if set(arguments.settings) - set(SETTINGS) or arguments.fights < 1:
        parser.error(f"the settings are {', '.join(SETTINGS)}, with at least one fight each")
    warm(lambda done, total: None)
    seeds = range(arguments.seed, arguments.seed + arguments.fights)
    try:
        for setting in arguments.settings or SETTINGS:
            check(setting, seeds, print if arguments.each else lambda line: None)
    except InputError as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
