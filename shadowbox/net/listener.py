"""The host's listening port. Whoever has not been accepted gets no further than this file."""

import hmac
import secrets
import socket
from dataclasses import dataclass

from shadowbox.errors import ShadowboxError
from shadowbox.net.rate import RateByAddress
from shadowbox.net.transport.connection import Connection
from shadowbox.net.wire.limits import (
    HELLO_TIMEOUT_S,
    MAX_HELLO_BYTES,
    MAX_PENDING_CONNECTIONS,
    MAX_PROMPTS,
    PROMPT_BURST,
    PROMPT_REFILL_S,
    PROMPT_TIMEOUT_S,
    PROTOCOL,
)
from shadowbox.net.wire.messages import Hello, Refuse, Resume, VideoHello, Waiting, Welcome

_NEIGHBOURING_PORTS = 10
_TOKEN_BYTES = 16


@dataclass(frozen=True)
class _Stranger:
    connection: Connection
    address: str
    since: float


@dataclass(frozen=True)
class JoinRequest(_Stranger):
    """Someone who asked to play and is waiting for the host's answer."""

    hello: Hello


class Listener:
    def __init__(self, port: int, bind: str = "", move_if_taken: bool = True) -> None:
        self.requests: list[JoinRequest] = []
        self._socket = _listen(bind, port, move_if_taken)
        self.port: int = self._socket.getsockname()[1]
        self._strangers: list[_Stranger] = []
        self._prompts = RateByAddress(1 / PROMPT_REFILL_S, PROMPT_BURST)
        self._token: bytes | None = None

    @property
    def seat_taken(self) -> bool:
        return self._token is not None

    def poll(self, now: float) -> list[tuple[Connection, VideoHello | Resume]]:
        """Deal with newcomers. Returns the connections that showed the guest's token."""
        self._let_in(now)
        for knock in list(self.requests):
            knock.connection.receive(now)
            if knock.connection.closed or now - knock.since >= PROMPT_TIMEOUT_S:
                self.decline(knock, "unanswered")
        strangers, self._strangers = self._strangers, []
        return [(s.connection, asked) for s in strangers if (asked := self._hear(s, now))]

    def accept(self, knock: JoinRequest) -> Connection:
        self.requests.remove(knock)
        self._prompts.forget(knock.address)
        self._token = secrets.token_bytes(_TOKEN_BYTES)
        knock.connection.send(Welcome(self._token))
        for rest in list(self.requests):
            self.decline(rest, "full")
        return knock.connection

    def decline(self, knock: JoinRequest, reason: str = "declined") -> None:
        self.requests.remove(knock)
        _refuse(knock.connection, reason)

    def free_seat(self) -> None:
        self._token = None

    def close(self) -> None:
        for waiting in (*self._strangers, *self.requests):
            waiting.connection.close()
        self._strangers, self.requests = [], []
        self._socket.close()

    def _let_in(self, now: float) -> None:
        for _ in range(MAX_PENDING_CONNECTIONS):
            try:
                sock, (address, _) = self._socket.accept()
            except OSError:
                return
            self._strangers.append(_Stranger(Connection(sock, MAX_HELLO_BYTES), address, now))
            if len(self._strangers) > MAX_PENDING_CONNECTIONS:
                # The greediest address loses its oldest, so idlers cannot keep a friend out.
                addresses = [stranger.address for stranger in self._strangers]
                evicted = addresses.index(max(addresses, key=addresses.count))
                self._strangers.pop(evicted).connection.close()

    def _hear(self, stranger: _Stranger, now: float) -> VideoHello | Resume | None:
        """Act on a stranger's first message. Returns it if the stranger is the guest."""
        connection = stranger.connection
        match connection.receive(now, most=1):
            case [Hello() as hello]:
                self._knock(JoinRequest(connection, stranger.address, now, hello))
            case [VideoHello() | Resume() as asked] if self._is_guest(asked.token):
                return asked
            case [] | [None] if not connection.closed and now - stranger.since < HELLO_TIMEOUT_S:
                self._strangers.append(stranger)
            case _:
                connection.close()
        return None

    def _is_guest(self, token: bytes) -> bool:
        return self._token is not None and hmac.compare_digest(token, self._token)

    def _knock(self, knock: JoinRequest) -> None:
        already_asking = any(other.address == knock.address for other in self.requests)
        crowded = already_asking or len(self.requests) >= MAX_PROMPTS
        if knock.hello.protocol != PROTOCOL:
            _refuse(knock.connection, "version")
        elif self.seat_taken:
            _refuse(knock.connection, "full")
        elif crowded or not self._prompts.allow(knock.address, knock.since):
            _refuse(knock.connection, "wait")
        else:
            knock.connection.send(Waiting())
            self.requests.append(knock)


def _refuse(connection: Connection, reason: str) -> None:
    connection.send(Refuse(reason))
    connection.close()


def _listen(bind: str, port: int, move_if_taken: bool) -> socket.socket:
    neighbours = range(port + 1, min(port + _NEIGHBOURING_PORTS, 65536))
    cause = None
    for candidate in [port, *neighbours, 0] if move_if_taken else [port]:
        try:
            # create_server leaves out SO_REUSEADDR on Windows, where it would let a port be stolen.
            listener = socket.create_server((bind, candidate))
        except OSError as error:
            cause = error
        else:
            listener.setblocking(False)
            return listener
    why = str(cause and cause.strerror).partition(" (while")[0]
    raise ShadowboxError(f"Cannot listen on port {port}: {why}. Choose another with --port.")
