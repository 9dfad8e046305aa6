"""Checked access to a map that came from the network. Unknown fields are simply never read."""

from enum import StrEnum
from typing import Any, TypeVar

from shadowbox.game.names import MAX_NAME_LENGTH, clean_name, printable
from shadowbox.net.wire.limits import ProtocolError

_T = TypeVar("_T")
_Choice = TypeVar("_Choice", bound=StrEnum)
_MAX_COUNT = 2**31 - 1
_MAX_SECONDS = 3600


class Fields:
    def __init__(self, raw: object) -> None:
        if not isinstance(raw, dict):
            raise ProtocolError("expected a map")
        self._raw = raw

    def has(self, key: str) -> bool:
        return self._raw.get(key) is not None

    def flag(self, key: str) -> bool:
        return self._typed(key, bool)

    def count(self, key: str, low: int = 0, high: int = _MAX_COUNT) -> int:
        value = self._typed(key, int)
        if not low <= value <= high:
            raise _bad(key)
        return value

    def seat(self, key: str) -> int:
        return self.count(key, 0, 1)

    def seconds(self, key: str) -> float:
        value = self._raw.get(key)
        # NaN fails the comparison too.
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise _bad(key)
        if not 0 <= value <= _MAX_SECONDS:
            raise _bad(key)
        return float(value)

    def text(self, key: str, longest: int = 64) -> str:
        value = self._typed(key, str)
        if len(value) > longest:
            raise _bad(key)
        return printable(value)

    def name(self, key: str) -> str:
        return clean_name(self.text(key, MAX_NAME_LENGTH))

    def blob(self, key: str) -> bytes:
        return self._typed(key, bytes)

    def choice(self, key: str, kind: type[_Choice]) -> _Choice:
        return _member(key, kind, self._raw.get(key))

    def choices(self, key: str, kind: type[_Choice], most: int) -> tuple[_Choice, ...]:
        return tuple(_member(key, kind, item) for item in self.items(key, 0, most))

    def words(self, key: str) -> tuple[str, ...]:
        """An optional list of words, such as capabilities."""
        items = self.items(key) if self.has(key) else []
        return tuple(item for item in items if isinstance(item, str))

    def items(self, key: str, fewest: int = 0, most: int = _MAX_COUNT) -> list[Any]:
        value = self._typed(key, list)
        if not fewest <= len(value) <= most:
            raise _bad(key)
        return value

    def nested(self, key: str) -> "Fields":
        return Fields(self._typed(key, dict))

    def _typed(self, key: str, kind: type[_T]) -> _T:
        value = self._raw.get(key)
        if type(value) is not kind:
            raise _bad(key)
        return value


def _member(key: str, kind: type[_Choice], value: object) -> _Choice:
    for member in kind:
        if member.value == value:
            return member
    raise _bad(key)


def _bad(key: str) -> ProtocolError:
    return ProtocolError(f"the field '{key}' is missing or not allowed")
