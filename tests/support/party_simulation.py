"""Whole parties with real servers, clients, links and saves, on injected time and no sockets.

Any machine may sleep, lose its network or crash. A crashed host resumes from its saved bytes. A
crashed guest has lost its token, so the host matches it to its people, or it stays away for good
and the host gives up on it.
"""

import random
from collections import Counter

from shadowbox.game.bots.bot import Bot
from shadowbox.game.events import MatchOver
from shadowbox.game.freezes import LONGEST_POLL_S
from shadowbox.game.rules import Level, Phase, Reason, Rules, Timing
from shadowbox.net.wire.messages import Hello
from shadowbox.play.guest.client import Client
from shadowbox.play.host.saving import PartySaver, resumed_room
from shadowbox.play.host.server import Server
from shadowbox.play.link.link import Link
from shadowbox.play.local.bot import BotControl
from shadowbox.play.local.player import LocalPlayer
from shadowbox.room.contest import FormatName, Progression
from shadowbox.room.formats.table import PARTY_FORMATS, new_contest
from shadowbox.room.state import MatchSettings, Room
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.profile import Profile
from shadowbox.settings.saved_party import from_bytes, to_bytes
from shadowbox.settings.schema import Settings
from tests.support.simulation import Pipe

STEP_S = LONGEST_POLL_S
LONGEST_S = 1500  # A party that is still on by then is waiting for ever.
LENGTHS_S = (1.3, 4, 8, 10.75, 11, 11.25, 13, 25)
MISHAPS = ("sleep", "outage", "crash")
TIMING = Timing(cue_s=0.1, quick_reveal_s=0.1, reveal_s=0.1, count_in_s=0, result_s=0.3)
TARGET = 2


class Computer:
    def __init__(self, party, names):
        self.party, self.names = party, names
        self.session, self.number = None, None
        self.awake_at = self.offline_until = self.restart_at = 0.0
        self.troubled_until = -1.0
        self.recorded, self.bouts = Counter(), Counter()
        self.removed = self.crashed = False

    def players(self):
        rng = self.party.rng

        def player(name):
            bot = BotControl(Bot(Level.CONTENDER, rng.getrandbits(32)), fast=True)
            # Most punches land, so that matches are short.
            bot.brain.move = lambda view, _: view.free[rng.random() < 0.1]
            return LocalPlayer(name, bot=bot)

        return list(map(player, self.names))

    def reachable(self, now):
        return self.session is not None and now >= max(self.awake_at, self.offline_until)

    def link_to_host(self, now):
        def down_until():
            return max(self.offline_until, self.party.host.offline_until)

        return (Link(end, now) for end in Pipe.pair(down_until, down_until))

    def join(self, now):
        host, (ours, theirs) = self.party.host.session, self.link_to_host(now)
        hello = Hello(
            *(self.names[:1] or [f"TV {self.party.guests.index(self)}"]),
            others=self.names[1:],
            watch=not self.names,
        )
        was, self.number = self.number, host.next_machine
        host.admit(hello, theirs, b"token", was)
        self.party.update(self.party.host, now)
        self.session = Client(self.players(), self.number, ours, ours.receive(now), self)

    def poll(self, now, heard):
        """This is the client's way back."""
        host = self.party.host
        if not (host.reachable(now) and self.reachable(now)):
            return None
        assert self.number in host.session.admissions, "the host forgot a token"
        self.removed = self.number not in host.session.roster.machines
        if self.removed:
            return None
        ours, theirs = self.link_to_host(now)
        host.session.readmit(self.number, theirs, heard)
        return ours

    def stop(self):
        pass


