"""Simulated matches cut short in every way: python -m benchmarks.rooms [--matches N] [--seed N]"""

import argparse

from shadowbox.game.rules import Phase
from tests.support.simulation import MISHAPS, simulate

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    tally = simulate(args.matches, args.seed)
    cases = [(m, phase, hosts) for m in MISHAPS for phase in Phase for hosts in (True, False)]
    print("No contradiction, no second result and no endless wait.")
    print(*(f"{what}: {n}" for what, n in tally.items() if isinstance(what, str)), sep="\n")
    counts = [tally[case] for case in cases]
    print(f"mishaps: {sum(counts)}; each kind, phase and side at least {min(counts)} times")
