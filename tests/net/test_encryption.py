import errno
import socket
import ssl
import sys
from contextlib import closing

import numpy as np
import pytest

from shadowbox.errors import ShadowboxError
from shadowbox.game.rules import Direction, Phase
from shadowbox.net.address import Address
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.tls import Identity, Tls, check_code, commitment
from shadowbox.net.wire.limits import (
    MAX_HELLO_BYTES,
    MAX_UNFINISHED_HANDSHAKES,
    UNFINISHED_WINDOW_S,
)
from shadowbox.net.wire.messages import Hello, Nonce, Refuse, Resume, VideoHello, Waiting, Welcome
from shadowbox.play.guest.search import HostSearch
from shadowbox.room.contest import FormatName
from shadowbox.settings.schema import Settings
from tests.support.clock import eventually
from tests.support.lan import LOOPBACK, Lan, RawPeer, join, player
from tests.support.party import PartyLan

SECRETS = b"Hermione", b"Bartholomew", b"left", b"JFIF"


def shake_hands(host, guest):
    for _ in range(3):
        host.decrypt(guest.encrypt())
        guest.decrypt(host.encrypt())


def encrypted_to(port):
    return closing(Connection(socket.create_connection((LOOPBACK, port)), MAX_HELLO_BYTES, Tls()))


@pytest.mark.parametrize("encrypted", [True, False])
def test_a_relay_reads_no_name_move_or_picture_on_any_connection(clock, encrypted):
    host, guest = player("Hermione"), player("Bartholomew")
    host.picture = guest.picture = np.zeros((48, 64, 3), np.uint8).copy
    with Lan(clock, host, guest, encrypted=encrypted) as lan:
        lan.start()
        eventually(lambda: (lan.step(), lan.guest.picture(0))[1] is not None)
        # The rest of the match must cross a resumed link.
        lan.relay.stuck.update(lan.relay.pairs[0])
        lan.host.press(0, Direction.LEFT)
        eventually(lambda: (lan.step(), lan.guest.view.phase is Phase.LOOK)[1])
        lan.guest.press(1, Direction.LEFT)
        lan.until(lambda: lan.guest.view.chain)
        assert [secret in lan.relay.everything for secret in SECRETS] == [not encrypted] * 4


def test_both_screens_show_one_code_before_anyone_accepts_and_after(clock):
    with PartyLan(clock) as lan:
        codes = []
        for name in "AB":
            joining = lan.ask(player(name))
            (request,) = eventually(
                lambda j=joining: (lan.step(0.0), j.poll(clock()), lan.hosting.requests)[2]
            )
            guest = lan.admit(joining)
            assert request.code == joining.code == guest.check_codes[0]
            codes.append(lan.host.check_codes[guest.machine])
        assert codes[1] == request.code != codes[0]


def test_a_machine_in_the_middle_that_passes_every_message_on_makes_the_codes_differ(clock):
    with (
        PartyLan(clock) as lan,
        socket.create_server((LOOPBACK, 0)) as middle,
        closing(join(player("A"), middle.getsockname()[1])) as joining,
        closing(Connection(middle.accept()[0], MAX_HELLO_BYTES, Identity())) as near,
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
        assert request.code and joining.code and request.code != joining.code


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


def test_an_encrypted_guests_token_opens_nothing_in_the_clear(clock):
    with PartyLan(clock) as lan:
        lan.join(player("A"))
        token = lan.host.guests[0].peer.token
        for asked in (VideoHello(token), Resume(token, 1, 0)):
            with closing(RawPeer.to(lan.hosting.port)) as clear:
                clear.say(asked)
                eventually(lambda: (lan.step(0.0), clear.listen().hung_up)[1])
                assert clear.heard == []


@pytest.mark.parametrize("room", [{}, {"kind": FormatName.DUEL, "encrypted_only": True}], ids=str)
def test_release_1_is_told_to_update_by_a_party_or_a_host_that_insists(clock, room):
    with (
        PartyLan(clock, [player("A")], **room) as lan,
        closing(RawPeer.to(lan.hosting.port)) as old,
    ):
        old.say(Hello("Old", capabilities=("video", "resume")))
        eventually(lambda: (lan.step(0.0), old.listen().hung_up)[1])
        assert old.heard == [Refuse("version")]


def test_a_host_that_insists_explains_itself_to_a_guest_in_the_clear(clock):
    with (
        PartyLan(clock, encrypted_only=True) as lan,
        pytest.raises(ShadowboxError, match="encrypt"),
    ):
        lan.admit(lan.ask(player("A"), encrypted=False))


def test_a_current_host_refuses_a_guest_that_fell_back(clock):
    with PartyLan(clock) as lan, closing(RawPeer.to(lan.hosting.port)) as guest:
        guest.say(Hello("A", fell_back=True))
        assert eventually(lambda: (lan.step(0), guest.listen().heard)[1]) == [Refuse("downgraded")]


def test_a_guest_that_fell_back_refuses_a_host_that_lists_room(clock):
    """A machine in the middle could take the admission out of the hello."""
    with socket.create_server((LOOPBACK, 0)) as server:
        search = HostSearch(lambda: [player("A")], Settings(bind=LOOPBACK))
        search.unencrypted = Address(LOOPBACK, server.getsockname()[1])
        search.join_unencrypted()
        with closing(search), closing(RawPeer(server.accept()[0])) as host:
            assert eventually(lambda: host.listen().heard)[0].fell_back
            host.say(Welcome(bytes(16)))
            assert "broke that off" in eventually(lambda: (search.poll(clock()), search.failure)[1])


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
