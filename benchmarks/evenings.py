"""Simulated parties in which machines fail: python -m benchmarks.evenings [--parties N]"""

import argparse

from tests.support.party_simulation import simulate_parties

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parties", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    tally = simulate_parties(args.parties, args.seed)
    print("No unearned champion, lost or doubled win, disagreement or endless wait.")
    print(*(f"{what}: {n}" for what, n in tally.items() if isinstance(what, str)), sep="\n")
    counts = [count for case, count in tally.items() if isinstance(case, tuple)]
    print(f"mishaps: {sum(counts)}, in {len(counts)} kinds by phase and side")
    print(f"the rarest kind came {min(counts)} times")
