"""The guest's side of the handshake."""

import threading

from shadowbox.errors import ShadowboxError
from shadowbox.net import advice
from shadowbox.net.address import Address
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.dial import dial
from shadowbox.net.wire.limits import (
    CONNECT_TIMEOUT_S,
    MAX_HELLO_BYTES,
    PROMPT_TIMEOUT_S,
    PROTOCOL,
)
from shadowbox.net.wire.messages import Hello, Refuse, Waiting, Welcome


class Handshake:
    def __init__(self, address: Address, name: str, bind: str = "", host_system: str = "") -> None:
        self._host_system = host_system
        self.address = address  # once connected, in numbers
        self.waiting = False  # for the host's player to answer
        self._connection: Connection | None = None
        self._failure: str | None = None
        self._deadline: float | None = None
        self._abandoned = False
        self._lock = threading.Lock()
        threading.Thread(target=self._connect, args=(name, bind), name="dial", daemon=True).start()

    def poll(self, now: float) -> tuple[Connection, Welcome] | None:
        """The connection once accepted. Raises, with advice, if that will not happen."""
        if self._failure:
            raise ShadowboxError(self._failure)
        connection = self._connection
        if connection is None:
            return None
        if self._deadline is None:
            self._deadline = now + CONNECT_TIMEOUT_S
        match connection.receive(now, most=1):
            case [Welcome() as welcome] if welcome.protocol == PROTOCOL:
                self._connection = None
                return connection, welcome
            case [Welcome() as welcome]:
                self._fail(advice.version_clash(welcome.protocol, welcome.release))
            case [Refuse() as refuse]:
                self._fail(advice.refusal(refuse))
            case [Waiting()] if not self.waiting:
                self.waiting, self._deadline = True, now + PROMPT_TIMEOUT_S + CONNECT_TIMEOUT_S
            case _ if connection.closed or now >= self._deadline:
                self._fail(
                    "The host stopped hosting before answering. Ask them to host again."
                    if self.waiting
                    else f"{self.address} did not answer as Shadowbox would. Check the address."
                )
        return None

    def close(self) -> None:
        with self._lock:
            self._abandoned = True
            if self._connection:
                self._connection.close()

    def _fail(self, message: str) -> None:
        self._failure = message
        self.close()

    def _connect(self, name: str, bind: str) -> None:
        try:
            sock = dial(self.address, bind)
        except (OSError, UnicodeError) as error:
            self._failure = advice.connect_failure(error, self.address, self._host_system)
            return
        connection = Connection(sock, MAX_HELLO_BYTES)
        with self._lock:
            if self._abandoned:
                connection.close()
                return
            self.address = Address(connection.peer or self.address.host, self.address.port)
            connection.send(Hello(name))
            self._connection = connection
