"""Runs a room: for hotseat, practice and hosting alike. It opens no socket; it is given links."""

import math
from collections.abc import Iterable

from shadowbox.camera.picture import Image
from shadowbox.game.events import Event, MatchOver
from shadowbox.game.inputs import Forfeit, Held, Pause, Silence
from shadowbox.game.rules import FREEZE_BUDGET_S, SILENCE_S, Rules, Seat, other
from shadowbox.game.view import view_of
from shadowbox.net.transport.link import LONGEST_POLL_S
from shadowbox.net.wire.limits import GOODBYE_S
from shadowbox.net.wire.messages import Act, Goodbye, Rename
from shadowbox.play.guest import Guest
from shadowbox.play.local_player import LocalPlayer
from shadowbox.play.peer import Peer
from shadowbox.play.session import Session, parting_words
from shadowbox.room import transitions
from shadowbox.room.players import HOST, Machine
from shadowbox.room.state import Room

_MOST_DEPARTED = 8


class Server(Session):
    can_configure = True

    def __init__(self, players: Iterable[LocalPlayer], room: Room) -> None:
        super().__init__(HOST, players)
        self.guests: list[Guest] = []
        self.departed: list[Guest] = []  # out of the room, and still being told how it ended
        self.next_machine: Machine = HOST + 1
        self._events: list[Event] = []
        self._leave_by: float | None = None
        for player in self.players:
            room = transitions.arrive(room, HOST, player.name, player.control)
        self._set(room)

    @property
    def can_pause(self) -> bool:  # type: ignore[override]
        return not self.guests

    @property
    def finished(self) -> bool:
        return self._leave_by is not None and not self.departed

    def admit(self, name: str, peer: Peer) -> None:
        self.guests.append(Guest(self.next_machine, name, peer))
        self._set(transitions.arrive(self.room, self.next_machine, name))
        self.next_machine += 1
        self.parting = None

    def pause(self, paused: bool) -> None:
        if self.can_pause:
            self._apply(transitions.act_for_all(self.room, HOST, Pause(paused)))

    def next_match(self, rules: Rules | None = None) -> None:
        self._set(transitions.next_match(self.room, rules))
        self.parting = None

    def rename(self, index: int, name: str) -> None:
        self.players[index].name = name
        self._set(transitions.rename(self.room, HOST, self.roster.at(HOST)[index].id, name))

    def leave(self, now: float) -> list[Event]:
        events = self.update(now)  # a result that is already on its way stands
        seats = self.humans or list(self.seated)
        # With both players here, nobody in particular has left.
        if self.guests or len(seats) == 1:
            for seat in seats:
                self._apply(transitions.act(self.room, HOST, seat, Forfeit(self.view.round)))
        self._leave_by = now + GOODBYE_S
        for guest in list(self.guests):
            self._dismiss(guest, now)
        return events

    def close(self) -> None:
        for guest in (*self.guests, *self.departed):
            guest.peer.close()
        self.guests, self.departed = [], []

    def _advance(self, acts: list[Act], now: float, passed_s: float) -> list[Event]:
        if self._leave_by is None:
            self._run_clock(passed_s)
            for act in acts:
                self._apply(transitions.act(self.room, HOST, act.seat, act.input))
            for guest in list(self.guests):
                self._hear(guest, now, passed_s)
        events, self._events = self._events, []
        for guest in self.guests:
            guest.tell(self.view, self.roster, events, now)
        self._hear_out_departed(now)
        return events

    def _run_clock(self, passed_s: float) -> None:
        """A held loop is on nobody's timer, but it uses up this machine's freezes."""
        if passed_s <= LONGEST_POLL_S:
            self._apply(transitions.tick(self.room, self.room.match.now + passed_s))
        else:
            self._apply(transitions.act_for_all(self.room, HOST, Held(passed_s)))

    def _hear(self, guest: Guest, now: float, passed_s: float) -> None:
        peer, machine = guest.peer, guest.machine
        # After a silence, a connection may have closed because its other end gave up on us.
        was_live = max(peer.link.silent_s, passed_s) < SILENCE_S
        given_up = not self.roster.at(machine)
        messages = [] if given_up else peer.receive(now)
        self._apply(transitions.act_for_all(self.room, machine, Silence(peer.link.silent_s)))
        goodbye = None
        for message in messages:
            match message:
                case Act(seat, given):
                    self._apply(transitions.act(self.room, machine, seat, given))
                case Rename(player, name):
                    self._set(transitions.rename(self.room, machine, player, name))
                case Goodbye():
                    goodbye = message
        guest.name = next((player.name for player in self.roster.at(machine)), guest.name)
        lost = not self.roster.at(machine) or (goodbye.after_silence if goodbye else not was_live)
        if goodbye and goodbye.after_silence:
            self._concede_if_held()
        if goodbye or peer.fault or peer.link.closed or not self.roster.at(machine):
            self._apply(transitions.depart(self.room, machine, bool(peer.fault) or not lost))
            self.parting = parting_words(guest.name, lost, peer.fault)
            self._dismiss(guest, now)

    def _concede_if_held(self) -> None:
        """A guest has counted us out. That is believed if our own loop did stand still."""
        match = self.room.match
        if any(match.players[seat].freeze_left_s < FREEZE_BUDGET_S for seat in self.seated):
            self._apply(transitions.act_for_all(self.room, HOST, Held(math.inf)))

    def _dismiss(self, guest: Guest, now: float) -> None:
        guest.dismiss(self.view, self.roster, self._events, now)
        self.guests.remove(guest)
        self.departed.append(guest)

    def _hear_out_departed(self, now: float) -> None:
        leaving = self._leave_by is not None and now >= self._leave_by
        for guest in list(self.departed):
            if result := guest.hear_out(now):
                self.results.append(result)
                self._set(transitions.confirm_result(self.room, guest.last_round))
            if leaving or guest.heard_out(now) or len(self.departed) > _MOST_DEPARTED:
                guest.peer.close()
                self.departed.remove(guest)

    def _remote_picture(self, seat: Seat) -> Image | None:
        videos = (g.peer.video for g in self.guests if seat in self.roster.seats_of(g.machine))
        video = next(videos, None)
        return video.picture if video else None

    def _apply(self, step: transitions.Step) -> None:
        (room, events), before = step, self.roster
        self._set(room)
        self._events += events
        for over in (event for event in events if isinstance(event, MatchOver)):
            if over.certain:
                self.results.append(self._result(over))
            for guest in self.guests:
                if not over.certain and other(over.winner) in before.seats_of(guest.machine):
                    guest.unconfirmed = self._result(over)

    def _set(self, room: Room) -> None:
        if room is not getattr(self, "room", None):
            self.room, self.roster, self.view = room, room.roster, view_of(room.match)
