"""Turns the body of a phone's POST into a message."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from shadowbox.game.rules import SEATS, Direction
from shadowbox.phones.messages import Claim, Join, Tap, TapKind

_LARGEST_NUMBER = 2**53 - 1  # JavaScript cannot count past this exactly.
_T = TypeVar("_T")


class BadBodyError(Exception):
    """The body is not one that the page would send."""


def parse_body(action: str, body: bytes) -> Join | Claim | Tap:
    """`action` is one of ACTIONS. Unknown fields are ignored."""
    try:
        return ACTIONS[action](_exactly(dict, json.loads(body.decode())))
    except (ValueError, RecursionError) as error:
        raise BadBodyError from error


def _join(fields: dict[str, Any]) -> Join:
    return Join(_exactly(str, fields.get("name")), _exactly(bool, fields.get("watch", False)))


def _claim(fields: dict[str, Any]) -> Claim:
    return Claim(_number(fields.get("person")))


def _tap(fields: dict[str, Any]) -> Tap:
    direction, seat = fields.get("direction"), fields.get("seat")
    return Tap(
        _number(fields.get("number")),
        _number(fields.get("round")),
        TapKind(_exactly(str, fields.get("kind"))),
        None if direction is None else Direction(_exactly(str, direction)),
        None if seat is None else _number(seat, max(SEATS)),
    )


def _number(value: object, most: int = _LARGEST_NUMBER) -> int:
    if not 0 <= (number := _exactly(int, value)) <= most:
        raise BadBodyError
    return number


def _exactly(kind: type[_T], value: object) -> _T:
    if type(value) is not kind:  # `isinstance` would take true for a number.
        raise BadBodyError
    return value


ACTIONS: dict[str, Callable[[dict[str, Any]], Join | Claim | Tap]] = {
    "join": _join,
    "claim": _claim,
    "tap": _tap,
}
