"""One player climbs past six bots, then keeps a streak against the last.

The player arrives first and the bots follow, lowest first. The order is the player, and then the
bots that are still to be beaten.
"""

from dataclasses import dataclass, replace

from shadowbox.game.bots.opponents import OPPONENTS
from shadowbox.game.rules import Rules
from shadowbox.room.contest import Contest, PlayerId
from shadowbox.room.formats.duel import Duel
from shadowbox.room.formats.protocol import Attendance

GAMES_TO_WIN = 2
TOP = len(OPPONENTS) - 1


class Ladder(Duel):
    most = 1 + len(OPPONENTS)

    def rules(self, chosen: Rules, party_games: int) -> Rules:
        return replace(chosen, wins=GAMES_TO_WIN, overtime=True)

    def settle(self, contest: Contest, people: Attendance) -> Contest:
        present = people.players
        rung = present.index(contest.order[1]) if len(contest.order) > 1 else 1
        return replace(contest, order=(*present[:1], *present[rung:]))

    def record(self, contest: Contest, winner: PlayerId, loser: PlayerId) -> Contest:
        climber, *opponents = contest.order
        climbs = loser == opponents[0] and len(opponents) > 1
        return replace(contest, order=(climber, *opponents[1:])) if climbs else contest


@dataclass(frozen=True)
class Progress:
    beaten: int = 0
    streak: int = 0  # This counts matches won in a row against the champion.
    best_streak: int = 0

    @property
    def highest_rung(self) -> int:
        """The first opponent who is unbeaten, or else the champion."""
        return min(self.beaten, TOP)

    def after(self, rung: int, won: bool) -> "Progress":
        streak = self.streak if rung < TOP else self.streak + 1 if won else 0
        return Progress(max(self.beaten, rung + won), streak, max(self.best_streak, streak))
