"""How adjudication would have ended games that were played out, from the recorded seat alone.

python scripts/check_adjudication.py FOLDER...
"""

import argparse
from pathlib import Path

from bot.lab.adjudication import Adjudicator
from bot.replay import Recording


def ruling(recording: Recording) -> tuple[bool | None, int]:
    """Whether we would have been given the game, and on which frame."""
    judge = Adjudicator()
    for frame in recording.frames():
        if (won := judge(0, recording.game, frame.observation)) is not None:
            return won, frame.number
    return None, recording.frame_count


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    paths = [path for folder in parser.parse_args().folders for path in folder.rglob("*.rec")]
    games = [game for game in map(Recording, sorted(paths)) if game.result in ("win", "loss")]
    called = wrong = needed = 0
    for game in games:
        won, frame = ruling(game)
        called, needed = called + (won is not None), needed + frame
        if won is not None and won != (game.result == "win"):
            wrong += 1
            print(f"wrong at frame {frame}: {game.path}")
    saved = 1 - needed / sum(game.frame_count for game in games)
    print(f"{len(games)} games: {called} called, {wrong} wrongly; {saved:.1%} of the frames saved")
