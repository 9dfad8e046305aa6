"""From choosing a mode to being in a room, and back. The window and a headless run share it."""

import random
from dataclasses import replace

from shadowbox.errors import ShadowboxError
from shadowbox.game.bots.bot import Bot
from shadowbox.game.events import Event
from shadowbox.game.names import told_apart
from shadowbox.game.rules import ALL_LESSONS, Lessons, Phase, Reason, Rules
from shadowbox.net.discovery import Beacon
from shadowbox.net.interfaces import shown_addresses
from shadowbox.net.listener import Listener
from shadowbox.play.autoplay import Autoplay
from shadowbox.play.camera_slots import CameraSlots
from shadowbox.play.controls.bot import BotControl
from shadowbox.play.hosting import Hosting
from shadowbox.play.ladder import LadderRun
from shadowbox.play.local_player import LocalPlayer
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.play.reports import Connected, Listening, Reporter
from shadowbox.play.search import HostSearch
from shadowbox.play.server import Server
from shadowbox.play.session import Session
from shadowbox.room.formats.ladder import GAMES_TO_WIN
from shadowbox.room.history import History, Result
from shadowbox.room.party import Party
from shadowbox.room.players import HOST
from shadowbox.room.state import MatchSettings, Room
from shadowbox.settings.preferences import Preferences
from shadowbox.vision.detector import Detector

