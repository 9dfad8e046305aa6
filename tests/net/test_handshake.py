import errno
import re
import socket
from contextlib import closing

import pytest

from shadowbox.errors import ShadowboxError, UsageError
from shadowbox.net import advice
from shadowbox.net.address import Address, parse_address
from shadowbox.net.handshake import Handshake
from shadowbox.net.wire.messages import Hello, Refuse, Waiting
from tests.support.clock import eventually
from tests.support.lan import LOOPBACK, RawPeer


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        (" 192.168.1.20 \n", "192.168.1.20", 47800),
        ("192. 168 .1. 20 : 5000", "192.168.1.20", 5000),
        ("192.168.1.20 5000", "192.168.1.20", 5000),
        ("tcp://den-pc.local:5000/", "den-pc.local", 5000),
        ("１９２．１６８．００１．０２０", "192.168.1.20", 47800),
        ('"DEN-PC"', "DEN-PC", 47800),
    ],
)
def test_addresses_as_people_type_them(typed, host, port):
    assert parse_address(typed) == Address(host, port)


@pytest.mark.parametrize(
    "typed", ["", ":5", "192.168.1", "300.1.1.1", "a:0", "a:99999", "a:b", "fe80::1", "a/b", "1..2"]
)
def test_a_bad_address_gets_an_example(typed):
    with pytest.raises(UsageError, match=r"like 192\.168\.1\.20"):
        parse_address(typed)


@pytest.mark.parametrize("typed", ["::1", "[::1]:47800", "::", "::ffff:10.0.0.2", ":47800"])
def test_what_was_typed_is_never_called_nothing(typed):
    with pytest.raises(UsageError, match="is not an IPv4 address"):
        parse_address(typed)


def failure(port, clock, step_s=0.0):
    with (
        closing(Handshake(Address(LOOPBACK, port), Hello("B"))) as handshake,
        pytest.raises(ShadowboxError) as raised,
    ):
        eventually(lambda: handshake.poll(clock.advance(step_s)))
    return str(raised.value)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (Refuse("declined"), "declined"),
        (Refuse("full"), "no place for you"),
        (Refuse("version", 3, "3.1"), r"3\.1 and you have .* You need"),
        (Refuse("version", 1, "1.1.0"), "The host needs to update"),
        (Refuse("unanswered"), "did not answer in time"),
        (Refuse("wait"), "too many requests"),
        (Refuse("new\x1b[0m"), r"said no \(new\[0m\)"),
        (b"HTTP/1.1 400 Bad Request\r\n", "did not answer as Shadowbox"),
        (Waiting(b"nonce"), "stopped hosting"),
    ],
)
def test_each_refusal_has_its_own_message(clock, answer, words):
    with socket.create_server((LOOPBACK, 0)) as server:
        handshake = Handshake(Address(LOOPBACK, server.getsockname()[1]), Hello("B"))
        with closing(RawPeer(server.accept()[0], as_host=True)) as host:
            eventually(lambda: (handshake.poll(clock()), host.listen().heard)[1])
            host.say(answer)
    with closing(handshake), pytest.raises(ShadowboxError, match=words):
        eventually(lambda: handshake.poll(clock()))


def test_a_host_that_hangs_up_on_tls_is_told_to_update(clock):
    with socket.create_server((LOOPBACK, 0)) as server:
        handshake = Handshake(Address(LOOPBACK, server.getsockname()[1]), Hello("B"))
        server.accept()[0].close()
    with pytest.raises(ShadowboxError, match="the host needs to update"):
        eventually(lambda: handshake.poll(clock()))


def test_nobody_listening_and_a_mute_listener(clock):
    with socket.create_server((LOOPBACK, 0)) as server:
        port = server.getsockname()[1]
        assert "did not answer" in failure(port, clock, step_s=1.0)
    assert "refused the connection" in failure(port, clock)


@pytest.mark.parametrize(
    ("error", "host", "own", "words"),
    [
        (socket.gaierror(), "", "linux", "No computer is called 'den'"),
        (TimeoutError(), "win32", "darwin", "On the host.*Windows Firewall"),
        (TimeoutError(), "", "darwin", "If the host has Windows.*Windows Firewall"),
        (TimeoutError(), "darwin", "win32", "On the host.*Local Network"),
        (OSError(errno.EHOSTUNREACH, ""), "", "darwin", "macOS may be blocking.*Local Network"),
        (OSError(errno.ENETUNREACH, ""), "linux", "win32", "On the host, let TCP port 47803"),
    ],
)
def test_advice_fits_the_failure_and_the_hosts_system(error, host, own, words):
    assert re.search(words, advice.connect_failure(error, Address("den", 47803), host, own))


@pytest.mark.parametrize("own", ["darwin", "linux", "win32"])
def test_every_joiner_hears_of_windows_firewall(own):
    causes = " ".join(advice.likely_causes(own))
    assert "Windows Firewall" in causes and ("Local Network" in causes) is (own == "darwin")
