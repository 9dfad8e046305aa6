"""A client's own count of the freezes, for when the host cannot be heard to keep it."""

from collections.abc import Collection
from dataclasses import replace

from shadowbox.game.rules import FREEZE_BUDGET_S, SEATS, SILENCE_S, Seat, Stall
from shadowbox.game.view import View
from shadowbox.net.transport.link import LONGEST_POLL_S


class Freezes:
    def __init__(self) -> None:
        self._left_s = dict.fromkeys(SEATS, FREEZE_BUDGET_S)

    def hear(self, view: View) -> None:
        for seat, player in enumerate(view.players):
            if player.stall is not Stall.CAMERA:
                self._left_s[seat] = min(self._left_s[seat], player.freeze_left_s)

    def held_too_long(self, view: View, seat: Seat, held_s: float) -> bool:
        """Whether this machine's own standing still has used up that seat's freezes."""
        left_s = self._left_s[seat] if view.phase.timed else FREEZE_BUDGET_S
        return view.undecided and held_s >= SILENCE_S + left_s

    def stalled(
        self, view: View, seats: Collection[Seat], silent_s: float, passed_s: float, budgeted: bool
    ) -> View:
        """`view` with `seats` frozen. Below zero, they have run out.

        Freezes add up only if `budgeted`: for a fighter, while the timers would be running.
        """
        players = list(view.players)
        for seat in seats:
            if budgeted:
                self._left_s[seat] -= min(passed_s, LONGEST_POLL_S, silent_s - SILENCE_S)
            untimed_s = SILENCE_S + FREEZE_BUDGET_S - silent_s
            left_s = self._left_s[seat] if budgeted else untimed_s
            players[seat] = replace(players[seat], stall=Stall.NETWORK, freeze_left_s=left_s)
        return replace(view, players=(players[0], players[1]))
