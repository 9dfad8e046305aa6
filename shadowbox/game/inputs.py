"""Everything that can be put into a match."""

from dataclasses import dataclass

from shadowbox.game.rules import Control, Direction, Head, Rules


@dataclass(frozen=True)
class Ready:
    round: int


@dataclass(frozen=True)
class Pick:
    round: int
    direction: Direction


@dataclass(frozen=True)
class Look:
    round: int
    index: int  # rises with each look of a round, so that a repeated message is not a new look
    direction: Direction


@dataclass(frozen=True)
class Forfeit:
    round: int


@dataclass(frozen=True)
class Status:
    control: Control
    head: Head


@dataclass(frozen=True)
class Configure:
    rules: Rules


@dataclass(frozen=True)
class Pause:
    paused: bool


@dataclass(frozen=True)
class Silence:
    """How long ago a remote player was last heard."""

    seconds: float


@dataclass(frozen=True)
class Leave:
    pass


PlayerInput = Ready | Pick | Look | Forfeit | Status
"""What a seat may say for itself, and so all that a guest can send."""

Input = PlayerInput | Configure | Pause | Silence | Leave
