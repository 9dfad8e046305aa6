"""Decides whether a request gets in, and as which phone."""

import hmac
from http import HTTPStatus

from aiohttp import web

from shadowbox.phones import limits
from shadowbox.phones.connections import Connection
from shadowbox.phones.exchange import Exchange
from shadowbox.phones.messages import Token

COOKIE = "shadowbox_phone"
SCAN_AGAIN = "There is nothing here. Scan the code on the game's screen."


class RefusedError(Exception):
    def __init__(self, status: HTTPStatus, why_not: str) -> None:
        super().__init__(why_not)
        self.status, self.why_not = status, why_not


class Admission:
    def __init__(self, exchange: Exchange, port: int) -> None:
        self._exchange, self._port = exchange, port
        self._rate, self._wrong = limits.RequestRate(), limits.WrongSecrets()

    def check(self, request: web.BaseRequest, connection: Connection, secret: str) -> Token | None:
        """Return the phone's token, or None for a newcomer. Raise RefusedError for anyone else."""
        self._check_host_and_origin(request, connection.own_address)
        token = request.cookies.get(COOKIE)
        if token is not None and token in self._exchange.screens:
            self._check_rate(token, limits.MOST_REQUESTS_A_SECOND_BY_TOKEN)
            return token
        self._check_rate(connection.address, limits.MOST_REQUESTS_A_SECOND_BY_ADDRESS)
        # The right secret is refused too, or the cap would not slow down guessing.
        if self._wrong.too_many_from(connection.address):
            raise RefusedError(
                HTTPStatus.TOO_MANY_REQUESTS, "Too many wrong addresses. Try again in a minute."
            )
        if not self.is_secret(secret):
            self._wrong.note(connection.address, secret)
            raise RefusedError(HTTPStatus.NOT_FOUND, SCAN_AGAIN)
        return None

    def is_secret(self, text: str) -> bool:
        return text.isascii() and hmac.compare_digest(text.lower(), self._exchange.secret.lower())

    def _check_host_and_origin(self, request: web.BaseRequest, own_address: str) -> None:
        """Host may not be a name, because any website could point its name at this machine."""
        host = f"{own_address}:{self._port}".removesuffix(":80")  # Browsers leave out port 80.
        origins = request.headers.getall("Origin", [])
        if request.headers.getall("Host", []) != [host] or origins not in ([], [f"http://{host}"]):
            raise RefusedError(HTTPStatus.FORBIDDEN, "Use the address on the game's screen.")

    def _check_rate(self, caller: str, most: int) -> None:
        if not self._rate.allows(caller, most):
            raise RefusedError(HTTPStatus.TOO_MANY_REQUESTS, "Too fast. Try again.")
