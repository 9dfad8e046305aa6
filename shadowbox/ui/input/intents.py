"""What a player means, whichever device they said it with."""

from dataclasses import dataclass
from enum import Enum, auto

from shadowbox.game.rules import Direction


class Action(Enum):
    MOVE = auto()
    CONFIRM = auto()
    BACK = auto()
    NEXT = auto()
    PAUSE = auto()  # also saves the photo finish, where there is nothing to pause
    RECALIBRATE = auto()
    NEXT_FACE = auto()
    SAVE_RECORDING = auto()
    SAVE_CLIP = auto()
    ACCEPT = auto()  # a join request, on any screen
    DECLINE = auto()
    MUTE = auto()
    FULLSCREEN = auto()
    HOVER = auto()
    CLICK = auto()
    TYPE = auto()
    ERASE = auto()


@dataclass(frozen=True)
class Intent:
    action: Action
    direction: Direction | None = None
    player: int | None = None  # whose keys or pad, in hotseat; None is a pad that both share
    pad: bool = False
    letter: bool = False  # from a letter key, which a text field takes as typing instead
    at: tuple[float, float] = (0.0, 0.0)
    text: str = ""
