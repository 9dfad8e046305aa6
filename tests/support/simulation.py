"""Whole rooms with real servers, clients and links, on injected time and with no sockets."""

import random
from collections import Counter, defaultdict, deque

from shadowbox.game.bots.bot import Bot
from shadowbox.game.events import MatchOver, Signal
from shadowbox.game.rules import Level, Phase, Rules, RuleSet, Timing
from shadowbox.net.wire.messages import Hello
from shadowbox.play.guest.client import Client
from shadowbox.play.host.server import Server
from shadowbox.play.link.link import Link
from shadowbox.play.link.states import LinkState
from shadowbox.play.local.bot import BotControl
from shadowbox.play.local.player import LocalPlayer
from shadowbox.room.state import MatchSettings, Room

STEP_S = 0.2
LONGEST_S = 3000  # A match that is still on by then is waiting for ever.
LENGTHS_S = (0.6, 1.3, 3, 5, 5, 8, 10.6, 10.8, 11, 11.2, 11.4, 15, 15, 40)
MISHAPS = {
    "sleep": 5,
    "sleep offline": 2,
    "outage": 4,
    "one way": 2,
    "reset": 3,
    "forfeit": 1,
    "close": 1.5,
    "crash": 1,
}
_END = object()


class Pipe:
    """One end of a connection. What it sends waits for as long as its way is down."""

    fault, closed = None, False

    def __init__(self, down_until):
        self.sent, self.down_until, self.far = deque(), down_until, None

    @classmethod
    def pair(cls, near_down_until, far_down_until):
        near, far = cls(near_down_until), cls(far_down_until)
        near.far, far.far = far, near
        return near, far

    def allow_bytes(self, _):
        pass

    def send(self, message):
        if not self.closed:
            self.sent.append(message)

    def receive(self, now):
        arrived = []
        while self.far.sent and now >= self.far.down_until() and not self.closed:
            message = self.far.sent.popleft()
            self.closed = message is _END
            arrived += [] if self.closed else [message]
        return arrived

    def close(self):
        self.send(_END)
        self.closed = True


class Machine:
    def __init__(self):
        self.session = self.pipe = self.other = None
        self.awake_at = self.down_until = 0.0
        self.leaving = self.off = self.removed = False
        self.match = 0
        self.named, self.stored = Counter(), defaultdict(list)

    def reachable(self, now):
        return not (self.off or self.leaving) and now >= max(self.awake_at, self.down_until)

    def connect(self, now):
        """Return this guest's link, and the host's."""
        host = self.other
        self.pipe, host.pipe = Pipe.pair(lambda: self.down_until, lambda: host.down_until)
        return Link(self.pipe, now), Link(host.pipe, now)

    def poll(self, now, heard):
        """This is the client's way back."""
        if not (self.reachable(now) and self.other.reachable(now)):
            return None
        self.removed = 1 not in self.other.session.roster.machines
        if self.removed:
            return None
        ours, theirs = self.connect(now)
        self.other.session.readmit(1, theirs, heard)
        return ours

    def stop(self):
        pass

    def update(self, now):
        if not self.off and now >= self.awake_at:
            self.note(self.session.update(now))
            if self.leaving and self.session.finished:
                self.switch_off(now)

    def note(self, events):
        while self.session.results:
            self.stored[self.match or 1].append(self.session.results.pop(0).winner)
        for event in events:
            self.named[self.match] += isinstance(event, MatchOver)
            self.match += event is Signal.MATCH_START

    def switch_off(self, now):
        if now < self.down_until:
            self.pipe.sent.clear()  # Nobody is left to send these again.
            self.pipe.closed = False
        self.session.close()
        self.pipe.close()
        self.off = True


