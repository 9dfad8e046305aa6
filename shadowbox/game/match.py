"""A match's state machine: an input and a time go in, and a state and events come out.

`_apply` handles an input and `_run_clock` lets time pass. After either, `_due` makes whichever
transition is now due, until none is. The room sets a match up, and decides what comes after it.
"""

import math
import random
from dataclasses import replace
from typing import Any

from shadowbox.game.events import Event, GameOver, MatchOver, Reveal, Signal
from shadowbox.game.freezes import freeze_left_after
from shadowbox.game.inputs import (
    UNNUMBERED,
    Forfeit,
    Held,
    Input,
    Leave,
    Look,
    Pause,
    PhoneAway,
    Pick,
    Ready,
    Silence,
    Status,
    Unready,
)
from shadowbox.game.rules import (
    CAMERA_SILENCE_S,
    FREEZE_BUDGET_S,
    LESSONS_S,
    NEXT_GAME_S,
    PHONE_BUDGET_S,
    SEATS,
    Control,
    Direction,
    FirstPointer,
    Head,
    Phase,
    Reason,
    Seat,
    Stall,
    other,
)
from shadowbox.game.state import Match

Events = list[Event]


def tick(match: Match, now: float) -> tuple[Match, Events]:
    """Let time pass."""
    events: Events = []
    return _settle(_run_clock(match, now), events), events


def step(match: Match, seat: Seat, given: Input, now: float) -> tuple[Match, Events]:
    """Let time pass, then apply one seat's input. A late or illegal one changes nothing."""
    match, events = tick(match, now)
    if match.players[seat].present:
        match = _settle(_apply(match, seat, given, events), events)
    return match, events


def _apply(m: Match, seat: Seat, given: Input, events: Events) -> Match:
    match given:
        case Ready(m.round) if not m.phase.timed:
            return m.with_player(seat, ready=True)
        case Unready(m.round) if not m.phase.timed and m.players[seat].ready:
            return replace(m.with_player(seat, ready=False), elapsed_s=0.0)
        case Pick(m.round, direction) if _may_move(m, seat, Phase.PICK):
            return _pick(m, direction, events)
        case Look(m.round, index, direction) if _may_move(m, seat, Phase.LOOK):
            if index > m.last_look_index or index == UNNUMBERED:
                latest = max(index, m.last_look_index)
                return _look(replace(m, last_look_index=latest), direction, events)
        case Forfeit(named) if m.undecided and m.first_round <= named <= m.round:
            return _await_ready(_award_match(m, other(seat), Reason.FORFEIT, events))
        case _:
            return _apply_condition(m, seat, given, events)
    return m


def _apply_condition(m: Match, seat: Seat, given: Input, events: Events) -> Match:
    """Apply news of a player's camera, machine or network, which belongs to no round."""
    match given:
        case Status(control, head, lessons):
            return _status(m.with_player(seat, lessons=lessons), seat, control, head)
        case Pause(paused):
            return replace(m, paused=paused)
        case Silence(seconds) if seconds != m.players[seat].silent_s:
            return _refund(m, m.with_player(seat, silent_s=seconds), seat, seconds)
        case Held(seconds) if m.undecided and m.players[other(seat)].remote:
            return _held(m, seat, seconds, events)
        case PhoneAway(away, connected):
            return m.with_player(seat, phone_away=away, on_phone=connected)
        case Leave():
            return _leave(m, seat, True, events)
    return m


# Time


def _run_clock(m: Match, now: float) -> Match:
    passed = max(0.0, now - m.now)
    if not passed:
        return m
    if (m.phase.timed or m.counting_down) and not m.frozen:
        return _run_timer(m, passed)
    m = replace(m, now=m.now + passed)
    for seat in SEATS if m.phase.timed and not m.paused else ():
        m = _charge(m, seat, passed)
    return m


def _run_timer(m: Match, passed: float) -> Match:
    now = m.now + passed
    if counted := min(passed, m.count_in_s):
        m, passed = replace(m, count_in_s=m.count_in_s - counted), passed - counted
    if m.in_lesson and m.phase is not Phase.CUE:
        waited = min(passed, m.lessons_left_s)
        m, passed = replace(m, lessons_left_s=m.lessons_left_s - waited), passed - waited
    return replace(m, now=now, elapsed_s=m.elapsed_s + passed)


def _charge(m: Match, seat: Seat, frozen_s: float) -> Match:
    player, stall = m.players[seat], m.stall(seat)
    if stall is Stall.NETWORK:
        return m.with_player(seat, freeze_left_s=max(0.0, player.freeze_left_s - frozen_s))
    if stall is Stall.PHONE:
        return m.with_player(seat, phone_left_s=max(0.0, player.phone_left_s - frozen_s))
    if stall is Stall.CAMERA:
        m = m.with_player(seat, camera_left_s=max(0.0, player.camera_left_s - frozen_s))
        # A fresh cue and look timer give the player time to find the keys.
        return m if m.stall(seat) else replace(m, elapsed_s=0.0)
    return m


