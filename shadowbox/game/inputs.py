"""Everything that can be put into a match."""

from dataclasses import dataclass

from shadowbox.game.rules import Control, Direction, Head, Lessons

# A phone's look has this index. Its repeats are dropped before they reach the match, and it must
# not use up a number that the same player's computer is about to give.
UNNUMBERED = -1


@dataclass(frozen=True)
class Ready:
    round: int


@dataclass(frozen=True)
class Unready:
    round: int


@dataclass(frozen=True)
class Pick:
    round: int
    direction: Direction


@dataclass(frozen=True)
class Look:
    round: int
    index: int  # It rises with each look, so that a repeated message is not a new look.
    direction: Direction


@dataclass(frozen=True)
class Forfeit:
    round: int


@dataclass(frozen=True)
class Status:
    control: Control
    head: Head
    lessons: Lessons = ()


@dataclass(frozen=True)
class Pause:
    paused: bool


@dataclass(frozen=True)
class Silence:
    """How long ago a remote player was last heard."""

    seconds: float


@dataclass(frozen=True)
class Held:
    """This player's own machine has just stood still: asleep, or with its window held."""

    seconds: float


@dataclass(frozen=True)
class PhoneAway:
    """Whether this player's phone has dropped its connection, as a locked one does."""

    away: bool
    connected: bool = False  # A player with no phone, or none seen since a resume, is neither.


@dataclass(frozen=True)
class Leave:
    """This player's machine has said goodbye, or has been put out."""


PlayerInput = Ready | Unready | Pick | Look | Forfeit | Status
"""What a seat may say for itself, and so all that a guest can send."""

Input = PlayerInput | Pause | Silence | Held | PhoneAway | Leave
