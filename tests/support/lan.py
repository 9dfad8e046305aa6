import socket
import ssl
from contextlib import ExitStack

from shadowbox.game.bots.bot import Bot
from shadowbox.game.rules import FirstPointer, Level, Phase, Rules, Timing
from shadowbox.net.address import Address
from shadowbox.net.discovery import Beacon
from shadowbox.net.listener import Listener
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.tls import Identity, Tls, commitment
from shadowbox.net.wire.codec import decode, encode
from shadowbox.net.wire.framing import Deframer, frame
from shadowbox.net.wire.limits import MAX_HELLO_BYTES
from shadowbox.net.wire.messages import Hello, Nonce, Waiting
from shadowbox.play.guest.joining import Joining
from shadowbox.play.host.hosting import Hosting
from shadowbox.play.host.server import Server
from shadowbox.play.local.bot import BotControl
from shadowbox.play.local.player import LocalPlayer
from shadowbox.room.state import MatchSettings, Room
from shadowbox.settings.schema import Settings
from tests.support.clock import eventually
from tests.support.relay import Relay

LOOPBACK = "127.0.0.1"
STEP_S = 0.01
NONCE = b"the guest's nonce"
STRAIGHT_IN = Timing(count_in_s=0)
HOST_POINTS = MatchSettings(Rules(first_pointer=FirstPointer.ONE), STRAIGHT_IN)
GUEST_POINTS = MatchSettings(Rules(first_pointer=FirstPointer.TWO), STRAIGHT_IN)


def free_udp_port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind((LOOPBACK, 0))
        return probe.getsockname()[1]


def player(name, head=None, seed=None, level=Level.CONTENDER, fast=True):
    """With a seed, a bot."""
    return LocalPlayer(
        name, lambda: head, None if seed is None else BotControl(Bot(level, seed), fast)
    )


def open_hosting(host=None, settings=HOST_POINTS, discovery_port=0):
    server = Server([host or player("Host")], Room.open(settings))
    return server, Hosting(server, Listener(0, LOOPBACK), Beacon(discovery_port, LOOPBACK))


def join(guest, port):
    settings = Settings(bind=LOOPBACK, discovery_port=free_udp_port())
    return Joining([guest] if guest else [], Address(LOOPBACK, port), settings)


class Lan(ExitStack):
    """A host and a guest over real loopback sockets and a relay, on an injected clock."""

    def __init__(self, clock, host=None, guest=None, settings=HOST_POINTS):
        super().__init__()
        self.clock = clock
        self.host, self.hosting = open_hosting(host, settings)
        self.callback(self.hosting.close)
        self.callback(self.host.close)
        self.relay = Relay(self.hosting.port)
        self.callback(self.relay.close)
        self.connect(guest or player("Guest"))

    def connect(self, guest):
        joining = join(guest, self.relay.port)
        self.callback(joining.close)
        self.events = [], []

        def joined():
            now = self.clock()
            self.hosting.poll(now)
            for request in self.hosting.requests:
                self.hosting.accept(request, now)
            self.host.update(now)
            self.relay.pump(now)
            return joining.poll(now)

        self.guest = eventually(joined)
        self.callback(self.guest.close)

    def step(self, host=True, guest=True, seconds=STEP_S):
        now = self.clock.advance(seconds)
        if host:
            self.hosting.poll(now)
        for running, session, events in zip(
            (host, guest), (self.host, self.guest), self.events, strict=True
        ):
            if running:
                events += session.update(now)
            self.relay.pump(now)

    def run(self, seconds, **who):
        for _ in range(round(seconds / STEP_S)):
            self.step(**who)

    def until(self, condition, within_s=600):
        for _ in range(round(within_s / STEP_S)):
            if condition():
                return
            self.step()
        raise AssertionError("it never happened")

    def until_back(self):
        """Dialling is on a thread, so the clock stands still until the guest has a live link."""

        def back():
            self.step(seconds=0.0001)
            return not self.guest.link.silent_s and not self.host.roster.away_machines

        self.run(0.5)
        eventually(back)
        self.run(0.2)

    def start(self):
        self.host.ready(0)
        self.guest.ready(1)
        self.until(lambda: self.guest.view.phase is Phase.PICK)


def hello(name="B"):
    return Hello(name, commitment=commitment(NONCE))


class RawPeer:
    """One end of a TLS connection that says whatever a test likes. Only `listen` moves TLS on."""

    def __init__(self, sock, as_host=False):
        self.socket = sock
        self.hung_up = False
        self.heard = []
        self.answers_nonce = True
        self._tls = Tls(Identity() if as_host else None)
        self._deframer = Deframer(1 << 20)
        sock.setblocking(False)
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    @classmethod
    def to(cls, port, source=LOOPBACK):
        return cls(socket.create_connection((LOOPBACK, port), source_address=(source, 0)))

    def say(self, message):
        if not isinstance(message, bytes):
            message = frame(message if isinstance(message, dict) else encode(message))
        self.socket.setblocking(True)
        self.socket.sendall(self._tls.encrypt(message))
        self.socket.setblocking(False)

    def listen(self):
        try:
            while data := self.socket.recv(65536):
                self._deframer.feed(self._tls.decrypt(data))
                self.say(b"")
            self.hung_up = True
        except BlockingIOError:
            pass
        except (OSError, ssl.SSLError):
            self.hung_up = True
        while (raw := self._deframer.next()) is not None:
            self.heard.append(decode(raw))
            if isinstance(self.heard[-1], Waiting) and self.answers_nonce and not self.hung_up:
                self.say(Nonce(NONCE))
        return self

    def close(self):
        self.socket.close()


def connected_pair():
    """Return the host's end and the guest's end of a connection whose TLS is set up."""
    with socket.create_server((LOOPBACK, 0)) as server:
        guest = Connection(socket.create_connection(server.getsockname()), MAX_HELLO_BYTES, Tls())
        host = Connection(server.accept()[0], MAX_HELLO_BYTES, Tls(Identity()))
    eventually(lambda: (guest.receive(0.0), host.receive(0.0), host.certificate)[2])
    return host, guest