def _held(m: Match, seat: Seat, seconds: float, events: Events) -> Match:
    """To the other machine this was a silence, so it costs the same freezes here."""
    left_s = freeze_left_after(m.players[seat].freeze_left_s, seconds, m.phase.timed)
    if left_s <= 0:
        return _await_ready(_award_match(m, other(seat), Reason.DISCONNECT, events))
    return m.with_player(seat, freeze_left_s=left_s) if m.phase.timed else m


def _settle(m: Match, events: Events) -> Match:
    """Make every transition that is due. With no pauses, several can be due together."""
    while (moved := _due(m, events)) is not m:
        m = moved
    return m


def _due(m: Match, events: Events) -> Match:
    for seat in SEATS:
        if _out_of_freezes(m, seat):
            return _leave(m, seat, False, events)
    if not m.phase.timed:
        both_ready = all(player.ready and player.present for player in m.players)
        waited_out = m.counting_down and m.elapsed_s >= m.length_s
        return _start_game(m, events) if both_ready or waited_out else m
    return m if m.frozen or m.elapsed_s < m.length_s else _time_up(m, events)


def _time_up(m: Match, events: Events) -> Match:
    if m.phase is Phase.CUE:
        return _open_look(m, events) if _cue_may_end(m) else m
    if m.phase is Phase.REVEAL:
        return _after_reveal(m, events)
    mover = _mover(m)
    overdue_s = m.elapsed_s - m.length_s
    # A guest that has been silent since the deadline may be in a stall that has not been noticed.
    if overdue_s >= max(_allowance_s(m, mover), m.players[mover].silent_s):
        return _await_ready(_award_game(m, other(mover), Reason.TIMEOUT, events))
    return m


def _out_of_freezes(m: Match, seat: Seat) -> bool:
    player = m.players[seat]
    if m.stall(seat) is not Stall.NETWORK:
        return False
    # While a timer would be running, the clock has already charged this silence.
    uncharged_s = 0.0 if m.phase.timed else player.silent_s
    return freeze_left_after(player.freeze_left_s, uncharged_s, m.phase.timed) <= 0


def _refund(before: Match, m: Match, seat: Seat, unnoticed_s: float) -> Match:
    """When a stall is first noticed, give back the time that it has already taken."""
    if before.frozen or not m.stall(seat) or not m.phase.timed:
        return m
    refund_s = min(unnoticed_s, m.elapsed_s, m.players[seat].refund_left_s)
    m = m.with_player(seat, refund_left_s=m.players[seat].refund_left_s - refund_s)
    return replace(m, elapsed_s=m.elapsed_s - refund_s)


def _allowance_s(m: Match, seat: Seat) -> float:
    return m.timing.network_allowance_s if m.players[seat].remote else 0.0


def _mover(m: Match) -> Seat:
    return m.pointer if m.phase is Phase.PICK else m.looker


def _may_move(m: Match, seat: Seat, phase: Phase) -> bool:
    in_time = m.elapsed_s < m.length_s + _allowance_s(m, seat)
    return m.phase is phase and seat == _mover(m) and in_time and not m.paused


def _enter(m: Match, phase: Phase, length_s: float = 0.0, **changes: Any) -> Match:
    return replace(m, phase=phase, elapsed_s=0.0, length_s=length_s, **changes)


# A round


def _start_round(m: Match, pointer: Seat, events: Events) -> Match:
    events.append(Signal.ROUND_START)
    if m.rules.hits_to_win(m.rounds_in_game + 1) < m.rules.hits_to_win(m.rounds_in_game):
        events.append(Signal.OVERTIME)
    m = replace(m, round=m.round + 1, pointer=pointer, replayed=0, last_look_index=-1)
    if m.rules.hot_corner:
        free = m.rules.free(m.chain)
        m = replace(m, hot=random.Random(f"hot {m.seed} {m.round}").choice(free))
    return _enter(m, Phase.PICK, m.rules.pace.timer_s(m.timing.pick_s, m.rounds_in_game))


def _pick(m: Match, direction: Direction, events: Events) -> Match:
    if m.count_in_s or direction in m.rules.blocked(m.chain):
        return m
    events.append(Signal.PICKED)
    return _enter(m, Phase.CUE, m.timing.cue_s, pick=direction, pick_took_s=m.elapsed_s)


def _cue_may_end(m: Match) -> bool:
    if m.awaits_guesses and m.pick_took_s + m.elapsed_s < m.timing.guess_wait_s:
        return False
    looker = m.players[m.looker]
    centred = looker.head is Head.CENTRED and m.now - looker.head_since >= m.timing.centred_s
    waited = m.elapsed_s >= m.timing.cue_s + m.timing.cue_wait_s
    return centred or waited or looker.looks_by is not Control.HEAD


