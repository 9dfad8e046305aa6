import errno
import socket
import ssl
import sys
from contextlib import closing

import numpy as np
import pytest

from shadowbox.errors import ShadowboxError
from shadowbox.game.rules import Direction, Phase
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.tls import Identity, Tls, check_code, commitment
from shadowbox.net.wire.codec import encode
from shadowbox.net.wire.framing import frame
from shadowbox.net.wire.limits import (
    MAX_HELLO_BYTES,
    MAX_UNFINISHED_HANDSHAKES,
    UNFINISHED_WINDOW_S,
)
from shadowbox.net.wire.messages import Hello, Nonce, Refuse, VideoHello, Waiting
from tests.support.clock import eventually
from tests.support.lan import LOOPBACK, Lan, join, player
from tests.support.party import PartyLan

SECRETS = b"Hermione", b"Bartholomew", b"left", b"JFIF"


def shake_hands(host, guest):
    for _ in range(3):
        host.decrypt(guest.encrypt())
        guest.decrypt(host.encrypt())


def encrypted_to(port):
    return closing(Connection(socket.create_connection((LOOPBACK, port)), MAX_HELLO_BYTES, Tls()))


def test_a_relay_reads_no_name_move_or_picture_on_any_connection(clock):
    host, guest = player("Hermione"), player("Bartholomew")
    host.picture = guest.picture = np.zeros((48, 64, 3), np.uint8).copy
    with Lan(clock, host, guest) as lan:
        lan.start()
        eventually(lambda: (lan.step(), lan.guest.picture(0))[1] is not None)
        # The rest of the match must cross a new link.
        lan.relay.stuck.update(lan.relay.pairs[0])
        lan.host.press(0, Direction.LEFT)
        eventually(lambda: (lan.step(), lan.guest.view.phase is Phase.LOOK)[1])
        lan.guest.press(1, Direction.LEFT)
        lan.until(lambda: lan.guest.view.chain)
        assert len(lan.relay.everything) > 5000
        assert not any(secret in lan.relay.everything for secret in SECRETS)


def test_both_screens_show_one_code_before_anyone_accepts_and_after(clock):
    with PartyLan(clock) as lan:
        codes = []
        for name in "AB":
            joining = lan.ask(player(name))
            (request,) = eventually(
                lambda j=joining: (lan.step(0.0), j.poll(clock()), lan.hosting.requests)[2]
            )
            guest = lan.admit(joining)
            assert request.code == joining.handshake.code == guest.check_codes[0]
            codes.append(lan.host.check_codes[guest.machine])
        assert codes[1] == request.code != codes[0]


def test_a_machine_in_the_middle_that_passes_every_message_on_makes_the_codes_differ(clock):
    with (
        PartyLan(clock) as lan,
        socket.create_server((LOOPBACK, 0)) as middle,
        closing(join(player("A"), middle.getsockname()[1])) as joining,
        closing(Connection(middle.accept()[0], MAX_HELLO_BYTES, Tls(Identity()))) as near,
        encrypted_to(lan.hosting.port) as far,
    ):

        def relayed():
            joining.poll(clock())
            for source, target in ((near, far), (far, near)):
                for message in source.receive(clock()):
                    target.send(message)
            lan.step(0.0)
            return lan.hosting.requests

        (request,) = eventually(relayed)
        assert request.code and joining.handshake.code and request.code != joining.handshake.code


def test_a_guest_cannot_change_its_nonce_after_seeing_the_hosts(clock):
    with PartyLan(clock) as lan, encrypted_to(lan.hosting.port) as guest:
        guest.send(Hello("A", commitment=commitment(b"first")))
        (waiting,) = eventually(lambda: (lan.step(0.0), guest.receive(clock()))[1])
        assert isinstance(waiting, Waiting) and len(waiting.nonce) == 16
        guest.send(Nonce(b"second"))
        eventually(lambda: (lan.step(0.0), guest.receive(clock()), guest.closed)[2])
        assert not lan.hosting.requests


def test_the_host_makes_a_new_nonce_for_every_request(clock):
    nonces = set()
    with PartyLan(clock) as lan:
        for _ in range(3):
            with encrypted_to(lan.hosting.port) as guest:
                guest.send(Hello("A", commitment=commitment(b"same")))
                (waiting,) = eventually(lambda: (lan.step(0.0), guest.receive(clock()))[1])
                nonces.add(waiting.nonce)
    assert len(nonces) == 3


def test_the_check_code_is_as_the_protocol_page_says():
    assert check_code(b"certificate", b"guest", b"host") == "706 181"


def test_later_connections_accept_only_the_same_host_and_send_a_stranger_nothing():
    identity = Identity()
    host, guest = Tls(identity), Tls(pinned=identity.certificate)
    shake_hands(host, guest)
    assert (host.decrypt(guest.encrypt(b"token")), guest._ssl.version()) == (b"token", "TLSv1.3")
    stranger, guest = Tls(Identity()), Tls(pinned=identity.certificate)
    stranger.decrypt(guest.encrypt(b"token"))
    with pytest.raises(ssl.SSLError, match="another machine"):
        guest.decrypt(stranger.encrypt())
    assert stranger.decrypt(guest.encrypt()) == b""


def test_a_host_refuses_an_older_version_of_tls():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    outgoing = ssl.MemoryBIO()
    guest = context.wrap_bio(ssl.MemoryBIO(), outgoing, server_hostname="shadowbox")
    with pytest.raises(ssl.SSLWantReadError):
        guest.do_handshake()
    with pytest.raises(ssl.SSLError, match="UNSUPPORTED_PROTOCOL"):
        Tls(Identity()).decrypt(outgoing.read())


def test_a_guests_token_opens_nothing_in_the_clear(clock):
    with PartyLan(clock) as lan:
        lan.join(player("A"))
        with socket.create_connection((LOOPBACK, lan.hosting.port), 30) as clear:
            clear.sendall(frame(encode(VideoHello(lan.host.admissions[1].return_token))))
            eventually(lambda: (lan.step(0.0), lan.host.notices)[1])
            assert (clear.recv(1024), clear.recv(1024)) == (frame(encode(Refuse("version"))), b"")


@pytest.mark.parametrize("sends_nonce", [False, True])
def test_few_handshakes_can_end_unseen_and_the_host_is_told(clock, monkeypatch, sends_nonce):
    monkeypatch.setattr("shadowbox.net.listener.PROMPT_BURST", 1000)  # It has many addresses.

    def learns_a_code(lan):
        with encrypted_to(lan.hosting.port) as caller:
            caller.send(Hello("Middle", commitment=commitment(b"nonce")))
            (answer,) = eventually(lambda: (lan.step(0), caller.receive(0))[1])
            if sends_nonce and isinstance(answer, Waiting):
                caller.send(Nonce(b"nonce"))
                eventually(lambda: (lan.step(0), lan.hosting.requests)[1])
        lan.settle()
        return isinstance(answer, Waiting)

    with PartyLan(clock) as lan:
        assert sum(learns_a_code(lan) for _ in range(12)) == MAX_UNFINISHED_HANDSHAKES
        assert ["breaking off" in notice for notice in lan.host.notices] == [True]
        clock.advance(UNFINISHED_WINDOW_S)
        assert lan.join(player("A"))


def test_hosting_needs_no_disk_or_says_why_it_cannot(monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("tempfile.mkdtemp", full)
    if sys.platform == "win32":
        with pytest.raises(ShadowboxError, match="No space left"):
            Identity()
    else:
        host, guest = Tls(Identity()), Tls()
        shake_hands(host, guest)
        assert guest.certificate
