"""The messages that are not game inputs. Field names are the names on the wire."""

from dataclasses import dataclass

from shadowbox import __version__
from shadowbox.game.events import Event
from shadowbox.game.inputs import PlayerInput
from shadowbox.game.rules import Seat
from shadowbox.game.view import View
from shadowbox.net.wire.limits import PROTOCOL
from shadowbox.room.players import Machine, PlayerId, Roster
from shadowbox.room.requests import Request

HOST: Machine = 0  # This is the host's number in every roster.


@dataclass(frozen=True)
class Hello:
    name: str
    protocol: int = PROTOCOL
    release: str = __version__
    others: tuple[str, ...] = ()  # These are more players at the same machine.
    watch: bool = False  # If true, there is no player and `name` is the machine's.
    commitment: bytes = b""  # This is the hash of the guest's nonce for the check code.

    @property
    def players(self) -> tuple[str, ...]:
        return () if self.watch else (self.name, *self.others)


@dataclass(frozen=True)
class Waiting:
    """The host's player is being asked."""

    nonce: bytes


@dataclass(frozen=True)
class Nonce:
    nonce: bytes


@dataclass(frozen=True)
class Welcome:
    machine: Machine  # This is the guest's number in the roster.
    id: str = ""  # The host's offers carry this too, so it can be found at a new address.
    token: bytes = b""  # It is sent only once, and lets the guest rejoin and open its video.
    proof: bytes = b""  # This answers `Rejoin`.


@dataclass(frozen=True)
class Rejoin:
    """A guest asks for its place again. `play/guest/way_back.py` explains the proofs."""

    machine: Machine
    proof: bytes
    heard: int = 0  # This is the number of the last state that it received.
    protocol: int = PROTOCOL
    release: str = __version__


@dataclass(frozen=True)
class Refuse:
    reason: str  # docs/protocol.md lists the reasons, and a later release may add more.
    protocol: int = PROTOCOL
    release: str = __version__
    proof: bytes = b""  # This answers `Rejoin`.


@dataclass(frozen=True)
class Ping:
    pass


@dataclass(frozen=True)
class State:
    view: View
    events: tuple[Event, ...]
    room: Roster | None = None  # It is left out when it has not changed.
    number: int = 0  # It rises by one with each state that has events.


@dataclass(frozen=True)
class Act:
    """An input for one of the sender's own seats."""

    seat: Seat
    input: PlayerInput


@dataclass(frozen=True)
class Rename:
    player: int
    name: str


@dataclass(frozen=True)
class Concede:
    """The guest admits that the silence which ended its duel was its own fault."""


@dataclass(frozen=True)
class Goodbye:
    removed: bool = False  # The host chose to put the guest out.
    will_resume: bool = False  # The host has saved the party, so the guest should wait for it.


@dataclass(frozen=True)
class VideoHello:
    token: bytes


@dataclass(frozen=True)
class Picture:
    number: int
    jpeg: bytes
    player: PlayerId


@dataclass(frozen=True)
class Ack:
    number: int


@dataclass(frozen=True)
class Query:
    protocol: int = PROTOCOL


@dataclass(frozen=True)
class Offer:
    id: str
    name: str
    port: int
    rule_set: str = ""  # It is text, so that a later release's rule set can still be listed.
    wins: int = 0
    busy: bool = False
    protocol: int = PROTOCOL
    release: str = __version__
    system: str = ""  # The host's sys.platform says which firewall to give advice about.
    party: str = ""  # This is the party's format, and is empty for a duel.
    players: int = 0
    watchable: bool = False


Handshake = Hello | Waiting | Nonce | Welcome | Refuse | Rejoin
Video = VideoHello | Picture | Ack
Play = Ping | State | Act | Rename | Concede | Goodbye | Request
Message = Handshake | Play | Video | Query | Offer
