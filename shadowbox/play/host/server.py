"""Runs a room for any number of other machines, or none. It opens no socket; it is given links."""

import math
from collections.abc import Iterable

from shadowbox.game.events import Event, MatchOver
from shadowbox.game.freezes import LONGEST_SILENCE_S
from shadowbox.game.inputs import Forfeit, Held, Pause
from shadowbox.game.rules import FREEZE_BUDGET_S, SEATS, SILENCE_S, Rules, other
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.link import LONGEST_POLL_S
from shadowbox.net.video.channel import Streams
from shadowbox.net.wire.limits import GOODBYE_S
from shadowbox.net.wire.messages import HOST, Act, Hello, Message, MissedResult, Rename
from shadowbox.play.host.guest import Guest
from shadowbox.play.host.room_owner import RoomOwner
from shadowbox.play.link.peer import Peer
from shadowbox.play.link.states import Ending, LinkEvent
from shadowbox.play.local.player import LocalPlayer
from shadowbox.room import attendance, transitions
from shadowbox.room.contest import FormatName
from shadowbox.room.players import Device, Machine, Person, Presence, Roster
from shadowbox.room.requests import Request
from shadowbox.room.state import Room
from shadowbox.settings.saved_party import Admission, SavedParty

_MOST_CLOSING = 12
_VIEWER_POLL_S = 0.05  # Nothing that a machine with no players says is urgent.


