"""A real PhoneServer on loopback, and plain sockets that talk to it."""

import contextlib
import http.client
import json
import socket

from shadowbox.phones.admission import COOKIE
from shadowbox.phones.server import PhoneServer
from tests.support.clock import eventually

LOOPBACK, SECRET = "127.0.0.1", "abc234"
SCREENS = {None: {"step": "join"}, "one": {"name": "One"}, "two": {"name": "Two"}}
TAP = {"number": 1, "round": 2, "kind": "ready"}


class PhoneSite(contextlib.ExitStack):
    def __init__(self):
        super().__init__()
        self.server = PhoneServer(LOOPBACK, 0, SECRET)
        self.callback(self.server.close)
        self.server.publish(SCREENS)
        self.host = f"{LOOPBACK}:{self.server.port}"

    def connect(self, source=LOOPBACK):
        link = self.enter_context(socket.socket())
        link.settimeout(10)
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        link.bind((source, 0))
        link.connect((LOOPBACK, self.server.port))
        return link

    def send(self, path, body=None, token=None, source=LOOPBACK, **headers):
        """Return the socket. A body makes it a POST, and a header of None is left out."""
        data = json.dumps(body).encode() if isinstance(body, dict) else body or b""
        usual = {"Host": self.host, "Cookie": token and f"{COOKIE}={token}"}
        headers = usual | {"Content-Length": len(data)} | headers
        lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1"]
        lines += [f"{name}: {value}" for name, value in headers.items() if value is not None]
        link = self.connect(source)
        link.sendall("\r\n".join([*lines, "", ""]).encode() + data)
        return link

    def reply(self, link):
        response = self.enter_context(http.client.HTTPResponse(link))
        response.begin()
        return response

    def ask(self, *arguments, **more):
        return self.reply(self.send(*arguments, **more))

    def next_call(self):
        (call,) = eventually(self.server.take_calls, 10)
        return call


def next_event(stream):
    """Return the lines of the next event. There are none once the stream has ended."""
    return list(iter(lambda: stream.readline().decode().strip(), ""))


def next_screen(stream):
    (line,) = next_event(stream)
    return json.loads(line.removeprefix("data: "))


def wait_until_dropped(link):
    with contextlib.suppress(ConnectionError):
        while link.recv(65536):
            pass
