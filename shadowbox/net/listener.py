"""The host's listening port. Whoever has not been accepted gets no further than this file."""

import secrets
import socket
from collections.abc import Callable
from dataclasses import dataclass, replace

from shadowbox.errors import ShadowboxError
from shadowbox.net.rate import RateByAddress
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.tls import NONCE_BYTES, Identity, check_code, commitment
from shadowbox.net.wire.limits import (
    HELLO_TIMEOUT_S,
    MAX_HELLO_BYTES,
    MAX_PENDING_CONNECTIONS,
    MAX_PROMPTS,
    MAX_PROMPTS_PER_ADDRESS,
    PROMPT_BURST,
    PROMPT_REFILL_S,
    PROMPT_TIMEOUT_S,
    PROTOCOL,
)
from shadowbox.net.wire.messages import Hello, Nonce, Refuse, Resume, VideoHello, Waiting

_NEIGHBOURING_PORTS = 10


@dataclass(frozen=True)
class _Stranger:
    connection: Connection
    address: str
    since: float


@dataclass(frozen=True)
class JoinRequest(_Stranger):
    """Someone who asked to come in and is waiting for the host's answer."""

    hello: Hello
    nonce: bytes = b""  # the host's, for the check code
    code: str | None = None  # None if the link is not encrypted


Objection = Callable[[JoinRequest], str | None]
"""The reason to refuse a request without asking, if there is one."""


class Listener:
    def __init__(self, port: int, bind: str = "", move_if_taken: bool = True) -> None:
        self.requests: list[JoinRequest] = []
        self._identity = Identity()
        self._socket = _listen(bind, port, move_if_taken)
        self.port: int = self._socket.getsockname()[1]
        self._strangers: list[_Stranger] = []
        self._prompts = RateByAddress(1 / PROMPT_REFILL_S, PROMPT_BURST)

    def poll(
        self, now: float, objection: Objection = lambda _: None
    ) -> list[tuple[Connection, VideoHello | Resume]]:
        """Deal with newcomers. Returns the connections that showed a token, to be checked."""
        self._let_in(now)
        for request in list(self.requests):
            request.connection.receive(now)
            lapsed = request.connection.closed or now - request.since >= PROMPT_TIMEOUT_S
            if reason := "unanswered" if lapsed else objection(request):
                self.decline(request, reason)
        strangers, self._strangers = self._strangers, []
        return [
            (s.connection, asked) for s in strangers if (asked := self._hear(s, now, objection))
        ]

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
            self._strangers.append(
                _Stranger(Connection(sock, MAX_HELLO_BYTES, self._identity), address, now)
            )
            if len(self._strangers) > MAX_PENDING_CONNECTIONS:
                # The greediest address loses its oldest, so idlers cannot keep a friend out.
                addresses = [stranger.address for stranger in self._strangers]
                evicted = addresses.index(max(addresses, key=addresses.count))
                self._strangers.pop(evicted).connection.close()

    def _hear(
        self, stranger: _Stranger, now: float, objection: Objection
    ) -> VideoHello | Resume | None:
        """Act on a stranger's next message. Returns it if it claims to be a guest's."""
        connection = stranger.connection
        match connection.receive(now, most=1), stranger:
            case [Nonce(nonce)], JoinRequest() if commitment(nonce) == stranger.hello.commitment:
                code = check_code(self._identity.certificate, nonce, stranger.nonce)
                self._ask_host(replace(stranger, code=code))
            case [] | [None], _ if not connection.closed and now - stranger.since < HELLO_TIMEOUT_S:
                self._strangers.append(stranger)
            case _, JoinRequest():
                connection.close()
            case [Hello() as hello], _:
                self._greet(JoinRequest(connection, stranger.address, now, hello), objection)
            case [VideoHello() | Resume() as asked], _:
                return asked
            case _:
                connection.close()
        return None

    def _greet(self, request: JoinRequest, objection: Objection) -> None:
        connection = request.connection
        if reason := "version" if request.hello.protocol != PROTOCOL else objection(request):
            _refuse(connection, reason)
        # Counted before our nonce is sent, so that nobody can try for check codes unseen.
        elif not self._prompts.allow(request.address, request.since) or self._crowded(request):
            _refuse(connection, "wait")
        elif connection.certificate:
            request = replace(request, nonce=secrets.token_bytes(NONCE_BYTES))
            connection.send(Waiting(request.nonce))
            self._strangers.append(request)
        else:
            connection.send(Waiting())
            self.requests.append(request)

    def _ask_host(self, request: JoinRequest) -> None:
        if self._crowded(request):
            _refuse(request.connection, "wait")
        else:
            self.requests.append(request)

    def _crowded(self, request: JoinRequest) -> bool:
        neighbours = sum(other.address == request.address for other in self.requests)
        return neighbours >= MAX_PROMPTS_PER_ADDRESS or len(self.requests) >= MAX_PROMPTS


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
