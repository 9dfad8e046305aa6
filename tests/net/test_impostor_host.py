"""A guest meets a host that skips a step of the handshake, or is not the one that it joined."""

import select
import socket
import threading
from contextlib import ExitStack, closing

import pytest

from shadowbox.errors import ShadowboxError
from shadowbox.net.address import Address
from shadowbox.net.discovery import FoundHost
from shadowbox.net.handshake import Handshake
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.tls import Identity, check_code
from shadowbox.net.wire.limits import MAX_HELLO_BYTES
from shadowbox.net.wire.messages import Hello, Offer, Resume, Waiting, Welcome
from shadowbox.play.guest.search import HostSearch
from shadowbox.settings.schema import Settings
from tests.support.clock import eventually
from tests.support.lan import LOOPBACK, free_udp_port, join, player


class ScriptedHost(ExitStack):
    """Listens on loopback, and sends only what the test tells it to."""

    def __init__(self, clock):
        super().__init__()
        self.clock, self.identity = clock, Identity()
        self.server = self.enter_context(socket.create_server((LOOPBACK, 0)))
        self.server.settimeout(30)
        self.address = Address(LOOPBACK, self.server.getsockname()[1])

    def has_caller(self, within_s=0.0):
        return bool(select.select([self.server], [], [], within_s)[0])

    def accept(self, identity=None):
        sock, _ = self.server.accept()
        connection = Connection(sock, MAX_HELLO_BYTES, identity or self.identity)
        return self.enter_context(closing(connection))

    def hear(self, connection, guest):
        """Return the guest's next messages, or an empty list if it hangs up first."""
        heard = []

        def arrived():
            guest.poll(self.clock())
            heard.extend(connection.receive(self.clock()))
            return heard or connection.closed

        eventually(arrived)
        return heard

    def start_handshake(self):
        """Return a guest's handshake, and this end of its connection, once Hello has arrived."""
        guest = self.enter_context(closing(Handshake(self.address, Hello("B"))))
        connection = self.accept()
        assert isinstance(self.hear(connection, guest)[0], Hello)
        return guest, connection


@pytest.fixture
def host(clock):
    with ScriptedHost(clock) as host:
        yield host


def test_an_encrypted_welcome_is_refused_if_no_check_code_came_first(host, clock):
    guest, connection = host.start_handshake()
    connection.send(Welcome(b"token"))
    connection.close()
    with pytest.raises(ShadowboxError, match="did not answer as Shadowbox"):
        accepted, _ = eventually(lambda: guest.poll(clock()))
        accepted.close()


@pytest.mark.parametrize("same_host", [True, False])
def test_a_guest_resumes_only_with_the_host_that_it_joined(host, clock, same_host):
    with closing(join(player("B"), host.address.port)) as guest:
        first = host.accept()
        host.hear(first, guest)
        first.send(Waiting(b"nonce"))
        host.hear(first, guest)
        first.send(Welcome(b"token", capabilities=("resume",)))
        # The host now stays silent, so the guest dials it again.
        eventually(lambda: (guest.poll(clock.advance(0.1)), host.has_caller(0.02))[1])
        second = host.accept(None if same_host else Identity())
        assert host.hear(second, guest) == ([Resume(b"token", 1, 0)] if same_host else [])


@pytest.mark.parametrize(
    ("offers_encryption", "encrypted_only", "may_join_unencrypted"),
    [(False, False, True), (True, False, False), (False, True, False)],
)
def test_breaking_off_encryption_cannot_lead_a_guest_to_join_without_it(
    host, clock, offers_encryption, encrypted_only, may_join_unencrypted
):
    threads = set(threading.enumerate())
    settings = Settings(
        bind=LOOPBACK, discovery_port=free_udp_port(), encrypted_only=encrypted_only
    )
    offer = Offer("one", "A", host.address.port, encrypted=offers_encryption)
    with closing(HostSearch(lambda: [player("B")], settings)) as search:
        search.choose(FoundHost(offer, LOOPBACK, clock()))
        with host.server.accept()[0] as first:
            first.shutdown(socket.SHUT_WR)
            eventually(lambda: (search.poll(clock()), has_hung_up(first))[1])
        search.poll(clock())
        search.join_unencrypted()
        eventually(lambda: set(threading.enumerate()) <= threads)
        assert host.has_caller(30 if may_join_unencrypted else 0) == may_join_unencrypted


def has_hung_up(sock):
    try:
        return bool(select.select([sock], [], [], 0)[0]) and not sock.recv(65536)
    except ConnectionError:
        return True


def test_a_host_cannot_change_its_nonce_after_seeing_the_guests(host, clock):
    guest, connection = host.start_handshake()
    connection.send(Waiting(b"first"))
    (revealed,) = host.hear(connection, guest)
    connection.send(Waiting(b"second"))
    connection.send(Welcome(b"token"))
    accepted, _ = eventually(lambda: guest.poll(clock()))
    accepted.close()
    assert guest.code == check_code(host.identity.certificate, revealed.nonce, b"first")


def test_a_guest_makes_a_new_nonce_for_every_handshake(host):
    nonces = set()
    for _ in range(3):
        guest, connection = host.start_handshake()
        connection.send(Waiting(b"same"))
        nonces.add(host.hear(connection, guest)[0].nonce)
    assert len(nonces) == 3
