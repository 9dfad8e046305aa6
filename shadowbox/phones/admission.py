"""Decides whether a request gets in, and as which phone."""

import hmac
from http import HTTPStatus

from aiohttp import web

from shadowbox import clock
from shadowbox.phones import limits
from shadowbox.phones.exchange import Exchange
from shadowbox.phones.messages import Screen
from shadowbox.phones.sealing import BadSealError, Caller, Unsealer
from shadowbox.rate import RateByCaller


class RefusedError(Exception):
    def __init__(self, status: HTTPStatus) -> None:
        self.status = status


class Admission:
    def __init__(self, exchange: Exchange, unsealer: Unsealer) -> None:
        self._exchange, self._unsealer, self._wrong = exchange, unsealer, limits.WrongSecrets()
        by_token = limits.MOST_REQUESTS_A_SECOND_BY_TOKEN
        by_address = limits.MOST_REQUESTS_A_SECOND_BY_ADDRESS
        self._tokens = RateByCaller(by_token, by_token)
        self._addresses = RateByCaller(by_address, by_address)

    def check_address(self, address: str) -> None:
        _check_rate(self._addresses, address)

    def open(self, route: str, sealed: bytes, address: str) -> Caller:
        """The seal comes first, so that a forger cannot use up a real phone's rate."""
        try:
            caller = self._unsealer.open(route, sealed)
        except BadSealError as error:
            raise RefusedError(HTTPStatus.BAD_REQUEST) from error
        if not self._exchange.screens:  # The game has yet to say who is in the room.
            raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE)
        if caller.token in self._exchange.screens:
            _check_rate(self._tokens, caller.token)
        else:
            self.check_address(address)
        return caller

    def why_not(self, caller: Caller, address: str) -> str:
        """Return nothing for a phone that is in the room or has the code."""
        if caller.token in self._exchange.screens:
            return ""
        # The right code is refused too, or the cap would not slow down guessing.
        if self._wrong.too_many_from(address):
            return "Too many wrong codes. Try again in a minute."
        if self._has_secret(caller):
            return ""
        self._wrong.note(address, caller.request.code)
        return "That code is old or mistyped."

    def screen_for(self, caller: Caller) -> Screen | None:
        """Return None once the phone has neither a place in the room nor the code."""
        screens = self._exchange.screens
        if caller.token in screens:
            return screens[caller.token]
        if None in screens and self._has_secret(caller):
            return screens[None] | self.why_out(caller)
        return None

    def why_out(self, caller: Caller) -> Screen:
        """Return what to add to the screen of a phone that has lost its place or its claim."""
        why = self._exchange.why_out.get(caller.token)
        return {"why_out": why} if why else {}

    def _has_secret(self, caller: Caller) -> bool:
        code = caller.request.code
        return code.isascii() and hmac.compare_digest(code.lower(), self._exchange.secret)


def check_host_and_origin(request: web.BaseRequest, own_address: str, port: int) -> None:
    """Host may not be a name, because any website could point its name at this machine."""
    host = f"{own_address}:{port}".removesuffix(":80")  # Browsers leave out port 80.
    origins = request.headers.getall("Origin", [])
    if request.headers.getall("Host", []) != [host] or origins not in ([], [f"http://{host}"]):
        raise RefusedError(HTTPStatus.FORBIDDEN)


def _check_rate(rates: RateByCaller, caller: str) -> None:
    if not rates.allow(caller, clock.now()):
        raise RefusedError(HTTPStatus.TOO_MANY_REQUESTS)
