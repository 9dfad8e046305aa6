"""The part of a server that holds the room: its clock, and what the host can do to it."""

from collections.abc import Iterable
from dataclasses import replace

from shadowbox.game.events import Event, MatchOver
from shadowbox.game.freezes import LONGEST_POLL_S
from shadowbox.game.inputs import PhoneAway, PlayerInput
from shadowbox.game.rules import Rules, Seat
from shadowbox.game.view import view_of
from shadowbox.net.wire.messages import HOST
from shadowbox.play.local.player import LocalPlayer
from shadowbox.play.local.session import Session
from shadowbox.play.reports import Played
from shadowbox.room import attendance, requests, transitions
from shadowbox.room.contest import Contest, FormatName, PlayerId
from shadowbox.room.players import Device, Machine
from shadowbox.room.requests import Request
from shadowbox.room.state import Room


class RoomOwner(Session):
    def __init__(self, players: Iterable[LocalPlayer], room: Room, name: str) -> None:
        """`name` is for a host with no player. A resumed room already has the host's people."""
        super().__init__(HOST, players)
        self._events: list[Event] = []
        if HOST not in room.roster.machines:
            for player in self.players:
                room = attendance.arrive(room, HOST, player.name, player.control, player.house_bot)
            room = room if self.players else attendance.watch(room, HOST, name)
        self._set(room)

    def request(self, request: Request, machine: Machine = HOST) -> None:
        self._set(requests.apply(self.room, machine, request))

    def act(self, machine: Machine, seat: Seat, given: PlayerInput | PhoneAway) -> bool:
        """Apply an input from a phone. Returns whether it changed anything."""
        before = self.room.match
        self._apply(transitions.act(self.room, machine, seat, given))
        return self.room.match is not before

    def add_by_phone(self, name: str, slot: int | None, was: PlayerId | None = None) -> PlayerId:
        """With no `slot` among this machine's players, they only watch. Returns their id."""
        id = self.room.arrivals if was is None else was
        device = Device.PHONE_WATCHING if slot is None else Device.PHONE
        self._set(
            attendance.arrive(self.room, HOST, name, as_person=was, slot=slot or 0, device=device)
        )
        if slot is not None:
            self.disconnect_message = None
        return id

    def set_device(self, person: PlayerId, device: Device) -> None:
        self._set(replace(self.room, roster=self.roster.with_person(person, device=device)))

    def gather(self, format: FormatName, target: int | None = None) -> None:
        self._set(transitions.gather(self.room, format, target or self.roster.contest.target))

    def sit_out(self, person: PlayerId, out: bool) -> None:
        self._set(attendance.sit_out(self.room, person, out))

    def start_contest(self, contest: Contest) -> None:
        self._set(transitions.start_contest(self.room, contest))

    def end_contest(self) -> None:
        self._set(transitions.end_contest(self.room))

    def skip(self, person: PlayerId) -> None:
        self._set(transitions.skip(self.room, person))

    def reorder(self, order: tuple[PlayerId, ...]) -> None:
        self._set(transitions.reorder(self.room, order))

    def next_match(self, rules: Rules | None = None) -> None:
        """Go from a result to the lobby, where the rules can change."""
        self._set(transitions.next_match(self.room, rules))
        self.disconnect_message = None

    def rename(self, index: int, name: str) -> None:
        self.players[index].name = name
        if (person := self._own_person(index)) is not None:
            self._set(attendance.rename(self.room, HOST, person, name))

    def _run_clock(self, passed_s: float) -> None:
        """A loop that stood still is on nobody's timer, but it uses up this machine's freezes."""
        if passed_s > LONGEST_POLL_S:
            self._apply(transitions.note_hold(self.room, HOST, passed_s))
            # Cues and reveals still move on, or they would never end on a very slow machine.
            passed_s = 0.0 if self.view.clock_running else LONGEST_POLL_S
        self._apply(transitions.tick(self.room, self.room.match.now + passed_s))

    def _apply(self, step: transitions.Step) -> None:
        room, events = step
        self._set(room)
        self._events += events
        self.played += [Played(event, self.view.names, self.view.rules.twist) for event in events]
        for over in (event for event in events if isinstance(event, MatchOver)):
            self._note_result(over)

    def _note_result(self, over: MatchOver) -> None:
        if over.certain:
            self.results.append(self._result(over))

    def _set(self, room: Room) -> None:
        if room is not getattr(self, "room", None):
            self.room, self.roster, self.view = room, room.roster, view_of(room.match)
