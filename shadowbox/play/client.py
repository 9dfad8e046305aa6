"""A machine in another's room: it sends inputs, and shows the host's view.

It may end a match alone, for the screen, but it stores only what the host has said. That is why two
machines cannot store different results.
"""

import math
from collections.abc import Iterable
from dataclasses import replace

from shadowbox.game.events import Event, MatchOver, Signal
from shadowbox.game.inputs import Forfeit, Ready
from shadowbox.game.names import told_apart
from shadowbox.game.rules import SEATS, SILENCE_S, Phase, Reason, other
from shadowbox.game.view import View
from shadowbox.net.transport.connection import Connection
from shadowbox.net.video.channel import Streams
from shadowbox.net.wire.limits import GOODBYE_S, LOST_LINK_KEPT_S
from shadowbox.net.wire.messages import Act, Goodbye, Message, Rename, State
from shadowbox.play.freezes import Freezes
from shadowbox.play.local_player import LocalPlayer
from shadowbox.play.peer import Peer
from shadowbox.play.reports import Played
from shadowbox.play.session import Session, parting_words
from shadowbox.room.players import HOST, Machine, Roster

_COASTING_S = 0.25  # how long the timer runs on without word from the host


class Client(Session):
    def __init__(
        self, players: Iterable[LocalPlayer], machine: Machine, host: Peer, heard: list[Message]
    ) -> None:
        """`heard` is what has arrived so far, and has a state in it."""
        super().__init__(machine, players)
        self.can_amend = host.knows_rooms
        self._host: Peer | None = host
        self._backlog = heard
        first = next(message for message in heard if isinstance(message, State))
        self.view = self._told = first.view
        self.roster = first.roster or Roster()
        self._told_at = 0.0
        self._freezes = Freezes()
        self._events: list[Event] = []
        self._agreed = True  # no match begins without our Ready, whatever a host may claim
        self._unannounced = self._unstored = False  # the result of the match that has begun
        self._forfeited_at: float | None = None
        self._gave_up_on_host = False
        self._hang_up_at: float | None = None  # set once we have said goodbye

    @property
    def finished(self) -> bool:
        return self._host is None

    @property
    def check_codes(self) -> dict[Machine, str | None]:
        return {HOST: self._host.code} if self._host else {}

    @property
    def urgent_connections(self) -> list[Connection]:
        return [self._host.link.connection] if self._host else []

    def rename(self, index: int, name: str) -> None:
        own = self.roster.at(self.machine)
        if self._host and self.can_amend and index < len(own):
            self.players[index].name = name
            self._host.send(Rename(own[index].id, name))

    def leave(self, now: float) -> list[Event]:
        for seat in self.seated:
            self.forfeit(seat)
        events = self.update(now)
        if self._host and self._hang_up_at is None:
            self._say_goodbye(self._host, now)
        self._hang_up_at = now + (GOODBYE_S if self._unstored else 0.0)
        return events

    def close(self) -> None:
        if self._host:
            self._host.close()
        if self.video:
            self.video.close()
        self._host = None

    def _advance(self, acts: list[Act], now: float, passed_s: float) -> list[Event]:
        if host := self._host:
            if self._hang_up_at is None:
                self._send(host, acts, now)
            self._listen(host, now, passed_s)
        events, self._events = self._events, []
        return events

    def _send(self, host: Peer, acts: list[Act], now: float) -> None:
        for act in acts:
            host.send(act)
            self._agreed |= isinstance(act.input, Ready)
            if isinstance(act.input, Forfeit) and self._unannounced and not self._forfeited_at:
                self._forfeited_at = now

    def _listen(self, host: Peer, now: float, passed_s: float) -> None:
        slept = any(self._freezes.held_too_long(self._told, s, passed_s) for s in self.seated)
        was_live = max(host.link.silent_s, passed_s) < SILENCE_S
        messages, self._backlog = self._backlog + host.receive(now), []
        goodbye = next((message for message in messages if isinstance(message, Goodbye)), None)
        for message in messages:
            if isinstance(message, State):
                self._hear(message, now)
        gone = bool(goodbye or host.fault or host.link.closed)
        if self._hang_up_at is None:
            self.view = self._view_now(host.link.silent_s, now, passed_s)
            counted_out = any(player.freeze_left_s < 0 for player in self.view.players)
            unanswered = self._forfeited_at is not None and now - self._forfeited_at > GOODBYE_S
            if gone or slept or counted_out or unanswered:
                # Release 1 has no goodbye: it leaves by hanging up.
                left = not goodbye.after_silence if goodbye else was_live and host.link.closed
                hung_up = left and not (host.knows_rooms or host.fault)
                self._end_alone(slept, goodbye is not None and not self._unannounced, hung_up)
                self.parting = parting_words(self._host_name, not left, host.fault)
                if goodbye and goodbye.removed:
                    self.parting = "The host removed this computer from the room."
                self._say_goodbye(host, now)
        if goodbye and self._hang_up_at is not None:
            # After a silence our own goodbye may still be waiting to be sent again.
            self._hang_up_at = now + (GOODBYE_S if goodbye.after_silence else 0.0)
        if self._hang_up_at is not None and (now >= self._hang_up_at or host.link.closed):
            self.close()

    def _hear(self, state: State, now: float) -> None:
        first, second = state.view.players
        second = replace(second, name=told_apart(second.name, [first.name]))
        self._told = replace(state.view, players=(first, second), paused=False)
        self._told_at = now
        # The last state leaves us out, and the result still needs to know which seat was ours.
        if state.roster and self.machine in state.roster.machines:
            self.roster = state.roster
            self._route_video()
        under_way = state.view.undecided or Signal.MATCH_START in state.events
        if (
            under_way
            and (self._agreed or not self.seated)
            and not self._unstored
            and self._hang_up_at is None
        ):
            self._agreed, self._unannounced, self._unstored = False, True, True
            self._freezes = Freezes()
        self._freezes.hear(state.view)
        for event in state.events:
            if isinstance(event, MatchOver):
                self._hear_result(event)
            elif self._hang_up_at is None:
                self._announce(event)

    def _announce(self, event: Event) -> None:
        self._events.append(event)
        self.played.append(Played(event, self._told.names))

    def _route_video(self) -> None:
        self._show_own_players()
        if self.video and self._host and self._host.video:
            own = tuple(self.video.cameras)
            others = tuple(id for id in self.roster.ring if id is not None and id not in own)
            self._host.video.streams = Streams(own, others)

    def _hear_result(self, over: MatchOver) -> None:
        self._agreed, self._forfeited_at = False, None
        unstored, self._unstored = self._unstored, False
        if self._unannounced:
            self._unannounced = False
            self._announce(over)
        # If each side gave up on the other, neither knows who left.
        if unstored and (over.certain or not self._gave_up_on_host):
            self._told = replace(self._told, match_over=replace(over, certain=True))
            self.view = self._told if self._hang_up_at is None else self._after_leaving(self._told)
            self.results.append(self._result(over))

    def _view_now(self, silent_s: float, now: float, passed_s: float) -> View:
        view = self._told
        if silent_s >= SILENCE_S:
            others = [seat for seat in SEATS if seat not in self.seated] or SEATS
            budgeted = len(self.seated) == 1 and view.phase.timed
            return self._freezes.stalled(view, others, silent_s, passed_s, budgeted)
        running = not view.frozen and (view.phase.timed or view.next_game_in_s is not None)
        coasted_s = min(now - self._told_at, _COASTING_S) if running else 0.0
        if view.count_in_s:  # only the host ends it
            return replace(view, count_in_s=max(view.count_in_s - coasted_s, math.ulp(0)))
        if view.in_lesson:
            return view
        return replace(view, remaining_s=max(0.0, view.remaining_s - coasted_s))

    def _end_alone(self, slept: bool, heard_result: bool, certain: bool) -> None:
        view, forfeited = self.view, self._forfeited_at is not None
        self._gave_up_on_host = not (slept or forfeited or heard_result)
        if self._unannounced and len(self.seated) == 1:
            own = min(self.seated)
            winner = own if self._gave_up_on_host else other(own)
            reason = Reason.FORFEIT if forfeited else Reason.DISCONNECT
            over = view.match_over or MatchOver(winner, reason, view.score, certain)
            self._unannounced = False
            self._announce(over)
            view = replace(view, match_over=over)
            if over.certain:
                self._unstored = False
                self.results.append(self._result(over))
        self.view = self._after_leaving(view)

    def _after_leaving(self, view: View) -> View:
        first, second = (
            replace(p, stall=None, ready=False, freeze_left_s=0.0, present=seat in self.seated)
            for seat, p in enumerate(view.players)
        )
        phase = Phase.OVER if view.match_over else Phase.LOBBY
        return replace(view, players=(first, second), phase=phase)

    def _say_goodbye(self, host: Peer, now: float) -> None:
        """The link stays a while: the host's word on the result may yet get through."""
        host.send(Goodbye(after_silence=self._gave_up_on_host))
        host.stop_video()
        waiting = host.knows_rooms and self._unstored and not host.fault
        self._hang_up_at = now + (LOST_LINK_KEPT_S if waiting else 0.0)

    @property
    def _host_name(self) -> str:
        return self.roster.name_of(HOST) or "The host"
