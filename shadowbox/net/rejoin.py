"""How a guest that was admitted gets back in, at any address and with no new request.

The host gave the guest a return token. The guest opens a new encrypted connection, and each side
proves that it has the token by signing that connection's certificate with it. The token itself is
never sent again. So a host that has restarted with a new certificate is still known, and a machine
in the middle, which has another certificate, can use neither proof.
"""

import hmac
from dataclasses import replace

from shadowbox.net.transport.background_dial import BackgroundDial
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.dial import Route
from shadowbox.net.wire.messages import Refuse, Rejoin, Welcome
from shadowbox.room.players import Machine

_RETRY_S = 1.0
_ANSWER_WAIT_S = 4.0


def guest_proof(token: bytes, certificate: bytes) -> bytes:
    return hmac.digest(token, b"guest" + certificate, "sha256")


def host_proof(token: bytes, certificate: bytes) -> bytes:
    return hmac.digest(token, b"host" + certificate, "sha256")


class Rejoiner:
    def __init__(self, route: Route, machine: Machine, return_token: bytes) -> None:
        self.route = replace(route)
        self.removed = False  # The host has said that there is no place for us any more.
        self.found_other_room = False  # Something answered that does not know our token.
        self._machine, self._token = machine, return_token
        self._dial = BackgroundDial(lambda: self.route.connect_unpinned(_RETRY_S))
        self._connection: Connection | None = None
        self._asked = False
        self._next_try_at = float("-inf")

    def poll(self, now: float) -> tuple[Connection, Welcome] | None:
        """Return the new connection once the host has proved itself. It tries until closed."""
        self.route.follow_host(now, silent=True)
        if self._connection:
            return self._converse(self._connection, now)
        if connection := self._dial.take():
            self._connection, self._asked = connection, False
            self._next_try_at = now + _ANSWER_WAIT_S
        elif now >= self._next_try_at and not self._dial.busy:
            self._next_try_at = now + _RETRY_S
            self._dial.start()
        return None

    def close(self) -> None:
        self._dial.close()
        self.route.close()
        if self._connection:
            self._connection.close()

    def _converse(self, connection: Connection, now: float) -> tuple[Connection, Welcome] | None:
        answers, certificate = connection.receive(now, most=1), connection.certificate
        if certificate and not self._asked:
            self._asked = True
            connection.send(Rejoin(self._machine, guest_proof(self._token, certificate)))
        if certificate and answers and isinstance(answer := answers[0], Welcome | Refuse):
            proved = hmac.compare_digest(answer.proof, host_proof(self._token, certificate))
            if proved and isinstance(answer, Welcome):
                self._connection = None
                return connection, answer
            self.removed, self.found_other_room = proved, not proved
        if answers or connection.closed or now >= self._next_try_at:
            connection.close()
            self._connection, self._next_try_at = None, now + _RETRY_S
        return None
