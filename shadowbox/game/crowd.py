"""A crowd's state machine: everybody turns their head on one beat.

A round goes COUNT (three ticks), TURN (the time for turning), READ and REVEAL. Only `judge` leaves
READ, so a slow computer delays a reveal and cannot change it. The game is WAITING between rounds
for as long as too few are in sight, and an interrupted round goes back there and is played again.

The Pointer's role goes round in laps. The order is taken afresh for each lap, from left to right,
so everybody points equally often even if people change places.
"""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from shadowbox.game.rules import CHAIN_TO_WIN, Chain, Direction

FEWEST, MOST = 2, 6
HIT_POINTS, DODGE_POINTS, KNOCKOUT_POINTS = 2, 1, 3
TICKS = 3
_LAPS_AND_PLAYERS = 8


class Colour(StrEnum):
    """A player's colour is also their name."""

    RED = "Red"
    BLUE = "Blue"
    GOLD = "Gold"
    GREEN = "Green"
    PURPLE = "Purple"
    WHITE = "White"


class NoTurn(StrEnum):
    NONE = "none"
    UNSEEN = "unseen"


Turn = Direction | NoTurn


class Verdict(StrEnum):
    HIT = "hit"
    DODGED = "dodged"
    FELL = "fell"  # They did not turn, or turned a crossed-out way.
    UNSEEN = "unseen"


class CrowdPhase(StrEnum):
    GATHERING = "gathering"
    WAITING = "waiting"
    COUNT = "count"
    TURN = "turn"
    READ = "read"
    REVEAL = "reveal"
    OVER = "over"


@dataclass(frozen=True)
class CrowdTiming:
    before_s: float = 0.3  # A turn counts if it begins this long before the beat, or later.
    after_s: float = 0.7
    tick_s: float = 0.6
    reveal_s: float = 3.0
    get_ready_s: float = 1.4  # The count waits this long for a new Pointer, and after a pause.
    lesson_s: float = 5.0  # People get this long to read, before and after the practice round.

    def without_pauses(self) -> "CrowdTiming":
        return replace(self, tick_s=0.0, reveal_s=0.0, get_ready_s=0.0, lesson_s=0.0)


@dataclass(frozen=True)
class Player:
    points: int = 0
    standing: bool = True
    playing: bool = True  # A newcomer waits until the role passes.


@dataclass(frozen=True)
class CrowdStart:
    order: tuple[Colour, ...]
    laps: int


@dataclass(frozen=True)
class CrowdReveal:
    pointer: Colour
    turn: Turn  # This is what the Pointer did, which may not be a pick.
    looks: Mapping[Colour, Turn]
    verdicts: Mapping[Colour, Verdict]  # With no pick, nobody is judged.
    chain: Chain  # This is the chain after the round.
    gains: Mapping[Colour, int]
    points: Mapping[Colour, int]
    knockout: bool
    passes: bool  # The next round has another Pointer.
    practice: bool

    @property
    def pick(self) -> Turn:
        return self.turn if self.verdicts or self.turn is NoTurn.UNSEEN else NoTurn.NONE


@dataclass(frozen=True)
class CrowdOver:
    winners: tuple[Colour, ...]
    points: Mapping[Colour, int]


CrowdEvent = CrowdStart | CrowdReveal | CrowdOver


