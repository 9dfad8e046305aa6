"""What a phone can ask, and how the game answers. The web server and the game loop share these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, Protocol

from msgspec import Meta, Struct

from shadowbox.game.rules import Direction, Seat
from shadowbox.room.contest import PlayerId

Token = str  # This is a phone's public key, in hex. It names the phone, and is no secret.
Screen = dict[str, Any]  # This is sent to a phone as JSON.
_Number = Annotated[int, Meta(ge=0, le=2**53 - 1)]  # JavaScript cannot count past this exactly.


class Join(Struct, frozen=True, tag="join"):
    name: str
    watch: bool = False
    namesake: bool = False  # They have said that they are not the one who has this name already.


class Claim(Struct, frozen=True, tag="claim"):
    """Somebody who is already in the room asks to use this phone."""

    person: PlayerId


class Withdraw(Struct, frozen=True, tag="withdraw"):
    """The phone takes back its claim."""


class TapKind(StrEnum):
    READY = "ready"
    MOVE = "move"  # This is a pick, a look or a guess, whichever is its person's to make.
    BACK = "back"
    SIT_OUT = "sit_out"
    PLAY = "play"  # This ends sitting out, or makes a player of somebody who was watching.
    AGAIN = "again"  # This is a vote for another party.


class Tap(Struct, frozen=True, tag="tap"):
    number: _Number  # It rises with each tap of one phone, so that a repeat is not a new tap.
    round: _Number
    kind: TapKind
    direction: Direction | None = None
    seat: Annotated[Seat, Meta(ge=0, le=1)] | None = None


Message = Join | Claim | Withdraw | Tap


class Request(Struct, frozen=True):
    """What is inside a phone's seal. A request for the stream of screens has no message."""

    code: str
    message: Message | None = None


@dataclass(frozen=True)
class Answer:
    counted: bool
    why_not: str = ""


@dataclass(frozen=True, kw_only=True)
class NameTaken(Answer):
    """This answers a join, so that the page can ask whether its owner is that person."""

    person: PlayerId
    name: str


@dataclass(frozen=True)
class Call:
    """One request from a phone. The game loop must call `answer` once."""

    token: Token
    message: Message = field(repr=False)
    answer: Callable[[Answer], None]


class PhoneGateway(Protocol):
    """The web server, as the game loop sees it. None of these waits."""

    port: int
    secret: str  # Setting it renews the invitation. Phones that are in the room stay.
    why_out: Mapping[Token, str]  # Each of these phones lost its place or its claim, and is told.

    @property
    def connected(self) -> frozenset[Token]:
        """The phones that are listening now."""

    def take_calls(self) -> list[Call]: ...

    def publish(self, screens: Mapping[Token | None, Screen]) -> None:
        """Replace every phone's screen. Only these tokens are in, and None is for newcomers."""

    def close(self) -> None: ...
