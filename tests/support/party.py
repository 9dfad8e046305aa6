from contextlib import ExitStack

from shadowbox.game.rules import FirstPointer, Phase, Rules
from shadowbox.net.address import Address
from shadowbox.net.discovery import Beacon
from shadowbox.net.listener import Listener
from shadowbox.play.guest.joining import Joining
from shadowbox.play.host.hosting import Hosting
from shadowbox.play.host.server import Server
from shadowbox.play.link.states import LinkState
from shadowbox.room.contest import FormatName
from shadowbox.room.formats.table import new_contest
from shadowbox.room.state import MatchSettings, Room
from shadowbox.settings.schema import Settings
from tests.support.clock import eventually
from tests.support.lan import LOOPBACK, STEP_S, STRAIGHT_IN, free_udp_port

ONE_GAME = MatchSettings(Rules(wins=1, first_pointer=FirstPointer.ONE), STRAIGHT_IN)


class PartyLan(ExitStack):
    """A host and any number of guests, over loopback sockets and on an injected clock."""

    def __init__(self, clock, players=(), kind=FormatName.STAY, settings=ONE_GAME):
        super().__init__()
        self.clock, self.kind, self.guests = clock, kind, []
        self.host = Server(players, Room.open(settings, new_contest(kind)), "TV")
        self.hosting = Hosting(self.host, Listener(0, LOOPBACK), Beacon(0, LOOPBACK))
        self.callback(self.hosting.close)
        self.callback(self.host.close)

    def ask(self, *players):
        settings = Settings(bind=LOOPBACK, discovery_port=free_udp_port())
        joining = Joining(players, Address(LOOPBACK, self.hosting.port), settings)
        self.callback(joining.close)
        return joining

    def admit(self, joining):
        def joined():
            for request in list(self.hosting.requests):
                self.hosting.accept(request, self.clock())
            self.step(0.0)
            return joining.poll(self.clock())

        self.guests.append(eventually(joined))
        self.callback(self.guests[-1].close)
        return self.guests[-1]

    def join(self, *players):
        """With no players, a machine that only watches."""
        return self.admit(self.ask(*players))

    def step(self, seconds=STEP_S):
        now = self.clock.advance(seconds)
        self.hosting.poll(now)
        for session in (self.host, *self.guests):
            session.update(now)

    def until(self, condition, within_s=3000):
        for _ in range(round(within_s / STEP_S)):
            if condition():
                return
            self.step()
        raise AssertionError("it never happened")

    def sleep(self, sleepers, seconds):
        """Everybody else carries on for that long."""
        for _ in range(round(seconds / 0.1)):
            now = self.clock.advance(0.1)
            if self.host not in sleepers:
                self.hosting.poll(now)
            for session in (self.host, *self.guests):
                if session not in sleepers:
                    session.update(now)

    def until_all_are_back(self):
        def back():
            self.step()
            live = all(guest.link_state is LinkState.LIVE for guest in self.guests)
            return live and not self.host.roster.away_machines

        self.settle()
        eventually(back)
        self.settle()

    def settle(self):
        for _ in range(20):
            self.step()

    def start(self):
        self.host.start_contest(new_contest(self.kind))
        self.settle()

    def begin_match(self):
        for session in (self.host, *self.guests):
            for seat in session.seated:
                session.ready(seat)
        self.until(lambda: self.host.view.phase is Phase.PICK)
        self.settle()


def wins(roster):
    return {roster.name(standing.person): standing.wins for standing in roster.contest.standings}
