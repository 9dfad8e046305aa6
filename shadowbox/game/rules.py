"""The vocabulary of the game and the settings of a match."""

from dataclasses import dataclass, replace
from enum import StrEnum

from shadowbox.game.choices import falls_back_to

Seat = int
SEATS: tuple[Seat, Seat] = (0, 1)

CHAIN_TO_WIN = 3
OVERTIME_ROUNDS = 16, 26  # From each of these rounds, a game takes one hit fewer to win.
MAX_WINS = 99
SILENCE_S = 1.0  # The timers freeze once the network has been silent for this long.
CAMERA_SILENCE_S = 0.5
FREEZE_BUDGET_S = 10.0  # Each player has this in each match, and as much again for their camera.
PHONE_BUDGET_S = 30.0  # In each match, the clock waits this long for a player's phone.
NEXT_GAME_S = 30.0  # Across a network, a game starts this long after one player is ready.
LESSONS_S = 60.0  # Across a network, a match's clock waits this long for newcomers.
KNOCKOUT_REPLAY_S = 4.0
PHOTO_FINISH_S = 6.0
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


@falls_back_to("classic")
class RuleSet(StrEnum):
    CLASSIC = "classic"
    MEMORY = "memory"
    MIX = "mix"  # It is Classic, except that a party gives most bouts a twist.


@falls_back_to("random")
class FirstPointer(StrEnum):
    RANDOM = "random"
    ONE = "one"
    TWO = "two"


@falls_back_to("normal")
class Pace(StrEnum):
    RELAXED = "relaxed"
    NORMAL = "normal"
    BLITZ = "blitz"

    def timer_s(self, usual_s: float, rounds: int, replay_s: float = 0.0) -> float:
        """A timer's length after so many rounds. Blitz does not shorten Memory's replay."""
        if self is Pace.BLITZ:
            return max(min(usual_s, _BLITZ_FLOOR_S), usual_s * _BLITZ_SHARE**rounds) + replay_s
        return (usual_s + replay_s) * (2 if self is Pace.RELAXED else 1)


class Level(StrEnum):
    """How well the practice bot plays."""

    ROOKIE = "rookie"  # It has a favourite direction, for a newcomer to spot.
    CONTENDER = "contender"  # It plays at random.
    CHAMPION = "champion"  # It learns its opponent's habits.


@falls_back_to("cue")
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
Lessons = tuple[Phase, ...]  # A newcomer has yet to be shown these turns, of pick and look.
ALL_LESSONS: Lessons = (Phase.PICK, Phase.LOOK)


@falls_back_to("keys")
class Control(StrEnum):
    """What a player looks with."""

    HEAD = "head"
    KEYS = "keys"
    BOT = "bot"


@falls_back_to("away")
class Head(StrEnum):
    """What a player's camera sees. It never says which way."""

    CENTRED = "centred"
    AWAY = "away"
    EARLY = "early"
    NO_FACE = "no_face"
    NO_CAMERA = "no_camera"


@falls_back_to("network")
class Stall(StrEnum):
    NETWORK = "network"
    CAMERA = "camera"
    PHONE = "phone"


@falls_back_to("score")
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
    overtime: bool = False
    # Only a twist changes the rest.
    twist: str | None = None
    hits: int = CHAIN_TO_WIN
    hot_corner: bool = False
    guess_points: int = 1

    def hits_to_win(self, round_of_game: int) -> int:
        """The length of chain that wins in this round, counting a game's rounds from 1."""
        fewer = self.overtime * sum(round_of_game >= each for each in OVERTIME_ROUNDS)
        return max(1, self.hits - fewer)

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
    guess_wait_s: float = 2.5  # Until this long into a round, the cue waits for guesses.
    result_s: float = KNOCKOUT_REPLAY_S + PHOTO_FINISH_S  # A party's result stays up this long.

    def without_pauses(self) -> "Timing":
        pauses = "cue_s", "cue_wait_s", "quick_reveal_s", "reveal_s", "count_in_s", "guess_wait_s"
        # A result needs a moment, so that every guest is sent a state of the finished match.
        return replace(self, result_s=0.05, **dict.fromkeys(pauses, 0.0))
