"""A real PhoneServer on loopback, and plain sockets that talk to it."""

import contextlib
import http.client
import socket

from bundle.phone_match import Phone
from shadowbox.phones.server import PhoneServer
from tests.support.clock import eventually

LOOPBACK, SECRET, KEY = "127.0.0.1", "abc234", b"k" * 32
SCREENS = {"newcomer": {"step": "join"}, "one": {"name": "One"}, "two": {"name": "Two"}}
JOIN = {"type": "join", "name": "A"}
TAP = {"type": "tap", "number": 1, "round": 2, "kind": "ready"}


class Stream:
    ENDED = "ended"

    def __init__(self, request, response):
        self.request, self.response = request, response

    def next(self):
        """Return the next screen, None for a ping, or ENDED."""
        line, _ = self.response.readline(), self.response.readline()
        return self.request.open_line(line) if line else self.ENDED


class PhoneSite(contextlib.ExitStack):
    """The phones `one` and `two` are in the room, and `newcomer` has only the code."""

    def __init__(self):
        super().__init__()
        self.server = PhoneServer(LOOPBACK, 0, SECRET, KEY)
        self.callback(self.server.close)
        self._links = self.enter_context(contextlib.ExitStack())
        self.host = f"{LOOPBACK}:{self.server.port}"
        self.one, self.two, self.newcomer = (Phone(f"http://{self.host}/#{SECRET}") for _ in "123")
        self.show()

    def show(self, **changes):
        """A phone whose screen is None is out of the room."""
        tokens = {"newcomer": None, "one": self.one.public.hex(), "two": self.two.public.hex()}
        screens = (SCREENS | changes).items()
        self.server.publish({tokens[name]: each for name, each in screens if each is not None})

    def listen(self, phone, **more):
        request = phone.seal()
        return Stream(request, self.ask(request.stream_path, **more))

    def hang_up(self):
        self._links.close()

    def connect(self, source=LOOPBACK):
        link = self._links.enter_context(socket.socket())
        link.settimeout(10)
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        link.bind((source, 0))
        link.connect((LOOPBACK, self.server.port))
        return link

    def send(self, path, body=None, source=LOOPBACK, **headers):
        """Return the socket. A body makes it a POST, and a header of None is left out."""
        data = body or b""
        headers = {"Host": self.host, "Content-Length": len(data)} | headers
        lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1"]
        lines += [f"{name}: {value}" for name, value in headers.items() if value is not None]
        link = self.connect(source)
        link.sendall("\r\n".join([*lines, "", ""]).encode() + data)
        return link

    def reply(self, link):
        response = self._links.enter_context(http.client.HTTPResponse(link))
        response.begin()
        return response

    def ask(self, *arguments, **more):
        return self.reply(self.send(*arguments, **more))

    def next_call(self):
        (call,) = eventually(self.server.take_calls, 10)
        return call


def wait_until_dropped(link):
    with contextlib.suppress(ConnectionError):
        while link.recv(65536):
            pass
