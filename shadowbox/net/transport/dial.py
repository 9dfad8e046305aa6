"""Opening a connection to a host."""

import contextlib
import socket
from dataclasses import dataclass

from shadowbox.net.address import Address
from shadowbox.net.discovery import HostFinder
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.tls import Tls
from shadowbox.net.wire.limits import CONNECT_TIMEOUT_S, MAX_HELLO_BYTES


def dial(address: Address, bind: str, timeout_s: float = CONNECT_TIMEOUT_S) -> socket.socket:
    """Connect to `address`. This blocks, as does looking up a name, so call it on a thread."""
    sock = socket.socket(socket.AF_INET, socket.SOCK_STREAM)
    try:
        sock.settimeout(timeout_s)
        if bind:
            sock.bind((bind, 0))
        sock.connect((socket.gethostbyname(address.host), address.port))
    except (OSError, UnicodeError):
        sock.close()
        raise
    return sock


@dataclass
class Route:
    """Lets an accepted guest open more connections to its host, for video or to resume the link."""

    address: Address
    bind: str
    token: bytes
    finder: HostFinder | None = None
    certificate: bytes | None = None  # If the link is encrypted, the host must show this again.

    def connect(self, timeout_s: float) -> Connection | None:
        """Return a new connection, or None on failure. This blocks, so call it on a thread."""
        return self._open(Tls(pinned=self.certificate) if self.certificate else None, timeout_s)

    def connect_unpinned(self, timeout_s: float) -> Connection | None:
        """Connect to any certificate. The caller must check who has answered."""
        return self._open(Tls(), timeout_s)

    def _open(self, tls: Tls | None, timeout_s: float) -> Connection | None:
        with contextlib.suppress(OSError):
            return Connection(dial(self.address, self.bind, timeout_s), MAX_HELLO_BYTES, tls)
        return None

    def follow_host(self, now: float, silent: bool) -> None:
        """Look for the host while it is silent. DHCP or another Wi-Fi may have moved it."""
        if self.finder and silent:
            self.address = self.finder.address(now) or self.address
        else:
            self.close()

    def close(self) -> None:
        if self.finder:
            self.finder.close()
