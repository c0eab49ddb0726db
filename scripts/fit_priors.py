"""Each opening's `prior`, from the games that it was played in.

python scripts/fit_priors.py FOLDER... [--write]

The folders are ladders', kept with `--keep-all`. A game that was stopped at its last frame counts
as its last chance of winning. Each rival counts the same, however often it was played.
An opening for several matchups gets the prior of its worst.
"""

import argparse
import json
import re
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from bot.assessment.assessment import CHANCE_FRAMES
from bot.replay import Recording

STRATEGIES = Path(__file__).parent.parent / "config" / "strategies"
EVEN_GAMES = 3
"""Imagined games, half of them won, which keep a prior from few real ones near the middle."""


def points(folder: Path, row: dict) -> float:
    if row["result"] != "draw":
        return float(row["result"] == "win")
    frames = Recording(folder / row["recording"]).frames(row["frames"] - CHANCE_FRAMES)
    return [note.data["p"] for frame in frames for note in frame.notes if note.kind == "chance"][-1]


def prior(by_rival: dict[str, list[float]]) -> float:
    games = sum(map(len, by_rival.values()))
    return (games * fmean(map(fmean, by_rival.values())) + EVEN_GAMES / 2) / (games + EVEN_GAMES)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--write", action="store_true", help="change the strategy files")
    args = parser.parse_args()
    scores = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for folder in args.folders:
        for row in map(json.loads, (folder / "games.jsonl").read_text("utf-8").splitlines()):
            if row["result"] in ("win", "loss", "draw"):
                races = {seat["name"]: seat["race"] for seat in row["seats"]}
                by_race = scores[races[row["player"]], row["opening"]]
                by_race[races[row["opponent"]]][row["opponent"]].append(points(folder, row))
    for (race, opening), by_race in sorted(scores.items()):
        by_rival = min(by_race.values(), key=prior)
        tallies = (f"{name} {sum(games):.1f} of {len(games)}" for name, games in by_rival.items())
        print(f"{opening}: {prior(by_rival):.2f} ({', '.join(tallies)})")
        if args.write:
            path, line = STRATEGIES / race / f"{opening}.yaml", f"prior: {prior(by_rival):.2f}"
            path.write_text(re.sub(r"(?m)^prior: .*", line, path.read_text("utf-8")), "utf-8")