@dataclass(frozen=True)
class Crowd:
    timing: CrowdTiming = field(default_factory=CrowdTiming)
    players: Mapping[Colour, Player] = field(default_factory=dict)
    in_sight: tuple[Colour, ...] = ()  # They are in order from the left of the screen.
    phase: CrowdPhase = CrowdPhase.GATHERING
    round: int = 0
    laps: int = 0
    lap: int = 0
    opener: Colour | None = None  # Each lap begins with this player.
    queue: tuple[Colour, ...] = ()  # These are still to point in this lap, the Pointer first.
    chain: Chain = ()
    practice: bool = False
    introduced: bool = False  # This Pointer's turn has begun, so they are not skipped.
    retried: bool = False
    beat_at: float = 0.0
    reveal: CrowdReveal | None = None
    revealed_at: float = 0.0

    @property
    def pointer(self) -> Colour | None:
        return self.queue[0] if self.queue else None

    @property
    def lookers(self) -> list[Colour]:
        """Those who are still standing."""
        standing = (c for c, player in self.players.items() if player.standing and player.playing)
        return [colour for colour in standing if colour is not self.pointer]

    @property
    def free(self) -> Chain:
        return tuple(direction for direction in Direction if direction not in self.chain)

    @property
    def points(self) -> dict[Colour, int]:
        return {colour: player.points for colour, player in self.players.items() if player.playing}

    @property
    def winners(self) -> tuple[Colour, ...]:
        most = max(self.points.values(), default=0)
        return tuple(colour for colour, points in self.points.items() if points == most)

    @property
    def next_colour(self) -> Colour | None:
        return next((colour for colour in Colour if colour not in self.players), None)

    @property
    def can_start(self) -> bool:
        idle = self.phase in (CrowdPhase.GATHERING, CrowdPhase.OVER)
        return idle and len(self.in_sight) >= FEWEST


Step = tuple[Crowd, list[CrowdEvent]]


def join(crowd: Crowd, colour: Colour) -> Crowd:
    player = Player(playing=crowd.phase is CrowdPhase.GATHERING)
    return replace(crowd, players={**crowd.players, colour: player})


def start(crowd: Crowd, seed: int) -> Step:
    """Begin with those who are in sight. Only the first game of an evening has a practice round."""
    if not crowd.can_start:
        return crowd, []
    opener = random.Random(f"crowd {seed} {crowd.round}").choice(crowd.in_sight)
    players = {colour: Player() for colour in crowd.players if colour in crowd.in_sight}
    fresh = Crowd(crowd.timing, players, crowd.in_sight, CrowdPhase.WAITING, crowd.round)
    laps, practice = _LAPS_AND_PLAYERS - len(players), crowd.phase is CrowdPhase.GATHERING
    crowd = _begin_lap(replace(fresh, laps=laps, opener=opener, practice=practice))
    return crowd, [CrowdStart(crowd.queue, laps)]


def tick(crowd: Crowd, now: float) -> Step:
    timing = crowd.timing
    reveal_s = timing.lesson_s if crowd.practice else timing.reveal_s
    match crowd.phase:
        case CrowdPhase.WAITING:
            return _begin_round(crowd, now, timing.get_ready_s)
        case CrowdPhase.COUNT if now >= crowd.beat_at - timing.before_s:
            return replace(crowd, phase=CrowdPhase.TURN), []
        case CrowdPhase.TURN if now >= crowd.beat_at + timing.after_s:
            return replace(crowd, phase=CrowdPhase.READ), []
        case CrowdPhase.REVEAL if now >= crowd.revealed_at + reveal_s:
            crowd = _after_reveal(crowd)
            return _begin_round(crowd, now, 0.0 if crowd.introduced else timing.get_ready_s)
    return crowd, []


def interrupt(crowd: Crowd, now: float) -> Crowd:
    """People could not play or see just now. A round is played again, and a reveal shown again."""
    if crowd.phase in (CrowdPhase.COUNT, CrowdPhase.TURN, CrowdPhase.READ):
        return replace(crowd, phase=CrowdPhase.WAITING, introduced=True)
    return replace(crowd, revealed_at=now) if crowd.phase is CrowdPhase.REVEAL else crowd


