"""Finding hosts: the joiner asks on every interface, and each host answers by unicast.

That direction matters: Windows Firewall admits unicast replies to a broadcast without a prompt.
"""

import contextlib
import errno
import socket
from collections.abc import Iterator
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface

from shadowbox.net.address import Address
from shadowbox.net.interfaces import broadcast_address, local_interfaces
from shadowbox.net.wire.codec import decode, encode
from shadowbox.net.wire.framing import pack, unpack
from shadowbox.net.wire.limits import (
    MAX_DATAGRAM_BYTES,
    MAX_DISCOVERY_REPLIES_PER_S,
    MAX_HOSTS_PER_ADDRESS,
    MAX_LISTED_HOSTS,
    PROTOCOL,
    ProtocolError,
)
from shadowbox.net.wire.messages import Offer, Query
from shadowbox.rate import RateByCaller

QUERY_INTERVAL_S = 0.4
LISTED_FOR_S = 2.5
_MAGIC = b"SHBX"
_INTERFACES_REFRESH_S = 2.0
_DATAGRAMS_PER_POLL = 128  # This limit stops a flood from holding up the caller's loop.


def to_datagram(message: Query | Offer) -> bytes:
    return _MAGIC + pack(encode(message))


def from_datagram(data: bytes) -> Query | Offer | None:
    if len(data) > MAX_DATAGRAM_BYTES or not data.startswith(_MAGIC):
        return None
    try:
        message = decode(unpack(data[len(_MAGIC) :]))
    except ProtocolError:
        return None
    return message if isinstance(message, Query | Offer) else None


class _LocalNetworks:
    """Lists the local interfaces again every few seconds, since Wi-Fi and VPNs come and go."""

    def __init__(self, bind: str) -> None:
        self._bind = bind
        self._interfaces: list[IPv4Interface] = []
        self._listed_at = float("-inf")

    def interfaces(self, now: float) -> list[IPv4Interface]:
        if now - self._listed_at >= _INTERFACES_REFRESH_S:
            self._interfaces, self._listed_at = local_interfaces(self._bind), now
        return self._interfaces

    def contain(self, address: str, now: float) -> bool:
        return any(IPv4Address(address) in interface.network for interface in self.interfaces(now))


class Beacon:
    """Answers joiners' queries for a host.

    If the port cannot be opened, `listening` is false and guests must type the host's address.
    """

    def __init__(self, port: int, bind: str = "") -> None:
        self._networks = _LocalNetworks(bind)
        self._reply_rate = RateByCaller(
            MAX_DISCOVERY_REPLIES_PER_S, 2 * MAX_DISCOVERY_REPLIES_PER_S
        )
        self._sockets: list[socket.socket] = []
        # Outside Windows, a socket that is bound to one address hears no broadcasts, so a second
        # socket is bound to the broadcast address.
        broadcasts = map(broadcast_address, local_interfaces(bind) if bind else [])
        for address in [bind, *filter(None, broadcasts)]:
            try:
                self._sockets.append(_udp_socket(address, port, shared=True))
            except OSError:
                break

    @property
    def listening(self) -> bool:
        return bool(self._sockets)

    def answer(self, offer: Offer, now: float) -> None:
        for sock in self._sockets:
            for message, (address, port) in _read_datagrams(sock):
                is_local_query = isinstance(message, Query) and self._networks.contain(address, now)
                if is_local_query and self._reply_rate.allow(address, now):
                    with contextlib.suppress(OSError):
                        self._sockets[0].sendto(to_datagram(offer), (address, port))

    def close(self) -> None:
        while self._sockets:
            self._sockets.pop().close()


@dataclass(frozen=True)
class FoundHost:
    offer: Offer
    address: str
    seen_at: float

    @property
    def where(self) -> Address:
        return Address(self.address, self.offer.port)

    @property
    def compatible(self) -> bool:
        return self.offer.protocol == PROTOCOL


class Browser:
    """Keeps a joiner's list of the hosts that are answering, in the order that they were found."""

    def __init__(self, port: int, bind: str = "") -> None:
        self.blocked = False  # macOS refuses every send until the player allows Local Network.
        self._port = port
        self._networks = _LocalNetworks(bind)
        self._socket = _udp_socket(bind, 0, shared=False)
        self._hosts: dict[str, FoundHost] = {}
        self._queried_at = float("-inf")

    def poll(self, now: float) -> list[FoundHost]:
        if now - self._queried_at >= QUERY_INTERVAL_S:
            self._queried_at = now
            self._send_queries(now)
        self._hosts = {k: h for k, h in self._hosts.items() if now - h.seen_at < LISTED_FOR_S}
        for message, (address, _) in _read_datagrams(self._socket):
            if isinstance(message, Offer):
                self._add_host(FoundHost(message, address, now))
        return list(self._hosts.values())

    def close(self) -> None:
        self._socket.close()

    def _send_queries(self, now: float) -> None:
        # Each interface gets its own query, because a broadcast to 255.255.255.255 would leave by
        # only one of them, often a VPN's.
        self.blocked = False
        for interface in self._networks.interfaces(now):
            # Only Linux broadcasts on loopback, so the loopback address is also asked directly.
            loopback = str(interface.ip) if interface.ip.is_loopback else None
            for target in filter(None, (broadcast_address(interface), loopback)):
                try:
                    self._socket.sendto(to_datagram(Query()), (target, self._port))
                except OSError as error:
                    self.blocked |= loopback is None and error.errno == errno.EHOSTUNREACH

    def _add_host(self, found: FoundHost) -> None:
        known = self._hosts.get(found.offer.id)
        if known is None:
            same_address = sum(host.address == found.address for host in self._hosts.values())
            if len(self._hosts) >= MAX_LISTED_HOSTS or same_address >= MAX_HOSTS_PER_ADDRESS:
                return
        elif known.address != found.address and found.seen_at - known.seen_at < LISTED_FOR_S / 2:
            return  # The host has two adapters. The first address is kept while it still answers.
        self._hosts[found.offer.id] = found


class HostFinder:
    """Finds the current address of the host that has a given id."""

    def __init__(self, host_id: str, port: int, bind: str = "") -> None:
        self._id, self._port, self._bind = host_id, port, bind
        self._browser: Browser | None = None

    def address(self, now: float) -> Address | None:
        with contextlib.suppress(OSError):
            self._browser = self._browser or Browser(self._port, self._bind)
        hosts = self._browser.poll(now) if self._browser else []
        return next((host.where for host in hosts if host.offer.id == self._id), None)

    def close(self) -> None:
        if self._browser:
            self._browser.close()
        self._browser = None


def _udp_socket(address: str, port: int, shared: bool) -> socket.socket:
    sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        sock.setblocking(False)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        # Several hosts on one PC share the port. macOS needs the second option; Windows lacks it.
        for option in ("SO_REUSEADDR", "SO_REUSEPORT") if shared else ():
            with contextlib.suppress(AttributeError, OSError):
                sock.setsockopt(socket.SOL_SOCKET, getattr(socket, option), 1)
        sock.bind((address, port))
    except OSError:
        sock.close()
        raise
    return sock


def _read_datagrams(sock: socket.socket) -> Iterator[tuple[Query | Offer | None, tuple[str, int]]]:
    for _ in range(_DATAGRAMS_PER_POLL):
        try:
            data, sender = sock.recvfrom(MAX_DATAGRAM_BYTES + 1)
        except BlockingIOError:
            return
        except OSError:
            # Windows raises here for an oversized datagram, or an earlier send to a closed port.
            continue
        yield from_datagram(data), sender
