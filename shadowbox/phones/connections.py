"""Limits how many connections are open and for how long, which aiohttp does not do.

A `Connection` stands between asyncio and aiohttp's protocol. Each has one deadline, which moves
only when a request has been answered or an event has been sent. That one rule drops connections
that are idle, that send slowly, and that have stopped reading.
"""

import asyncio
import socket
from collections.abc import Callable
from typing import cast

from shadowbox.phones import limits

_SEND_BUFFER_BYTES = 16_384  # The system would otherwise queue megabytes of old screens.
_BUSY = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"


class Connection(asyncio.Protocol):
    def __init__(self, opened: set["Connection"], make_http: Callable[[], asyncio.Protocol]):
        self.address = ""
        self.own_address = ""  # This is the one of this machine's addresses that the phone used.
        self.own_port = 0
        self._opened, self._make_http = opened, make_http
        self._http = asyncio.Protocol()  # A refused connection keeps this one, which does nothing.
        self._unanswered_bytes = 0
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        peer = transport.get_extra_info("peername")  # It is None if the phone has already gone.
        if peer is None or not self._has_room_for(peer[0]):
            self._transport.write(_BUSY)
            transport.close()
            return
        self.address = peer[0]
        self.own_address, self.own_port = transport.get_extra_info("sockname")[:2]
        self._opened.add(self)
        self.extend_deadline()
        self._http = self._make_http()
        self._http.connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._opened.discard(self)
        if self._deadline:
            self._deadline.cancel()
        self._http.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unanswered_bytes += len(data)
        if self._unanswered_bytes > limits.MOST_REQUEST_BYTES:
            self.drop()
        else:
            self._http.data_received(data)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def extend_deadline(self) -> None:
        self._unanswered_bytes = 0
        if self._deadline:
            self._deadline.cancel()
        self._deadline = asyncio.get_running_loop().call_later(limits.PATIENCE_S, self.drop)

    def queue_little(self) -> None:
        """Make a writer wait as soon as the phone falls behind."""
        own_socket = self._transport.get_extra_info("socket")
        own_socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        self._transport.set_write_buffer_limits(0)

    def drop(self) -> None:
        self._transport.abort()

    def _has_room_for(self, address: str) -> bool:
        neighbours = sum(each.address == address for each in self._opened)
        return (
            len(self._opened) < limits.MOST_CONNECTIONS
            and neighbours < limits.MOST_CONNECTIONS_BY_ADDRESS
        )
