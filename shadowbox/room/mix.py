"""Which bouts of a Mix party have a twist, and which twist each has."""

import random
from dataclasses import replace

from shadowbox.game.rules import MAX_WINS, Rules, RuleSet
from shadowbox.game.twists import TWISTS, twisted
from shadowbox.room.contest import Contest
from shadowbox.room.players import Roster


def rules_for_bout(chosen: Rules, roster: Roster) -> Rules:
    """The rules for the pair in the ring, given the host's choice for the whole party."""
    contest = roster.contest
    if chosen.rule_set is not RuleSet.MIX:
        return chosen
    if roster.at_the_final:
        return replace(chosen, wins=min(chosen.wins + 1, MAX_WINS))
    have_fought = all(id is not None and contest.standing(id).bouts for id in roster.ring)
    return twisted(chosen, contest.twist) if have_fought and contest.twist in TWISTS else chosen


def with_next_twist(contest: Contest, seed: int) -> Contest:
    """The next twist is drawn in advance and saved, so a void or resumed bout keeps its own."""
    bouts = sum(standing.bouts for standing in contest.standings)
    others = [name for name in TWISTS if name != contest.twist]
    return replace(contest, twist=random.Random(f"twist {seed} {bouts}").choice(others))
