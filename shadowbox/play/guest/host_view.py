"""What a guest shows between two states from its host, or when they have stopped coming."""

import math
from collections.abc import Collection
from dataclasses import replace

from shadowbox.game.freezes import freeze_left_after
from shadowbox.game.rules import SEATS, Phase, Seat, Stall
from shadowbox.game.view import View

_LONGEST_GUESS_S = 0.25  # A timer runs on for this long without word from the host.


def running(view: View, age_s: float) -> View:
    counting = not view.frozen and (view.phase.timed or view.next_game_in_s is not None)
    passed_s = min(age_s, _LONGEST_GUESS_S) if counting else 0.0
    if view.count_in_s:  # Only the host ends a count-in.
        return replace(view, count_in_s=max(view.count_in_s - passed_s, math.ulp(0)))
    if view.in_lesson:
        return view
    return replace(view, remaining_s=max(0.0, view.remaining_s - passed_s))


def frozen(view: View, own: Collection[Seat], silent_s: float) -> View:
    players = list(view.players)
    for seat in [seat for seat in SEATS if seat not in own] or SEATS:
        left_s = freeze_left_after(players[seat].freeze_left_s, silent_s, view.phase.timed)
        players[seat] = replace(players[seat], stall=Stall.NETWORK, freeze_left_s=max(0.0, left_s))
    return replace(view, players=(players[0], players[1]))


def without_host(view: View, own: Collection[Seat]) -> View:
    first, second = (
        replace(player, stall=None, ready=False, present=seat in own)
        for seat, player in enumerate(view.players)
    )
    phase = Phase.OVER if view.match_over else Phase.LOBBY
    return replace(view, players=(first, second), phase=phase)
