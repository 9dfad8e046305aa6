"""Answers each request: with a file of the page, a stream of screens, or the game's answer."""

import asyncio
import base64
import contextlib
import logging
from http import HTTPStatus
from pathlib import Path

from aiohttp import web
from aiohttp.abc import AbstractStreamWriter

from shadowbox.files import ASSETS
from shadowbox.phones import limits
from shadowbox.phones.admission import Admission, RefusedError, check_host_and_origin
from shadowbox.phones.connections import Connection
from shadowbox.phones.exchange import Exchange
from shadowbox.phones.messages import Answer
from shadowbox.phones.screens import code_screen
from shadowbox.phones.sealing import REQUEST_BYTES, SCREEN_BYTES, Caller, Unsealer

PAGE = Path(__file__).with_name("page")
# The `mimetypes` module is not used, because on Windows it can call JavaScript plain text.
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ttf": "font/ttf",
    ".woff2": "font/woff2",
    ".txt": "text/plain; charset=utf-8",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # With no-referrer, a browser may send "Origin: null".
    "Server": "Shadowbox",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}

_REFUSAL = b"""<!doctype html><html lang="en"><title>Shadowbox</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="/style.css">
<div id="prompt"><h1>This address did not work</h1><p>Scan the code on the game's screen.</div>"""

_log = logging.getLogger(__name__)
_LETTERING = ASSETS / "art" / "display.ttf"


class Routes:
    def __init__(self, exchange: Exchange, key: bytes) -> None:
        self._exchange, self._unsealer = exchange, Unsealer(key)
        self._admission = Admission(exchange, self._unsealer)
        self._files = {path.name: path.read_bytes() for path in PAGE.glob("*") if path.is_file()}
        self._files[_LETTERING.name] = _LETTERING.read_bytes()

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        connection = request.transport and request.transport.get_protocol()
        if not isinstance(connection, Connection):  # The phone has already hung up.
            return web.Response(status=HTTPStatus.BAD_REQUEST)
        response: web.StreamResponse
        try:
            response = await self._route(request, connection)
        except RefusedError as refused:
            headers = _HEADERS | {"Content-Type": _CONTENT_TYPES[".html"]}
            response = web.Response(body=_REFUSAL, status=refused.status, headers=headers)
            response.force_close()
            return response
        except Exception:
            _log.exception("A phone's request could not be answered.")
            raise
        connection.extend_deadline()
        return response

    async def _route(self, request: web.BaseRequest, connection: Connection) -> web.StreamResponse:
        check_host_and_origin(request, connection.own_address, connection.own_port)
        name = request.path.removeprefix("/")
        if (request.method, name) == ("POST", "call"):
            return await self._call(request, connection)
        if (request.method, name) == ("GET", "events"):
            return await self._stream(request, connection)
        self._admission.check_address(connection.address)
        if request.method not in ("GET", "HEAD"):
            raise RefusedError(HTTPStatus.METHOD_NOT_ALLOWED)
        if name == "hello":
            return web.Response(body=self._unsealer.hello, headers=_HEADERS)
        return self._file(name or "index.html")

    def _file(self, name: str) -> web.Response:
        if name not in self._files:
            raise RefusedError(HTTPStatus.NOT_FOUND)
        kind = _CONTENT_TYPES.get(Path(name).suffix, "application/octet-stream")
        return web.Response(body=self._files[name], headers=_HEADERS | {"Content-Type": kind})

    async def _call(self, request: web.BaseRequest, connection: Connection) -> web.Response:
        if request.content_length is None:
            raise RefusedError(HTTPStatus.LENGTH_REQUIRED)
        if request.content_length > REQUEST_BYTES:
            raise RefusedError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        try:
            sealed = await request.read()
        except (web.RequestPayloadError, ConnectionError) as error:
            raise RefusedError(HTTPStatus.BAD_REQUEST) from error
        caller = self._admission.open("call", sealed, connection.address)
        if caller.request.message is None:
            raise RefusedError(HTTPStatus.BAD_REQUEST)
        why_not = self._admission.why_not(caller, connection.address)
        if why_not:
            return web.Response(body=caller.seal(Answer(False, why_not)), headers=_HEADERS)
        if (answer := await self._exchange.ask(caller.token, caller.request.message)) is None:
            raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE)
        return web.Response(body=caller.seal(answer), headers=_HEADERS)

    async def _stream(self, request: web.BaseRequest, connection: Connection) -> web.StreamResponse:
        try:
            sealed = base64.b64decode(request.query.get("sealed", ""), validate=True)
        except ValueError as error:
            raise RefusedError(HTTPStatus.BAD_REQUEST) from error
        caller = self._admission.open("events", sealed, connection.address)
        why_not = self._admission.why_not(caller, connection.address)
        response = web.StreamResponse(headers=_HEADERS | {"Content-Type": "text/event-stream"})
        with contextlib.suppress(OSError):
            connection.queue_little()
            if (writer := await response.prepare(request)) and not why_not:
                await self._send_screens(writer, connection, caller)
            last = code_screen(why_not) | self._admission.why_out(caller)
            await response.write(_event(caller.seal(last, SCREEN_BYTES)))
        return response

    async def _send_screens(
        self, writer: AbstractStreamWriter, connection: Connection, caller: Caller
    ) -> None:
        """Nothing is queued for a phone: after each write, it is sent the newest screen."""
        now, sent = asyncio.get_running_loop().time, None
        ping_at = now() + limits.PING_INTERVAL_S
        with self._exchange.listening(caller.token) as changed:
            while (screen := self._admission.screen_for(caller)) is not None:
                changed.clear()
                if screen != sent:
                    sent = screen
                    await writer.write(_event(caller.seal(screen, SCREEN_BYTES)))
                if now() >= ping_at:
                    ping_at = now() + limits.PING_INTERVAL_S
                    await writer.write(_event(caller.seal(None)))
                await writer.drain()
                connection.extend_deadline()
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout_at(ping_at):
                        await changed.wait()


def _event(sealed: bytes) -> bytes:
    return b"data: " + base64.b64encode(sealed) + b"\n\n"
