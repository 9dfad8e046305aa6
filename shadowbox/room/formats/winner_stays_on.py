"""The winner meets the head of the queue. The loser and any newcomer join its back."""

from dataclasses import replace

from shadowbox.room.contest import Contest, Pair, PlayerId
from shadowbox.room.formats.protocol import Format, Present


class WinnerStaysOn(Format):
    def settle(self, contest: Contest, present: Present) -> Contest:
        staying = [person for person in contest.order if person in present]
        order = (*staying, *(person for person in present if person not in staying))
        best = contest.ranked[0]
        if best.wins >= contest.target or not order:
            return contest.won_by(best.person)
        return replace(contest, order=order) if len(order) > 1 else contest.won_by(order[0])

    def opener(self, contest: Contest, pair: Pair) -> PlayerId | None:
        holder, challenger = pair
        return challenger if contest.standing(holder).streak else None

    def record(self, contest: Contest, winner: PlayerId, loser: PlayerId) -> Contest:
        return self.skip(contest, loser)

    def skip(self, contest: Contest, person: PlayerId) -> Contest:
        """Send `person` to the back of the queue. Losing a match does the same."""
        return replace(contest, order=(*(p for p in contest.order if p != person), person))
