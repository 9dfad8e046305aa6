"""The guest's side of the handshake.

The guest connects and sends Hello. The host answers Waiting while its player decides, and then
Welcome or Refuse. Waiting carries the host's nonce and the guest replies with its own, so that both
screens can show the check code (see `transport/tls.py`).
"""

import math
import secrets
from dataclasses import replace
from typing import NoReturn

from shadowbox.errors import ShadowboxError
from shadowbox.net import advice
from shadowbox.net.address import Address
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.dial import BackgroundDial
from shadowbox.net.transport.tls import NONCE_BYTES, check_code, commitment
from shadowbox.net.wire.limits import CONNECT_TIMEOUT_S, PROMPT_TIMEOUT_S
from shadowbox.net.wire.messages import Hello, Nonce, Refuse, Waiting, Welcome


class Handshake:
    def __init__(
        self, address: Address, hello: Hello, bind: str = "", host_system: str = ""
    ) -> None:
        self.address = address  # Once connected, this holds the host's IP address, not its name.
        self.code = ""  # There is one as soon as the host's player is being asked.
        self._nonce = secrets.token_bytes(NONCE_BYTES)
        self._hello = replace(hello, commitment=commitment(self._nonce))
        self._host_system = host_system
        self._dial = BackgroundDial(address, bind, CONNECT_TIMEOUT_S)
        self._connection: Connection | None = None
        self._deadline = math.inf

    def poll(self, now: float) -> tuple[Connection, Welcome] | None:
        """Return the connection once the host accepts. A failure raises an error with advice."""
        if self._dial.error:
            self._fail(advice.connect_failure(self._dial.error, self.address, self._host_system))
        if dialled := self._dial.take():
            self._connection, self._deadline = dialled, now + CONNECT_TIMEOUT_S
            self.address = Address(dialled.peer or self.address.host, self.address.port)
            dialled.send(self._hello)
        if (connection := self._connection) is None:
            return None
        match connection.receive(now, most=1):
            # A machine in the middle could otherwise avoid the check code by skipping Waiting.
            case [Welcome() as welcome] if self.code:
                self._connection = None
                return connection, welcome
            case [Refuse() as refuse]:
                self._fail(advice.refusal(refuse))
            case [Waiting(nonce)] if connection.certificate and not self.code:
                self.code = check_code(connection.certificate, self._nonce, nonce)
                self._deadline = now + PROMPT_TIMEOUT_S + CONNECT_TIMEOUT_S
                connection.send(Nonce(self._nonce))
            case _ if connection.closed or now >= self._deadline:
                self._fail(self._why_unanswered(connection))
        return None

    def close(self) -> None:
        self._dial.close()
        if self._connection:
            self._connection.close()

    def _why_unanswered(self, connection: Connection) -> str:
        if self.code:
            return "The host stopped hosting before answering. Ask them to host again."
        words = f"{self.address} did not answer as Shadowbox would. Check the address."
        if connection.closed and not connection.certificate:  # Version 1.0 hangs up on TLS.
            return f"{words} If it has Shadowbox 1.0, the host needs to update."
        return words

    def _fail(self, message: str) -> NoReturn:
        self.close()
        raise ShadowboxError(message)
