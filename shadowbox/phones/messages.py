"""What a phone can ask, and how the game answers. The web server and the game loop share these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol

from shadowbox.game.rules import Direction, Seat
from shadowbox.room.contest import PlayerId

Token = str
Screen = dict[str, Any]  # This is sent to a phone as JSON.


@dataclass(frozen=True)
class Join:
    name: str
    watch: bool = False


@dataclass(frozen=True)
class Claim:
    """Somebody who is already in the room asks to use this phone."""

    person: PlayerId


class TapKind(StrEnum):
    READY = "ready"
    MOVE = "move"  # This is a pick, a look or a guess, whichever is its person's to make.
    BACK = "back"
    SIT_OUT = "sit_out"
    PLAY = "play"  # This ends sitting out, or makes a player of somebody who was watching.


@dataclass(frozen=True)
class Tap:
    number: int  # It rises with each tap of one phone, so that a repeat is not a new tap.
    round: int
    kind: TapKind
    direction: Direction | None = None
    seat: Seat | None = None


@dataclass(frozen=True)
class Answer:
    counted: bool
    why_not: str = ""
    token: Token | None = field(default=None, repr=False)  # The phone is to use this from now on.


@dataclass(frozen=True)
class Call:
    """One request from a phone. The game loop must call `answer` once."""

    token: Token | None = field(repr=False)  # A phone that has only the invitation has none.
    message: Join | Claim | Tap = field(repr=False)
    answer: Callable[[Answer], None]


class PhoneGateway(Protocol):
    """The web server, as the game loop sees it. None of these waits."""

    port: int
    secret: str  # Setting it renews the invitation. Phones that have a token stay.

    @property
    def connected(self) -> frozenset[Token]:
        """The phones that are listening now."""

    def take_calls(self) -> list[Call]: ...

    def publish(self, screens: Mapping[Token | None, Screen]) -> None:
        """Replace every phone's screen. Only these tokens are valid, and None is for newcomers."""

    def close(self) -> None: ...
