"""The web server for phones. It runs on its own thread, so the game loop never waits for one."""

import asyncio
import contextlib
import logging
import socket
import threading
from collections.abc import Mapping
from functools import partial
from typing import Any

from aiohttp import web

from shadowbox.errors import ShadowboxError
from shadowbox.phones import limits
from shadowbox.phones.connections import Connection
from shadowbox.phones.exchange import Exchange
from shadowbox.phones.messages import Call, Screen, Token
from shadowbox.phones.routes import Routes

_PORT_RETRY_S = 0.5
_LAST_SCREEN_S = 0.5  # A stream that is cut at once can lose the screen that names the champion.

_log = logging.getLogger(__name__)
# aiohttp quotes a malformed request in its log, and a mistyped address may hold the code.
_unheard = logging.getLogger(f"{__name__}.aiohttp")
_unheard.disabled = True


class PhoneServer:
    """This is the real `PhoneGateway`."""

    def __init__(self, bind: str, port: int, secret: str, key: bytes) -> None:
        listener = _listen(bind, port)
        self.port: int = listener.getsockname()[1]
        self._loop = asyncio.SelectorEventLoop()  # This loop behaves alike on every system.
        self._loop.set_exception_handler(_log_quietly)
        self._exchange = Exchange(self._loop, secret)
        self._routes = Routes(self._exchange, key)
        self._bind = bind
        self._wanted_port: int | None = None
        self._closing = asyncio.Event()
        self._thread = threading.Thread(
            target=self._run, args=(listener,), name="phones", daemon=True
        )
        self._thread.start()
        _log.info("Listening for phones on port %d.", self.port)

    @property
    def secret(self) -> str:
        return self._exchange.secret

    @secret.setter
    def secret(self, secret: str) -> None:
        self._exchange.secret = secret
        self._exchange.announce_change()

    @property
    def why_out(self) -> Mapping[Token, str]:
        return self._exchange.why_out

    @why_out.setter
    def why_out(self, why_out: Mapping[Token, str]) -> None:
        self._exchange.why_out = dict(why_out)

    @property
    def connected(self) -> frozenset[Token]:
        return self._exchange.connected

    def take_calls(self) -> list[Call]:
        return self._exchange.take_calls()

    def publish(self, screens: Mapping[Token | None, Screen]) -> None:
        self._exchange.screens = dict(screens)
        self._exchange.announce_change()

    def return_to(self, port: int) -> None:
        """Listen on `port` as well, once it is free. It then becomes `self.port`."""
        self._wanted_port = port

    def close(self) -> None:
        """Every connection is cut after a moment, so no phone can hold this up."""
        self._exchange.on_server_thread(self._closing.set)
        self._thread.join()

    def _run(self, listener: socket.socket) -> None:
        with listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        http = web.Server(
            self._routes.handle,
            handler_cancellation=True,
            access_log=None,
            logger=_unheard,
            auto_decompress=False,
            max_headers=limits.MOST_HEADERS,
            max_line_size=limits.MOST_LINE_BYTES,
            max_field_size=limits.MOST_REQUEST_BYTES,
        )
        opened: set[Connection] = set()
        accept = partial(self._loop.create_server, lambda: Connection(opened, http))
        servers = {listener: await accept(sock=listener)}
        while not self._closing.is_set():
            with contextlib.suppress(OSError):
                if self._wanted_port and self._wanted_port != self.port:
                    listener = socket.create_server((self._bind, self._wanted_port))
                    servers[listener] = await accept(sock=listener)
                    self.port = self._wanted_port
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), _PORT_RETRY_S)
        if self._exchange.connected:
            await asyncio.sleep(_LAST_SCREEN_S)
        # Accepting takes a few turns of the loop, and those under way must finish to be dropped.
        for listener in servers:
            self._loop.remove_reader(listener)
        for _ in range(3):
            await asyncio.sleep(0)
        for server in servers.values():
            server.close()
        while opened:
            for connection in list(opened):
                connection.drop()
            await asyncio.sleep(0)


def _listen(bind: str, port: int) -> socket.socket:
    with contextlib.suppress(OSError):
        return socket.create_server((bind, port))
    try:
        return socket.create_server((bind, 0))
    except OSError as error:
        raise ShadowboxError(
            f"Cannot listen for phones on {bind or 'this computer'}: {error.strerror}. Check that "
            "it is on the network, that a firewall allows Shadowbox, and that --bind is right."
        ) from error


def _log_quietly(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """The rest of `context` is left out, because it may quote a request."""
    _log.info("A phone's connection failed with %s.", type(context.get("exception")).__name__)
