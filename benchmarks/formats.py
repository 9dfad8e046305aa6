"""Parties and games played at random: python -m benchmarks.formats"""

import random
from statistics import mean, quantiles

from shadowbox.room.formats.table import FORMATS, PARTY_FORMATS
from tests.support.random_play import longest_wait, random_party, rounds_in_a_game

PARTIES, GAMES = 1000, 5000

if __name__ == "__main__":
    rng = random.Random(1)
    for overtime in (True, False):
        rounds = [rounds_in_a_game(rng, overtime) for _ in range(GAMES if overtime else 1000)]
        worst = quantiles(rounds, n=100)[-1]
        print(f"overtime {overtime}: a mean of {mean(rounds):.1f} rounds, 99% within {worst:.0f}")
    print("format, players: parties with somebody left out; matches, and estimate; longest wait")
    for kind in PARTY_FORMATS:
        for size in range(3, 9):
            nights = [random_party(kind, size, rng).bouts for _ in range(PARTIES)]
            left_out = sum(len({name for bout in n for name in bout}) < size for n in nights)
            matches, estimate = mean(map(len, nights)), FORMATS[kind].expected_matches(size, 3)
            wait = max(longest_wait(bouts[:-1]) for bouts in nights)
            print(f"{kind}, {size}: {left_out}; {matches:.1f}, {estimate:.1f}; {wait}", flush=True)
