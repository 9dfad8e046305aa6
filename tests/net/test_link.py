import socket
from contextlib import ExitStack, closing

import pytest

from shadowbox.net.address import Address
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.dial import Route
from shadowbox.net.transport.link import Link
from shadowbox.net.wire.limits import MAX_HELLO_BYTES, RESENDABLE_MESSAGES
from shadowbox.net.wire.messages import Rename, Resume, Resumed
from tests.support.clock import eventually
from tests.support.lan import LOOPBACK, RawPeer


@pytest.fixture
def connect():
    """Return a function that makes a connection, and a peer at its other end."""
    with socket.create_server((LOOPBACK, 0)) as server, ExitStack() as stack:

        def make():
            theirs = socket.create_connection(server.getsockname())
            ours, _ = server.accept()
            connection = stack.enter_context(closing(Connection(ours, MAX_HELLO_BYTES)))
            return connection, stack.enter_context(closing(RawPeer(theirs)))

        yield make


@pytest.mark.parametrize("late_attempt", [1, 2])
def test_a_late_or_repeated_resume_cannot_take_the_link_back(connect, clock, late_attempt):
    link, (newer, _), (late, late_peer) = Link(connect()[0], clock()), connect(), connect()
    link.resume(newer, Resume(b"token", 2, 0))
    link.resume(late, Resume(b"token", late_attempt, 0))
    assert link.connection is newer and not newer.closed
    eventually(lambda: late_peer.listen().hung_up)
    assert late_peer.heard == []


@pytest.mark.parametrize(("received", "dropped"), [(0, True), (1, False)])
def test_a_peer_that_missed_more_than_was_kept_is_dropped(connect, clock, received, dropped):
    old, _ = connect()
    link = Link(old, clock())
    old.close()
    for number in range(RESENDABLE_MESSAGES + 1):
        link.send(Rename(number, "A"))
    link.resume(connect()[0], Resume(b"token", 1, received))
    assert bool(link.fault) == dropped


def test_a_message_that_arrives_on_both_connections_is_delivered_once(connect, clock):
    old, old_peer = connect()
    first, second = Rename(0, "First"), Rename(0, "Second")
    with socket.create_server((LOOPBACK, 0)) as server:
        server.settimeout(30)
        route = Route(Address(LOOPBACK, server.getsockname()[1]), LOOPBACK, b"token")
        with closing(Link(old, clock(), route)) as link:
            for _ in range(11):
                link.receive(clock.advance(0.1))
            with closing(RawPeer(server.accept()[0])) as new_peer:
                eventually(lambda: (link.receive(clock()), new_peer.listen().heard)[1])
                assert new_peer.heard == [Resume(b"token", 1, 0)]
                old_peer.say(first)
                assert eventually(lambda: link.receive(clock())) == [first]
                for message in (Resumed(0), first, second):
                    new_peer.say(message)
                assert eventually(lambda: link.receive(clock())) == [second]