def judge(crowd: Crowd, turns: Mapping[Colour, Turn], now: float) -> Step:
    """Reveal a round. Anybody who is missing from `turns` was unseen."""
    if crowd.phase is not CrowdPhase.READ or crowd.pointer is None:
        return crowd, []
    turn = turns.get(crowd.pointer, NoTurn.UNSEEN)
    looks = {colour: turns.get(colour, NoTurn.UNSEEN) for colour in crowd.lookers}
    pick = turn if isinstance(turn, Direction) and turn in crowd.free else None
    verdicts = {c: _verdict(look, pick, crowd.free) for c, look in looks.items()} if pick else {}
    hits = list(verdicts.values()).count(Verdict.HIT)
    down = [c for c, verdict in verdicts.items() if verdict in (Verdict.HIT, Verdict.FELL)]
    knockout = hits > 0 and (len(crowd.chain) + 1 == CHAIN_TO_WIN or len(down) == len(looks))
    passes = knockout or (hits == 0 if pick else crowd.retried)
    chain = (*crowd.chain, pick) if pick and hits else () if passes else crowd.chain
    gains = {colour: DODGE_POINTS for colour in verdicts if verdicts[colour] is Verdict.DODGED}
    if hits:
        gains[crowd.pointer] = HIT_POINTS * hits + KNOCKOUT_POINTS * knockout
    if not crowd.practice:
        for colour, gain in gains.items():
            crowd = _with_player(crowd, colour, points=crowd.players[colour].points + gain)
    for colour in down:
        crowd = _with_player(crowd, colour, standing=False)
    reveal = CrowdReveal(
        crowd.queue[0],
        turn,
        looks,
        verdicts,
        chain,
        gains,
        crowd.points,
        knockout,
        passes and not crowd.practice,
        crowd.practice,
    )
    crowd = replace(crowd, chain=chain, retried=crowd.retried or not pick, introduced=True)
    return replace(crowd, phase=CrowdPhase.REVEAL, reveal=reveal, revealed_at=now), [reveal]


def _verdict(look: Turn, pick: Direction, free: Chain) -> Verdict:
    if look is NoTurn.UNSEEN:
        return Verdict.UNSEEN
    return Verdict.HIT if look is pick else Verdict.DODGED if look in free else Verdict.FELL


def _after_reveal(crowd: Crowd) -> Crowd:
    passes = crowd.reveal and crowd.reveal.passes
    crowd = replace(crowd, phase=CrowdPhase.WAITING)
    if crowd.practice:
        return replace(_stand_up(crowd), practice=False)
    return _pass_role(crowd) if passes else crowd


def _begin_round(crowd: Crowd, now: float, wait_s: float) -> Step:
    if crowd.pointer is None:
        return replace(crowd, phase=CrowdPhase.OVER), [CrowdOver(crowd.winners, crowd.points)]
    if len(crowd.in_sight) < FEWEST:
        return crowd, []
    # Somebody who is out of sight when their turn comes is skipped.
    if crowd.pointer not in crowd.in_sight and not crowd.introduced:
        return _begin_round(_pass_role(crowd), now, wait_s)
    timing = crowd.timing
    wait_s = timing.lesson_s if crowd.practice else wait_s
    beat_at = now + wait_s + max(TICKS * timing.tick_s, timing.before_s)
    return replace(crowd, phase=CrowdPhase.COUNT, round=crowd.round + 1, beat_at=beat_at), []


def _pass_role(crowd: Crowd) -> Crowd:
    crowd = replace(crowd, queue=crowd.queue[1:])
    if crowd.queue:
        return _stand_up(crowd)
    return _begin_lap(_stand_up(crowd)) if crowd.lap < crowd.laps else crowd


def _stand_up(crowd: Crowd) -> Crowd:
    players = {colour: Player(player.points) for colour, player in crowd.players.items()}
    return replace(crowd, players=players, chain=(), introduced=False, retried=False)


def _begin_lap(crowd: Crowd) -> Crowd:
    assert crowd.opener
    order = [*crowd.in_sight, *(colour for colour in crowd.players if colour not in crowd.in_sight)]
    first = order.index(crowd.opener)
    return replace(crowd, queue=(*order[first:], *order[:first]), lap=crowd.lap + 1)


def _with_player(crowd: Crowd, colour: Colour, **changes: Any) -> Crowd:
    changed = replace(crowd.players[colour], **changes)
    return replace(crowd, players={**crowd.players, colour: changed})
