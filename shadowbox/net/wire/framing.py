"""Length-prefixed msgpack maps, with no socket in sight."""

import struct
from typing import Any

import msgpack

from shadowbox.net.wire.limits import MAX_ITEMS, MAX_NESTING, MAX_TEXT_BYTES, ProtocolError

Map = dict[str, Any]
_LENGTH = struct.Struct(">I")


def pack(message: Map) -> bytes:
    packed: bytes = msgpack.packb(message)
    return packed


def unpack(payload: bytes) -> Map:
    try:
        message = msgpack.unpackb(
            payload,
            max_array_len=MAX_ITEMS,
            max_map_len=MAX_ITEMS,
            max_str_len=MAX_TEXT_BYTES,
            max_ext_len=0,
        )
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise ProtocolError("a message is not valid msgpack within the limits") from error
    if not isinstance(message, dict):
        raise ProtocolError("a message is not a map")
    _check_nesting(message, MAX_NESTING)
    return message


def _check_nesting(value: object, levels_left: int) -> None:
    if isinstance(value, dict | list):
        if levels_left == 0:
            raise ProtocolError("a message is nested too deeply")
        for item in value.values() if isinstance(value, dict) else value:
            _check_nesting(item, levels_left - 1)


def frame(message: Map) -> bytes:
    payload = pack(message)
    return _LENGTH.pack(len(payload)) + payload


class Deframer:
    """Turns a byte stream, split anywhere, back into messages."""

    def __init__(self, max_bytes: int) -> None:
        self.max_bytes = max_bytes
        self._buffer = bytearray()

    @property
    def full(self) -> bool:
        """Whether there is surely a whole message, or an error, waiting."""
        return len(self._buffer) >= _LENGTH.size + self.max_bytes

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def next(self) -> Map | None:
        if len(self._buffer) < _LENGTH.size:
            return None
        (length,) = _LENGTH.unpack_from(self._buffer)
        if length > self.max_bytes:
            raise ProtocolError(f"a message of {length} bytes is over the limit")
        end = _LENGTH.size + length
        if len(self._buffer) < end:
            return None
        payload = bytes(self._buffer[_LENGTH.size : end])
        del self._buffer[:end]
        return unpack(payload)
