"""The twists of a party whose rules are Mix. Each one only changes some fields of the rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from shadowbox.game.rules import Pace, Rules, RuleSet


@dataclass(frozen=True)
class Twist:
    title: str
    line: str  # It explains the twist to somebody who has played only Classic.
    changes: Mapping[str, Any]


TWISTS = {
    "hot_corner": Twist(
        "Hot corner", "One way is lit each round. A hit there counts as two.", {"hot_corner": True}
    ),
    "memory": Twist(
        "Memory",
        "After a hit, repeat the hits in order before you dodge.",
        {"rule_set": RuleSet.MEMORY, "allow_repeats": False},
    ),
    "blitz": Twist("Blitz", "The clock gets shorter every round.", {"pace": Pace.BLITZ}),
    "sudden_death": Twist(
        "Sudden death", "One hit wins. Guesses score double.", {"hits": 1, "guess_points": 2}
    ),
}


def twisted(rules: Rules, name: str) -> Rules:
    return replace(rules, twist=name, **TWISTS[name].changes)


def twist_of(rules: Rules) -> Twist | None:
    """A later release's twist has no words here, and is played without them."""
    return TWISTS.get(rules.twist or "")
