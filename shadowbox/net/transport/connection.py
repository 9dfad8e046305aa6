"""One TLS connection that carries messages and never blocks."""

import contextlib
import socket
import ssl
import threading

from shadowbox.net.transport.tls import Tls
from shadowbox.net.wire.codec import decode, encode
from shadowbox.net.wire.framing import Deframer, frame
from shadowbox.net.wire.limits import (
    MAX_MESSAGES_PER_S,
    MAX_UNSENT_BYTES,
    MESSAGE_BURST,
    ProtocolError,
)
from shadowbox.net.wire.messages import Message, Refuse
from shadowbox.rate import Rate

_READ_BYTES = 256 * 1024  # A whole backlog, as after a sleep, is read at once.


class Connection:
    """Any thread may send; one thread receives. Failure is a state (`closed`), not an exception."""

    def __init__(self, sock: socket.socket, max_bytes: int, tls: Tls) -> None:
        self._tls = tls
        self.closed = False
        self.unencrypted = False  # The peer spoke without TLS, as version 1.0 does.
        self.fault: str | None = None  # This says how the peer broke the protocol, if it did.
        self._socket = sock
        self._deframer = Deframer(max_bytes)
        self._rate = Rate(MAX_MESSAGES_PER_S, MESSAGE_BURST)
        # A guest opens the handshake even if it has no message to send until that is done.
        self._unsent = bytearray(self._tls.encrypt())
        self._lock = threading.RLock()
        sock.setblocking(False)
        self.peer = ""
        with contextlib.suppress(OSError):  # Both calls can fail if the peer has already gone.
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.peer = sock.getpeername()[0]

    @property
    def certificate(self) -> bytes | None:
        """This is the host's certificate, once TLS has been set up."""
        return self._tls.certificate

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
            self._unsent += self._tls.encrypt(data)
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
        except OSError:
            data = b""
        if data:
            self._take(data)
        else:
            self.close()

    def _take(self, data: bytes) -> None:
        try:
            self._deframer.feed(self._tls.decrypt(data))
            self._unsent += self._tls.encrypt()
        except ssl.SSLError:
            self.unencrypted = not self.certificate and data[0] == 0
            if self.unencrypted:
                self._unsent += frame(encode(Refuse("version")))
                self._flush()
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
