"""One TCP connection that carries messages and never blocks."""

import contextlib
import socket
import ssl
import threading

from shadowbox.net.transport.tls import FIRST_BYTE, Identity, Tls
from shadowbox.net.wire.codec import decode, encode
from shadowbox.net.wire.framing import Deframer, frame
from shadowbox.net.wire.limits import (
    MAX_MESSAGES_PER_S,
    MAX_UNSENT_BYTES,
    MESSAGE_BURST,
    ProtocolError,
)
from shadowbox.net.wire.messages import Message
from shadowbox.rate import Rate

_READ_BYTES = 256 * 1024  # A whole backlog, as after a sleep, is read at once.


class Connection:
    """Any thread may send; one thread receives. Failure is a state (`closed`), not an exception."""

    def __init__(
        self, sock: socket.socket, max_bytes: int, tls: Tls | Identity | None = None
    ) -> None:
        """A host passes its identity, and encrypts if the peer's first byte starts TLS."""
        self._tls = tls if isinstance(tls, Tls) else None
        self._identity = tls if isinstance(tls, Identity) else None
        self.closed = False
        self.broken = False  # Our own network failed, so the peer may still be there.
        self.fault: str | None = None  # This says how the peer broke the protocol, if it did.
        self._socket = sock
        self._deframer = Deframer(max_bytes)
        self._rate = Rate(MAX_MESSAGES_PER_S, MESSAGE_BURST)
        # A guest opens the handshake even if it has no message to send until that is done.
        self._unsent = bytearray(self._tls.encrypt() if self._tls else b"")
        self._lock = threading.RLock()
        sock.setblocking(False)
        self.peer = ""
        with contextlib.suppress(OSError):  # Both calls can fail if the peer has already gone.
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.peer = sock.getpeername()[0]

    @property
    def certificate(self) -> bytes | None:
        """This is the host's certificate, once the connection is encrypted."""
        return self._tls.certificate if self._tls else None

    @property
    def has_unsent(self) -> bool:
        return bool(self._unsent)

    def fileno(self) -> int:
        return self._socket.fileno()

    def allow_bytes(self, max_bytes: int) -> None:
        self._deframer.max_bytes = max_bytes

    def send(self, message: Message) -> None:
        data = frame(encode(message))
        with self._lock:
            if self.closed:
                return
            self._unsent += self._tls.encrypt(data) if self._tls else data
            self._flush()
            if len(self._unsent) > MAX_UNSENT_BYTES:
                self.drop("it stopped reading")

    def receive(self, now: float, most: int | None = None) -> list[Message | None]:
        """Return what has arrived. None stands for a message of a type that we do not know."""
        messages: list[Message | None] = []
        with self._lock:
            self._flush()
            if self.fault:
                return messages
            self._read()
            try:
                while len(messages) != most and (raw := self._deframer.next()) is not None:
                    messages.append(decode(raw))
                if messages and not self._rate.allow(now, len(messages)):
                    messages.clear()
                    raise ProtocolError("it sent too many messages")
            except ProtocolError as error:
                self.drop(str(error))
        return messages

    def drop(self, fault: str) -> None:
        self.fault = self.fault or fault
        self.close()

    def close(self) -> None:
        with self._lock:
            if self.closed:
                return
            self.closed = True
            with contextlib.suppress(OSError):
                self._socket.shutdown(socket.SHUT_WR)
                # Closing with unread bytes sends a reset, which can destroy our last message.
                self._socket.recv(_READ_BYTES)
            self._socket.close()

    def _read(self) -> None:
        if self.closed or self._deframer.full:
            return
        try:
            data = self._socket.recv(_READ_BYTES)
        except BlockingIOError:
            return
        except OSError as error:
            self.broken = not isinstance(error, ConnectionResetError | BrokenPipeError)
            data = b""
        if data:
            self._take(data)
        else:
            self.close()

    def _take(self, data: bytes) -> None:
        identity, self._identity = self._identity, None
        if identity and data[0] == FIRST_BYTE:
            self._tls = Tls(identity)
        if self._tls is None:
            self._deframer.feed(data)
            return
        try:
            self._deframer.feed(self._tls.decrypt(data))
            self._unsent += self._tls.encrypt()
        except ssl.SSLError:
            self.broken = True  # The data may have been damaged on the way, so the link may resume.
            self.close()
        self._flush()

    def _flush(self) -> None:
        try:
            while self._unsent and not self.closed:
                del self._unsent[: self._socket.send(self._unsent)]
        except BlockingIOError:
            return
        except OSError:
            pass  # The peer's last messages may still be unread, and reading will find the end.
        self._unsent.clear()
