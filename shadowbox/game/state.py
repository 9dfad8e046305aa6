"""The whole state of a match, hidden pick included. Only the host holds one."""

from dataclasses import dataclass, field, replace
from typing import Any

from shadowbox.game.events import GameOver, MatchOver, Reveal
from shadowbox.game.rules import (
    FREEZE_BUDGET_S,
    PHONE_BUDGET_S,
    SEATS,
    SILENCE_S,
    Chain,
    Control,
    Direction,
    Head,
    Lessons,
    Phase,
    Rules,
    Seat,
    Stall,
    Timing,
    other,
)


@dataclass(frozen=True)
class Fighter:
    """The state of the player in one seat."""

    name: str
    remote: bool = False
    control: Control = Control.KEYS
    head: Head = Head.CENTRED
    head_since: float = float("-inf")
    lessons: Lessons = ()
    present: bool = True
    ready: bool = False
    score: int = 0
    silent_s: float = 0.0
    freeze_left_s: float = FREEZE_BUDGET_S
    camera_left_s: float = FREEZE_BUDGET_S
    phone_away: bool = False
    on_phone: bool = False
    phone_left_s: float = PHONE_BUDGET_S
    # A stall is noticed late, so that time is given back. The cap stops it being a free pause.
    refund_left_s: float = FREEZE_BUDGET_S

    @property
    def looks_by(self) -> Control:
        return self.control if self.camera_left_s > 0 else Control.KEYS


@dataclass(frozen=True)
class Match:
    players: tuple[Fighter, Fighter]
    rules: Rules = field(default_factory=Rules)
    timing: Timing = field(default_factory=Timing)
    seed: int = field(default=0, repr=False)
    now: float = 0.0
    phase: Phase = Phase.LOBBY
    elapsed_s: float = 0.0
    length_s: float = 0.0
    count_in_s: float = 0.0  # This much is left to run before a game's first timer does.
    lessons_left_s: float = 0.0
    paused: bool = False
    round: int = 0  # It is never reused, so a late input cannot fit a later round.
    first_round: int = 0
    rounds_in_game: int = 0  # Only rounds that have been revealed are counted.
    opener: Seat | None = None  # The room may decide who points first.
    pointer: Seat = 0
    chain: Chain = ()
    pick: Direction | None = field(default=None, repr=False)
    pick_took_s: float = 0.0
    hot: Direction | None = None  # In Hot corner, a hit this way counts as two.
    awaits_guesses: bool = False  # The room sets this while it expects more guesses.
    replayed: int = 0
    last_look_index: int = -1
    last_reveal: Reveal | None = None
    game_over: GameOver | None = None
    match_over: MatchOver | None = None

    @property
    def looker(self) -> Seat:
        return other(self.pointer)

    @property
    def score(self) -> tuple[int, int]:
        return self.players[0].score, self.players[1].score

    @property
    def hits_to_win(self) -> int:
        """During a reveal and after a game, this is still the last round's."""
        unrevealed = self.phase in (Phase.PICK, Phase.CUE, Phase.LOOK)
        return self.rules.hits_to_win(self.rounds_in_game + unrevealed)

    @property
    def undecided(self) -> bool:
        """Whether a match is under way and can still be lost."""
        return self.phase is not Phase.LOBBY and self.match_over is None

    @property
    def counting_down(self) -> bool:
        """Whether one player is waiting for the other to start the next game, with a limit."""
        ready = any(player.ready for player in self.players)
        return self.phase is Phase.BETWEEN and self.length_s > 0 and ready

    @property
    def apart(self) -> bool:
        """Whether the match is played across a network."""
        return any(player.remote for player in self.players)

    @property
    def in_lesson(self) -> bool:
        """Whether this is a newcomer's first pick or look, which has no clock."""
        if self.count_in_s or self.lessons_left_s <= 0:
            return False
        if self.phase is Phase.PICK:
            return Phase.PICK in self.players[self.pointer].lessons
        looking = self.phase in (Phase.CUE, Phase.LOOK)
        return looking and Phase.LOOK in self.players[self.looker].lessons

    @property
    def frozen(self) -> bool:
        return self.paused or any(self.stall(seat) for seat in SEATS)

    def stall(self, seat: Seat) -> Stall | None:
        player = self.players[seat]
        if not player.present:
            return None
        if player.silent_s >= SILENCE_S:
            return Stall.NETWORK
        head_needed = seat == self.looker and self.phase in (Phase.CUE, Phase.LOOK)
        if head_needed and player.looks_by is Control.HEAD and player.head is Head.NO_CAMERA:
            return Stall.CAMERA
        if player.phone_away and player.phone_left_s > 0 and self._on_the_clock_to_press(seat):
            return Stall.PHONE
        return None

    def _on_the_clock_to_press(self, seat: Seat) -> bool:
        if self.count_in_s or self.in_lesson:
            return False
        if seat == self.pointer:
            return self.phase is Phase.PICK
        return self.phase is Phase.LOOK and self.players[seat].looks_by is not Control.HEAD

    def with_player(self, seat: Seat, **changes: Any) -> "Match":
        changed = replace(self.players[seat], **changes)
        players = (changed, self.players[1]) if seat == 0 else (self.players[0], changed)
        return replace(self, players=players)

    def with_both(self, **changes: Any) -> "Match":
        return self.with_player(0, **changes).with_player(1, **changes)
