"""Opening a connection to a host."""

import contextlib
import socket
import threading
from dataclasses import dataclass

from shadowbox.net.address import Address
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.tls import Tls
from shadowbox.net.wire.limits import MAX_HELLO_BYTES


def dial(address: Address, bind: str, timeout_s: float, pinned: bytes | None = None) -> Connection:
    """Connect to `address`. This blocks, as does looking up a name, so call it on a thread."""
    with contextlib.ExitStack() as on_failure:
        sock = on_failure.enter_context(socket.socket(socket.AF_INET, socket.SOCK_STREAM))
        sock.settimeout(timeout_s)
        if bind:
            sock.bind((bind, 0))
        sock.connect((socket.gethostbyname(address.host), address.port))
        on_failure.pop_all()
    return Connection(sock, MAX_HELLO_BYTES, Tls(pinned=pinned))


@dataclass(frozen=True)
class Route:
    """All that an accepted guest needs to open a connection for video."""

    address: Address
    bind: str
    token: bytes
    certificate: bytes | None  # The host must show this again before it is sent the token.


class BackgroundDial:
    """Makes one try at connecting, on a thread, for a loop that must not wait."""

    def __init__(self, address: Address, bind: str, timeout_s: float) -> None:
        self.done = False
        self.error: Exception | None = None
        self._connection: Connection | None = None
        self._lock = threading.Lock()
        self._closed = False
        arguments = address, bind, timeout_s
        threading.Thread(target=self._dial, args=arguments, name="dial", daemon=True).start()

    def take(self) -> Connection | None:
        with self._lock:
            connection, self._connection = self._connection, None
        return connection

    def close(self) -> None:
        self._closed = True
        if connection := self.take():
            connection.close()

    def _dial(self, address: Address, bind: str, timeout_s: float) -> None:
        try:
            self._connection = dial(address, bind, timeout_s)
        except (OSError, UnicodeError) as error:
            self.error = error
        self.done = True
        if self._closed:
            self.close()
