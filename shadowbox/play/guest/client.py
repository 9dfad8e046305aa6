"""A machine in another's room. It sends its players' inputs, and shows what the host tells it.

Only the host judges, and a guest stores only the results that the host calls certain. When the
host falls silent the guest keeps trying to rejoin. Then it sends its last inputs again, and the
host sends the events that it missed, so a break changes nothing.

A party waits for its host for ever. A duel does not: after a long silence the guest ends the match
on its own screen. That ending is never stored, and gives way to whatever the host says later.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from shadowbox.game.events import Event, MatchOver
from shadowbox.game.freezes import freeze_left_after
from shadowbox.game.inputs import Forfeit
from shadowbox.game.rules import SILENCE_S, Reason, other
from shadowbox.net.transport.connection import Connection
from shadowbox.net.video.channel import Streams
from shadowbox.net.video.exchange import VideoExchange
from shadowbox.net.wire.messages import HOST, Act, Concede, Goodbye, Message, Rename, State
from shadowbox.play.guest import host_view
from shadowbox.play.guest.way_back import WayBack
from shadowbox.play.link.link import Link
from shadowbox.play.link.states import Ending, LinkEvent, LinkState
from shadowbox.play.local.player import LocalPlayer
from shadowbox.play.local.session import Session
from shadowbox.play.reports import Played
from shadowbox.room.formats.table import FORMATS
from shadowbox.room.players import Machine, Roster
from shadowbox.room.requests import Request

_MOST_SENT_AGAIN = 32


class Client(Session):
    def __init__(
        self,
        players: Iterable[LocalPlayer],
        machine: Machine,
        link: Link,
        heard: list[Message],
        way_back: WayBack,
    ) -> None:
        """`heard` is what has arrived so far, and has a state in it."""
        super().__init__(machine, players)
        first = next(message for message in heard if isinstance(message, State))
        self.view, self.roster = first.view, first.room or Roster()
        self.way_back = way_back
        self._use_link(link)
        self._backlog = heard
        self._host_view, self._heard_at = first.view, 0.0
        self._state_number = 0
        self._stored_round = -1
        self._sent: deque[tuple[float, Message]] = deque(maxlen=_MOST_SENT_AGAIN)
        self._events: list[Event] = []
        self._own_fault: Reason | None = None  # We forfeited this match, or slept through it.
        self._own_ending: MatchOver | None = None

    @property
    def finished(self) -> bool:
        return self.link_state is LinkState.CLOSED

    @property
    def check_codes(self) -> dict[Machine, str]:
        return {} if self.finished else {HOST: self.link.code}

    @property
    def urgent_connections(self) -> list[Connection]:
        return [self.link.connection]

    @property
    def link_state(self) -> LinkState:
        return self.link.state

    def request(self, request: Request) -> None:
        self._send(request)

    def rename(self, index: int, name: str) -> None:
        if (person := self._own_person(index)) is not None:
            self.players[index].name = name
            self._send(Rename(person, name))

    def leave(self, now: float) -> list[Event]:
        for seat in self.seated:
            self.forfeit(seat)
        events = self.update(now)
        self.way_back.stop()
        self.link.say_goodbye(Goodbye(), now)
        return events

    def close(self) -> None:
        self.link.close()
        self.way_back.stop()
        if self.video:
            self.video.close()

    def _advance(self, acts: list[Act], now: float, passed_s: float) -> list[Event]:
        for act in acts:
            self._send(act)
        self._note_own_fault(acts, passed_s)
        was_away = self.link_state is not LinkState.LIVE or passed_s >= SILENCE_S
        fresh = self.link.receive(now)
        self._backlog += fresh
        if any(map(_is_uncertain_result, fresh)):
            return []  # If we fell asleep after reading the clock, only the next update shows it.
        while self._backlog:
            if isinstance(state := self._backlog.pop(0), State):
                self._hear(state, now, was_away)
        if self.link_state in (LinkState.SILENT, LinkState.AWAY):
            self._try_to_rejoin(now)
        self._update_view(now)
        if self.link.status.ending and (self.link.goodbye or self.link.connection.closed):
            self.close()
        events, self._events = self._events, []
        return events

    def _use_link(self, link: Link) -> None:
        self.link = link
        if link.video:
            self.video = self.video or VideoExchange()
            self.video.add(link.video)

    def _send(self, message: Message) -> None:
        self._sent.append((self._updated_at or 0.0, message))
        self.link.send(message)

    def _note_own_fault(self, acts: list[Act], passed_s: float) -> None:
        view = self._host_view
        if not (view.undecided and self.seated):
            return
        left_s = min(view.players[seat].freeze_left_s for seat in self.seated)
        if any(isinstance(act.input, Forfeit) for act in acts):
            self._own_fault = Reason.FORFEIT
        elif passed_s >= SILENCE_S and freeze_left_after(left_s, passed_s, view.phase.timed) <= 0:
            self._own_fault = Reason.DISCONNECT

    def _try_to_rejoin(self, now: float) -> None:
        if self._own_fault is Reason.DISCONNECT:
            self.link.note(LinkEvent.TIMED_OUT)  # We know that we have lost, so we need not wait.
        if link := self.way_back.poll(now, self._state_number):
            self.link.close()
            self._use_link(link)
            # Every input names its round, so one that did arrive the first time does no harm.
            for sent_at, message in self._sent:
                if sent_at >= self._heard_at - SILENCE_S:
                    link.send(message)
            for player in self.players:
                player.report_status_again()
        elif self.way_back.removed:
            self.link.note(LinkEvent.REMOVAL)

    def _hear(self, state: State, now: float, was_away: bool) -> None:
        if state.events and state.number <= self._state_number:
            return  # It came over both the old connection and the new one.
        self._state_number = max(self._state_number, state.number)
        self.view = self._host_view = replace(state.view, paused=False)
        self._heard_at = now
        # The last state leaves us out, and its result still needs to know which seat was ours.
        if state.room and self.machine in state.room.machines:
            self.roster = state.room
            self._route_video()
        for event in state.events:
            if isinstance(event, MatchOver):
                self._hear_result(event, was_away)
            else:
                self._announce(event)
        if not (state.events or state.view.match_over):
            self._own_ending = None
            self._own_fault = self._own_fault if state.view.undecided else None

    def _hear_result(self, over: MatchOver, was_away: bool) -> None:
        if self.view.round <= self._stored_round:
            return
        if not over.certain and other(over.winner) in self.seated:
            if self._own_fault:
                self._send(Concede())
            self._end_on_own_screen()
        elif not self._own_ending:
            self._announce(over)
        if over.certain:
            self.results.append(self._result(over))
            self._stored_round, self._own_ending = self.view.round, None
            if was_away and self.seated:
                winner = self.view.names[over.winner]
                self.notices.append(f"While this computer was away, {winner} won the match.")
        self._own_fault = None

    def _end_on_own_screen(self) -> None:
        if len(self.seated) == 1 and not self._own_ending:
            own, fault = min(self.seated), self._own_fault
            winner, reason = (other(own), fault) if fault else (own, Reason.DISCONNECT)
            self._own_ending = MatchOver(winner, reason, self._host_view.score, certain=False)
            self._announce(self._own_ending)

    def _announce(self, event: Event) -> None:
        self._events.append(event)
        self.played.append(Played(event, self._host_view.names, self._host_view.rules.twist))

    def _update_view(self, now: float) -> None:
        duel = FORMATS[self.roster.contest.format].rematches
        gone = self.link.status.ending or (duel and self.link_state is LinkState.AWAY)
        if gone and duel and self._host_view.undecided:
            self._end_on_own_screen()
        view = self._host_view
        if self._own_ending:
            view = replace(view, match_over=self._own_ending)
        self.disconnect_message = self._why_the_host_is_gone() if gone else None
        if gone:
            self.view = host_view.without_host(view, self.seated)
        elif self.link_state is LinkState.LIVE:
            self.way_back.stop()
            self.view = host_view.running(view, now - self._heard_at)
        else:
            self.view = host_view.frozen(view, self.seated, self.link.silent_s)

    def _why_the_host_is_gone(self) -> str:
        host, ending = self.roster.name_of(HOST) or "The host", self.link.status.ending
        if ending is Ending.REMOVED:
            return "The host removed this computer from the room."
        return self.link.explain_ending(host) if ending else f"The connection to {host} was lost."

    def _route_video(self) -> None:
        self._show_own_players()
        if self.video and self.link.video:
            own = tuple(self.video.cameras)
            others = tuple(id for id in self.roster.ring if id is not None and id not in own)
            self.link.video.streams = Streams(own, others)


def _is_uncertain_result(message: Message) -> bool:
    events = message.events if isinstance(message, State) else ()
    return any(isinstance(event, MatchOver) and not event.certain for event in events)
