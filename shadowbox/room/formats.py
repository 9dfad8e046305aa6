"""Who plays next."""

from dataclasses import dataclass
from typing import ClassVar

from shadowbox.room.players import Ring, Roster


@dataclass(frozen=True)
class Duel:
    """The same two, again and again. A seat that empties goes to whoever comes next."""

    most_players: ClassVar[int] = 2

    def next_ring(self, roster: Roster) -> Ring:
        waiting = (player.id for player in roster.players if player.id not in roster.ring)
        first, second = (next(waiting, None) if id is None else id for id in roster.ring)
        return first, second


Format = Duel
