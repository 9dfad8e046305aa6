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
    """Blocks, on the name look-up too, so call it on a thread."""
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
    """How an accepted guest opens further connections to its host, for video and to resume."""

    address: Address
    bind: str
    token: bytes
    finder: HostFinder | None = None
    certificate: bytes | None = None  # of an encrypted link's host; no other is accepted

    def connect(self, timeout_s: float) -> Connection | None:
        """Blocks, so call it on a thread."""
        with contextlib.suppress(OSError):
            tls = Tls(pinned=self.certificate) if self.certificate else None
            return Connection(dial(self.address, self.bind, timeout_s), MAX_HELLO_BYTES, tls)
        return None

    def follow_host(self, now: float, silent: bool) -> None:
        """A silent host may have a new address, after a new lease or a change of Wi-Fi."""
        if self.finder and silent:
            self.address = self.finder.address(now) or self.address
        else:
            self.close()

    def close(self) -> None:
        if self.finder:
            self.finder.close()
