"""Runs a room: for hotseat, practice and hosting alike. It opens no socket; it is given links."""

import math
from collections.abc import Iterable

from shadowbox.game.events import Event, MatchOver
from shadowbox.game.inputs import Forfeit, Held, Pause, Silence
from shadowbox.game.rules import FREEZE_BUDGET_S, SILENCE_S, Rules, Seat, other
from shadowbox.game.view import view_of
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.link import LONGEST_POLL_S
from shadowbox.net.video.channel import Streams
from shadowbox.net.wire.limits import GOODBYE_S
from shadowbox.net.wire.messages import Act, Goodbye, Hello, Rename
from shadowbox.play.guest import Guest
from shadowbox.play.local_player import LocalPlayer
from shadowbox.play.peer import Peer
from shadowbox.play.reports import Played
from shadowbox.play.session import Session, parting_words
from shadowbox.room import transitions
from shadowbox.room.party import Party
from shadowbox.room.players import HOST, Machine, Roster
from shadowbox.room.state import Room

_MOST_DEPARTED = 12
_VIEWER_POLL_S = 0.05  # nothing that a viewer says is urgent


class Server(Session):
    can_configure = True

    def __init__(self, players: Iterable[LocalPlayer], room: Room, name: str = "Host") -> None:
        """`name` is for a host with no player, which only watches."""
        super().__init__(HOST, players)
        self.guests: list[Guest] = []
        self.departed: list[Guest] = []  # out of the room, and still being told how it ended
        self.next_machine: Machine = HOST + 1
        self._events: list[Event] = []
        self._leave_by: float | None = None
        self._routed: Roster | None = None
        for player in self.players:
            room = transitions.arrive(room, HOST, player.name, player.control)
        self._set(room if self.players else transitions.watch(room, HOST, name))

    @property
    def check_codes(self) -> dict[Machine, str | None]:
        return {guest.machine: guest.peer.code for guest in self.guests}

    @property
    def urgent_connections(self) -> list[Connection]:
        return [g.peer.link.connection for g in self.guests if self.roster.seats_of(g.machine)]

    @property
    def can_pause(self) -> bool:  # type: ignore[override]
        return not self.guests

    @property
    def finished(self) -> bool:
        return self._leave_by is not None and not self.departed

    def admit(self, hello: Hello, peer: Peer) -> None:
        self.pause(False)
        machine, room = self.next_machine, self.room
        self.guests.append(Guest(machine, hello.name, peer))
        for name in hello.players:
            room = transitions.arrive(room, machine, name)
        self._set(transitions.watch(room, machine, hello.name) if hello.watch else room)
        self.next_machine += 1
        self.parting = self.parting if hello.watch else None

    def pause(self, paused: bool) -> None:
        if self.can_pause:
            self._apply(transitions.act_for_all(self.room, HOST, Pause(paused)))

    def start_party(self, party: Party) -> None:
        self._set(transitions.start_party(self.room, party))

    def skip(self, seat: Seat) -> None:
        self._set(transitions.skip(self.room, seat))

    def remove(self, machine: Machine) -> None:
        for guest in self.guests:
            guest.removed |= guest.machine == machine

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
        if len(seats) == 1:
            self._apply(transitions.act(self.room, HOST, seats[0], Forfeit(self.view.round)))
        self._leave_by = now + GOODBYE_S
        for guest in list(self.guests):
            self._dismiss(guest, now)
        return events

    def close(self) -> None:
        for guest in (*self.guests, *self.departed):
            guest.peer.close()
        self.guests, self.departed = [], []
        if self.video:
            self.video.close()

    def _advance(self, acts: list[Act], now: float, passed_s: float) -> list[Event]:
        if self._leave_by is None:
            self._run_clock(passed_s)
            for act in acts:
                self._apply(transitions.act(self.room, HOST, act.seat, act.input))
            for guest in list(self.guests):
                urgent = guest.removed or guest.unconfirmed or self.roster.seats_of(guest.machine)
                if guest in self.guests and (urgent or now - guest.heard_at >= _VIEWER_POLL_S):
                    self._hear(guest, now, passed_s)
        events, self._events = self._events, []
        if self.guests:
            gist = self.view.without_timers(), self.roster
            for guest in sorted(self.guests, key=lambda g: not self.roster.seats_of(g.machine)):
                guest.tell(self.view, self.roster, gist, events, now)
        if self.roster is not self._routed:
            self._route_video()
        self._hear_out_departed(now)
        return events

    def _run_clock(self, passed_s: float) -> None:
        """A held loop is on nobody's timer, but it uses up this machine's freezes."""
        if passed_s > LONGEST_POLL_S:
            self._apply(transitions.act_for_all(self.room, HOST, Held(passed_s)))
            # Cues and reveals still move on, or they would never end on a very slow machine.
            passed_s = 0.0 if self.view.clock_running else LONGEST_POLL_S
        self._apply(transitions.tick(self.room, self.room.match.now + passed_s))

    def _hear(self, guest: Guest, now: float, passed_s: float) -> None:
        peer, machine = guest.peer, guest.machine
        # After a silence, a connection may have closed because its other end gave up on us.
        was_live = max(peer.link.silent_s, passed_s) < SILENCE_S
        guest.heard_at = now
        messages = peer.receive(now) if machine in self.roster.machines else []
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
        guest.name = self.roster.name_of(machine) or guest.name
        silent = (
            peer.link.silent_s >= SILENCE_S + FREEZE_BUDGET_S or machine not in self.roster.machines
        )
        lost = silent or (goodbye.after_silence if goodbye else not was_live)
        if goodbye and goodbye.after_silence and self.roster.seats_of(machine):
            self._concede_if_held()
        if goodbye or silent or peer.fault or peer.link.closed or guest.removed:
            self._see_off(guest, lost, now)

    def _see_off(self, guest: Guest, lost: bool, now: float) -> None:
        fault = guest.peer.fault
        watching = any(s.machine == guest.machine for s in self.roster.spectators)
        self._apply(transitions.depart(self.room, guest.machine, bool(fault) or not lost))
        words = (
            f"{guest.name} was removed."
            if guest.removed
            else parting_words(guest.name, lost, fault)
        )
        if watching or self.roster.party:
            self.notices.append(words)
        else:
            self.parting = words
        self._dismiss(guest, now)
        # Release 1 keeps one opponent for the life of its connection.
        for stranded in [] if watching else [g for g in self.guests if not g.peer.knows_rooms]:
            self._see_off(stranded, False, now)

    def _route_video(self) -> None:
        self._routed = roster = self.roster
        self._show_own_players()
        ring = [player for player in roster.players if player.id in roster.ring]
        for guest in self.guests:
            if guest.peer.video:
                theirs = tuple(p.id for p in ring if p.machine == guest.machine)
                others = tuple(p.id for p in ring if p.machine != guest.machine)
                guest.peer.video.streams = Streams(others, theirs, urgent=bool(theirs))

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

    def _apply(self, step: transitions.Step) -> None:
        (room, events), before = step, self.roster
        self._set(room)
        self._events += events
        self.played += [Played(event, self.view.names) for event in events]
        for over in (event for event in events if isinstance(event, MatchOver)):
            if over.certain:
                self.results.append(self._result(over))
            for guest in self.guests:
                if not over.certain and other(over.winner) in before.seats_of(guest.machine):
                    guest.unconfirmed = self._result(over)

    def _set(self, room: Room) -> None:
        if room is not getattr(self, "room", None):
            self.room, self.roster, self.view = room, room.roster, view_of(room.match)
