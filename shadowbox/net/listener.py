"""The host's listening port, which holds every connection until the host has accepted it.

A new connection is pending until its first message arrives. After Hello, it stays pending for the
guest's nonce, which completes the check code, and then the host's player is asked about it.
VideoHello and Rejoin claim to come from a guest who is already in the room, so they go to the
caller, which checks them. Any other message, or none in time, closes the connection.
"""

import secrets
import socket
from collections.abc import Callable
from dataclasses import dataclass, replace

from shadowbox.errors import ShadowboxError
from shadowbox.net import advice
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.tls import NONCE_BYTES, Identity, Tls, check_code, commitment
from shadowbox.net.unfinished import UnfinishedHandshakes
from shadowbox.net.wire.limits import (
    HELLO_TIMEOUT_S,
    MAX_HELLO_BYTES,
    MAX_PENDING_CONNECTIONS,
    MAX_PROMPTS,
    MAX_PROMPTS_PER_ADDRESS,
    PROMPT_BURST,
    PROMPT_REFILL_S,
    PROMPT_SEEN_S,
    PROMPT_TIMEOUT_S,
    PROTOCOL,
)
from shadowbox.net.wire.messages import Hello, Nonce, Refuse, Rejoin, VideoHello, Waiting
from shadowbox.rate import Rate, RateByCaller

_PORTS_TO_TRY = 10
_VERSION_NOTICE_S = 20.0  # An old guest may try again every second.
Claim = VideoHello | Rejoin


@dataclass(frozen=True)
class _PendingConnection:
    connection: Connection
    address: str
    since: float


@dataclass(frozen=True)
class JoinRequest(_PendingConnection):
    """A guest has asked to join, and is waiting for the host's answer."""

    hello: Hello
    nonce: bytes = b""  # This is the host's nonce, which goes into the check code.
    code: str = ""


Objection = Callable[[JoinRequest], str | None]
"""Returns the reason to refuse a request without asking the host's player, or None."""


