import errno
import socket
import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from ipaddress import IPv4Interface
from types import SimpleNamespace

import pytest

from shadowbox.net import discovery, interfaces
from shadowbox.net.address import Address
from shadowbox.net.discovery import Beacon, Browser, HostFinder, to_datagram
from shadowbox.net.wire.limits import MAX_HOSTS_PER_ADDRESS, MAX_LISTED_HOSTS
from shadowbox.net.wire.messages import Offer, Query
from tests.support.clock import eventually
from tests.support.lan import LOOPBACK, free_udp_port

OFFER = Offer("one", "A", 47800, "memory", 3, busy=False)


class FakeSocket:
    """Stands in for the real interfaces, which a test may never send on."""

    def __init__(self):
        self.sent, self.inbox, self.errors = [], [], {}

    def sendto(self, data, target):
        if target[0] in self.errors:
            raise OSError(self.errors[target[0]], "no")
        self.sent.append(target[0])

    def recvfrom(self, size):
        if not self.inbox:
            raise BlockingIOError
        if isinstance(item := self.inbox.pop(0), Exception):
            raise item
        return to_datagram(item[0]), (item[1], 5000)


@pytest.fixture
def laptop(monkeypatch):
    """Wi-Fi, WSL, a point-to-point VPN and loopback."""
    sock = FakeSocket()
    sock.addresses = [("172.20.0.1", 20), ("10.8.0.2", 32), ("192.168.1.20", 24), ("127.0.0.1", 8)]

    sock.names, sock.default = {}, None

    def adapters():
        ips = [SimpleNamespace(ip=ip, network_prefix=bits) for ip, bits in sock.addresses]
        ips.append(SimpleNamespace(ip=("::1", 0, 0), network_prefix=128))
        return [SimpleNamespace(ips=[ip], nice_name=sock.names.get(ip.ip, "eth")) for ip in ips]

    monkeypatch.setattr(interfaces.ifaddr, "get_adapters", adapters)
    monkeypatch.setattr(interfaces, "_default_route_address", lambda: sock.default)
    monkeypatch.setattr(discovery, "_udp_socket", lambda *_, **__: sock)
    return sock


def test_a_host_is_listed_within_a_second_and_gone_within_three(clock):
    port = free_udp_port()
    with closing(Browser(port, LOOPBACK)) as browser:
        assert browser.poll(clock()) == []
        with closing(Beacon(port, LOOPBACK)) as beacon:
            clock.advance(0.9)
            found = eventually(lambda: (beacon.answer(OFFER, clock()), browser.poll(clock()))[1])
        assert [(host.offer, host.address) for host in found] == [(OFFER, LOOPBACK)]
        browser.poll(clock())
        assert browser.poll(clock.advance(2.9)) == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux broadcasts on loopback")
def test_hosts_on_one_machine_share_the_port(clock):
    port = free_udp_port()
    offers = [OFFER, replace(OFFER, id="two", busy=True), replace(OFFER, id="three", protocol=1)]
    with ExitStack() as stack:
        beacons = [stack.enter_context(closing(Beacon(port, LOOPBACK))) for _ in offers]
        browser = stack.enter_context(closing(Browser(port, LOOPBACK)))

        def all_listed():
            for beacon, offer in zip(beacons, offers, strict=True):
                beacon.answer(offer, clock())
            return len(browser.poll(clock())) == 3

        eventually(all_listed)
        assert {host.offer.id: host.compatible for host in browser.poll(clock())} == {
            "one": True,
            "two": True,
            "three": False,
        }


def test_a_taken_discovery_port_is_not_fatal():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as squatter:
        squatter.bind((LOOPBACK, 0))
        with closing(Beacon(squatter.getsockname()[1], LOOPBACK)) as beacon:
            assert not beacon.listening


