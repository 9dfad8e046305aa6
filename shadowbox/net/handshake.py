"""The guest's side of the handshake.

A thread connects and sends Hello. The host answers Waiting while its player decides, and then
Welcome or Refuse. On an encrypted link, Waiting carries the host's nonce and the guest replies with
its own, so that both screens can show the check code (see `transport/tls.py`).
"""

import secrets
import threading
from dataclasses import replace

from shadowbox.errors import ShadowboxError
from shadowbox.net import advice
from shadowbox.net.address import Address
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.dial import dial
from shadowbox.net.transport.tls import NONCE_BYTES, Tls, check_code, commitment
from shadowbox.net.wire.limits import (
    CONNECT_TIMEOUT_S,
    MAX_HELLO_BYTES,
    PROMPT_TIMEOUT_S,
    PROTOCOL,
)
from shadowbox.net.wire.messages import Hello, Nonce, Refuse, Waiting, Welcome


class NoEncryptionError(ShadowboxError):
    """The host closed the connection when it was offered TLS, as release 1 does."""


class Handshake:
    def __init__(
        self,
        address: Address,
        hello: Hello,
        bind: str = "",
        host_system: str = "",
        encrypted: bool = True,
    ) -> None:
        self.address = address  # Once connected, this holds the host's IP address, not its name.
        self.waiting = False  # This is true once the host's player is being asked.
        self.code: str | None = None  # The player compares this with the host's screen.
        self._host_system, self._fell_back = host_system, hello.fell_back
        self._nonce = secrets.token_bytes(NONCE_BYTES) if encrypted else b""
        self._connection: Connection | None = None
        self._failure: ShadowboxError | None = None
        self._deadline: float | None = None
        self._abandoned = False
        self._lock = threading.Lock()
        hello = replace(hello, commitment=commitment(self._nonce)) if encrypted else hello
        threading.Thread(target=self._connect, args=(hello, bind), name="dial", daemon=True).start()

    def poll(self, now: float) -> tuple[Connection, Welcome] | None:
        """Return the connection once the host accepts. A failure raises an error with advice."""
        if self._failure:
            raise self._failure
        connection = self._connection
        if connection is None:
            return None
        if self._deadline is None:
            self._deadline = now + CONNECT_TIMEOUT_S
        match connection.receive(now, most=1):
            case [Welcome() as welcome] if objection := self._objection(welcome):
                self._fail(objection)
            # A machine in the middle could avoid the check code by skipping Waiting, so an
            # encrypted link is accepted only once it has a code.
            case [Welcome() as welcome] if self.code or not self._nonce:
                self._connection = None
                return connection, welcome
            case [Refuse() as refuse]:
                self._fail(advice.refusal(refuse))
            case [Waiting(nonce)] if not self.waiting:
                self._start_waiting(connection, nonce, now)
            case [] if connection.closed and self._nonce and not connection.certificate:
                self._fail(f"{self.address} would not encrypt the link.", NoEncryptionError)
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

    def _objection(self, welcome: Welcome) -> str | None:
        if welcome.protocol != PROTOCOL:
            return advice.version_clash(welcome.protocol, welcome.release)
        # Every host with this capability encrypts, so something else has broken that off.
        if self._fell_back and "room" in welcome.capabilities:
            return advice.refusal(Refuse("downgraded"))
        return None

    def _start_waiting(self, connection: Connection, host_nonce: bytes, now: float) -> None:
        self.waiting, self._deadline = True, now + PROMPT_TIMEOUT_S + CONNECT_TIMEOUT_S
        if connection.certificate:
            self.code = check_code(connection.certificate, self._nonce, host_nonce)
            connection.send(Nonce(self._nonce))

    def _fail(self, message: str, kind: type[ShadowboxError] = ShadowboxError) -> None:
        self._failure = kind(message)
        self.close()

    def _connect(self, hello: Hello, bind: str) -> None:
        try:
            sock = dial(self.address, bind)
        except (OSError, UnicodeError) as error:
            self._failure = ShadowboxError(
                advice.connect_failure(error, self.address, self._host_system)
            )
            return
        connection = Connection(sock, MAX_HELLO_BYTES, Tls() if self._nonce else None)
        with self._lock:
            if self._abandoned:
                connection.close()
                return
            self.address = Address(connection.peer or self.address.host, self.address.port)
            connection.send(hello)
            self._connection = connection
