"""An intent is what a player wants to do, whether they used a key, the mouse or a gamepad."""

from dataclasses import dataclass
from enum import Enum, auto

from shadowbox.game.rules import Direction


class Action(Enum):
    MOVE = auto()
    CONFIRM = auto()
    BACK = auto()
    NEXT = auto()
    PAUSE = auto()  # On the result screen, this saves the photo finish instead.
    RECALIBRATE = auto()
    NEXT_FACE = auto()
    SAVE_RECORDING = auto()
    SAVE_CLIP = auto()
    OPEN_FOLDER = auto()
    ACCEPT = auto()  # ACCEPT and DECLINE answer a join request, on any screen.
    DECLINE = auto()
    WELCOME_BACK = auto()  # The host accepts a request as somebody who was here before.
    MUTE = auto()
    FULLSCREEN = auto()
    HOVER = auto()
    CLICK = auto()
    TYPE = auto()
    COMPOSE = auto()  # An input method shows this text until the player settles on it.
    ERASE = auto()


@dataclass(frozen=True)
class Intent:
    action: Action
    direction: Direction | None = None
    # In hotseat each player has their own keys or pad, and a pad that both share has no player.
    player: int | None = None
    pad: bool = False
    letter: bool = False  # A letter key was pressed, which a text field treats as typing instead.
    at: tuple[float, float] = (0.0, 0.0)
    text: str = ""
