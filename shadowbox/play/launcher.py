"""From choosing a mode to being in a room, and back. The window and a headless run share it."""

import random
from dataclasses import replace

from shadowbox.errors import ShadowboxError
from shadowbox.game.bots.bot import Bot
from shadowbox.game.events import Event
from shadowbox.game.names import told_apart
from shadowbox.game.rules import Phase
from shadowbox.net.discovery import Beacon
from shadowbox.net.interfaces import shown_addresses
from shadowbox.net.listener import Listener
from shadowbox.play.autoplay import Autoplay
from shadowbox.play.camera_slots import CameraSlots
from shadowbox.play.controls.bot import BotControl
from shadowbox.play.hosting import Hosting
from shadowbox.play.local_player import LocalPlayer
from shadowbox.play.options import LaunchOptions, Mode
from shadowbox.play.reports import Listening, Played, Reporter
from shadowbox.play.search import HostSearch
from shadowbox.play.server import Server
from shadowbox.play.session import Session
from shadowbox.room.history import History
from shadowbox.room.state import MatchSettings, Room
from shadowbox.settings.preferences import Preferences


class Launcher:
    def __init__(
        self,
        options: LaunchOptions,
        prefs: Preferences,
        slots: CameraSlots,
        report: Reporter | None = None,
    ) -> None:
        self.slots = slots
        self.history = History()
        self.notices: list[str] = []
        self.mode: Mode | None = None
        self.session: Session | None = None
        self.hosting: Hosting | None = None
        self.search: HostSearch | None = None
        self.leaving: list[Session] = []  # still saying goodbye
        self._options, self._prefs = options, prefs
        self._report = report or (lambda _: None)
        self._autoplay = Autoplay(self._report, not options.headless) if options.autoplay else None
        self._seed = options.seed
        self._now = 0.0

    @property
    def names(self) -> tuple[str, ...]:
        """Of the people at this machine."""
        settings = self._prefs.settings
        if self.mode is Mode.HOTSEAT:
            return settings.name, told_apart(settings.name_two, [settings.name])
        return (settings.guest_name if self.mode is Mode.JOIN else settings.name,)

    @property
    def linked(self) -> bool:
        return self.session is not None and self.mode in (Mode.HOST, Mode.JOIN)

    def start(self, mode: Mode) -> None:
        self.leave()
        self.mode = mode
        self.slots.open(mode.players)

    def enter(self) -> None:
        """Open the room, or look for one to join."""
        self._leave_room()
        if self.mode is Mode.JOIN:
            self.search = HostSearch(self._players, self._prefs.settings, self._options.address)
            self._options = replace(self._options, address=None)
            return
        settings = self._prefs.settings
        timing = settings.timing.without_pauses() if self._options.fast else settings.timing
        room = Room.open(MatchSettings(settings.match_rules, timing, self._seed))
        server = Server(self._players(), room)
        if self.mode is Mode.HOST:
            listener = Listener(settings.port, settings.bind, not self._options.exact_port)
            self.hosting = Hosting(server, listener, Beacon(settings.discovery_port, settings.bind))
            self._report(Listening(listener.port, shown_addresses(settings.bind)))
        self.session = server

    def update(self, now: float) -> list[Event]:
        self._now = now
        self._see_out_leavers(now)
        if self.mode is None:
            return []
        playing = self.session is not None and self.session.view.phase.timed
        self.slots.poll(now, not playing, self.names)
        if self.hosting:
            self.hosting.poll(now)
        if self.search and (client := self.search.poll(now)):
            self.search.close()
            self.session, self.search = client, None
        if self._autoplay:
            self._choose_for_nobody(self._autoplay, now)
        return self._play(self.session, now) if self.session else []

    def recalibrate(self) -> None:
        if self.session:
            for player in self.session.players:
                player.head.wants_recalibration = True
        else:
            for slot in self.slots.all:
                if slot.detector:
                    slot.detector.recalibrate()

    def leave(self) -> None:
        """Back to the menu. A match that is under way is forfeited."""
        self._leave_room()
        self.mode = None
        self.slots.release()

    def close(self) -> None:
        """Hang up at once, with no goodbye."""
        for opened in (self.session, *self.leaving, self.hosting, self.search, self.slots):
            if opened:
                opened.close()

    def _players(self) -> list[LocalPlayer]:
        def bot(wants_rematch: bool) -> BotControl:
            brain = Bot(self._prefs.settings.bot_level, self._seed)
            return BotControl(brain, self._options.fast, wants_rematch)

        def person(index: int, name: str) -> LocalPlayer:
            slots = self.slots  # which may be swapped, or released while we say goodbye
            return LocalPlayer(
                name,
                lambda: next((slot.detector for slot in slots.all[index : index + 1]), None),
                bot(wants_rematch=False) if self._autoplay else None,
            )

        players = [person(index, name) for index, name in enumerate(self.names)]
        if self.mode is Mode.PRACTICE:
            players.append(LocalPlayer("Bot", bot=bot(wants_rematch=True)))
        return players

    def _play(self, session: Session, now: float) -> list[Event]:
        if not session.view.undecided:
            self._follow_preferences(session)
        events = session.update(now)
        self._note(session, events)
        if session.parting and session.view.phase is Phase.LOBBY:
            self.notices.append(parting := session.parting)
            session.parting = None
            if self.mode is Mode.JOIN:
                if self._autoplay:
                    raise ShadowboxError(f"{parting} Ask them to host again.")
                self.enter()
        return events

    def _follow_preferences(self, session: Session) -> None:
        settings = self._prefs.settings
        for index, name in enumerate(self.names):
            if session.can_amend and session.players[index].name != name:
                session.rename(index, name)
        for player in session.players:
            if player.bot:
                player.bot.brain.level = settings.bot_level
        if isinstance(session, Server) and session.view.rules != settings.match_rules:
            session.next_match(settings.match_rules)

    def _choose_for_nobody(self, autoplay: Autoplay, now: float) -> None:
        if self.session is None or self.session.view.phase is Phase.LOBBY:
            autoplay.check_cameras(self.slots, now)
        if self.search:
            autoplay.choose_host(self.search, now)
        elif self.session is None:
            # A headless host listens while its camera starts, as programs expect.
            opened = all(slot.by_keys or slot.detector for slot in self.slots.all)
            if opened if self._options.headless else all(slot.ready for slot in self.slots.all):
                self.enter()
        elif self.hosting and self.hosting.requests and self.session.view.phase is Phase.LOBBY:
            self.hosting.accept(self.hosting.requests[0], now)

    def _note(self, session: Session, events: list[Event]) -> None:
        for event in events:
            self._report(Played(event, session.view.names))
            self.history.note(event, session.view.names)
        while session.results:
            result = session.results.pop(0)
            self.history.add(result)
            for seat, name in result.own:
                self._prefs.add_result(name, won=seat == result.winner)

    def _leave_room(self) -> None:
        if self.session:
            self._note(self.session, self.session.leave(self._now))
            self.leaving.append(self.session)
            self._see_out_leavers(self._now)
            # Or every room of one run would repeat the first Pointer and the bot's moves.
            self._seed = random.Random(self._seed).getrandbits(64)
        for opened in (self.hosting, self.search):
            if opened:
                opened.close()
        self.session = self.hosting = self.search = None

    def _see_out_leavers(self, now: float) -> None:
        for session in list(self.leaving):
            self._note(session, session.update(now))
            if session.finished:
                session.close()
                self.leaving.remove(session)
