"""The one interface through which a screen, or a headless run, takes part in any room."""

import weakref
from abc import ABC, abstractmethod
from collections.abc import Iterable

from shadowbox.camera.picture import Image
from shadowbox.game.events import Event, MatchOver, Reveal
from shadowbox.game.inputs import Forfeit, PlayerInput, Ready, Unready
from shadowbox.game.rules import Direction, Seat
from shadowbox.game.view import View
from shadowbox.net.transport.connection import Connection
from shadowbox.net.video.exchange import VideoExchange
from shadowbox.net.wire.messages import HOST, Act
from shadowbox.play.link.states import LinkState
from shadowbox.play.local.audience import Audience
from shadowbox.play.local.player import LocalPlayer
from shadowbox.play.reports import Played
from shadowbox.room.contest import PlayerId
from shadowbox.room.formats.table import FORMATS
from shadowbox.room.history import Result
from shadowbox.room.players import Machine, Roster
from shadowbox.room.requests import AddPerson, Request
from shadowbox.vision.detector import Detector


class Session(ABC):
    """Nothing happens between calls to `update`, and no method blocks."""

    view: View
    roster: Roster

    def __init__(self, machine: Machine, players: Iterable[LocalPlayer]) -> None:
        self.machine = machine
        self.players = list(players)  # A person's `slot` is their index in this.
        self.disconnect_message: str | None = None  # This says why the other machine is gone.
        # The session's owner takes these, to show, to store and to report.
        self.notices: list[str] = []
        self.results: list[Result] = []
        self.played: list[Played] = []
        self.video: VideoExchange | None = None
        # The reference is weak, so that a closed session frees its pictures and buffers at once.
        session = weakref.proxy(self)
        self.audience = Audience(machine, lambda request: session.request(request))
        self._queued: list[Act] = []
        self._updated_at: float | None = None
        self._seating: tuple[Roster, dict[Seat, int]] | None = None

    @property
    def seated(self) -> dict[Seat, LocalPlayer]:
        """Those of this machine's players who are in the ring."""
        roster = self.roster
        # The answer is kept, since it is asked for many times a frame.
        if self._seating is None or self._seating[0] is not roster:
            own = [p for p in roster.at(self.machine) if p.slot < len(self.players)]
            seats = {roster.ring.index(p.id): p.slot for p in own if p.id in roster.ring}
            self._seating = roster, seats
        return {seat: self.players[index] for seat, index in self._seating[1].items()}

    @property
    def humans(self) -> list[Seat]:
        """The seats of the people at this machine."""
        return [seat for seat, player in self.seated.items() if not player.bot]

    @property
    def at_the_keys(self) -> list[Seat]:
        """The seats of the people at this machine who have no connected phone."""
        return [seat for seat in self.humans if not self.view.players[seat].on_phone]

    @property
    def against_bot(self) -> bool:
        return 0 < len(self.humans) < len(self.seated)

    @property
    def link_state(self) -> LinkState:
        """The state of this machine's link to the one that runs the room."""
        return LinkState.LIVE

    @property
    def takes_requests(self) -> bool:
        return self.link_state in (LinkState.LIVE, LinkState.SILENT)

    @property
    def can_add_person(self) -> bool:
        format = FORMATS[self.roster.contest.format]
        return (
            self.takes_requests and format.keeps_places and len(self.roster.players) < format.most
        )

    @property
    def can_rename(self) -> bool:
        return not self.view.undecided

    def update(self, now: float) -> list[Event]:
        passed_s = 0.0 if self._updated_at is None else now - self._updated_at
        self._updated_at = now
        acts, self._queued = self._queued, []
        for seat, player in self.seated.items():
            acts += [Act(seat, given) for given in player.inputs(self.view, seat, now)]
        events = self._advance(acts, now, passed_s)
        if self.takes_requests:
            self.audience.follow(self.view, self.roster, self.players)
        for reveal in (event for event in events if isinstance(event, Reveal)):
            for seat, player in self.seated.items():
                player.observe(reveal, seat)
        return events

    def press(self, seat: Seat, direction: Direction) -> None:
        self.seated[seat].press(direction)

    def ready(self, seat: Seat, ready: bool = True) -> None:
        self._queue(seat, (Ready if ready else Unready)(self.view.round))

    def forfeit(self, seat: Seat) -> None:
        self._queue(seat, Forfeit(self.view.round))

    def add_player(self, player: LocalPlayer) -> None:
        self.players.append(player)
        self.request(AddPerson(player.name, len(self.players) - 1))

    def detector(self, seat: Seat) -> Detector | None:
        player = self.seated.get(seat)
        return player.detector() if player else None

    def picture(self, seat: Seat) -> Image | None:
        """That player's newest unmirrored picture."""
        if player := self.seated.get(seat):
            return player.picture()
        return self.video.picture(self.roster.ring[seat]) if self.video else None

    @property
    @abstractmethod
    def check_codes(self) -> dict[Machine, str]:
        """The check code of the link to each other machine."""

    @property
    @abstractmethod
    def urgent_connections(self) -> list[Connection]:
        """The connections whose messages should be read as soon as they arrive."""

    @abstractmethod
    def request(self, request: Request) -> None:
        """Ask something of the room for one of this machine's people."""

    @abstractmethod
    def rename(self, index: int, name: str) -> None:
        """Give one of `players` another name, if `can_rename`."""

    @abstractmethod
    def leave(self, now: float) -> list[Event]:
        """Forfeit any match and say goodbye. Go on calling `update` until `finished`."""

    @property
    @abstractmethod
    def finished(self) -> bool:
        """Whether, after `leave`, there is nothing more to say or hear."""

    @abstractmethod
    def close(self) -> None:
        """Hang up at once. Detectors stay open: they belong to the camera slots."""

    @abstractmethod
    def _advance(self, acts: list[Act], now: float, passed_s: float) -> list[Event]: ...

    def _show_own_players(self) -> None:
        """Only the two in the ring are on video."""
        if self.video:
            roster = self.roster
            own = {roster.ring[seat]: player.picture for seat, player in self.seated.items()}
            self.video.cameras = {id: camera for id, camera in own.items() if id is not None}
            fighting = {p.machine for p in roster.players if p.id in roster.ring}
            self.video.viewers = len(roster.machines - fighting - {HOST})

    def _own_person(self, slot: int) -> PlayerId | None:
        return next((p.id for p in self.roster.at(self.machine) if p.slot == slot), None)

    def _queue(self, seat: Seat, given: PlayerInput) -> None:
        self._queued.append(Act(seat, given))

    def _result(self, over: MatchOver) -> Result:
        own = tuple((seat, self.seated[seat].name) for seat in self.humans)
        return Result(self.view.names, over.winner, own, over.reason)
