"""The same two, again and again. A seat that empties goes to whoever comes next."""

from shadowbox.room.players import Ring, Roster


def next_ring(roster: Roster) -> Ring:
    waiting = (player.id for player in roster.players if player.id not in roster.ring)
    first, second = (next(waiting, None) if id is None else id for id in roster.ring)
    return first, second
