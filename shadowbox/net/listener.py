"""The host's listening port. Whoever has not been accepted gets no further than this file."""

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
from shadowbox.net.wire.messages import Hello, Refuse, Resume, VideoHello, Waiting

_NEIGHBOURING_PORTS = 10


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

    def poll(self, now: float, full: bool = False) -> list[tuple[Connection, VideoHello | Resume]]:
        """Deal with newcomers. Returns the connections that showed a token, to be checked."""
        self._let_in(now)
        for request in list(self.requests):
            request.connection.receive(now)
            if full:
                self.decline(request, "full")
                continue
            if request.connection.closed or now - request.since >= PROMPT_TIMEOUT_S:
                self.decline(request, "unanswered")
        strangers, self._strangers = self._strangers, []
        return [(s.connection, asked) for s in strangers if (asked := self._hear(s, now, full))]

    def accept(self, request: JoinRequest) -> Connection:
        self.requests.remove(request)
        self._prompts.forget(request.address)
        return request.connection

    def decline(self, request: JoinRequest, reason: str = "declined") -> None:
        self.requests.remove(request)
        _refuse(request.connection, reason)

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

    def _hear(self, stranger: _Stranger, now: float, full: bool) -> VideoHello | Resume | None:
        """Act on a stranger's first message. Returns it if it claims to be a guest's."""
        connection = stranger.connection
        match connection.receive(now, most=1):
            case [Hello() as hello]:
                self._ask_host(JoinRequest(connection, stranger.address, now, hello), full)
            case [VideoHello() | Resume() as asked]:
                return asked
            case [] | [None] if not connection.closed and now - stranger.since < HELLO_TIMEOUT_S:
                self._strangers.append(stranger)
            case _:
                connection.close()
        return None

    def _ask_host(self, request: JoinRequest, full: bool) -> None:
        already_asking = any(other.address == request.address for other in self.requests)
        crowded = already_asking or len(self.requests) >= MAX_PROMPTS
        if request.hello.protocol != PROTOCOL:
            _refuse(request.connection, "version")
        elif full:
            _refuse(request.connection, "full")
        elif crowded or not self._prompts.allow(request.address, request.since):
            _refuse(request.connection, "wait")
        else:
            request.connection.send(Waiting())
            self.requests.append(request)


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
