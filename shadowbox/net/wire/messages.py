"""The messages that are not game inputs. Field names are the names on the wire."""

from dataclasses import dataclass

from shadowbox import __version__
from shadowbox.game.events import Event
from shadowbox.game.inputs import PlayerInput
from shadowbox.game.rules import Seat
from shadowbox.game.view import View
from shadowbox.net.wire.limits import CAPABILITIES, PROTOCOL
from shadowbox.room.players import PlayerId, Roster


@dataclass(frozen=True)
class Hello:
    name: str
    protocol: int = PROTOCOL
    release: str = __version__
    capabilities: tuple[str, ...] = CAPABILITIES
    others: tuple[str, ...] = ()  # more players at the same machine
    watch: bool = False  # there is no player, and `name` is the machine's
    commitment: bytes = b""  # to the guest's nonce for the check code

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
    id: str = ""  # as in the host's offers, to find it again if its address changes
    machine: int = 1  # the guest's number in the roster


@dataclass(frozen=True)
class Refuse:
    reason: str  # declined, full, version, unanswered, wait, or a later release's own
    protocol: int = PROTOCOL
    release: str = __version__


@dataclass(frozen=True)
class Ping:
    pass


@dataclass(frozen=True)
class State:
    view: View
    events: tuple[Event, ...]
    roster: Roster | None = None  # with the capability "room", whenever it has changed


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

    after_silence: bool = False  # the sender gave up waiting, and named its own player the winner
    removed: bool = False  # by the host's choice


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
    rule_set: str = ""  # text, so that a later release's rule set can still be listed
    wins: int = 0
    busy: bool = False
    protocol: int = PROTOCOL
    release: str = __version__
    system: str = ""  # as sys.platform, so that a joiner can be told about the right firewall
    encrypted: bool = False
    party: str = ""  # its format, or nothing for a duel
    players: int = 0
    watchable: bool = False


Handshake = Hello | Waiting | Nonce | Welcome | Refuse | Resume | Resumed
Video = VideoHello | Picture | Ack
Play = Ping | State | PlayerInput | Act | Rename | Goodbye
Message = Handshake | Play | Video | Query | Offer
