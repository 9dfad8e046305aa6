"""Single elimination, drawn by the seed, with byes. A newcomer watches until the next one.

The bouts are listed tier by tier, and the winners of two neighbouring bouts meet in the next tier.
A bout of the first tier with only one side is a bye.
"""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from shadowbox.room.contest import Bout, Contest, PlayerId
from shadowbox.room.formats.protocol import Format, Present


class Bracket(Format):
    def start(self, contest: Contest, present: Present, seed: str) -> Contest:
        drawn = random.Random(f"bracket {seed}").sample(present, len(present))
        depth = (len(drawn) - 1).bit_length()
        half = 2 ** (depth - 1)
        opponents = [*drawn[half:], *[None] * (2 * half - len(drawn))]
        # Places alternate between the halves of the draw, so that the byes are spread over both.
        places = sorted(range(half), key=lambda place: (place % 2, place))
        first = (Bout(drawn[place], opponents[place]) for place in places)
        later = (Bout(tier=tier) for tier in range(1, depth) for _ in range(half >> tier))
        return replace(contest, bouts=(*first, *later))

    def settle(self, contest: Contest, present: Present) -> Contest:
        """Give byes and walkovers, up to the next bout that can be played."""
        while due := _due(contest):
            # Someone who has gone has until their own bout to come back.
            bout = min(due, key=lambda bout: len(bout.sides))
            here = [side for side in bout.sides if side in present]
            if len(here) == 2:
                return replace(contest, order=_order(contest, due))
            contest = _advance(contest, bout, (here or bout.sides)[0])
        return contest.won_by(contest.bouts[-1].won_by)

    def record(self, contest: Contest, winner: PlayerId, loser: PlayerId) -> Contest:
        return self.skip(contest, loser)

    def skip(self, contest: Contest, person: PlayerId) -> Contest:
        """Put `person` out, so that their opponent goes through."""
        bout = next(bout for bout in _due(contest) if person in bout.sides)
        return _advance(contest, bout, next(side for side in bout.sides if side != person))


def tiers(bouts: Sequence[Bout]) -> list[list[Bout]]:
    return [list(tier) for _, tier in groupby(bouts, key=lambda bout: bout.tier)]


def _due(contest: Contest) -> list[Bout]:
    """The undecided bouts whose sides are known."""
    return [b for b in contest.bouts if b.won_by is None and (b.tier == 0 or len(b.sides) == 2)]


def _order(contest: Contest, due: list[Bout]) -> tuple[PlayerId, ...]:
    awaiting_opponents = [b for b in contest.bouts if b.won_by is None and b not in due]
    return tuple(side for bout in (*due, *awaiting_opponents) for side in bout.sides)


def _advance(contest: Contest, bout: Bout, winner: PlayerId) -> Contest:
    bouts = list(contest.bouts)
    index = bouts.index(bout)
    bouts[index] = replace(bout, won_by=winner)
    following = (len(bouts) + 1) // 2 + index // 2
    if following < len(bouts):
        next_bout = bouts[following]
        bouts[following] = (
            replace(next_bout, second=winner) if index % 2 else replace(next_bout, first=winner)
        )
    return replace(contest, bouts=tuple(bouts))
