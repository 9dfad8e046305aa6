"""Mix leagues of bots, checked and timed against Classic: python -m benchmarks.mix"""

from collections import Counter
from statistics import median

from shadowbox.game.rules import RuleSet
from tests.support.mix_night import check_mix, play_night

LEAGUES, SIZES = 500, range(3, 9)

if __name__ == "__main__":
    minutes, twists = {RuleSet.MIX: [], RuleSet.CLASSIC: []}, Counter()
    for seed in range(LEAGUES):
        for rule_set, lengths in minutes.items():
            bouts, seconds = play_night(SIZES[seed % len(SIZES)], seed, rule_set)
            lengths.append(seconds / 60)
            if rule_set is RuleSet.MIX:
                check_mix(bouts)
                twists.update(bout.rules.twist for bout in bouts)
    print(f"Every twist followed its rule: {dict(twists)}")
    for rule_set, lengths in minutes.items():
        by_size = (f"{n}: {median(lengths[i :: len(SIZES)]):.1f}" for i, n in enumerate(SIZES))
        print(f"{rule_set}: a median of {median(lengths):.1f} minutes ({', '.join(by_size)})")
