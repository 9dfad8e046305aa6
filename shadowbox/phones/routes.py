"""Answers each request: with a file of the page, a stream of screens, or the game's answer."""

import asyncio
import contextlib
import json
import logging
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote

from aiohttp import web

from shadowbox.files import ASSETS
from shadowbox.phones import limits
from shadowbox.phones.admission import COOKIE, SCAN_AGAIN, Admission, RefusedError
from shadowbox.phones.bodies import ACTIONS, BadBodyError, parse_body
from shadowbox.phones.connections import Connection
from shadowbox.phones.exchange import Exchange
from shadowbox.phones.messages import Answer, Token

PAGE = Path(__file__).with_name("page")
_COOKIE_LIFE_S = 12 * 60 * 60
_PING = b"event: ping\ndata: {}\n\n"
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

_log = logging.getLogger(__name__)
_LETTERING = ASSETS / "art" / "display.ttf"


class Routes:
    def __init__(self, exchange: Exchange, port: int) -> None:
        self._exchange, self._admission = exchange, Admission(exchange, port)
        self._files = {path.name: path.read_bytes() for path in PAGE.glob("*") if path.is_file()}
        self._files[_LETTERING.name] = _LETTERING.read_bytes()

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        connection = request.transport and request.transport.get_protocol()
        if not isinstance(connection, Connection):  # The phone has already hung up.
            return web.Response(status=HTTPStatus.BAD_REQUEST)
        try:
            response = await self._route(request, connection)
        except RefusedError as refused:
            return _refusal(request, refused)
        except Exception:
            _log.exception("A phone's request could not be answered.")
            raise
        connection.extend_deadline()
        return response

    async def _route(self, request: web.BaseRequest, connection: Connection) -> web.StreamResponse:
        secret, slash, name = request.path.removeprefix("/").partition("/")
        token = self._admission.check(request, connection, secret)
        if request.method == "POST" and name in ACTIONS:
            return await self._call(request, name, token)
        if request.method == "GET" and name == "events":
            return await self._stream(request, connection, token, secret)
        if request.method not in ("GET", "HEAD"):
            raise RefusedError(HTTPStatus.METHOD_NOT_ALLOWED, SCAN_AGAIN)
        if not slash:
            location = f"/{quote(secret, errors='replace') or 'phone'}/"
            return web.Response(status=HTTPStatus.FOUND, headers=_HEADERS | {"Location": location})
        return self._file(name or "index.html")

    def _file(self, name: str) -> web.Response:
        if name not in self._files:
            raise RefusedError(HTTPStatus.NOT_FOUND, SCAN_AGAIN)
        kind = _CONTENT_TYPES.get(Path(name).suffix, "application/octet-stream")
        return web.Response(body=self._files[name], headers=_HEADERS | {"Content-Type": kind})

    async def _call(
        self, request: web.BaseRequest, action: str, token: Token | None
    ) -> web.Response:
        if request.content_length is None:
            raise RefusedError(HTTPStatus.LENGTH_REQUIRED, "Reload the page and try again.")
        if request.content_length > limits.MOST_BODY_BYTES:
            raise RefusedError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "That is too long.")
        try:
            message = parse_body(action, await request.read())
        except (BadBodyError, web.RequestPayloadError, ConnectionError) as error:
            raise RefusedError(HTTPStatus.BAD_REQUEST, "Reload the page and try again.") from error
        if (answer := await self._exchange.ask(token, message)) is None:
            raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, "The game is busy. Try again.")
        return _answer(answer, HTTPStatus.OK)

    async def _stream(
        self, request: web.BaseRequest, connection: Connection, token: Token | None, secret: str
    ) -> web.StreamResponse:
        """Nothing is queued for a phone: after each write, it is sent the newest screen."""
        response = web.StreamResponse(headers=_HEADERS | {"Content-Type": "text/event-stream"})
        now, sent = asyncio.get_running_loop().time, None
        ping_at = now() + limits.PING_INTERVAL_S
        with self._exchange.listening(token) as changed, contextlib.suppress(OSError):
            connection.queue_little()
            writer = await response.prepare(request)
            while writer and self._is_valid(token, secret):
                changed.clear()
                if (screen := self._exchange.screens.get(token, sent)) != sent:
                    sent = screen
                    await response.write(f"data: {json.dumps(screen)}\n\n".encode())
                if now() >= ping_at:
                    ping_at = now() + limits.PING_INTERVAL_S
                    await response.write(_PING)
                await writer.drain()
                connection.extend_deadline()
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout_at(ping_at):
                        await changed.wait()
        return response

    def _is_valid(self, token: Token | None, secret: str) -> bool:
        return token in self._exchange.screens if token else self._admission.is_secret(secret)


def _answer(answer: Answer, status: HTTPStatus) -> web.Response:
    body = {"counted": answer.counted, "why_not": answer.why_not}
    response = web.json_response(body, status=status, headers=_HEADERS)
    if answer.token:
        # Strict could keep the cookie from a link that a scanning app opens.
        response.set_cookie(
            COOKIE, answer.token, max_age=_COOKIE_LIFE_S, httponly=True, samesite="Lax"
        )
    return response


def _refusal(request: web.BaseRequest, refused: RefusedError) -> web.Response:
    if request.method == "POST":
        response = _answer(Answer(False, refused.why_not), refused.status)
    else:
        response = web.Response(text=refused.why_not, status=refused.status, headers=_HEADERS)
    response.force_close()
    return response