def test_every_interface_is_asked_even_if_one_fails_or_is_new(laptop, clock):
    laptop.errors["192.168.1.255"] = errno.EHOSTUNREACH
    browser = Browser(47801)
    browser.poll(clock())
    assert laptop.sent == ["172.20.15.255", "127.255.255.255", "127.0.0.1"]
    assert browser.blocked
    laptop.addresses.append(("192.168.43.7", 24))
    browser.poll(clock.advance(2))
    assert "192.168.43.255" in laptop.sent


def test_bind_keeps_to_one_interface(laptop, clock):
    Browser(47801, "192.168.1.20").poll(clock())
    assert laptop.sent == ["192.168.1.255"]
    assert interfaces.local_interfaces("127.0.0.5") == [IPv4Interface("127.0.0.5/8")]
    assert interfaces.shown_addresses() == ["192.168.1.20", "10.8.0.2", "172.20.0.1"]


@pytest.mark.parametrize("default", ["10.0.0.7", "10.8.0.2"])
def test_the_address_shown_first_is_a_real_adapters(laptop, default):
    laptop.addresses = [
        ("192.168.56.1", 24),
        ("192.168.9.1", 24),
        ("10.8.0.2", 32),
        ("10.0.0.7", 24),
    ]
    laptop.names = {"192.168.9.1": "VMware Network Adapter VMnet8", "10.8.0.2": "utun3"}
    laptop.default = default
    assert interfaces.shown_addresses()[0] == "10.0.0.7"


def test_the_default_route_beats_an_unplugged_adapter_and_an_illegal_prefix_is_skipped(laptop):
    laptop.addresses = [("192.168.1.20", 24), ("10.0.0.7", 24), ("192.168.0.5", 255)]
    laptop.default = "10.0.0.7"
    assert interfaces.shown_addresses() == ["10.0.0.7", "192.168.1.20"]


def test_a_host_on_two_adapters_is_listed_once_at_an_address_that_answers(laptop, clock):
    browser = Browser(47801)
    laptop.inbox = [ConnectionResetError(), (OFFER, "192.168.1.9"), (OFFER, "172.20.0.9")]
    assert [host.address for host in browser.poll(clock())] == ["192.168.1.9"]
    laptop.inbox = [(OFFER, "172.20.0.9")]
    assert [host.address for host in browser.poll(clock.advance(1.5))] == ["172.20.0.9"]


def test_the_list_is_bounded_and_one_address_cannot_fill_it(laptop, clock):
    browser = Browser(47801)
    laptop.inbox = [(replace(OFFER, id=str(n)), "192.168.1.66") for n in range(100)]
    assert len(browser.poll(clock())) == MAX_HOSTS_PER_ADDRESS
    laptop.inbox = [(replace(OFFER, id=f"x{n}"), f"192.168.1.{n}") for n in range(100)]
    assert len(browser.poll(clock())) == MAX_LISTED_HOSTS


def test_replies_go_only_to_local_networks_and_at_a_limited_rate(laptop, clock):
    beacon = Beacon(47801)
    laptop.inbox = [(Query(), "203.0.113.5"), (Query(), "192.168.2.5"), (OFFER, "192.168.1.5")]
    laptop.inbox += [(Query(), "192.168.1.66")] * 100 + [(Query(), "192.168.1.7")]
    beacon.answer(OFFER, clock())
    assert laptop.sent == ["192.168.1.66"] * 20 + ["192.168.1.7"]


def test_a_flood_is_read_over_several_polls(laptop, clock):
    browser = Browser(47801)
    laptop.inbox = [(OFFER, "192.168.1.66")] * 1000
    browser.poll(clock())
    assert 500 < len(laptop.inbox) < 1000


def test_a_guest_that_has_lost_its_host_follows_no_other(laptop, clock):
    finder = HostFinder("two", 47801)
    laptop.inbox = [(OFFER, "192.168.1.66")]
    assert finder.address(clock()) is None
    laptop.inbox = [(replace(OFFER, id="two"), "192.168.1.9")]
    assert finder.address(clock()) == Address("192.168.1.9", OFFER.port)
