"""The names of the scenes that can be at the base of the stack."""

from enum import Enum, auto


class Screen(Enum):
    MENU = auto()
    SETUP = auto()
    JOIN = auto()
    WAITING = auto()
    GATHERING = auto()
    LOBBY = auto()
    LADDER = auto()
    NEXT_UP = auto()
    MATCH = auto()
    RESULT = auto()
    LADDER_RESULT = auto()
    PARTY_RESULT = auto()
    CHAMPION = auto()
    RECONNECTING = auto()
