"""Runs a room for any number of other machines, or none. It opens no socket; it is given links.

Each update runs the clock, applies every machine's inputs, and tells each guest what happened. A
guest that is silent stays in `guests`, however long for: the room decides what its silence costs.
"""

from collections.abc import Iterable
from dataclasses import replace

from shadowbox.game.events import Event, MatchOver
from shadowbox.game.inputs import Forfeit, Pause
from shadowbox.game.rules import other
from shadowbox.net.transport.connection import Connection
from shadowbox.net.video.channel import Streams
from shadowbox.net.wire.messages import HOST, Act, Concede, Goodbye, Hello, Message, Rename
from shadowbox.play.host.guest import Guest
from shadowbox.play.host.room_owner import RoomOwner
from shadowbox.play.link.link import Link
from shadowbox.play.link.states import Ending, LinkEvent, LinkState
from shadowbox.play.local.player import LocalPlayer
from shadowbox.room import attendance, transitions
from shadowbox.room.players import Device, Machine, Person, Presence, Roster
from shadowbox.room.requests import Request
from shadowbox.room.state import Room
from shadowbox.settings.saved_party import Admission, SavedParty

_VIEWER_POLL_S = 0.05  # Nothing that a machine with no players says is urgent.


class Server(RoomOwner):
    def __init__(self, players: Iterable[LocalPlayer], room: Room, name: str = "Host") -> None:
        super().__init__(players, room, name)
        self._name = name
        self.guests: list[Guest] = []
        self.admissions: dict[Machine, Admission] = {}
        self.next_machine: Machine = HOST + 1
        self.will_resume = False  # The party is saved, so guests should wait if this host leaves.
        self._closing: list[Link] = []
        self._leaving = False
        self._routed: Roster | None = None
        self._away_players = ""

    @property
    def check_codes(self) -> dict[Machine, str]:
        return {guest.machine: guest.link.code for guest in self._linked}

    @property
    def urgent_connections(self) -> list[Connection]:
        return [g.link.connection for g in self.guests if self.roster.seats_of(g.machine)]

    @property
    def can_pause(self) -> bool:
        return not self._linked

    @property
    def finished(self) -> bool:
        return self._leaving and not self._closing

    @property
    def _linked(self) -> list[Guest]:
        return [guest for guest in self.guests if guest.link.state is not LinkState.AWAY]

    def admit(self, hello: Hello, link: Link, token: bytes, was: Machine | None = None) -> None:
        """Let a new machine in. If the host says that it `was` another, it gets those people."""
        self.pause(False)
        machine, names = self.next_machine, hello.players
        room = attendance.connect(self.room, machine)
        self.guests.append(Guest(machine, hello.name, link))
        self.admissions[machine] = Admission(machine, token, link.code)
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

    def readmit(self, machine: Machine, link: Link, heard: int) -> None:
        """Carry on over a new link with a machine that has proved who it is."""
        self.pause(False)
        if all(guest.machine != machine for guest in self.guests):  # This party was resumed.
            self.guests.append(Guest(machine, "", link))
        next(guest for guest in self.guests if guest.machine == machine).rejoin(link, heard)
        self._apply(transitions.note_silence(self.room, machine, 0.0))
        self._routed = None

    def pause(self, paused: bool) -> None:
        if self.can_pause:
            self._apply(transitions.act_for_all(self.room, HOST, Pause(paused)))

    def remove_person(self, person: Person) -> None:
        """A guest's last person takes their machine with them. The host's leaves it watching."""
        if person.machine != HOST and len(self.roster.at(person.machine)) == 1:
            self.remove(person.machine)
            return
        self._apply(transitions.remove_person(self.room, person.id))
        if HOST not in self.roster.machines:
            self._set(attendance.watch(self.room, HOST, self._name))

    def remove(self, machine: Machine) -> None:
        linked = [guest for guest in self._linked if guest.machine == machine]
        for guest in linked:
            guest.link.note(LinkEvent.REMOVAL)
        if not linked:
            self._apply(transitions.depart(self.room, machine))

    def leave(self, now: float) -> list[Event]:
        events = self.update(now)  # A result that is already on its way stands.
        seats = self.humans or list(self.seated)
        # With both players here, nobody in particular has left. Nor has somebody on a phone.
        person = self.roster.in_seat(seats[0]) if len(seats) == 1 else None
        if person and person.device is not Device.PHONE:
            self._apply(transitions.act(self.room, HOST, seats[0], Forfeit(self.view.round)))
        self._leaving = True
        for guest in list(self.guests):
            self._say_goodbye(guest, Goodbye(will_resume=self.will_resume), now)
        return events

    def close(self) -> None:
        for link in (*(guest.link for guest in self.guests), *self._closing):
            link.close()
        self.guests, self._closing = [], []
        if self.video:
            self.video.close()

    def _advance(self, acts: list[Act], now: float, passed_s: float) -> list[Event]:
        if not self._leaving:
            self._run_clock(passed_s)
            # The audience is heard first, so that a guess that came before a look counts.
            fighting = [guest for guest in self.guests if self.roster.seats_of(guest.machine)]
            self._poll_all([guest for guest in self.guests if guest not in fighting], now)
            for act in acts:
                self._apply(transitions.act(self.room, HOST, act.seat, act.input))
            self._poll_all(fighting, now)
        events, self._events = self._events, []
        if self.guests:
            self._tell_guests(events, now)
        if self.roster is not self._routed:
            self._route_video()
            self._explain_absence()
        for link in self._closing:
            link.receive(now)
        self._closing = [link for link in self._closing if link.state is not LinkState.CLOSED]
        return events

    def _poll_all(self, guests: list[Guest], now: float) -> None:
        playing = {person.machine for person in self.roster.people} if guests else set()
        for guest in guests:
            urgent = guest.machine in playing or guest.link.status.ending
            if urgent or now - guest.polled_at >= _VIEWER_POLL_S:
                self._poll(guest, now)

    def _poll(self, guest: Guest, now: float) -> None:
        link, machine = guest.link, guest.machine
        if machine not in self.roster.machines:  # It was away, and has lost its place.
            self._say_goodbye(guest, Goodbye(removed=True), now)
            return
        guest.polled_at, guest.name = now, self.roster.name_of(machine) or guest.name
        messages = link.receive(now)
        self._apply(transitions.note_silence(self.room, machine, link.silent_s))
        for message in messages:
            self._obey(guest, message)
        if link.status.ending:
            self._see_out(guest, now)

    def _obey(self, guest: Guest, message: Message) -> None:
        match message:
            case Act(seat, given):
                self._apply(transitions.act(self.room, guest.machine, seat, given))
            case Rename(person, name):
                self._set(attendance.rename(self.room, guest.machine, person, name))
            case Concede():
                self._confirm_result(guest)
            case _ if isinstance(message, Request):
                self.request(message, guest.machine)

    def _tell_guests(self, events: list[Event], now: float) -> None:
        """The fighters are told first. What an absent fighter is told waits for its return."""
        view, roster = self.view, self.roster
        without_timers = view.without_timers(), roster
        fighting = [guest for guest in self.guests if roster.seats_of(guest.machine)]
        for guest in (*fighting, *(each for each in self._linked if each not in fighting)):
            guest.tell(view, roster, without_timers, events, now)

    def _see_out(self, guest: Guest, now: float) -> None:
        watching = any(s.machine == guest.machine for s in self.roster.spectators)
        removed = guest.link.status.ending is Ending.REMOVED
        presence = Presence.DROPPED if removed else Presence.LEFT
        self._apply(transitions.depart(self.room, guest.machine, presence))
        message = guest.link.explain_ending(guest.name)
        if self.room.format.rematches and not watching:
            self.disconnect_message = message  # It explains why there can be no rematch.
        else:
            self.notices.append(message)
        self._say_goodbye(guest, Goodbye(removed), now)

    def _say_goodbye(self, guest: Guest, goodbye: Goodbye, now: float) -> None:
        guest.tell_now(self.view, self.roster, self._events)
        guest.link.say_goodbye(goodbye, now)
        self.guests.remove(guest)
        self._closing.append(guest.link)

    def _explain_absence(self) -> None:
        """A duel cannot have a rematch while its guest is away."""
        away = ", ".join(p.name for p in self.roster.players if p.presence is Presence.AWAY)
        if away != self._away_players and self.room.format.rematches:
            self.disconnect_message = f"The connection to {away} was lost." if away else None
        self._away_players = away

    def _route_video(self) -> None:
        self._routed = roster = self.roster
        self._show_own_players()
        ring = [player for player in roster.players if player.id in roster.ring]
        for guest in self.guests:
            if guest.link.video:
                theirs = tuple(p.id for p in ring if p.machine == guest.machine)
                others = tuple(p.id for p in ring if p.machine != guest.machine)
                guest.link.video.streams = Streams(others, theirs, urgent=bool(theirs))

    def _note_result(self, over: MatchOver) -> None:
        super()._note_result(over)
        for guest in self.guests:
            if not over.certain and other(over.winner) in self.roster.seats_of(guest.machine):
                view = replace(self.view, match_over=replace(over, certain=True))
                guest.unconfirmed = self._result(over), view, self.roster

    def _confirm_result(self, guest: Guest) -> None:
        if guest.unconfirmed:
            (result, view, roster), guest.unconfirmed = guest.unconfirmed, None
            assert view.match_over
            self.results.append(result)
            self._set(transitions.confirm_result(self.room, view.round))
            guest.tell_now(view, roster, [view.match_over])
