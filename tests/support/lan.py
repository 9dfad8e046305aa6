import socket
from contextlib import ExitStack

from shadowbox.game.rules import FirstPointer, Phase, Rules
from shadowbox.net.address import Address
from shadowbox.net.discovery import Beacon
from shadowbox.net.listener import Listener
from shadowbox.net.wire.codec import decode, encode
from shadowbox.net.wire.framing import Deframer, frame
from shadowbox.play.controller import Controller
from shadowbox.play.guest import Joining
from shadowbox.play.host import Hosting
from shadowbox.play.local import Terms
from tests.support.clock import eventually
from tests.support.relay import Relay

LOOPBACK = "127.0.0.1"
STEP_S = 0.01
HOST_POINTS = Terms(Rules(first_pointer=FirstPointer.ONE))
GUEST_POINTS = Terms(Rules(first_pointer=FirstPointer.TWO))


def free_udp_port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind((LOOPBACK, 0))
        return probe.getsockname()[1]


def open_hosting(controller=None, terms=HOST_POINTS, discovery_port=0):
    controller = controller or Controller(0, "Host")
    return Hosting(controller, terms, Listener(0, LOOPBACK), Beacon(discovery_port, LOOPBACK))


class Lan(ExitStack):
    """A host and a guest over real loopback sockets and a relay, on an injected clock."""

    def __init__(self, clock, host=None, guest=None, terms=HOST_POINTS):
        super().__init__()
        self.clock = clock
        self.hosting = open_hosting(host, terms)
        self.callback(self.hosting.close)
        self.relay = Relay(self.hosting.listener.port)
        self.callback(self.relay.close)
        self.connect(guest or Controller(1, "Guest"))

    def connect(self, controller):
        joining = Joining(controller, Address(LOOPBACK, self.relay.port), LOOPBACK)
        self.callback(joining.close)
        self.events = [], []

        def knocked():
            self.relay.pump(self.clock())
            self.hosting.poll(self.clock())
            return self.hosting.listener.requests

        self.host = self.hosting.accept(eventually(knocked)[0], self.clock())
        self.callback(self.host.close)

        def joined():
            self.host.update(self.clock())
            self.relay.pump(self.clock())
            return joining.poll(self.clock())

        self.guest = eventually(joined)
        self.callback(self.guest.close)

    def step(self, host=True, guest=True):
        now = self.clock.advance(STEP_S)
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

    def start(self):
        self.host.ready(0)
        self.guest.ready(1)
        self.until(lambda: self.guest.view.phase is Phase.PICK)


class RawPeer:
    """A socket that says whatever a test likes."""

    def __init__(self, sock):
        self.socket = sock
        self.hung_up = False
        self.heard = []
        self._deframer = Deframer(1 << 20)
        sock.setblocking(False)
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    @classmethod
    def to(cls, port):
        return cls(socket.create_connection((LOOPBACK, port)))

    def say(self, message):
        if not isinstance(message, bytes):
            message = frame(message if isinstance(message, dict) else encode(message))
        self.socket.setblocking(True)
        self.socket.sendall(message)
        self.socket.setblocking(False)

    def listen(self):
        try:
            while data := self.socket.recv(65536):
                self._deframer.feed(data)
            self.hung_up = True
        except BlockingIOError:
            pass
        except OSError:
            self.hung_up = True
        while (raw := self._deframer.next()) is not None:
            self.heard.append(decode(raw))
        return self

    def close(self):
        self.socket.close()
