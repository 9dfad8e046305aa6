"""Single elimination, drawn by the seed, with byes. A newcomer watches until the next one.

The bouts are listed tier by tier, and the winners of two neighbouring bouts meet in the next tier.
A bout of the first tier with only one side is a bye.
"""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from shadowbox.room.contest import Bout, Contest, PlayerId
from shadowbox.room.formats.protocol import Attendance, Format


class Bracket(Format):
    def start(self, contest: Contest, players: Sequence[PlayerId], seed: str) -> Contest:
        drawn = random.Random(f"bracket {seed}").sample(players, len(players))
        depth = (len(drawn) - 1).bit_length()
        half = 2 ** (depth - 1)
        opponents = [*drawn[half:], *[None] * (2 * half - len(drawn))]
        # Places alternate between the halves of the draw, so that the byes are spread over both.
        places = sorted(range(half), key=lambda place: (place % 2, place))
        first = (Bout(drawn[place], opponents[place]) for place in places)
        later = (Bout(tier=tier) for tier in range(1, depth) for _ in range(half >> tier))
        return replace(contest, bouts=(*first, *later))

    def settle(self, contest: Contest, people: Attendance) -> Contest:
        """Give byes. Bouts with somebody absent are put off while others can be played."""
        while due := _due(contest):
            playable = [bout for bout in due if people.can_play(bout)]
            byes = [bout for bout in due if len(bout.sides) == 1]
            # Someone who was dropped has until nothing else can be played, and a final waits.
            conceded = [b for b in due if set(b.sides) - set(people.expected)]
            conceded = [] if playable else [b for b in conceded if b is not contest.bouts[-1]]
            if not (byes or conceded):
                due = [*playable, *(bout for bout in due if bout not in playable)]
                absent = (side for bout in due for side in bout.sides if side not in people.here)
                awaited = () if playable else tuple(absent)
                return replace(contest, order=_order(contest, due), awaited=awaited)
            bout = (byes or conceded)[0]
            contest = _advance(contest, bout, max(bout.sides, key=people.expected.__contains__))
        return contest.won_by(contest.bouts[-1].won_by)

    def next_pair(self, contest: Contest, people: Attendance) -> Sequence[PlayerId]:
        return next((bout.sides for bout in _due(contest) if people.can_play(bout)), ())

    def record(self, contest: Contest, winner: PlayerId, loser: PlayerId) -> Contest:
        return _advance(contest, next(b for b in _due(contest) if winner in b.sides), winner)

    def skip(self, contest: Contest, person: PlayerId, people: Attendance) -> Contest:
        """Put `person` out, so that their opponent goes through."""
        bout = next(bout for bout in _due(contest) if person in bout.sides)
        return _advance(contest, bout, next(side for side in bout.sides if side != person))


def tiers(bouts: Sequence[Bout]) -> list[list[Bout]]:
    return [list(tier) for _, tier in groupby(bouts, key=lambda bout: bout.tier)]


def columns_of(bouts: Sequence[Bout]) -> list[list[PlayerId | None]]:
    """The draw, and then the winners of each tier. None is a bye, or a winner not yet known."""
    by_tier = tiers(bouts)
    drawn = [side for tier in by_tier[:1] for bout in tier for side in (bout.first, bout.second)]
    return [drawn, *([bout.won_by for bout in tier] for tier in by_tier)]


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
