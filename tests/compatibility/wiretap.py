"""A relay between a guest and its host that records their messages, to show that video flowed.

The game's links are encrypted, so the relay ends the guest's TLS with a certificate of its own and
opens a second TLS connection to the host. People would see two different check codes, but
--autoplay does not compare them. A connection that starts in the clear stays in the clear.
"""

import contextlib
import select
import socket
import socketserver
import ssl
import threading

import msgpack

from shadowbox.net.transport.tls import Identity
from tests.support.lan import LOOPBACK

_TLS_FIRST_BYTE = b"\x16"
_POLL_S = 0.05
_STUCK_S = 60


class Direction:
    """The messages that one end of a connection has sent."""

    def __init__(self):
        self._messages = []
        self._unparsed = bytearray()

    def add(self, data):
        unparsed = self._unparsed
        unparsed += data
        while len(unparsed) >= (end := 4 + int.from_bytes(unparsed[:4], "big")):
            self._messages.append(msgpack.unpackb(unparsed[4:end]))
            del unparsed[:end]

    def sent(self, kind):
        return [message for message in self._messages if message["type"] == kind]

    def events(self):
        return [event["type"] for state in self.sent("state") for event in state["events"]]


class Connection:
    def __init__(self, encrypted):
        self.encrypted = encrypted
        self.guest, self.host = Direction(), Direction()


class Wiretap(socketserver.ThreadingTCPServer):
    """Once `silence_when(connection)` is true, that connection stays open and carries nothing."""

    def __init__(self, host_port, silence_when=lambda _: False):
        super().__init__((LOOPBACK, 0), socketserver.BaseRequestHandler)
        self.port = self.server_address[1]
        self.connections = []
        self._host_port, self._silence_when = host_port, silence_when
        self._tls_as_host = Identity().context
        self._tls_as_guest = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._tls_as_guest.check_hostname, self._tls_as_guest.verify_mode = False, ssl.CERT_NONE
        self._closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(_POLL_S,), name="wiretap").start()

    def __exit__(self, *_):
        self._closing.set()
        self.shutdown()
        self.server_close()

    def answered_with(self, kind):
        return [connection for connection in self.connections if connection.host.sent(kind)]

    def pictures_from(self, sender):
        """Return the pictures from the "guest" or the "host" that the other end acknowledged."""
        receiver = "host" if sender == "guest" else "guest"
        pictures = []
        for connection in self.connections:
            acknowledged = {ack["number"] for ack in getattr(connection, receiver).sent("ack")}
            sent = getattr(connection, sender).sent("picture")
            pictures += [picture for picture in sent if picture["number"] in acknowledged]
        return pictures

    def finish_request(self, guest, _address):
        # An OSError here is one end hanging up, as release 1 does on TLS. The other end sees that.
        with contextlib.suppress(OSError), contextlib.ExitStack() as stack:
            host = stack.enter_context(socket.socket())
            for sock in (guest, host):
                sock.settimeout(_STUCK_S)
                sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if encrypted := guest.recv(1, socket.MSG_PEEK) == _TLS_FIRST_BYTE:
                # This comes before connecting, because wrapping a socket that was reset leaks it.
                host = stack.enter_context(self._tls_as_guest.wrap_socket(host))
            host.connect((LOOPBACK, self._host_port))
            if encrypted:
                guest = stack.enter_context(self._tls_as_host.wrap_socket(guest, server_side=True))
            self.connections.append(connection := Connection(encrypted))
            self._relay(connection, guest, host)

    def _relay(self, connection, guest, host):
        routes = {guest: (host, connection.guest), host: (guest, connection.host)}
        while routes and not self._closing.is_set():
            if self._silence_when(connection):
                self._closing.wait()
                return
            for source in select.select(list(routes), [], [], _POLL_S)[0]:
                target, record = routes[source]
                data = _receive(source)
                record.add(data)
                _pass_on(data, target)
                if not data:
                    del routes[source]


def _receive(sock):
    try:
        return sock.recv(65536)  # This is more than a TLS record, so no bytes hide from select.
    except OSError:
        return b""


def _pass_on(data, sock):
    with contextlib.suppress(OSError):
        if data:
            sock.sendall(data)
        else:
            # SSLSocket.shutdown would also stop decrypting what has yet to arrive.
            socket.socket.shutdown(sock, socket.SHUT_WR)
