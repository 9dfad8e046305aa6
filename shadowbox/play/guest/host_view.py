"""The host's latest view, with timers that run on between states and freeze in a silence."""

import math
from collections.abc import Collection
from dataclasses import replace

from shadowbox.game.freezes import freeze_left_after
from shadowbox.game.names import told_apart
from shadowbox.game.rules import FREEZE_BUDGET_S, SEATS, SILENCE_S, Seat, Stall
from shadowbox.game.view import View
from shadowbox.net.transport.link import LONGEST_POLL_S

_COASTING_S = 0.25  # A timer runs on for this long without word from the host.


class HostView:
    def __init__(self, view: View) -> None:
        self.latest = view
        self.heard_at = 0.0
        # A silent host cannot say how much of its freezes it has used, so the guest counts too.
        self._freeze_left_s = dict.fromkeys(SEATS, FREEZE_BUDGET_S)

    def hear(self, view: View, now: float, new_match: bool) -> None:
        first, second = view.players
        second = replace(second, name=told_apart(second.name, [first.name]))
        self.latest, self.heard_at = replace(view, players=(first, second), paused=False), now
        for seat, player in enumerate(view.players):
            left_s = FREEZE_BUDGET_S if new_match else self._freeze_left_s[seat]
            of_camera = player.stall is Stall.CAMERA
            self._freeze_left_s[seat] = left_s if of_camera else min(left_s, player.freeze_left_s)

    def held_too_long(self, seat: Seat, held_s: float) -> bool:
        """Whether this machine has stood still for long enough to use up that seat's freezes."""
        left_s = freeze_left_after(self._freeze_left_s[seat], held_s, self.latest.phase.timed)
        return self.latest.undecided and held_s >= SILENCE_S and left_s <= 0

    def running(self, now: float) -> View:
        view = self.latest
        running = not view.frozen and (view.phase.timed or view.next_game_in_s is not None)
        coasted_s = min(now - self.heard_at, _COASTING_S) if running else 0.0
        if view.count_in_s:  # Only the host ends a count-in.
            return replace(view, count_in_s=max(view.count_in_s - coasted_s, math.ulp(0)))
        if view.in_lesson:
            return view
        return replace(view, remaining_s=max(0.0, view.remaining_s - coasted_s))

    def frozen(self, own: Collection[Seat], silent_s: float, passed_s: float) -> View:
        """The view during a silence. A player whose freezes are below zero has run out."""
        view = self.latest
        timed, players = len(own) == 1 and view.phase.timed, list(view.players)
        for seat in [seat for seat in SEATS if seat not in own] or SEATS:
            if timed:
                self._freeze_left_s[seat] -= min(passed_s, LONGEST_POLL_S, silent_s - SILENCE_S)
            left_s = freeze_left_after(self._freeze_left_s[seat], 0.0 if timed else silent_s, timed)
            players[seat] = replace(players[seat], stall=Stall.NETWORK, freeze_left_s=left_s)
        return replace(view, players=(players[0], players[1]))