class Party:
    def __init__(self, rng, tally):
        self.rng, self.tally = rng, tally
        self.format, names = rng.choice(PARTY_FORMATS), "ABCDEFGH"[: rng.randint(3, 8)]
        places = rng.randint(1, 4)
        place_of = {name: rng.randint(rng.random() < 0.3, places) for name in names}
        lineups = [tuple(n for n in names if place_of[n] == p) for p in range(places + 1)]
        self.host, *self.guests = (Computer(self, lineup) for lineup in lineups)
        self.prefs = Preferences(Settings(), {}, Profile(None))
        self.settings = MatchSettings(Rules(wins=1), TIMING, rng.getrandbits(32))
        self.wins, self.bouts, self.walkovers = Counter(), Counter(), 0
        self._open(Room.open(self.settings, new_contest(self.format, TARGET)))
        for guest in self.guests:
            guest.join(0.0)
        self.host.session.start_contest(new_contest(self.format, TARGET))
        self.update(self.host, 0.0)

    def _open(self, room):
        self.host.session = Server(self.host.players(), room, "TV")
        self.saver = PartySaver(self.prefs, None)

    def update(self, computer, now):
        session = computer.session
        session.update(now)
        computer.recorded.update(result.names[result.winner] for result in session.results)
        for result in session.results:
            computer.bouts.update(result.names)
        if computer is self.host:
            self.saver.follow(session)
            for played in session.played:
                if isinstance(played.event, MatchOver):
                    self._note_win(played.event, played.names, now)
        session.results.clear()
        session.played.clear()

    def _note_win(self, over, names, now):
        winner, loser = names[over.winner], names[1 - over.winner]
        self.wins[winner] += 1
        self.bouts.update(names)
        if over.reason is not Reason.SCORE:
            self.tally["matches lost by absence"] += 1
            troubled = [c for c in (self.host, *self.guests) if now <= c.troubled_until + 2]
            # A host that hears none of several machines takes the fault to be its own.
            silent = any(loser in c.names for c in troubled)
            cut_off = len(troubled) > 1 and loser in self.host.names
            assert silent or cut_off, f"{loser} lost through no fault of their own"

    def befall(self, computer, now):
        mishap, until = self.rng.choice(MISHAPS), now + self.rng.choice(LENGTHS_S)
        self.tally[mishap, self.host.session.view.phase, computer is self.host] += 1
        if mishap == "sleep":
            computer.awake_at = until
        elif mishap == "outage":
            computer.offline_until = until
        else:
            computer.session.close()
            computer.crashed = True
            for_good = computer is not self.host and self.rng.random() < 0.15
            computer.session, computer.restart_at = None, LONGEST_S if for_good else until
        computer.troubled_until = max(computer.troubled_until, until, computer.restart_at)

    def restart(self, computer, now):
        if computer is self.host:
            saved = from_bytes(to_bytes(self.prefs.party_store.resumable))
            self._open(resumed_room(saved, self.settings))
            computer.session.restore_admissions(saved)
        elif self.host.reachable(now) and now >= computer.offline_until:
            roster = self.host.session.roster
            if computer.number in roster.away_machines or computer.number not in roster.machines:
                computer.join(now)

    def run_the_evening(self, now):
        """The host gives up on those who are gone for good, but only when nobody else can play."""
        server = self.host.session
        roster, contest = server.roster, server.roster.contest
        if server.view.phase is not Phase.LOBBY or roster.ring != (None, None):
            return
        gone = {guest.number for guest in self.guests if guest.restart_at == LONGEST_S}
        if any(p.machine not in gone for p in roster.players if p not in roster.here):
            return
        if contest.awaited and self.format is not FormatName.STAY:
            self.walkovers += 1
            server.skip(contest.awaited[0])
        else:
            server.end_contest()

    @property
    def screens(self):
        return [c for c in (self.host, *self.guests) if c.restart_at < LONGEST_S]

    def over(self, now):
        return all(
            c.reachable(now) and c.session.roster.contest.progression is Progression.FINISHED
            for c in self.screens
        )

    def check(self):
        roster = self.host.session.roster
        contest, everyone_stayed = roster.contest, len(self.screens) == 1 + len(self.guests)
        wins = Counter({roster.name(s.person): s.wins for s in contest.standings})
        assert +wins == self.wins, "a win was lost or counted twice"
        assert len(roster.people) == sum(len(c.names) for c in (self.host, *self.guests))
        for computer in self.screens:
            assert computer.session.roster.contest == contest, "two screens disagree"
            assert computer.recorded <= self.wins, "a machine recorded a win that was not won"
            missing = sum(self.bouts[name] - computer.bouts[name] for name in computer.names)
            assert not missing or computer.crashed or self.host.crashed, "a result was not stored"
            self.tally["fighters' records"] += sum(self.bouts[name] for name in computer.names)
            self.tally["records missed, since a game crashed"] += missing
        assert everyone_stayed <= (contest.champion is not None and not self.walkovers)
        if contest.champion is not None:
            assert wins[roster.name(contest.champion)] >= (1 if contest.bouts else TARGET)
            assert not contest.bouts or contest.bouts[-1].won_by == contest.champion
        self.tally["champions" if contest.champion is not None else "ended with no champion"] += 1
        self.tally[f"parties of {self.format}"] += 1


def play_party(rng, tally):
    party, now = Party(rng, tally), 0.0
    computers = [party.host, *party.guests]
    to_come, aim = rng.choice([1, 2, 3]), rng.choice(list(Phase))
    while not party.over(now):
        now += STEP_S
        assert now < LONGEST_S, "somebody is waiting for ever"
        for computer in rng.sample(computers, len(computers)):
            if computer.session is None:
                computer.troubled_until = now
                if now >= computer.restart_at:
                    party.restart(computer, now)
            elif now >= computer.awake_at:
                party.update(computer, now)
        if party.host.session is None or now < party.host.awake_at:
            continue
        server = party.host.session
        if server.roster.contest.progression is Progression.PLAYING:
            victim = rng.choice([party.host, *computers])
            chance = 0.2 if server.view.phase is aim else 0.02
            if to_come and victim.reachable(now) and rng.random() < chance:
                to_come, aim = to_come - 1, rng.choice(list(Phase))
                party.befall(victim, now)
            else:
                party.run_the_evening(now)
    party.check()


def simulate_parties(count, seed):
    """Raises AssertionError, with the party's seed, at the first fault."""
    tally = Counter()
    for number in range(count):
        try:
            play_party(random.Random(f"{seed} {number}"), tally)
        except AssertionError as error:
            raise AssertionError(f"seed {seed}, party {number}: {error}") from error
    return tally
