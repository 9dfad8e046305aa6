"""The vocabulary of the game and the settings of a match."""

from dataclasses import dataclass, replace
from enum import StrEnum

Seat = int
SEATS: tuple[Seat, Seat] = (0, 1)

CHAIN_TO_WIN = 3
MAX_WINS = 99
SILENCE_S = 1.0  # of the network, before the timers freeze
CAMERA_SILENCE_S = 0.5
FREEZE_BUDGET_S = 10.0  # for each player in each match, and as much again for their camera
NEXT_GAME_S = 30.0  # across a network, the longest wait once one player is ready
LESSONS_S = 60.0  # across a network, the longest that a match's clock waits for newcomers
_BLITZ_SHARE, _BLITZ_FLOOR_S = 0.9, 1.5


def other(seat: Seat) -> Seat:
    return 1 - seat


class Direction(StrEnum):
    """Left and right are the Looker's own."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"


Chain = tuple[Direction, ...]
CLOCKWISE = (Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT)


class RuleSet(StrEnum):
    CLASSIC = "classic"
    MEMORY = "memory"


class FirstPointer(StrEnum):
    RANDOM = "random"
    ONE = "one"
    TWO = "two"


class Pace(StrEnum):
    RELAXED = "relaxed"
    NORMAL = "normal"
    BLITZ = "blitz"

    def timer_s(self, usual_s: float, rounds: int, replay_s: float = 0.0) -> float:
        """After this many rounds of a game. Blitz spares the replay, which cannot be hurried."""
        if self is Pace.BLITZ:
            return max(min(usual_s, _BLITZ_FLOOR_S), usual_s * _BLITZ_SHARE**rounds) + replay_s
        return (usual_s + replay_s) * (2 if self is Pace.RELAXED else 1)


class Level(StrEnum):
    """Of the bot."""

    ROOKIE = "rookie"  # has a favourite direction, for a newcomer to spot
    CONTENDER = "contender"  # plays at random
    CHAMPION = "champion"  # learns its opponent's habits


class Phase(StrEnum):
    LOBBY = "lobby"
    PICK = "pick"
    CUE = "cue"
    LOOK = "look"
    REVEAL = "reveal"
    BETWEEN = "between"
    OVER = "over"

    @property
    def timed(self) -> bool:
        return self in _TIMED


_TIMED = frozenset({Phase.PICK, Phase.CUE, Phase.LOOK, Phase.REVEAL})
Lessons = tuple[Phase, ...]  # the turns, of pick and look, that a newcomer has yet to be shown
ALL_LESSONS: Lessons = (Phase.PICK, Phase.LOOK)


class Control(StrEnum):
    """What a player looks with."""

    HEAD = "head"
    KEYS = "keys"
    BOT = "bot"


class Head(StrEnum):
    """What a player's camera sees. It never says which way."""

    CENTRED = "centred"
    AWAY = "away"
    EARLY = "early"
    NO_FACE = "no_face"
    NO_CAMERA = "no_camera"


class Stall(StrEnum):
    NETWORK = "network"
    CAMERA = "camera"


class Reason(StrEnum):
    """Why a game (chain, timeout) or a match (the rest) ended."""

    CHAIN = "chain"
    TIMEOUT = "timeout"
    SCORE = "score"
    FORFEIT = "forfeit"
    DISCONNECT = "disconnect"


@dataclass(frozen=True)
class Rules:
    rule_set: RuleSet = RuleSet.CLASSIC
    wins: int = 2
    first_pointer: FirstPointer = FirstPointer.RANDOM
    allow_repeats: bool = False
    pace: Pace = Pace.NORMAL
    show_chain: bool = False

    def blocked(self, chain: Chain) -> Chain:
        """Directions that cannot be picked, and that count as nothing when looked."""
        return () if self.rule_set is RuleSet.MEMORY and self.allow_repeats else chain

    def free(self, chain: Chain) -> Chain:
        return tuple(d for d in Direction if d not in self.blocked(chain))

    def replay(self, chain: Chain) -> Chain:
        """The moves that the Looker must make before the new one."""
        return chain if self.rule_set is RuleSet.MEMORY else ()


@dataclass(frozen=True)
class Timing:
    pick_s: float = 8.0
    cue_s: float = 0.5
    cue_wait_s: float = 2.0
    centred_s: float = 0.25
    look_s: float = 5.0
    replay_s: float = 2.0
    quick_reveal_s: float = 0.7
    reveal_s: float = 1.4
    network_allowance_s: float = 0.2
    count_in_s: float = 2.0

    def without_pauses(self) -> "Timing":
        return replace(
            self, cue_s=0.0, cue_wait_s=0.0, quick_reveal_s=0.0, reveal_s=0.0, count_in_s=0.0
        )
