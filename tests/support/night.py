from collections import Counter

from shadowbox.game.events import Signal
from shadowbox.game.inputs import Forfeit, Ready
from shadowbox.game.rules import SEATS, Phase, Rules
from shadowbox.room import attendance, transitions
from shadowbox.room.formats.table import new_contest
from shadowbox.room.state import MatchSettings, Room

NAMES = "ABCDEFGHIJ"


class Night:
    """A pure room with one player at each machine. Every step checks what must always hold."""

    def __init__(self, kind, size, seed=0, target=3):
        self.room = Room.open(MatchSettings(Rules(wins=1), seed=seed), new_contest(kind, target))
        self.bouts, self.waited, self.champion = [], Counter(), None
        for index in range(size):
            self.arrive(index)
        self.step(transitions.start_contest(self.room, new_contest(kind, target)))

    @property
    def contest(self):
        return self.room.contest

    @property
    def ring(self):
        return [player and player.name for player in map(self.room.roster.in_seat, SEATS)]

    @property
    def order(self):
        return list(map(self.name, self.contest.order))

    def name(self, id):
        return self.room.roster.name(id)

    def id(self, name):
        return next(person.id for person in self.room.roster.people if person.name == name)

    def standing(self, name):
        return self.contest.standing(self.id(name))

    def step(self, room, events=()):
        self.room = room
        if Signal.MATCH_START in events:
            assert None not in self.ring and len(set(self.ring)) == 2
            self.bouts.append(tuple(self.ring))
            self.waited = Counter(
                {name: self.waited[name] + 1 for name in room.roster.names if name not in self.ring}
            )
        assert len(set(self.contest.order)) == len(self.contest.order)
        champion = self.name(self.contest.champion) or None
        assert self.champion in (None, champion)
        self.champion = champion

    def arrive(self, index):
        if NAMES[index] not in self.room.roster.names and not self.room.full:
            self.waited[NAMES[index]] = 0
            room = attendance.connect(self.room, index + 1)
            self.step(attendance.arrive(room, index + 1, NAMES[index]))

    def depart(self, index):
        self.step(*transitions.depart(self.room, index + 1))

    def go_away(self, *names):
        for name in names:
            self.step(*transitions.note_silence(self.room, NAMES.index(name) + 1, 60.0))

    def come_back(self, *names):
        for name in names:
            self.step(*transitions.note_silence(self.room, NAMES.index(name) + 1, 0.0))

    def begin(self, _=None):
        for seat in SEATS:
            self.act(seat, Ready(self.room.match.round))

    def lose(self, seat):
        self.act(seat % 2, Forfeit(self.room.match.round))

    def wait(self, _=None):
        if not self.room.match.undecided:
            self.step(*transitions.tick(self.room, self.room.match.now + 20))

    def skip(self, seat):
        if self.room.match.phase is Phase.LOBBY:
            self.waited[self.ring[seat % 2]] = 0
        if person := self.room.roster.in_seat(seat % 2):
            self.step(transitions.skip(self.room, person.id))

    def match(self, loser):
        self.begin()
        self.lose(loser)
        self.wait()

    def beat(self, name):
        self.match(self.ring.index(name))

    def act(self, seat, given):
        if player := self.room.roster.in_seat(seat):
            self.step(*transitions.act(self.room, player.machine, seat, given))
