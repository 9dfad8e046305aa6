"""What a screen may know. Both seats get the same view, and it has no place for the pick."""

import math
from dataclasses import dataclass

from shadowbox.game.events import GameOver, MatchOver, Reveal
from shadowbox.game.rules import (
    CHAIN_TO_WIN,
    Chain,
    Control,
    Direction,
    Head,
    Phase,
    Reason,
    Rules,
    Seat,
    Stall,
    other,
)
from shadowbox.game.state import Match


@dataclass(frozen=True)
class PlayerView:
    name: str
    control: Control
    head: Head
    present: bool
    ready: bool
    score: int
    freeze_left_s: float  # It is for whatever has stalled, and else for the network.
    stall: Stall | None = None
    on_phone: bool = False  # Their phone is connected, so they need no keys.


@dataclass(frozen=True)
class View:
    players: tuple[PlayerView, PlayerView]
    rules: Rules
    phase: Phase
    round: int
    pointer: Seat  # During a reveal, this is still that round's Pointer.
    chain: Chain
    replayed: int
    remaining_s: float
    length_s: float
    paused: bool
    last_reveal: Reveal | None = None
    game_over: GameOver | None = None
    match_over: MatchOver | None = None
    count_in_s: float = 0.0
    in_lesson: bool = False
    hot: Direction | None = None
    hits_to_win: int = CHAIN_TO_WIN  # It is fewer in overtime.
    lesson_left_s: float | None = None  # Across a network, a lesson holds the clock only this long.

    @property
    def looker(self) -> Seat:
        return other(self.pointer)

    @property
    def next_looker(self) -> Seat:
        """The Looker, allowing for a swap that a reveal has announced."""
        return self.pointer if self.phase is Phase.REVEAL and not self.chain else self.looker

    @property
    def names(self) -> tuple[str, str]:
        return self.players[0].name, self.players[1].name

    @property
    def score(self) -> tuple[int, int]:
        return self.players[0].score, self.players[1].score

    @property
    def free(self) -> Chain:
        return self.rules.free(self.chain)

    @property
    def replay(self) -> Chain:
        return self.rules.replay(self.chain)

    @property
    def replaying(self) -> bool:
        return self.phase in (Phase.CUE, Phase.LOOK) and self.replayed < len(self.replay)

    @property
    def chain_face_down(self) -> bool:
        return self.replaying and not self.rules.show_chain

    @property
    def clock_running(self) -> bool:
        """Whether a timer is running that loses the game if it runs out."""
        return self.phase in (Phase.PICK, Phase.LOOK) and not (self.count_in_s or self.in_lesson)

    @property
    def on_match_point(self) -> list[Seat]:
        """Whoever takes the match by winning this game."""
        return [seat for seat, score in enumerate(self.score) if score == self.rules.wins - 1]

    @property
    def in_overtime(self) -> bool:
        return self.hits_to_win < self.rules.hits

    @property
    def knockout_length(self) -> int:
        """How long this chain is when it wins. One carried into overtime still needs a hit."""
        return len(self.chain) if self.knocked_out else max(self.hits_to_win, len(self.chain) + 1)

    @property
    def knocked_out(self) -> bool:
        """Whether the chain has won the game. A long chain can also be carried into overtime."""
        return self.game_over is not None and self.game_over.reason is Reason.CHAIN

    @property
    def one_hit_from_the_game(self) -> bool:
        return len(self.chain) >= self.hits_to_win - 1 and self.game_over is None

    @property
    def one_hit_from_the_match(self) -> bool:
        return self.one_hit_from_the_game and self.pointer in self.on_match_point

    @property
    def undecided(self) -> bool:
        return self.phase is not Phase.LOBBY and self.match_over is None

    @property
    def frozen(self) -> bool:
        return self.paused or any(player.stall for player in self.players)

    @property
    def next_game_in_s(self) -> float | None:
        """Across a network, once one player is ready the next game starts by itself."""
        waiting = self.phase is Phase.BETWEEN and any(player.ready for player in self.players)
        return self.remaining_s if waiting and self.length_s > 0 else None

    def without_timers(self) -> object:
        """A value that is equal for two views between which only time has changed."""
        players = [vars(player) | {"freeze_left_s": 0} for player in self.players]
        timers = {"remaining_s": 0, "count_in_s": self.count_in_s > 0, "lesson_left_s": 0}
        return vars(self) | timers | {"players": players}


def _player_view(match: Match, seat: Seat) -> PlayerView:
    p, stall = match.players[seat], match.stall(seat)
    budgets = {Stall.CAMERA: p.camera_left_s, Stall.PHONE: p.phone_left_s}
    left_s = budgets.get(stall or Stall.NETWORK, p.freeze_left_s)
    return PlayerView(
        p.name, p.looks_by, p.head, p.present, p.ready, p.score, left_s, stall, p.on_phone
    )


def view_of(match: Match) -> View:
    lesson_is_timed = match.in_lesson and math.isfinite(match.lessons_left_s)
    return View(
        players=(_player_view(match, 0), _player_view(match, 1)),
        rules=match.rules,
        phase=match.phase,
        round=match.round,
        pointer=match.pointer,
        chain=match.chain,
        replayed=match.replayed,
        remaining_s=max(0.0, match.length_s - match.elapsed_s),
        length_s=match.length_s,
        paused=match.paused,
        last_reveal=match.last_reveal,
        game_over=match.game_over,
        match_over=match.match_over,
        count_in_s=match.count_in_s,
        in_lesson=match.in_lesson,
        hot=match.hot,
        hits_to_win=match.hits_to_win,
        lesson_left_s=match.lessons_left_s if lesson_is_timed else None,
    )
