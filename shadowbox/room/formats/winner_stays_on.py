"""The winner meets the head of the queue. The loser and any newcomer join its back."""

from collections.abc import Sequence
from dataclasses import replace

from shadowbox.room.contest import Contest, Pair, PlayerId
from shadowbox.room.formats.protocol import Attendance, Format


class WinnerStaysOn(Format):
    def expected_matches(self, players: int, target: int) -> float:
        """This is fitted to simulated parties in which each match is an even chance."""
        return max(players, (target - 1) * (1.4 + 0.32 * players))

    def settle(self, contest: Contest, people: Attendance) -> Contest:
        staying = [person for person in contest.order if person in people.players]
        order = (*staying, *(person for person in people.players if person not in staying))
        leaders = contest.leaders
        everyone_fought = all(contest.standing(person).bouts for person in people.here)
        if (
            len(leaders) == 1
            and contest.standing(leaders[0]).wins >= contest.target
            and everyone_fought
        ):
            return contest.won_by(leaders[0])
        awaited = () if len(people.here) > 1 else tuple(p for p in order if p not in people.here)
        return replace(contest, order=order, awaited=awaited)

    def next_pair(self, contest: Contest, people: Attendance) -> Sequence[PlayerId]:
        """Someone who is away keeps their place, and the queue goes round them."""
        pair = [person for person in contest.order if person in people.here][:2]
        return pair if len(pair) == 2 else ()

    def opener(self, contest: Contest, pair: Pair) -> PlayerId | None:
        holder, challenger = pair
        return challenger if contest.standing(holder).streak else None

    def record(self, contest: Contest, winner: PlayerId, loser: PlayerId) -> Contest:
        waiting = (person for person in contest.order if person not in (winner, loser))
        return replace(contest, order=(winner, *waiting, loser))

    def skip(self, contest: Contest, person: PlayerId, people: Attendance) -> Contest:
        """Send `person` to the back of the queue."""
        return replace(contest, order=(*(p for p in contest.order if p != person), person))
