"""The same two play again and again. A seat that empties goes to whoever comes next."""

from dataclasses import replace

from shadowbox.game.rules import Rules
from shadowbox.room.contest import Contest, PlayerId, Progression
from shadowbox.room.formats.protocol import Attendance, Format


class Duel(Format):
    fewest = most = 2
    opening = Progression.ENDLESS
    rematches = True
    keeps_places = False

    def rules(self, chosen: Rules, party_games: int) -> Rules:
        return chosen

    def settle(self, contest: Contest, people: Attendance) -> Contest:
        return replace(contest, order=tuple(people.here))

    def record(self, contest: Contest, winner: PlayerId, loser: PlayerId) -> Contest:
        return contest

    def is_complete(self, contest: Contest, match_over: bool) -> bool:
        return match_over
