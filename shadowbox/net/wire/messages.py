"""The messages that are not game inputs. Field names are the names on the wire."""

from dataclasses import dataclass

from shadowbox import __version__
from shadowbox.game.events import Event, MatchOver
from shadowbox.game.inputs import PlayerInput
from shadowbox.game.rules import Seat
from shadowbox.game.view import View
from shadowbox.net.wire.limits import CAPABILITIES, PROTOCOL
from shadowbox.net.wire.named_roster import NamedRoster
from shadowbox.room.players import Machine, PlayerId, Roster
from shadowbox.room.requests import Request

HOST: Machine = 0  # This is the host's number in every roster.


@dataclass(frozen=True)
class Hello:
    name: str
    protocol: int = PROTOCOL
    release: str = __version__
    capabilities: tuple[str, ...] = CAPABILITIES
    others: tuple[str, ...] = ()  # These are more players at the same machine.
    watch: bool = False  # If true, there is no player and `name` is the machine's.
    commitment: bytes = b""  # This is the hash of the guest's nonce for the check code.
    fell_back: bool = False  # The guest tried encryption first, and is going on without it.

    @property
    def players(self) -> tuple[str, ...]:
        return () if self.watch else (self.name, *self.others)


@dataclass(frozen=True)
class Waiting:
    """The host's player is being asked."""

    nonce: bytes = b""


@dataclass(frozen=True)
class Nonce:
    nonce: bytes


@dataclass(frozen=True)
class Welcome:
    token: bytes
    protocol: int = PROTOCOL
    release: str = __version__
    capabilities: tuple[str, ...] = CAPABILITIES
    id: str = ""  # The host's offers carry this too, so it can be found at a new address.
    machine: int = 1  # This is the guest's number in the roster.
    return_token: bytes = b""  # In a party, this lets the guest come back with `Rejoin`.
    proof: bytes = b""  # This answers `Rejoin`.

    @property
    def may_return(self) -> bool:
        return bool(self.return_token or self.proof)


@dataclass(frozen=True)
class Rejoin:
    """A guest that was away asks for its place. `net/rejoin.py` explains the proofs."""

    machine: Machine
    proof: bytes
    capabilities: tuple[str, ...] = CAPABILITIES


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
    # One of these is sent whenever it has changed: `room` with the capability "people".
    roster: NamedRoster | None = None
    room: Roster | None = None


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
class Goodbye:
    """The last word of a machine that is leaving, or to one that has been given up on."""

    after_silence: bool = False  # The sender gave up waiting, and named its own player the winner.
    removed: bool = False  # The host chose to put the guest out.
    will_resume: bool = False  # The host has saved the party, so the guest should wait for it.


@dataclass(frozen=True)
class MissedResult:
    """The end of a returning guest's latest match, which it may not have heard."""

    round: int  # This was the match's first round.
    names: tuple[str, str]
    slots: tuple[int | None, int | None]  # For each seat, this is the guest's own player in it.
    over: MatchOver


@dataclass(frozen=True)
class Resume:
    token: bytes
    attempt: int
    received: int


@dataclass(frozen=True)
class Resumed:
    received: int


@dataclass(frozen=True)
class VideoHello:
    token: bytes


@dataclass(frozen=True)
class Picture:
    number: int
    jpeg: bytes
    player: PlayerId | None = None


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
    encrypted: bool = False
    party: str = ""  # This is the party's format, and is empty for a duel.
    players: int = 0
    watchable: bool = False


Handshake = Hello | Waiting | Nonce | Welcome | Refuse | Rejoin | Resume | Resumed
Video = VideoHello | Picture | Ack
Play = Ping | State | PlayerInput | Act | Rename | Goodbye | MissedResult | Request
Message = Handshake | Play | Video | Query | Offer
