"""Messages to maps and back. Decoding checks every field and ignores whatever it does not know."""

import re
from dataclasses import is_dataclass, replace
from enum import Enum
from typing import Any, get_args

import msgspec

from shadowbox.game.events import Event, Reveal, Signal
from shadowbox.game.inputs import PlayerInput
from shadowbox.game.names import MAX_NAME_LENGTH, clean_name, printable
from shadowbox.game.rules import ALL_LESSONS, CHAIN_TO_WIN, MAX_WINS, Direction, Phase, Rules
from shadowbox.game.view import View
from shadowbox.net.wire.framing import Map
from shadowbox.net.wire.limits import MAX_INTEGER, MAX_ITEMS, MAX_SECONDS, PROTOCOL, ProtocolError
from shadowbox.net.wire.messages import Act, Hello, Message, Rejoin, State
from shadowbox.room.players import MOST_PEOPLE, MOST_PLAYERS, MOST_SPECTATORS, Roster

_NAMES: dict[type, str] = {
    kind: re.sub(r"(?<=.)(?=[A-Z])", "_", kind.__name__).lower()
    for kind in get_args(Message | Event | PlayerInput)
}
_MESSAGES = {_NAMES[kind]: kind for kind in get_args(Message)}
_INPUTS = {_NAMES[kind]: kind for kind in get_args(PlayerInput)}
_EVENTS = {_NAMES[kind]: kind for kind in get_args(Event) if kind is not Signal}
_SIGNALS = {signal.value: signal for signal in Signal}
# A sender's defaults describe this release, so they must not fill in for a peer.
_PEER_DEFAULTS: Map = {"protocol": 1, "release": "unknown"}

# Limits go by field name. The dataclasses cannot carry them, since the rules import no library.
_RANGES = {
    **dict.fromkeys(("seat", "pointer", "winner"), (0, 1)),
    **dict.fromkeys(("remaining_s", "length_s", "freeze_left_s", "count_in_s"), (0, MAX_SECONDS)),
    "score": (0, MAX_WINS),
    "replayed": (0, CHAIN_TO_WIN - 1),
    **dict.fromkeys(("hits", "hits_to_win"), (1, CHAIN_TO_WIN)),
    "port": (1, 65535),
    "wins": (0, 9999),
}
_LENGTHS = {
    "name": MAX_NAME_LENGTH,
    "chain": CHAIN_TO_WIN,
    "free": len(Direction),
    "lessons": len(ALL_LESSONS),
    **dict.fromkeys(("others", "order", "players"), MOST_PLAYERS),
    "spectators": MOST_SPECTATORS,
    **dict.fromkeys(("people", "standings", "backings", "right", "wrong", "each"), MOST_PEOPLE),
    "id": 32,
    "release": 32,
    "rule_set": 16,
}
_NEEDED = {Phase.REVEAL: "last_reveal", Phase.BETWEEN: "game_over", Phase.OVER: "match_over"}


def encode(message: Message | Event | PlayerInput) -> Map:
    if isinstance(message, Signal):
        return {"type": message.value}
    raw = {"type": _NAMES[type(message)], **msgspec.to_builtins(message, builtin_types=[bytes])}
    if isinstance(message, State):
        raw["events"] = [encode(event) for event in message.events]
    elif isinstance(message, Act):
        raw["input"] = encode(message.input)
    return raw


def decode(raw: Map) -> Message | None:
    """The message, or None if its type is a later release's."""
    message: Message | None = _tagged(_without_nils(raw), _MESSAGES)
    return message


def _tagged(raw: Any, kinds: dict[str, type]) -> Any:
    name = _convert(raw.get("type") if isinstance(raw, dict) else None, str, "type")
    kind = kinds.get(name)
    if kind is None:
        return _SIGNALS.get(name) if kinds is _EVENTS else None
    if kind is Act:
        given = _tagged(raw.get("input"), _INPUTS)
        return given and Act(_convert(raw.get("seat"), int, "seat"), given)
    if kind is State:
        events = [_tagged(e, _EVENTS) for e in _convert(raw.get("events"), list, "events")]
        return State(
            _convert(raw.get("view"), View, "view"),
            tuple(filter(None, events)),
            _convert(raw.get("room"), Roster | None, "room"),
            _convert(raw.get("number", 0), int, "number"),
        )
    if kind in (Hello, Rejoin) and raw.get("protocol") != PROTOCOL:
        # The rest may have changed shape, and is not needed to refuse it.
        kind, raw = Hello, {key: raw[key] for key in _PEER_DEFAULTS if key in raw} | {"name": ""}
    return _convert(_PEER_DEFAULTS | raw, kind, name)


def _convert(raw: object, kind: Any, field: str) -> Any:
    try:
        return _checked(msgspec.convert(raw, kind, builtin_types=[bytes]), field)
    except msgspec.ValidationError as error:
        raise ProtocolError(f"a bad '{field}' ({printable(str(error))[:100]})") from None


def _checked(value: Any, field: str) -> Any:
    """`value` with its text made printable, if all of it is within bounds."""
    if isinstance(value, bool | Enum):
        return value
    if isinstance(value, int | float):
        low, high = _RANGES.get(field, (0, MAX_INTEGER))
        _require(low <= value <= high, field)  # NaN fails this too.
    elif isinstance(value, str):
        _require(len(value) <= _LENGTHS.get(field, 64), field)
        return clean_name(value) if field == "name" else printable(value)
    elif isinstance(value, tuple):
        _require(len(value) <= _LENGTHS.get(field, MAX_ITEMS), field)
        return tuple(_checked(item, "name" if field == "others" else field) for item in value)
    elif is_dataclass(value) and not isinstance(value, type):
        value = replace(value, **{key: _checked(item, key) for key, item in vars(value).items()})
        _require(_consistent(value), field)
    return value


def _consistent(value: object) -> bool:
    """Whether the fields agree with each other in the ways that a screen relies on."""
    match value:
        case Reveal():
            return {value.pick, value.look} <= set(value.free) and value.hit == bool(value.chain)
        case View():
            return value.phase not in _NEEDED or getattr(value, _NEEDED[value.phase]) is not None
        case Rules():
            return 1 <= value.wins <= MAX_WINS
        case Roster():
            ids = [player.id for player in value.players]
            seated = [id for id in value.ring if id is not None]
            return len(set(ids)) == len(ids) and len(set(seated) & set(ids)) == len(seated)
    return True


def _require(sound: bool, field: str) -> None:
    if not sound:
        raise ProtocolError(f"the field '{field}' is not allowed")


def _without_nils(raw: Any) -> Any:
    """Nil and absent mean the same, at every level."""
    if isinstance(raw, dict):
        return {key: _without_nils(item) for key, item in raw.items() if item is not None}
    return [_without_nils(item) for item in raw] if isinstance(raw, list) else raw
