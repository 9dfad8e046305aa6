"""A guest meets a host that skips a step of the handshake, or is not the one that it joined."""

import socket
from contextlib import ExitStack, closing

import pytest

from shadowbox.errors import ShadowboxError
from shadowbox.net.address import Address
from shadowbox.net.handshake import Handshake
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.tls import Identity, Tls, check_code
from shadowbox.net.wire.limits import MAX_HELLO_BYTES
from shadowbox.net.wire.messages import Hello, State, VideoHello, Waiting, Welcome
from tests.net.wire.samples import VIEW
from tests.support.clock import eventually
from tests.support.lan import LOOPBACK, join, player


class ScriptedHost(ExitStack):
    """Listens on loopback, and sends only what the test tells it to."""

    def __init__(self, clock):
        super().__init__()
        self.clock, self.identity = clock, Identity()
        self.server = self.enter_context(socket.create_server((LOOPBACK, 0)))
        self.server.settimeout(30)
        self.address = Address(LOOPBACK, self.server.getsockname()[1])

    def accept(self, identity=None):
        sock, _ = self.server.accept()
        connection = Connection(sock, MAX_HELLO_BYTES, Tls(identity or self.identity))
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


def test_a_welcome_is_refused_if_no_check_code_came_first(host, clock):
    guest, connection = host.start_handshake()
    connection.send(Welcome(1))
    connection.close()
    with pytest.raises(ShadowboxError, match="did not answer as Shadowbox"):
        accepted, _ = eventually(lambda: guest.poll(clock()))
        accepted.close()


@pytest.mark.parametrize("same_host", [True, False])
def test_a_guest_sends_its_token_only_to_the_host_that_it_joined(host, clock, same_host):
    with closing(join(player("B"), host.address.port)) as joining:
        first = host.accept()
        host.hear(first, joining)
        first.send(Waiting(b"nonce"))
        host.hear(first, joining)
        first.send(Welcome(1, token=b"token"))
        first.send(State(VIEW, ()))
        with closing(eventually(lambda: joining.poll(clock()))):
            video, heard = host.accept(None if same_host else Identity()), []
            eventually(lambda: (heard.extend(video.receive(clock())), heard or video.closed)[1])
    assert heard[:1] == ([VideoHello(b"token")] if same_host else [])


def test_a_host_cannot_change_its_nonce_after_seeing_the_guests(host, clock):
    guest, connection = host.start_handshake()
    connection.send(Waiting(b"first"))
    (revealed,) = host.hear(connection, guest)
    connection.send(Waiting(b"second"))
    connection.send(Welcome(1))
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
