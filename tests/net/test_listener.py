import socket
import struct
import sys
from contextlib import ExitStack, closing

import pytest

from shadowbox.errors import ShadowboxError
from shadowbox.game.inputs import Ready
from shadowbox.net.listener import Listener
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.tls import Tls, commitment
from shadowbox.net.wire.limits import (
    MAX_HELLO_BYTES,
    MAX_PENDING_CONNECTIONS,
    MAX_PROMPTS,
    MAX_PROMPTS_PER_ADDRESS,
    PROMPT_BURST,
)
from shadowbox.net.wire.messages import Hello, Nonce, Ping, Refuse, Waiting
from tests.support.clock import eventually
from tests.support.lan import LOOPBACK, RawPeer

NONCE = b"the guest's nonce"


class Visitors(ExitStack):
    def __init__(self, clock):
        super().__init__()
        self.clock = clock
        self.full = False
        self.listener = self.enter_context(closing(Listener(0, LOOPBACK)))

    def connect(self, *messages):
        peer = self.enter_context(closing(RawPeer.to(self.listener.port)))
        for message in messages:
            peer.say(message)
        self.listener.poll(self.clock(), lambda _: "full" if self.full else None)
        return peer

    def start_encrypted(self):
        """Return an encrypted connection that has had the host's nonce, and owes its own."""
        sock = socket.create_connection((LOOPBACK, self.listener.port))
        guest = self.enter_context(closing(Connection(sock, MAX_HELLO_BYTES, Tls())))
        guest.send(Hello("B", commitment=commitment(NONCE)))
        (answer,) = self.until(lambda: guest.receive(self.clock()))
        assert isinstance(answer, Waiting)
        return guest

    def until(self, condition):
        return eventually(
            lambda: (
                self.listener.poll(self.clock(), lambda _: "full" if self.full else None),
                condition(),
            )[1]
        )

    def last_words(self, peer):
        self.until(lambda: peer.listen().hung_up)
        return peer.heard


@pytest.fixture
def visitors(clock):
    with Visitors(clock) as visitors:
        yield visitors


def test_a_silent_connection_gets_nothing_and_times_out(visitors, clock):
    idler = visitors.connect()
    clock.advance(2.9)
    visitors.listener.poll(clock())
    assert not idler.listen().hung_up
    clock.advance(0.2)
    assert visitors.last_words(idler) == []


def test_an_unanswered_request_times_out(visitors, clock):
    guest = visitors.connect(Hello("B"))
    visitors.until(lambda: visitors.listener.requests)
    clock.advance(45)
    assert visitors.last_words(guest) == [Waiting(), Refuse("unanswered")]


@pytest.mark.parametrize(
    "opening",
    [
        b"GET / HTTP/1.1\r\n\r\n",
        struct.pack(">I", 1025),
        Ready(0),
        Ping(),
        {"type": "hello"},
    ],
    ids=repr,
)
def test_anything_but_a_hello_is_dropped_at_once(visitors, opening):
    assert visitors.last_words(visitors.connect(opening)) == []
    assert visitors.listener.requests == []


def test_idlers_cannot_keep_a_friend_out(visitors):
    idlers = [visitors.connect() for _ in range(MAX_PENDING_CONNECTIONS + 10)]
    visitors.connect(Hello("Friend"))
    assert visitors.until(lambda: visitors.listener.requests)[0].hello.name == "Friend"
    visitors.until(
        lambda: sum(not idler.listen().hung_up for idler in idlers) <= MAX_PENDING_CONNECTIONS
    )


def test_one_address_cannot_flood_the_host_with_prompts(visitors, clock):
    answers = []
    for _ in range(PROMPT_BURST + 3):
        pest = visitors.connect(Hello("Pest"))
        visitors.until(lambda pest=pest: pest.listen().heard)
        for request in list(visitors.listener.requests):
            visitors.listener.decline(request)
        answers.append(visitors.last_words(pest)[-1].reason)
    assert answers == ["declined"] * PROMPT_BURST + ["wait"] * 3
    clock.advance(20)
    visitors.connect(Hello("Pest"))
    assert visitors.until(lambda: visitors.listener.requests)
    assert visitors.last_words(visitors.connect(Hello("Pest again"))) == [Refuse("wait")]


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_a_waiting_stranger_does_not_hold_the_seat(visitors):
    peers = []
    for last in range(2, MAX_PROMPTS + 3):
        sock = socket.create_connection(
            (LOOPBACK, visitors.listener.port), source_address=(f"127.0.0.{last}", 0)
        )
        peers.append(peer := visitors.enter_context(closing(RawPeer(sock))))
        peer.say(Hello(f"N{last}"))
        visitors.until(lambda peer=peer: peer.listen().heard)
    assert peers[-1].heard == [Refuse("wait")]
    visitors.listener.accept(visitors.listener.requests[1]).close()
    visitors.full = True
    assert visitors.last_words(peers[0])[-1] == Refuse("full")


def test_full_and_wrong_version_are_told_apart(visitors):
    visitors.full = True
    assert visitors.last_words(visitors.connect(Hello("Late"))) == [Refuse("full")]
    newer = {"type": "hello", "protocol": 2, "player": {"shape": "changed"}}
    assert visitors.last_words(visitors.connect(newer)) == [Refuse("version")]


def test_a_taken_port_moves_unless_it_was_asked_for(visitors):
    with closing(Listener(visitors.listener.port, LOOPBACK)) as second:
        assert second.port != visitors.listener.port
    with pytest.raises(ShadowboxError, match=f"port {visitors.listener.port}.*--port"):
        Listener(visitors.listener.port, LOOPBACK, move_if_taken=False)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_idlers_cannot_push_out_a_friend_who_is_slow_to_say_hello(visitors):
    port = visitors.listener.port
    sock = socket.create_connection((LOOPBACK, port), source_address=("127.0.0.2", 0))
    friend = visitors.enter_context(closing(RawPeer(sock)))
    idlers = [visitors.connect() for _ in range(MAX_PENDING_CONNECTIONS)]
    visitors.until(lambda: any(peer.listen().hung_up for peer in (friend, *idlers)))
    assert not friend.hung_up


def test_encrypted_guests_who_finish_together_cannot_exceed_the_limit_on_prompts(visitors):
    guests = [visitors.start_encrypted() for _ in range(MAX_PROMPTS_PER_ADDRESS + 1)]
    for count, guest in enumerate(guests[:-1], 1):
        guest.send(Nonce(NONCE))
        visitors.until(lambda count=count: len(visitors.listener.requests) == count)
    guests[-1].send(Nonce(NONCE))
    answer = visitors.until(
        lambda: (
            guests[-1].receive(visitors.clock())
            or visitors.listener.requests[MAX_PROMPTS_PER_ADDRESS:]
        )
    )
    assert answer == [Refuse("wait")]


def test_a_guest_that_owes_its_nonce_cannot_ask_for_another_from_the_host(visitors, clock):
    guest, heard = visitors.start_encrypted(), []
    guest.send(Hello("B", commitment=commitment(NONCE)))
    visitors.until(lambda: (heard.extend(guest.receive(clock())), heard or guest.closed)[1])
    assert heard == []
