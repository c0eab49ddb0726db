"""The error rates and the length of `praetor compare`, on simulated games between two players.

python scripts/check_sequential.py [--series 2000] [--games 100]
"""

import argparse
from statistics import median

import numpy as np

from bot.lab.sequential import BETTER, UNDECIDED, WORSE, SequentialTest

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=2000)
    parser.add_argument("--games", type=int, default=100)
    arguments, random = parser.parse_args(), np.random.default_rng(0)
    for chance in (0.5, 0.6, 0.7, 0.8, 0.95):
        tests = [SequentialTest() for _ in range(arguments.series)]
        for test in tests:
            while test.verdict == UNDECIDED and len(test.leads) < arguments.games:
                test.add(1 if random.random() < chance else -1)
        shares = (
            f"{verdict} {sum(test.verdict == verdict for test in tests) / len(tests):.1%}"
            for verdict in (BETTER, WORSE, UNDECIDED)
        )
        games = median(len(test.leads) for test in tests)
        print(f"A wins {chance:.0%}: {', '.join(shares)}; median {games:.0f} games")