class Listener:
    def __init__(self, port: int, bind: str = "", move_if_taken: bool = True) -> None:
        self.requests: list[JoinRequest] = []
        self.notices: list[str] = []  # The caller takes these, and shows them to the host.
        self.unfinished = UnfinishedHandshakes()
        self._identity = Identity()
        self._socket = _listen(bind, port, move_if_taken)
        self.port: int = self._socket.getsockname()[1]
        self._pending: list[_PendingConnection] = []
        self._prompt_rate = RateByCaller(1 / PROMPT_REFILL_S, PROMPT_BURST)
        self._version_notices = Rate(1 / _VERSION_NOTICE_S, 2)

    def poll(
        self, now: float, objection: Objection = lambda _: None
    ) -> list[tuple[Connection, Claim]]:
        """Handle new connections. Return those that sent a token, which the caller must check."""
        self._accept_connections(now)
        for request in list(self.requests):
            request.connection.receive(now)
            lapsed = request.connection.closed or now - request.since >= PROMPT_TIMEOUT_S
            if request.connection.closed and now - request.since < PROMPT_SEEN_S:
                self.unfinished.add(now)
            if reason := "unanswered" if lapsed else objection(request):
                self.decline(request, reason)
        if warning := self.unfinished.take_warning(now):
            self.notices.append(warning)
        # Handshakes in progress are read first, so that a new one is judged with them all counted.
        unread = sorted(self._pending, key=lambda pending: not isinstance(pending, JoinRequest))
        self._pending = []
        return [
            (pending.connection, claim)
            for pending in unread
            if (claim := self._read_pending(pending, now, objection))
        ]

    def accept(self, request: JoinRequest) -> Connection:
        self.requests.remove(request)
        self._prompt_rate.forget(request.address)
        return request.connection

    def decline(self, request: JoinRequest, reason: str = "declined") -> None:
        self.requests.remove(request)
        _refuse(request.connection, reason)

    def close(self) -> None:
        for waiting in (*self._pending, *self.requests):
            waiting.connection.close()
        self._pending, self.requests = [], []
        self._socket.close()

    def _accept_connections(self, now: float) -> None:
        for _ in range(MAX_PENDING_CONNECTIONS):
            try:
                sock, (address, _) = self._socket.accept()
            except OSError:
                return
            connection = Connection(sock, MAX_HELLO_BYTES, Tls(self._identity))
            self._pending.append(_PendingConnection(connection, address, now))
            if len(self._pending) > MAX_PENDING_CONNECTIONS:
                # The address with the most connections loses its oldest one, so that one machine's
                # idle connections cannot keep a friend out.
                addresses = [pending.address for pending in self._pending]
                evicted = self._pending.pop(addresses.index(max(addresses, key=addresses.count)))
                evicted.connection.close()
                if isinstance(evicted, JoinRequest):
                    self.unfinished.add(now)

    def _read_pending(
        self, pending: _PendingConnection, now: float, objection: Objection
    ) -> Claim | None:
        """Act on the next message. Return it if it claims to come from an accepted guest."""
        connection = pending.connection
        match connection.receive(now, most=1), pending:
            case [Nonce(nonce)], JoinRequest() if commitment(nonce) == pending.hello.commitment:
                code = check_code(self._identity.certificate, nonce, pending.nonce)
                self._ask_host(replace(pending, code=code, since=now))
            case [] | [None], _ if not connection.closed and now - pending.since < HELLO_TIMEOUT_S:
                self._pending.append(pending)
            case _, JoinRequest():
                self.unfinished.add(now)
                connection.close()
            case [Hello() as hello], _ if hello.protocol != PROTOCOL:
                self._report_version(pending.address, hello.protocol, hello.release, now)
                _refuse(connection, "version")
            case [], _ if connection.unencrypted:
                self._report_version(pending.address, 1, "1.0", now)
            case [Hello() as hello], _:
                self._answer_hello(JoinRequest(connection, pending.address, now, hello), objection)
            case [VideoHello() | Rejoin() as claim], _:
                return claim
            case _:
                connection.close()
        return None

    def _report_version(self, address: str, protocol: int, release: str, now: float) -> None:
        if self._version_notices.allow(now):
            guest = f"The computer at {address}"
            self.notices.append(advice.version_clash(protocol, release, guest))

    def _answer_hello(self, request: JoinRequest, objection: Objection) -> None:
        connection, address = request.connection, request.address
        if reason := objection(request):
            _refuse(connection, reason)
        # A request counts against the rate before our nonce is sent. Otherwise a machine in the
        # middle could reconnect until it got the check code it wanted, with no prompt ever shown.
        elif (
            not self._prompt_rate.allow(address, request.since)
            or self._no_room_for(request)
            or self._too_many_unfinished(request.since)
        ):
            _refuse(connection, "wait")
        else:
            request = replace(request, nonce=secrets.token_bytes(NONCE_BYTES))
            connection.send(Waiting(request.nonce))
            self._pending.append(request)

    def _ask_host(self, request: JoinRequest) -> None:
        if self._no_room_for(request):
            self.unfinished.add(request.since)
            _refuse(request.connection, "wait")
        else:
            self.requests.append(request)

    def _too_many_unfinished(self, now: float) -> bool:
        in_progress = sum(isinstance(pending, JoinRequest) for pending in self._pending)
        return in_progress >= MAX_PROMPTS or self.unfinished.at_limit(now)

    def _no_room_for(self, request: JoinRequest) -> bool:
        same_address = sum(other.address == request.address for other in self.requests)
        return same_address >= MAX_PROMPTS_PER_ADDRESS or len(self.requests) >= MAX_PROMPTS


def _refuse(connection: Connection, reason: str) -> None:
    connection.send(Refuse(reason))
    connection.close()


def _listen(bind: str, port: int, move_if_taken: bool) -> socket.socket:
    next_ports = range(port + 1, min(port + _PORTS_TO_TRY, 65536))
    cause = None
    for candidate in [port, *next_ports, 0] if move_if_taken else [port]:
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
