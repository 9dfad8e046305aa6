"""Whole rooms with real servers, clients and links, on injected time and with no sockets."""

import random
from collections import Counter, defaultdict, deque

from shadowbox.game.bots.bot import Bot
from shadowbox.game.events import MatchOver, Signal
from shadowbox.game.rules import Level, Phase, Rules, RuleSet, Timing
from shadowbox.net.transport.link import Link
from shadowbox.net.wire.limits import CAPABILITIES
from shadowbox.net.wire.messages import Hello
from shadowbox.play.guest.client import Client
from shadowbox.play.host.server import Server
from shadowbox.play.link.peer import Peer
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
    "forfeit": 1,
    "close": 1.5,
    "crash": 1,
}
_END = object()


class Pipe:
    """One end of a connection. What it sends waits for as long as its way is down."""

    fault, broken, closed = None, False, False

    def __init__(self):
        self.sent, self.down_until, self.far = deque(), 0.0, None

    def allow_bytes(self, _):
        pass

    def send(self, message):
        if not self.closed:
            self.sent.append(message)

    def receive(self, now):
        arrived = []
        while self.far.sent and now >= self.far.down_until and not self.closed:
            message = self.far.sent.popleft()
            self.closed = message is _END
            arrived += [] if self.closed else [message]
        return arrived

    def close(self):
        self.send(_END)
        self.closed = True


class Machine:
    def __init__(self, session, pipe):
        self.session, self.pipe = session, pipe
        self.awake_at, self.leaving, self.off = 0.0, False, False
        self.match = 0
        self.named, self.stored = Counter(), defaultdict(list)

    @property
    def at_rest(self):
        session = self.session
        if self.off or self.leaving:
            return self.off
        waiting = session.closing if isinstance(session, Server) else not session.finished
        return bool(session.disconnect_message) and not waiting and not session.view.undecided

    def update(self, now):
        if not self.off and now >= self.awake_at:
            self.note(self.session.update(now))
            if self.leaving and self.session.finished:
                self.switch_off(now)

    def note(self, events):
        for event in events:
            self.named[self.match] += isinstance(event, MatchOver)
            self.match += event is Signal.MATCH_START
        while self.session.results:
            self.stored[self.match].append(self.session.results.pop(0).winner)

    def switch_off(self, now):
        if now < self.pipe.down_until:
            self.pipe.sent.clear()  # Nobody is left to send these again.
            self.pipe.closed = False
        self.session.close()
        self.pipe.close()
        self.off = True


def open_room(rng):
    def player(name, idle=False):
        brain, fast = Bot(Level.CONTENDER, rng.getrandbits(32)), rng.random() < 0.5
        bot = BotControl(brain, fast, wants_rematch=True)
        if idle:  # An idle player never presses "Next game".
            eager = bot.presses_ready
            bot.presses_ready = lambda t, c: t.view.phase is not Phase.BETWEEN and eager(t, c)
        return [LocalPlayer(name, bot=bot)]

    near, far = Pipe(), Pipe()
    near.far, far.far = far, near
    rules = Rules(rng.choice(list(RuleSet)), rng.choice([1, 2]))
    # Some games are lost on time at once, which reaches the later phases quickly.
    timing = Timing(pick_s=rng.choice([0.1, 8, 8]), cue_s=0.2, quick_reveal_s=0.2, reveal_s=0.2)
    idler = rng.randrange(10)
    server = Server(player("A", idler == 0), Room.open(MatchSettings(rules, timing, rng.random())))
    server.admit(Hello("B"), Peer(Link(near, 0.0), CAPABILITIES))
    server.update(0.0)
    host = Peer(Link(far, 0.0), CAPABILITIES)
    client = Client(player("B", idler == 1), 1, host, host.receive(0.0))
    return Machine(server, near), Machine(client, far)


def befall(mishap, machine, rng, now):
    until, session = now + rng.choice(LENGTHS_S), machine.session
    if mishap.startswith("sleep"):
        machine.awake_at = until
    if mishap in ("sleep offline", "outage", "one way"):
        machine.pipe.down_until = until + (3 if mishap == "sleep offline" else 0)
    if mishap in ("sleep offline", "outage"):
        machine.pipe.far.down_until = machine.pipe.down_until
    if mishap == "forfeit":
        for seat in session.seated:
            session.forfeit(seat)
    elif mishap == "close":
        machine.note(session.leave(now))
        machine.leaving = True
    elif mishap == "crash":
        machine.switch_off(now)


def play_room(rng, tally):
    machines, now = open_room(rng), 0.0
    aim, burst, struck = rng.choice(list(Phase)), 0, set()
    to_come = rng.choice([1, 2, 4, 8])  # After this many mishaps the match must end by itself.
    while not all(machine.at_rest for machine in machines):
        now += STEP_S
        assert now < LONGEST_S, "a machine is waiting for ever"
        for machine in rng.sample(machines, 2):
            machine.update(now)
            phase = machine.session.view.phase
            chance = 0.1 if burst else 0.3 if phase is aim else 0.005
            able = not (machine.off or machine.leaving) and now >= machine.awake_at
            if not able or machine.session.disconnect_message:
                continue
            if not to_come and phase is Phase.OVER:
                befall("close", machine, rng, now)
            elif to_come and rng.random() < chance:
                to_come -= 1
                mishap = rng.choices(list(MISHAPS), list(MISHAPS.values()))[0]
                tally[mishap, phase, isinstance(machine.session, Server)] += 1
                struck.add(machines[0].match)
                befall(mishap, machine, rng, now)
                aim, burst = rng.choice(list(Phase)), int(rng.random() < 0.4)
    host, guest = machines
    for match in range(1, host.match + 1):
        stored = host.stored[match], guest.stored[match]
        assert len({*stored[0], *stored[1]}) <= 1, "contradictory results"
        assert max(*map(len, stored), host.named[match], guest.named[match]) <= 1, "two results"
        if match in struck:  # An undisturbed match is checked, but not counted.
            tally["stored on " + ("neither", "one", "both")[sum(map(len, stored))]] += 1
            tally["matches"] += 1


def simulate(matches, seed):
    """Raises AssertionError, with the room's seed, at the first fault."""
    tally, room = Counter(), 0
    while tally["matches"] < matches:
        room += 1
        try:
            play_room(random.Random(f"{seed} {room}"), tally)
        except AssertionError as error:
            raise AssertionError(f"seed {seed}, room {room}: {error}") from error
    return tally
