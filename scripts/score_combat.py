"""Scores the fight simulator against fights that an engine played.

python scripts/score_combat.py ../shared/truth/fights.json [--half even|odd] [--by-type]
"""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np

from bot.combat.fight_file import predict, read_fights

Pair = tuple[dict[str, Any], dict[str, Any]]
"""What happened, and what was predicted."""


def errors(pairs: list[Pair], key: str) -> Any:
    """How far each prediction favours side 0."""
    return np.array([np.subtract(*guess[key]) - np.subtract(*truth[key]) for truth, guess in pairs])


def report(label: str, pairs: list[Pair]) -> None:
    if not pairs:
        return
    picks = [
        0.5 if guess["winner"] is None else guess["winner"] == truth["winner"]
        for truth, guess in pairs
        if truth["winner"] is not None
    ]
    end, early, later = (errors(pairs, key) for key in ("valueEnd", "value96", "value192"))
    print(
        f"{label:32} fights {len(pairs):3}  winners {np.mean(picks):.3f}"
        f"  maeEnd {abs(end).mean():.3f}  mae96 {abs(early).mean():.3f}"
        f"  mae192 {abs(later).mean():.3f}  bias {end.mean():+.3f}"
    )


def kinds(truth: dict[str, Any]) -> set[str]:
    return {f"{n} {row[0]}" for n, side in enumerate(truth["sides"]) for row in side["units"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--half", choices=["even", "odd"], help="only every other fight")
    parser.add_argument("--by-type", action="store_true", help="a line for each side and unit type")
    arguments = parser.parse_args()
    truths = json.loads(arguments.file.read_bytes())["fights"]
    pairs = list(zip(truths, map(predict, read_fights(arguments.file)), strict=True))
    if arguments.half:
        pairs = pairs[arguments.half == "odd" :: 2]
    report("all", pairs)
    report("without carriers", [p for p in pairs if "Carrier" not in " ".join(kinds(p[0]))])
    report("with carriers", [p for p in pairs if "Carrier" in " ".join(kinds(p[0]))])
    if arguments.by_type:
        for kind in sorted(set().union(*(kinds(truth) for truth, _ in pairs))):
            report(kind, [pair for pair in pairs if kind in kinds(pair[0])])


if __name__ == "__main__":
    main()
