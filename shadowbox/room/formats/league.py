"""Everyone meets four different opponents, or all the others, and the top two meet in a final.

The bouts are listed in the order that they were or will be played, and the final is the one bout
of tier 1. The first plan is searched for. After that it is mended as people come and go: whoever
is here and short of opponents is given bouts, and the bouts of someone who has gone are dropped,
so nobody gets a win without playing for it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, count

from shadowbox.game.rules import Rules
from shadowbox.room.contest import Bout, Contest, PlayerId
from shadowbox.room.formats.protocol import Attendance, Format

OPPONENTS_EACH = 4
_MOST_BOUTS = 56  # A roster has space for 64, and a newcomer adds up to four.
_Plan = tuple[tuple[int, int], ...]


class League(Format):
    def rules(self, chosen: Rules, party_games: int) -> Rules:
        return replace(chosen, wins=party_games, overtime=True)

    def expected_matches(self, players: int, target: int) -> float:
        return players * min(OPPONENTS_EACH, players - 1) / 2 + 1

    def start(self, contest: Contest, players: Sequence[PlayerId], seed: str) -> Contest:
        bouts = (Bout(players[first], players[second]) for first, second in plan(len(players)))
        return replace(contest, bouts=tuple(bouts))

    def settle(self, contest: Contest, people: Attendance) -> Contest:
        if contest.final and contest.final.won_by is not None:
            return contest.won_by(contest.final.won_by)
        if not (contest.final and set(contest.final.sides) == set(people.ring)):
            contest = _with_final(_with_bouts_for_everyone(contest, people), people)
        due = _in_playing_order(contest, people)
        order = tuple(dict.fromkeys(side for bout in due for side in bout.sides))
        absent = (side for side in order or people.expected if side not in people.here)
        playable = due and people.can_play(due[0])
        return replace(contest, order=order, awaited=() if playable else tuple(absent))

    def next_pair(self, contest: Contest, people: Attendance) -> Sequence[PlayerId]:
        due = _in_playing_order(contest, people)
        return due[0].sides if due and people.can_play(due[0]) else ()

    def record(self, contest: Contest, winner: PlayerId, loser: PlayerId) -> Contest:
        bout = next(bout for bout in _unplayed(contest) if set(bout.sides) == {winner, loser})
        rest = (each for each in _unplayed(contest) if each != bout)
        return replace(contest, bouts=(*_played(contest), replace(bout, won_by=winner), *rest))

    def skip(self, contest: Contest, person: PlayerId, people: Attendance) -> Contest:
        """Put their bouts last, or drop them if they are absent. A finalist is replaced."""
        if final := contest.final:
            stand_in = next((p for p in _table(contest, people.here) if p not in final.sides), None)
            if stand_in is None:
                return contest if person in people.here else contest.won_by(None)
            first, second = (stand_in if side == person else side for side in final.sides)
            return replace(contest, bouts=(*_played(contest), Bout(first, second, tier=1)))
        others = [bout for bout in _unplayed(contest) if person not in bout.sides]
        theirs = [bout for bout in _unplayed(contest) if person in bout.sides]
        if person not in people.here and not theirs:
            return contest.won_by(None)
        kept = theirs if person in people.here else []
        return replace(contest, bouts=(*_played(contest), *others, *kept))


@cache
def plan(size: int) -> _Plan:
    """Pairs of positions, with the fewest back-to-back bouts and then the shortest longest wait."""
    # In a circle, each meets the two on either side. With five or fewer, that is everyone.
    pairs = [(a, b) for a, b in combinations(range(size), 2) if min(b - a, size + a - b) <= 2]
    limits = ((repeats, wait) for repeats in count() for wait in range(1, size))
    return next(found for limit in limits for found in _orderings((), pairs, [-1] * size, *limit))


def _orderings(
    done: _Plan, left: list[tuple[int, int]], last_fought: list[int], repeats: int, wait: int
) -> Iterator[_Plan]:
    """Yield each way to finish with at most `repeats` back-to-back bouts and waits of `wait`."""
    if not left:
        yield done
    waiting = {person for pair in left for person in pair}
    overdue = {person for person in waiting if len(done) - last_fought[person] > wait}
    for pair in sorted(left, key=lambda pair: sum(last_fought[person] for person in pair)):
        repeat = bool(done) and not set(pair).isdisjoint(done[-1])
        if repeat <= repeats and overdue <= set(pair):
            fought = [len(done) if p in pair else last for p, last in enumerate(last_fought)]
            rest = [each for each in left if each != pair]
            yield from _orderings((*done, pair), rest, fought, repeats - repeat, wait)


def _played(contest: Contest) -> list[Bout]:
    return [bout for bout in contest.bouts if bout.won_by is not None]


def _unplayed(contest: Contest) -> list[Bout]:
    return [bout for bout in contest.bouts if bout.won_by is None]


def _in_playing_order(contest: Contest, people: Attendance) -> list[Bout]:
    """Bouts with somebody absent are put off."""
    return sorted(_unplayed(contest), key=lambda bout: not people.can_play(bout))


def _table(contest: Contest, among: Sequence[PlayerId]) -> list[PlayerId]:
    """Those of `among` who have fought, best first."""
    ranked = sorted(contest.standings, key=lambda standing: standing.merit, reverse=True)
    return [s.person for s in ranked if s.person in among and s.bouts]


def _with_bouts_for_everyone(contest: Contest, people: Attendance) -> Contest:
    group = [bout for bout in _unplayed(contest) if bout.tier == 0]
    # Someone who has gone or is sitting out has until nothing else can be played.
    if not any(people.can_play(bout) for bout in group):
        coming = set(people.expected) - set(people.sitting_out)
        group = [bout for bout in group if set(bout.sides) <= coming | set(people.ring)]
    played = _played(contest)
    for person in people.here:
        if len(played) + len(group) <= _MOST_BOUTS:
            group = _with_bouts_for(person, played, group, people)
    final = [contest.final] if contest.final and not group else []
    return replace(contest, bouts=(*played, *group, *final))


def _with_bouts_for(
    person: PlayerId, played: list[Bout], group: list[Bout], people: Attendance
) -> list[Bout]:
    """Add bouts for `person` in the ways that least change how many the others have."""
    group = list(group)

    def opponents(of: PlayerId) -> set[PlayerId]:
        return {side for bout in (*played, *group) if of in bout.sides for side in bout.sides} - {
            of
        }

    def add(opponent: PlayerId) -> None:
        latest = max((i for i, bout in enumerate(group) if person in bout.sides), default=-1)
        group.insert(latest + 3, Bout(person, opponent))

    def wants(opponent: PlayerId, places: int = 1) -> bool:
        has_space = len(opponents(person)) + places <= OPPONENTS_EACH
        return has_space and opponent != person and opponent not in opponents(person)

    newcomer = not opponents(person)
    for other in people.here:
        if wants(other) and len(opponents(other)) < OPPONENTS_EACH:
            add(other)
    if not newcomer:
        return group
    # Taking the place of a planned bout leaves its two sides with as many as they had.
    for bout in group[::-1]:
        if set(bout.sides) != set(people.ring) and all(wants(side, 2) for side in bout.sides):
            group.remove(bout)
            add(bout.sides[0])
            add(bout.sides[1])
    for other in filter(wants, sorted(people.here, key=lambda other: len(opponents(other)))):
        add(other)
    return group


def _with_final(contest: Contest, people: Attendance) -> Contest:
    candidates = [person for person in people.expected if person not in people.sitting_out]
    if contest.final and not set(contest.final.sides) <= set(candidates):
        contest = replace(contest, bouts=contest.bouts[:-1])
    top = _table(contest, candidates)
    if _unplayed(contest) or len(top) < 2:
        return contest
    return replace(contest, bouts=(*contest.bouts, Bout(top[0], top[1], tier=1)))