class Server(RoomOwner):
    def __init__(self, players: Iterable[LocalPlayer], room: Room, name: str = "Host") -> None:
        super().__init__(players, room, name)
        self._name = name
        self.guests: list[Guest] = []
        self.closing: list[Guest] = []  # These are out of the room, and being told how it ended.
        self.admissions: dict[Machine, Admission] = {}
        self.next_machine: Machine = HOST + 1
        self.will_resume = False  # The party is saved, so guests should wait if this host leaves.
        self._unlinked_s: dict[Machine, float] = {}  # These have had no link for so long.
        self._latest_results: dict[Machine, MissedResult] = {}
        self._leave_by: float | None = None
        self._routed: Roster | None = None

    @property
    def check_codes(self) -> dict[Machine, str | None]:
        return {guest.machine: guest.peer.code for guest in self.guests}

    @property
    def urgent_connections(self) -> list[Connection]:
        return [g.peer.link.connection for g in self.guests if self.roster.seats_of(g.machine)]

    @property
    def can_pause(self) -> bool:
        return not (self.guests or self._unlinked_s)

    @property
    def finished(self) -> bool:
        return self._leave_by is not None and not self.closing

    def admit(
        self, hello: Hello, peer: Peer, return_token: bytes = b"", was: Machine | None = None
    ) -> None:
        """Let a new machine in. If the host says that it `was` another, it gets those people."""
        self.pause(False)
        machine, names = self.next_machine, hello.players
        room = attendance.connect(self.room, machine, peer.may_return)
        self.guests.append(Guest(machine, hello.name, peer))
        if peer.may_return:
            self.admissions[machine] = Admission(machine, return_token, peer.code or "")
        known = attendance.match_people(room.roster, machine if was is None else was, names)
        for name, person in zip(names, known, strict=True):
            room = attendance.arrive(room, machine, name, as_person=person)
        self._set(attendance.watch(room, machine, hello.name) if hello.watch else room)
        self.next_machine += 1
        if names:
            self.disconnect_message = None

    def restore_admissions(self, party: SavedParty) -> None:
        self.next_machine = party.next_machine
        self.admissions = {admission.machine: admission for admission in party.admissions}

    def readmit(self, machine: Machine, peer: Peer) -> None:
        """Carry on over a new link with a machine that has proved who it is."""
        self.pause(False)
        for guest in [guest for guest in self.guests if guest.machine == machine]:
            guest.peer.close()
            self.guests.remove(guest)
        self._unlinked_s.pop(machine, None)
        if missed := self._latest_results.get(machine):
            peer.send(missed)
        self.guests.append(Guest(machine, self.roster.name_of(machine) or "", peer))
        self._apply(transitions.note_silence(self.room, machine, 0.0))
        self._routed = None

    def pause(self, paused: bool) -> None:
        if self.can_pause:
            self._apply(transitions.act_for_all(self.room, HOST, Pause(paused)))

    def everyone_can_play(self, format: FormatName, rules: Rules) -> bool:
        """It is false if an earlier release is in the room and would not understand."""
        return all(guest.peer.release.can_play(format, rules) for guest in self.guests)

    def remove_person(self, person: Person) -> None:
        """A guest's last person takes their machine with them. The host's leaves it watching."""
        if person.machine != HOST and len(self.roster.at(person.machine)) == 1:
            self.remove(person.machine)
            return
        self._apply(transitions.remove_person(self.room, person.id))
        if HOST not in self.roster.machines:
            self._set(attendance.watch(self.room, HOST, self._name))

    def remove(self, machine: Machine) -> None:
        linked = [guest for guest in self.guests if guest.machine == machine]
        for guest in linked:
            guest.peer.note(LinkEvent.REMOVAL)
        if not linked:
            self._apply(transitions.depart(self.room, machine))

    def leave(self, now: float) -> list[Event]:
        events = self.update(now)  # A result that is already on its way stands.
        seats = self.humans or list(self.seated)
        # With both players here, nobody in particular has left. Nor has somebody on a phone.
        person = self.roster.in_seat(seats[0]) if len(seats) == 1 else None
        if person and person.device is not Device.PHONE:
            self._apply(transitions.act(self.room, HOST, seats[0], Forfeit(self.view.round)))
        self._leave_by = now + GOODBYE_S
        for guest in list(self.guests):
            self._say_goodbye(guest, now)
        return events

    def close(self) -> None:
        for guest in (*self.guests, *self.closing):
            guest.peer.close()
        self.guests, self.closing = [], []
        if self.video:
            self.video.close()

    def _advance(self, acts: list[Act], now: float, passed_s: float) -> list[Event]:
        if self._leave_by is None:
            self._run_clock(passed_s)
            # The audience is heard first, so that a guess that came before a look counts.
            fighting = [guest for guest in self.guests if self.roster.seats_of(guest.machine)]
            self._poll_all([g for g in self.guests if g not in fighting], now, passed_s)
            for act in acts:
                self._apply(transitions.act(self.room, HOST, act.seat, act.input))
            self._poll_all(fighting, now, passed_s)
            self._count_unlinked(min(passed_s, LONGEST_POLL_S))
        events, self._events = self._events, []
        if self.guests:
            state = self.view.without_timers(), self.roster
            for guest in sorted(self.guests, key=lambda g: not self.roster.seats_of(g.machine)):
                guest.tell(self.view, self.roster, state, events, now)
        if self.roster is not self._routed:
            self._route_video()
        self._finish_closing_links(now)
        return events

    def _poll_all(self, guests: list[Guest], now: float, passed_s: float) -> None:
        playing = {person.machine for person in self.roster.people} if guests else set()
        for guest in guests:
            urgent = guest.machine in playing or guest.unconfirmed or not guest.peer.status.open
            if guest in self.guests and (urgent or now - guest.polled_at >= _VIEWER_POLL_S):
                self._poll(guest, now, passed_s)

    def _poll(self, guest: Guest, now: float, passed_s: float) -> None:
        peer, machine = guest.peer, guest.machine
        guest.polled_at = now
        if machine in self.roster.machines:
            messages = peer.receive(now, passed_s)
            self._apply(transitions.note_silence(self.room, machine, peer.link.silent_s))
            for message in messages:
                self._obey(machine, message)
        guest.name = self.roster.name_of(machine) or guest.name
        # A machine that cannot come back is out of the room once its fighter's freezes are gone.
        if peer.link.silent_s >= LONGEST_SILENCE_S or machine not in self.roster.machines:
            peer.note(LinkEvent.TIMED_OUT)
        if peer.goodbye and peer.goodbye.after_silence and self.roster.seats_of(machine):
            self._concede_if_held()
        if peer.away:
            self.guests.remove(guest)
            self._unlinked_s[machine] = max(peer.link.silent_s, SILENCE_S)
        elif not peer.status.open:
            self._disconnect(guest, now)

    def _count_unlinked(self, passed_s: float) -> None:
        """A machine with no link is silent. A fighter's can come back within their freezes."""
        for machine in list(self._unlinked_s):
            self._unlinked_s[machine] += passed_s
            self._apply(transitions.note_silence(self.room, machine, self._unlinked_s[machine]))
            if machine not in self.roster.machines - self.roster.away_machines:
                del self._unlinked_s[machine]

    def _obey(self, machine: Machine, message: Message) -> None:
        match message:
            case Act(seat, given):
                self._apply(transitions.act(self.room, machine, seat, given))
            case Rename(person, name):
                self._set(attendance.rename(self.room, machine, person, name))
            case _ if isinstance(message, Request):
                self.request(message, machine)

    def _disconnect(self, guest: Guest, now: float) -> None:
        watching = any(s.machine == guest.machine for s in self.roster.spectators)
        certain = guest.peer.status.ending is not Ending.LOST
        chose_to = guest.peer.may_return and guest.peer.status.ending is not Ending.REMOVED
        presence = Presence.LEFT if chose_to else Presence.DROPPED
        self._apply(transitions.depart(self.room, guest.machine, certain, presence))
        message = guest.peer.disconnect_message(guest.name)
        if self.room.format.rematches and not watching:
            self.disconnect_message = message  # It explains why there can be no rematch.
        else:
            self.notices.append(message)
        self._say_goodbye(guest, now)
        stranded = [g for g in self.guests if g.peer.release.keeps_one_opponent and not watching]
        for opponent in stranded:
            self._disconnect(opponent, now)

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
        """A guest has given up waiting for us. That is believed if our own loop did stand still."""
        match = self.room.match
        if any(match.players[seat].freeze_left_s < FREEZE_BUDGET_S for seat in self.seated):
            self._apply(transitions.act_for_all(self.room, HOST, Held(math.inf)))

    def _say_goodbye(self, guest: Guest, now: float) -> None:
        resuming = self.will_resume and self._leave_by is not None
        guest.say_goodbye(self.view, self.roster, self._events, now, resuming)
        self.guests.remove(guest)
        self.closing.append(guest)

    def _finish_closing_links(self, now: float) -> None:
        leaving = self._leave_by is not None and now >= self._leave_by
        for guest in list(self.closing):
            if result := guest.await_confirmation(now):
                self.results.append(result)
                self._set(transitions.confirm_result(self.room, guest.last_round))
            if leaving or guest.peer.closed or len(self.closing) > _MOST_CLOSING:
                guest.peer.close()
                self.closing.remove(guest)

    def _note_result(self, over: MatchOver, roster: Roster) -> None:
        super()._note_result(over, roster)
        for guest in self.guests:
            lost = other(over.winner) in roster.seats_of(guest.machine)
            if lost and not (over.certain or guest.peer.may_return):
                guest.unconfirmed = self._result(over)
        fighters = [person for person in map(roster.in_seat, SEATS) if person]
        for machine in {person.machine for person in fighters} & self.room.returning:
            first, second = (p.slot if p.machine == machine else None for p in fighters)
            self._latest_results[machine] = MissedResult(
                self.room.match.first_round, self.view.names, (first, second), over
            )