def open_room(rng):
    def player(name, idle=False):
        brain, fast = Bot(Level.CONTENDER, rng.getrandbits(32)), rng.random() < 0.5
        # Most punches land, so that matches are short.
        usual = brain.move
        brain.move = lambda view, seat: (
            usual(view, seat) if view.replaying or rng.random() < 0.15 else view.free[0]
        )
        bot = BotControl(brain, fast)
        if idle:  # An idle player never presses "Next game".
            eager = bot.presses_ready
            bot.presses_ready = lambda t, c: t.view.phase is not Phase.BETWEEN and eager(t, c)
        return [LocalPlayer(name, bot=bot)]

    host, guest = Machine(), Machine()
    host.other, guest.other = guest, host
    rules = Rules(rng.choice(list(RuleSet)), rng.choice([1, 2]))
    # Some games are lost on time at once, which reaches the later phases quickly.
    timing = Timing(pick_s=rng.choice([0.1, 8, 8]), cue_s=0.2, quick_reveal_s=0.2, reveal_s=0.2)
    idler = rng.randrange(10)
    room = Room.open(MatchSettings(rules, timing, rng.random()))
    host.session = Server(player("A", idler == 0), room)
    ours, theirs = guest.connect(0.0)
    host.session.admit(Hello("B"), theirs, b"token")
    host.session.update(0.0)
    guest.session = Client(player("B", idler == 1), 1, ours, ours.receive(0.0), guest)
    return host, guest


def befall(mishap, machine, rng, now):
    until, session = now + rng.choice(LENGTHS_S), machine.session
    if mishap.startswith("sleep"):
        machine.awake_at = until
    if mishap in ("sleep offline", "outage", "one way", "reset"):
        machine.down_until = until + (3 if mishap == "sleep offline" else 0)
    if mishap in ("sleep offline", "outage", "reset"):
        machine.other.down_until = machine.down_until
    if mishap == "reset":
        for end in (machine.pipe, machine.pipe.far):
            end.sent.clear()
            end.closed = True
    elif mishap == "forfeit":
        for seat in session.seated:
            session.forfeit(seat)
    elif mishap == "close":
        machine.note(session.leave(now))
        machine.leaving = True
    elif mishap == "crash":
        machine.switch_off(now)


def at_rest(host, guest, now):
    """Whether the duel has ended on each screen, and whoever could be told has been."""
    running = [machine for machine in (host, guest) if not machine.off]
    if any(not machine.reachable(now) or machine.session.view.undecided for machine in running):
        return False
    if len(running) < 2:
        return all(machine.session.disconnect_message for machine in running)
    return guest.session.link_state is LinkState.LIVE and host.session.view.phase is Phase.OVER


def play_duel(rng, tally):
    """Play one match, with no rematch."""
    machines, now, rested = open_room(rng), 0.0, 0
    aim, burst = rng.choice(list(Phase)), 0
    mishaps = to_come = rng.choice([1, 2, 4, 8])  # After these the match must end by itself.
    while rested < 5:
        now += STEP_S
        assert now < LONGEST_S, "a machine is waiting for ever"
        for machine in rng.sample(machines, 2):
            machine.update(now)
            phase = machine.session.view.phase
            chance = 0.1 if burst else 0.3 if phase is aim else 0.02
            able = not (machine.off or machine.leaving) and now >= machine.awake_at
            if able and to_come and rng.random() < chance:
                to_come -= 1
                mishap = rng.choices(list(MISHAPS), list(MISHAPS.values()))[0]
                tally[mishap, phase, machine is machines[0]] += 1
                befall(mishap, machine, rng, now)
                aim, burst = rng.choice(list(Phase)), int(rng.random() < 0.4)
        rested = rested + 1 if at_rest(*machines, now) else 0
    host, guest = machines
    stored = host.stored[1], guest.stored[1]
    assert len({*stored[0], *stored[1]}) <= 1, "contradictory results"
    assert max(*map(len, stored), host.named[1]) <= 1, "two results"
    if not (host.off or guest.off):
        assert stored[0] == stored[1], "the guest got back, and only one side stored the result"
        assert host.match == guest.match
    if host.match and to_come < mishaps:  # An undisturbed match is checked, but not counted.
        ending = "one quit or crashed" if host.off or guest.off else "both stayed"
        tally[f"{ending}, stored on " + ("neither", "one", "both")[sum(map(len, stored))]] += 1
        tally["the guest gave up, and then played on"] += guest.named[1] > 1
        tally["matches"] += 1


def simulate(matches, seed):
    """Raises AssertionError, with the room's seed, at the first fault."""
    tally, room = Counter(), 0
    while tally["matches"] < matches:
        room += 1
        try:
            play_duel(random.Random(f"{seed} {room}"), tally)
        except AssertionError as error:
            raise AssertionError(f"seed {seed}, room {room}: {error}") from error
    return tally