def _open_look(m: Match, events: Events) -> Match:
    events.append(Signal.GO)
    replay_s = m.timing.replay_s * len(m.rules.replay(m.chain))
    return _enter(m, Phase.LOOK, m.rules.pace.timer_s(m.timing.look_s, m.rounds_in_game, replay_s))


def _look(m: Match, direction: Direction, events: Events) -> Match:
    replay = m.rules.replay(m.chain)
    if m.replayed < len(replay):
        right = direction is replay[m.replayed]
        events.append(Signal.REPLAY_STEP if right else Signal.REPLAY_RESTART)
        return replace(m, replayed=m.replayed + 1 if right else 0)
    if direction in m.rules.blocked(m.chain):
        events.append(Signal.NOTHING)
        return m
    return _reveal(m, direction, events)


def _reveal(m: Match, look: Direction, events: Events) -> Match:
    assert m.pick is not None
    chain = (*m.chain, look) if look is m.pick else ()
    if chain and look is m.hot and len(chain) < m.hits_to_win:
        chain = (*chain, look)
    reveal = Reveal(m.pointer, m.pick, look, m.rules.free(m.chain), chain, m.hits_to_win, m.hot)
    events.append(reveal)
    length_s = m.timing.reveal_s if chain or m.chain else m.timing.quick_reveal_s
    m = replace(m, rounds_in_game=m.rounds_in_game + 1)
    m = _enter(m, Phase.REVEAL, length_s, chain=chain, pick=None, last_reveal=reveal)
    # The game is scored at once, so that leaving during the knockout cannot undo it.
    return _award_game(m, m.pointer, Reason.CHAIN, events) if reveal.knockout else m


def _after_reveal(m: Match, events: Events) -> Match:
    if m.game_over:
        return _await_ready(m)
    return _start_round(m, m.pointer if m.chain else m.looker, events)


# Games and matches


def _start_game(m: Match, events: Events) -> Match:
    if m.phase is Phase.BETWEEN and m.game_over:
        pointer = other(m.game_over.winner)
    else:
        pointer = _first_pointer(m)
        events.append(Signal.MATCH_START)
        m = replace(m, lessons_left_s=LESSONS_S if m.apart else math.inf)
        m = replace(m, first_round=m.round + 1, match_over=None).with_both(
            score=0, freeze_left_s=FREEZE_BUDGET_S, refund_left_s=FREEZE_BUDGET_S
        )
    m = replace(m, chain=(), last_reveal=None, game_over=None).with_both(ready=False)
    m = replace(m, count_in_s=m.timing.count_in_s, rounds_in_game=0)
    return _start_round(m, pointer, events)


def _first_pointer(m: Match) -> Seat:
    if m.opener is not None:
        return m.opener
    if m.rules.first_pointer is FirstPointer.RANDOM:
        return random.Random(f"first pointer {m.seed} {m.round}").choice(SEATS)
    return 0 if m.rules.first_pointer is FirstPointer.ONE else 1


def _award_game(m: Match, winner: Seat, reason: Reason, events: Events) -> Match:
    over = GameOver(winner, reason)
    events.append(over)
    m = replace(m, game_over=over).with_player(winner, score=m.players[winner].score + 1)
    return _award_match(m, winner, Reason.SCORE, events) if m.score[winner] >= m.rules.wins else m


def _award_match(
    m: Match, winner: Seat, reason: Reason, events: Events, certain: bool = True
) -> Match:
    over = MatchOver(winner, reason, m.score, certain)
    events.append(over)
    return replace(m, match_over=over)


def _await_ready(m: Match) -> Match:
    """Wait for both players to be ready, for the next game or for a rematch."""
    m = replace(m, round=m.round + 1, pick=None, replayed=0, count_in_s=0.0).with_both(ready=False)
    if m.match_over:
        m = m.with_both(camera_left_s=FREEZE_BUDGET_S, phone_left_s=PHONE_BUDGET_S)
        return _enter(m, Phase.OVER, paused=False)
    return _enter(m, Phase.BETWEEN, NEXT_GAME_S if m.apart else 0.0)


def _leave(m: Match, seat: Seat, certain: bool, events: Events) -> Match:
    m = m.with_player(seat, present=False, ready=False)
    if not m.undecided:
        return m
    return _await_ready(_award_match(m, other(seat), Reason.DISCONNECT, events, certain))


def _status(m: Match, seat: Seat, control: Control, head: Head) -> Match:
    player = m.players[seat]
    since = player.head_since if head is player.head else m.now
    changed = m.with_player(seat, control=control, head=head, head_since=since)
    return _refund(m, changed, seat, CAMERA_SILENCE_S)
