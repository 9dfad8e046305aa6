"""The saved party's format. It holds no picture, but it does hold what lets guests back in."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

import msgspec

from shadowbox.phones.credentials import KEY_BYTES, new_key, new_secret
from shadowbox.room.contest import PlayerId
from shadowbox.room.players import Machine, Roster
from shadowbox.settings.schema import KINDS

VERSION = 2
_Key = Annotated[bytes, msgspec.Meta(min_length=KEY_BYTES, max_length=KEY_BYTES)]


class NewerVersionError(Exception):
    pass


@dataclass(frozen=True)
class Admission:
    """What lets one machine come back without a new request."""

    machine: Machine
    return_token: bytes = field(repr=False)
    code: str = field(repr=False)  # Both screens first showed this check code.


@dataclass(frozen=True)
class HostAddress:
    """How the guests find their host again."""

    id: str
    port: int


@dataclass(frozen=True)
class SavedPhones:
    port: int
    secret: str = field(default_factory=new_secret, repr=False)
    key: _Key = field(default_factory=new_key, repr=False)  # The host keeps this key private.
    tokens: dict[str, PlayerId] = field(default_factory=dict)


@dataclass(frozen=True)
class SavedParty:
    roster: Roster
    arrivals: int
    next_machine: Machine
    admissions: tuple[Admission, ...]
    choices: dict[str, Any]  # The host's settings for the party go by their config keys.
    address: HostAddress | None  # A party at one computer has none.
    phones: SavedPhones | None = None
    round: int = field(default=0, compare=False)
    saved_at: float = field(default=0.0, compare=False)  # It is in Unix time.


def to_bytes(party: SavedParty) -> bytes:
    content = msgspec.to_builtins(party)
    whole = {"version": VERSION, "sha256": _digest(content), "party": content}
    return json.dumps(whole, indent=1).encode()


def from_bytes(data: bytes) -> SavedParty:
    """Raises ValueError if `data` is damaged."""
    try:
        whole = json.loads(data)
        if whole["version"] > VERSION:
            raise NewerVersionError
        if whole["sha256"] != _digest(whole["party"]):
            raise ValueError
        party = msgspec.convert(whole["party"], SavedParty)
        if whole["version"] == 1 and party.phones:
            # That code and those tokens crossed the Wi-Fi unsealed, so they let nobody in now.
            party = replace(party, phones=SavedPhones(party.phones.port))
        if "rules" in party.choices:  # Version 1 had one setting for duels and parties.
            party.choices["party_rules"] = party.choices.pop("rules")
        party.choices.update({key: KINDS[key].read(value) for key, value in party.choices.items()})
    except (KeyError, TypeError, RecursionError, msgspec.ValidationError):
        raise ValueError from None
    return party


def _digest(content: object) -> str:
    """It ignores spacing and the order of keys, so an editor can save the file unharmed."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
