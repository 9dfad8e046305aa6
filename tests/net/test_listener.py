import socket
import struct
import sys
from contextlib import ExitStack, closing

import pytest

from shadowbox.errors import ShadowboxError
from shadowbox.game.inputs import Ready
from shadowbox.net.listener import Listener
from shadowbox.net.wire.codec import decode
from shadowbox.net.wire.framing import unpack
from shadowbox.net.wire.limits import (
    MAX_PENDING_CONNECTIONS,
    MAX_PROMPTS,
    MAX_PROMPTS_PER_ADDRESS,
    PROMPT_BURST,
    PROTOCOL,
)
from shadowbox.net.wire.messages import Act, Nonce, Ping, Refuse, Waiting
from tests.net.wire.samples import VERSION_1
from tests.support.clock import eventually
from tests.support.lan import LOOPBACK, NONCE, RawPeer, hello


class Visitors(ExitStack):
    def __init__(self, clock):
        super().__init__()
        self.clock, self.peers = clock, []
        self.full = False
        self.listener = self.enter_context(closing(Listener(0, LOOPBACK)))

    def connect(self, *messages, source=LOOPBACK):
        self.peers.append(self.enter_context(closing(RawPeer.to(self.listener.port, source))))
        for message in messages:
            self.peers[-1].say(message)
        self.poll()
        return self.peers[-1]

    def start_handshake(self):
        """Return a guest that has had the host's nonce, and owes its own."""
        guest = self.connect(hello())
        guest.answers_nonce = False
        self.until(lambda: guest.heard)
        assert isinstance(guest.heard.pop(), Waiting)
        return guest

    def poll(self):
        self.listener.poll(self.clock(), lambda _: "full" if self.full else None)

    def until(self, condition):
        def pumped():
            self.poll()
            for peer in self.peers:
                peer.listen()
            return condition()

        return eventually(pumped)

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
    guest = visitors.connect(hello("B"))
    visitors.until(lambda: visitors.listener.requests)
    clock.advance(45)
    assert visitors.last_words(guest)[1:] == [Refuse("unanswered")]


@pytest.mark.parametrize(
    "opening",
    [
        b"GET / HTTP/1.1\r\n\r\n",
        struct.pack(">I", 1025),
        Act(0, Ready(0)),
        Ping(),
        {"type": "hello", "protocol": PROTOCOL},
    ],
    ids=repr,
)
def test_anything_but_a_hello_is_dropped_at_once(visitors, opening):
    assert visitors.last_words(visitors.connect(opening)) == []
    assert visitors.listener.requests == []


def test_idlers_cannot_keep_a_friend_out(visitors):
    idlers = [visitors.connect() for _ in range(MAX_PENDING_CONNECTIONS + 10)]
    visitors.connect(hello("Friend"))
    assert visitors.until(lambda: visitors.listener.requests)[0].hello.name == "Friend"
    visitors.until(
        lambda: sum(not idler.listen().hung_up for idler in idlers) <= MAX_PENDING_CONNECTIONS
    )


def test_one_address_cannot_flood_the_host_with_prompts(visitors, clock):
    answers = []
    for _ in range(PROMPT_BURST + 3):
        pest = visitors.connect(hello("Pest"))
        visitors.until(lambda pest=pest: pest.hung_up or visitors.listener.requests)
        for request in list(visitors.listener.requests):
            visitors.listener.decline(request)
        answers.append(visitors.last_words(pest)[-1].reason)
    assert answers == ["declined"] * PROMPT_BURST + ["wait"] * 3
    clock.advance(20)
    visitors.connect(hello("Pest"))
    assert visitors.until(lambda: visitors.listener.requests)
    assert visitors.last_words(visitors.connect(hello("Pest again"))) == [Refuse("wait")]


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_a_waiting_stranger_does_not_hold_the_seat(visitors):
    peers = []
    for last in range(2, MAX_PROMPTS + 3):
        peers.append(visitors.connect(hello(f"N{last}"), source=f"127.0.0.{last}"))
        visitors.until(lambda: peers[-1].hung_up or len(visitors.listener.requests) == len(peers))
    assert peers[-1].heard == [Refuse("wait")]
    visitors.listener.accept(visitors.listener.requests[1]).close()
    visitors.full = True
    assert visitors.last_words(peers[0])[-1] == Refuse("full")


def test_full_and_wrong_version_are_told_apart(visitors):
    visitors.full = True
    assert visitors.last_words(visitors.connect(hello("Late"))) == [Refuse("full")]
    newer = {"type": "hello", "protocol": PROTOCOL + 1, "player": {"shape": "changed"}}
    assert visitors.last_words(visitors.connect(newer)) == [Refuse("version")]


def test_a_taken_port_moves_unless_it_was_asked_for(visitors):
    with closing(Listener(visitors.listener.port, LOOPBACK)) as second:
        assert second.port != visitors.listener.port
    with pytest.raises(ShadowboxError, match=f"port {visitors.listener.port}.*--port"):
        Listener(visitors.listener.port, LOOPBACK, move_if_taken=False)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_idlers_cannot_push_out_a_friend_who_is_slow_to_say_hello(visitors):
    friend = visitors.connect(source="127.0.0.2")
    idlers = [visitors.connect() for _ in range(MAX_PENDING_CONNECTIONS)]
    visitors.until(lambda: any(peer.listen().hung_up for peer in (friend, *idlers)))
    assert not friend.hung_up


def test_guests_who_finish_together_cannot_exceed_the_limit_on_prompts(visitors):
    guests = [visitors.start_handshake() for _ in range(MAX_PROMPTS_PER_ADDRESS + 1)]
    for count, guest in enumerate(guests[:-1], 1):
        guest.say(Nonce(NONCE))
        visitors.until(lambda count=count: len(visitors.listener.requests) == count)
    guests[-1].say(Nonce(NONCE))
    assert visitors.last_words(guests[-1]) == [Refuse("wait")]


def test_a_guest_that_owes_its_nonce_cannot_ask_for_another_from_the_host(visitors):
    guest = visitors.start_handshake()
    guest.say(hello())
    assert visitors.last_words(guest) == []


@pytest.mark.parametrize(
    ("opening", "release"),
    [
        ({"type": "hello", "name": "B", "protocol": 1, "release": "1.1.0"}, "1.1.0"),
        ({"type": "rejoin", "machine": 1, "proof": bytes(32)}, "unknown"),
    ],
)
def test_version_1_1_is_refused_and_the_host_is_told_who_must_update(visitors, opening, release):
    assert visitors.last_words(visitors.connect(opening)) == [Refuse("version")]
    (notice,) = visitors.listener.notices
    assert f"Shadowbox {release}" in notice and "at 127.0.0.1 needs to update" in notice


def test_version_1_0_gets_a_refusal_that_it_can_read_without_tls(visitors):
    with socket.create_connection((LOOPBACK, visitors.listener.port), 30) as old:
        old.sendall(bytes.fromhex(VERSION_1["hello"]))
        (notice,) = visitors.until(lambda: visitors.listener.notices)
        assert decode(unpack(old.recv(1024)[4:])) == Refuse("version")
    assert "at 127.0.0.1 needs to update" in notice and not visitors.listener.requests
