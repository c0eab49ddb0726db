"""Checks the fight simulator's chokes, high ground and cloaking against fights staged on OpenBW.

    python scripts/stage_combat.py [--runs N]

Both sides attack-move. A margin is our share of value left, less theirs. "Blind" is the prediction
for flat, open ground with everything detected.
"""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from bot.agent import Briefing
from bot.bridge.observation import UnitRows
from bot.bridge.transport import ServerGone
from bot.combat import FIGHTER, Army, Gap, simulate
from bot.combat.fight_file import fractions
from bot.lab.scenes.measures import Tally, health
from bot.lab.scenes.reading import parse_scene
from bot.lab.scenes.run import Run
from bot.lab.scenes.scene import OPENBW, Scene
from bot.lab.scenes.stage import Stage
from bot.rules import TILE_PX, MapData, units, upgrades
from bot.runtime import documents
from bot.runtime.folders import Folders
from bot.runtime.kernels import warm
from bot.runtime.settings import load_settings
from bot.strategy import read_documents

FRAMES = 960
GAP = Gap((32 * TILE_PX, 16 * TILE_PX), 4 * TILE_PX)
MATCHES = [
    ({"zealot": 8}, {"zergling": 30}),
    ({"zealot": 14}, {"hydralisk": 14}),
    ({"dragoon": 12}, {"dragoon": 12}),
    ({"dragoon": 10}, {"marine": 26}),
    ({"zealot": 6, "dragoon": 6}, {"goliath": 6, "vulture": 8}),
]
CLOAKED_MATCHES = [
    ({"dark_templar": 4}, {"dragoon": 7}),
    ({"dark_templar": 4}, {"dragoon": 7, "observer": 1}),
    ({"dark_templar": 3, "dragoon": 4}, {"hydralisk": 16}),
    ({"dark_templar": 3, "dragoon": 4}, {"hydralisk": 16, "overlord": 1}),
]


def scenes() -> Iterator[Scene]:
    fights = [(t, *match) for match in MATCHES for t in ("open", "choke", "ramp", "uphill")]
    for terrain, ours, theirs in fights + [("open", *match) for match in CLOAKED_MATCHES]:
        plain = {
            "version": 1,
            "terrain": terrain,
            "frames": FRAMES,
            "ours": side("our", ours, 25, {"do": "attack_area", "to": [39, 16]}),
            "theirs": side("their", theirs, 39, {"do": "attack_move", "to": [25, 16]}),
        }
        labels = (" ".join(f"{n} {kind}" for kind, n in army.items()) for army in (ours, theirs))
        name = f"{terrain}: {' v '.join(labels)}"
        yield parse_scene(documents.from_plain(plain, name), Path(name))


def side(whose: str, army: dict[str, int], x_tile: int, order: dict[str, Any]) -> dict[str, Any]:
    groups = {
        f"{whose}_{kind}": {"type": kind, "count": count, "at": [x_tile, 16]}
        for kind, count in army.items()
    }
    return {"units": groups, "orders": [order]}


def as_army(rows: UnitRows, ground: MapData | None) -> Army:
    fighters = np.zeros(len(rows), FIGHTER)
    for name in ("type", "x", "y", "hp", "shields"):
        fighters[name] = rows[name]
    if ground:
        fighters["height"] = ground.height[rows["x"] // TILE_PX, rows["y"] // TILE_PX]
        fighters["hidden"] = units.IS_ALWAYS_CLOAKED[rows["type"]]
    return Army(fighters, np.zeros(upgrades.COUNT, np.int32))


def margins(tally: Tally, ground: MapData) -> list[float]:
    """As played, as predicted, and as predicted blind."""
    start, end = (
        np.array([(units.VALUE[rows["type"]] * health(rows)).sum() for rows in sides])
        for sides in (tally.start, tally.now)
    )
    shares = [end / start]
    for known in (ground, None):
        gap = GAP if known and known.name != "open" else None
        ours, theirs = (as_army(rows, known) for rows in tally.start)
        shares.append(fractions(simulate(ours, theirs, FRAMES, gap)))
    return [ours - theirs for ours, theirs in shares]


def play(stage: Stage, briefing: Briefing) -> Tally:
    with suppress(ServerGone):  # OpenBW sometimes breaks off in its lobby
        return Run(stage, briefing, Folders.local().cache, plain=True).play().tally
    return Run(stage, briefing, Folders.local().cache, plain=True).play().tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs, settings = parser.parse_args().runs, load_settings()
    catalog = {name: documents.to_plain(doc) for name, doc in read_documents("").items()}
    warm()
    print(f"{'':62} played predicted blind")
    table = []
    for scene in scenes():
        stage = Stage(scene, OPENBW, settings)
        briefings = (Briefing(settings, seed, catalog) for seed in range(runs))
        table.append(np.mean([margins(play(stage, one), stage.map) for one in briefings], axis=0))
        print(f"{scene.name:62}", *(f"{margin:+7.2f}" for margin in table[-1]), flush=True)
    played, *guesses = np.transpose(table)
    for name, guess in zip(("predicted", "blind"), guesses, strict=True):
        winners = np.sum(np.sign(guess) == np.sign(played))
        print(f"{name}: {winners} of {len(played)} winners, error {abs(guess - played).mean():.2f}")


if __name__ == "__main__":
    main()
