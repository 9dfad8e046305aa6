"""A party's guest that has a token to come back with.

It never judges a match for itself. When the host is out of reach it is away, and keeps trying to
rejoin. The host then tells it the one result that it may have missed.
"""

import math
from collections.abc import Iterable

from shadowbox.game.events import MatchOver
from shadowbox.game.freezes import LONGEST_SILENCE_S
from shadowbox.game.rules import SILENCE_S
from shadowbox.net.wire.messages import Goodbye, Message, MissedResult
from shadowbox.play.guest.client import Client, Outcome
from shadowbox.play.guest.way_back import WayBack
from shadowbox.play.link.peer import Peer
from shadowbox.play.link.states import LinkEvent, LinkState
from shadowbox.play.local.player import LocalPlayer
from shadowbox.play.reports import Played
from shadowbox.room.history import Result
from shadowbox.room.players import Machine


class PartyClient(Client):
    accepts_uncertain_loss = False  # The winner would never hear of that, so neither records it.

    def __init__(
        self,
        players: Iterable[LocalPlayer],
        machine: Machine,
        host: Peer,
        heard: list[Message],
        way_back: WayBack,
    ) -> None:
        super().__init__(players, machine, host, heard)
        self.way_back = way_back
        self._linked_at = -math.inf
        self._latest_result_round = -1

    def close(self) -> None:
        super().close()
        self.way_back.close()

    def _follow_host(self, now: float, passed_s: float) -> None:
        if self.host.away:
            self._try_to_return(now)
        else:
            self._hear_all(now, passed_s, playing=True)
            if max(passed_s, self.host.link.silent_s) >= LONGEST_SILENCE_S:
                self.host.note(LinkEvent.TIMED_OUT)
        if self.link_state is LinkState.LIVE and self._host_view.heard_at >= self._linked_at:
            self.view = self._host_view.running(now)
        elif self.link_state is LinkState.CLOSING:
            self.view = self._without_host(self._host_view.latest)
            self._explain_disconnect()
            self.host.say_goodbye(Goodbye(), now)
        else:
            self.view = self._host_view.frozen((), SILENCE_S, passed_s)

    def _try_to_return(self, now: float) -> None:
        if host := self.way_back.poll(now):
            self._use_link(host)
            self._linked_at = now
            for player in self.players:
                player.report_status_again()
        elif self.way_back.removed:
            self.host.note(LinkEvent.REMOVAL)

    def _hear_result(self, over: MatchOver, playing: bool) -> None:
        self._latest_result_round = self._host_view.latest.round
        super()._hear_result(over, playing)

    def _hear_other(self, message: Message) -> None:
        if isinstance(message, MissedResult) and message.round > self._latest_result_round:
            self._hear_missed_result(message)

    def _hear_missed_result(self, missed: MissedResult) -> None:
        if self._outcome is Outcome.SETTLED:
            return
        self._outcome, self._latest_result_round = Outcome.SETTLED, missed.round
        over, names, players = missed.over, missed.names, dict(enumerate(self.players))
        self.played.append(Played(over, names))
        self.notices.append(f"While this computer was away, {names[over.winner]} won the match.")
        if over.certain:
            seated = [
                (seat, players[slot]) for seat, slot in enumerate(missed.slots) if slot in players
            ]
            own = tuple((seat, player.name) for seat, player in seated if not player.bot)
            self.results.append(Result(names, over.winner, own, over.reason))