_NO_LINEUP = Lineup()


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
        self.ladder: LadderRun | None = None
        self.leaving: list[Session] = []  # still saying goodbye
        self._options, self._prefs = options, prefs
        self._report = report or (lambda _: None)
        self._autoplay = Autoplay(self._report, not options.headless) if options.autoplay else None
        self._seed = options.seed
        self._now = 0.0
        self.lineup = Lineup()
        self._at_camera: tuple[int, ...] = ()  # which of the people each camera slot is reading
        self._won = False

    @property
    def names(self) -> tuple[str, ...]:
        """Of the people at this machine."""
        if self.lineup.watch or self.lineup.names:
            return self.lineup.names
        settings = self._prefs.settings
        if self.mode is Mode.HOTSEAT:
            return settings.name, told_apart(settings.name_two, [settings.name])
        return (settings.guest_name if self.mode is Mode.JOIN else settings.name,)

    @property
    def done(self) -> bool:
        """Whether --autoplay has seen all that it came for: one match, or one party."""
        if self.session is None:
            return False
        party = self.session.roster.party
        return bool(party.champion if party else self.session.view.match_over)

    @property
    def linked(self) -> bool:
        return self.session is not None and self.mode in (Mode.HOST, Mode.JOIN)

    def start(self, mode: Mode, lineup: Lineup | None = None) -> None:
        self.leave()
        self.mode, self.lineup = mode, lineup or Lineup()
        self.slots.open(min(mode.players, len(self.names)))

    def start_party(self) -> None:
        if self.session and (party := self._party()):
            self.session.start_party(party)

    def enter(self) -> None:
        """Open the room, or look for one to join."""
        self._leave_room()
        if self.mode is Mode.JOIN:
            self.search = HostSearch(self._players, self._prefs.settings, self._options.address)
            self._options = replace(self._options, address=None)
            return
        settings = self._prefs.settings
        timing = settings.timing.without_pauses() if self._options.fast else settings.timing
        room = Room.open(MatchSettings(self._rules, timing, self._seed), self._party())
        players = self._players()
        if self.mode is Mode.LADDER:
            self.ladder = LadderRun(self._prefs, self._seed, self._options.fast)
            players.append(self.ladder.opponent_for(self.names[0]))
        server = Server(players, room, settings.spectator_name)
        if self.mode is Mode.HOST:
            listener = Listener(settings.port, settings.bind, not self._options.exact_port)
            beacon = Beacon(settings.discovery_port, settings.bind)
            self.hosting = Hosting(server, listener, beacon, settings.encrypted_only, self._report)
            self._report(Listening(listener.port, shown_addresses(settings.bind)))
        self.session = server
        if self.mode is Mode.HOTSEAT:
            self.start_party()

    def update(self, now: float) -> list[Event]:
        self._now = now
        self._see_out_leavers(now)
        if self.mode is None:
            return []
        playing = self.session is not None and self.session.view.phase.timed
        self._share_cameras()
        names = [] if playing else [self.names[index] for index in self._at_camera]
        self.slots.poll(now, not playing, names)
        if self.hosting:
            self.hosting.poll(now)
        if self.search and (client := self.search.poll(now)):
            self.search.close()
            self.session, self.search = client, None
            host = client.roster.name_of(HOST) or "Host"
            self._report(Connected(host, client.check_codes[HOST] is not None))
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
        self.mode, self._at_camera, self._won = None, (), False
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
            autoplay = bot(wants_rematch=False) if self._autoplay else None
            player = LocalPlayer(name, lambda: self._detector_of(index), autoplay)
            player.lessons = self._lessons(name)
            return player

        players = [person(index, name) for index, name in enumerate(self.names)]
        if self.mode is Mode.PRACTICE:
            players.append(LocalPlayer("Bot", bot=bot(wants_rematch=True)))
        return players

    def _lessons(self, name: str) -> Lessons:
        wanted = self._prefs.settings.walkthrough and not self._autoplay
        return ALL_LESSONS if wanted and self._prefs.is_newcomer(name) else ()

    def _detector_of(self, index: int) -> Detector | None:
        """Any thread may ask, while the slots are being swapped or released."""
        for sitter, slot in zip(self._at_camera, self.slots.all, strict=False):
            if sitter == index:
                return slot.detector
        return None

    def _share_cameras(self) -> None:
        """Players at one machine take its camera in turn. When two of them meet, it is hotseat."""
        session, before = self.session, self._at_camera
        if session is None or self.lineup == _NO_LINEUP or len(self.names) <= 1:
            self._at_camera = tuple(range(len(self.slots.all)))
            return
        self._at_camera = tuple(session.players.index(p) for _, p in sorted(session.seated.items()))
        if self._at_camera and self._at_camera != before:
            self.slots.resize(len(self._at_camera))
            for index, sitter in enumerate(self._at_camera):
                newly = before[index : index + 1] != (sitter,)
                session.players[sitter].head.wants_recalibration |= newly

    def _party(self) -> Party | None:
        kind = self.lineup.party
        return Party(kind, self._prefs.settings.party_wins) if kind else None

    @property
    def _rules(self) -> Rules:
        settings = self._prefs.settings
        games = settings.party_games if self.lineup.party else settings.wins
        return replace(
            settings.match_rules, wins=GAMES_TO_WIN if self.mode is Mode.LADDER else games
        )

    def _play(self, session: Session, now: float) -> list[Event]:
        if not session.view.undecided:
            self._follow_preferences(session)
        events = session.update(now)
        self._note(session)
        for player in session.seated.values():
            if not (player.bot or player.lessons) and self._lessons(player.name):
                self._prefs.note_walked_through(player.name)
        party = session.roster.party
        if session.parting and (party or session.view.phase is Phase.LOBBY):
            if self._autoplay and self.mode is Mode.JOIN and not self.done:
                raise ShadowboxError(f"{session.parting} Ask them to host again.")
            if not (party and party.started):  # or the standings stay on the screen
                self.notices.append(session.parting)
                session.parting = None
                if self.mode is Mode.JOIN:
                    self.enter()
        return events

    def _follow_preferences(self, session: Session) -> None:
        settings = self._prefs.settings
        for index, name in enumerate(self.names):
            if (
                session.can_amend
                and not session.roster.party
                and session.players[index].name != name
            ):
                session.rename(index, name)
                session.players[index].lessons = self._lessons(name)
        if self.ladder:
            self.ladder.seat_opponent(session)
        for player in session.players:
            if player.bot and not self.ladder:
                player.bot.brain.level = settings.bot_level
        if isinstance(session, Server) and session.view.rules != self._rules:
            session.next_match(self._rules)

    def _choose_for_nobody(self, autoplay: Autoplay, now: float) -> None:
        if self.session is None or self.session.view.phase is Phase.LOBBY:
            autoplay.check_cameras(self.slots, now)
        if self.search:
            autoplay.choose_host(self.search, self.lineup.watch, now)
        elif self.session is None:
            # A headless host listens while its camera starts, as programs expect.
            opened = all(slot.by_keys or slot.detector for slot in self.slots.all)
            if opened if self._options.headless else all(slot.ready for slot in self.slots.all):
                self.enter()
        elif self.hosting and not self.done:
            for request in list(self.hosting.requests):
                self.hosting.accept(request, now)
            if len(self.session.roster.players) >= self._options.players:
                self.start_party()

    def _note(self, session: Session) -> None:
        played, session.played = session.played, []
        for each in played:
            self._report(each)
            self.history.note(each.event, each.names)
        self.notices += session.notices
        session.notices.clear()
        if session is self.session and (party := session.roster.party):
            if party.champion and not self._won:
                self._report(party)
            self._won = party.champion is not None
        while session.results:
            self._store(session.results.pop(0), session)

    def _store(self, result: Result, session: Session) -> None:
        if self.ladder and session is self.session:
            self.ladder.note(result)
        # Walking away from a bot is no loss.
        if not (session.against_bot and result.reason is Reason.FORFEIT):
            self.history.add(result)
            for seat, name in result.own:
                self._prefs.add_result(name, won=seat == result.winner)

    def _leave_room(self) -> None:
        if self.session:
            self.session.leave(self._now)
            self._note(self.session)
            self.leaving.append(self.session)
            self._see_out_leavers(self._now)
            # Or every room of one run would repeat the first Pointer and the bot's moves.
            self._seed = random.Random(self._seed).getrandbits(64)
        for opened in (self.hosting, self.search):
            if opened:
                opened.close()
        self.session = self.hosting = self.search = self.ladder = None

    def _see_out_leavers(self, now: float) -> None:
        for session in list(self.leaving):
            session.update(now)
            self._note(session)
            if session.finished:
                session.close()
                self.leaving.remove(session)
