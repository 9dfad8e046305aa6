import socket
import struct
import sys
from contextlib import ExitStack, closing

import pytest

from shadowbox.errors import ShadowboxError
from shadowbox.game.inputs import Ready
from shadowbox.net.door import Door
from shadowbox.net.limits import MAX_PENDING_CONNECTIONS, MAX_PROMPTS
from shadowbox.net.messages import Hello, Ping, Refuse, Resume, VideoHello, Waiting
from tests.support.clock import eventually
from tests.support.lan import LOOPBACK, RawPeer


class Porch(ExitStack):
    def __init__(self, clock):
        super().__init__()
        self.clock = clock
        self.door = self.enter_context(closing(Door(0, LOOPBACK)))

    def caller(self, *messages):
        peer = self.enter_context(closing(RawPeer.to(self.door.port)))
        for message in messages:
            peer.say(message)
        self.door.poll(self.clock())
        return peer

    def until(self, condition):
        return eventually(lambda: (self.door.poll(self.clock()), condition())[1])

    def last_words(self, peer):
        self.until(lambda: peer.listen().hung_up)
        return peer.heard

    def seat(self):
        guest = self.caller(Hello("Friend"))
        self.enter_context(closing(self.door.accept(self.until(lambda: self.door.knocks)[0])))
        self.until(lambda: len(guest.listen().heard) == 2)
        return guest.heard[1].token


@pytest.fixture
def porch(clock):
    with Porch(clock) as porch:
        yield porch


def test_a_silent_connection_gets_nothing_and_times_out(porch, clock):
    idler = porch.caller()
    clock.advance(2.9)
    porch.door.poll(clock())
    assert not idler.listen().hung_up
    clock.advance(0.2)
    assert porch.last_words(idler) == []


def test_an_unanswered_request_times_out(porch, clock):
    guest = porch.caller(Hello("B"))
    porch.until(lambda: porch.door.knocks)
    clock.advance(45)
    assert porch.last_words(guest) == [Waiting(), Refuse("unanswered")]


@pytest.mark.parametrize(
    "opening",
    [
        b"GET / HTTP/1.1\r\n\r\n",
        struct.pack(">I", 1025),
        Ready(0),
        Ping(),
        VideoHello(b""),
        {"type": "hello"},
    ],
    ids=repr,
)
def test_anything_but_a_hello_is_dropped_at_once(porch, opening):
    assert porch.last_words(porch.caller(opening)) == []
    assert porch.door.knocks == []


def test_idlers_cannot_keep_a_friend_out(porch):
    idlers = [porch.caller() for _ in range(MAX_PENDING_CONNECTIONS + 10)]
    porch.caller(Hello("Friend"))
    assert porch.until(lambda: porch.door.knocks)[0].hello.name == "Friend"
    porch.until(
        lambda: sum(not idler.listen().hung_up for idler in idlers) <= MAX_PENDING_CONNECTIONS
    )


def test_one_address_cannot_flood_the_host_with_prompts(porch, clock):
    answers = []
    for _ in range(6):
        pest = porch.caller(Hello("Pest"))
        porch.until(lambda pest=pest: pest.listen().heard)
        for knock in list(porch.door.knocks):
            porch.door.decline(knock)
        answers.append(porch.last_words(pest)[-1].reason)
    assert answers == ["declined"] * 3 + ["wait"] * 3
    clock.advance(20)
    porch.caller(Hello("Pest"))
    assert porch.until(lambda: porch.door.knocks)
    assert porch.last_words(porch.caller(Hello("Pest again"))) == [Refuse("wait")]


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_a_waiting_stranger_does_not_hold_the_seat(porch):
    peers = []
    for last in range(2, MAX_PROMPTS + 3):
        sock = socket.create_connection(
            (LOOPBACK, porch.door.port), source_address=(f"127.0.0.{last}", 0)
        )
        peers.append(peer := porch.enter_context(closing(RawPeer(sock))))
        peer.say(Hello(f"N{last}"))
        porch.until(lambda peer=peer: peer.listen().heard)
    assert peers[-1].heard == [Refuse("wait")]
    porch.door.accept(porch.door.knocks[1]).close()
    assert porch.last_words(peers[0])[-1] == Refuse("full")


def test_full_and_wrong_version_are_told_apart(porch):
    porch.seat()
    assert porch.last_words(porch.caller(Hello("Late"))) == [Refuse("full")]
    newer = {"type": "hello", "protocol": 2, "player": {"shape": "changed"}}
    assert porch.last_words(porch.caller(newer)) == [Refuse("version")]


def test_only_the_seated_guests_token_opens_a_second_connection(porch):
    token = porch.seat()
    for wrong in (VideoHello(bytes(16)), Resume(bytes(16), 1, 0)):
        assert porch.last_words(porch.caller(wrong)) == []
    peer = porch.caller()
    peer.say(VideoHello(token))
    [(connection, asked)] = eventually(lambda: porch.door.poll(porch.clock()))
    connection.close()
    assert asked == VideoHello(token)
    porch.door.free_seat()
    assert porch.last_words(porch.caller(VideoHello(token))) == []


def test_a_taken_port_moves_unless_it_was_asked_for(porch):
    with closing(Door(porch.door.port, LOOPBACK)) as second:
        assert second.port != porch.door.port
    with pytest.raises(ShadowboxError, match=f"port {porch.door.port}.*--port"):
        Door(porch.door.port, LOOPBACK, move_if_taken=False)
