"""Moves this machine from stage to stage. The window and a headless run share it."""

import logging
import random
from dataclasses import replace

from shadowbox.camera.sources import is_keys
from shadowbox.errors import ShadowboxError
from shadowbox.game.crowd import CrowdPhase
from shadowbox.game.events import Event
from shadowbox.game.rules import SEATS, Phase
from shadowbox.net.wire.messages import HOST
from shadowbox.play import own_room
from shadowbox.play.autoplay import Autoplay
from shadowbox.play.crowd import CrowdGame
from shadowbox.play.guest.search import HostSearch
from shadowbox.play.host.hosting import Hosting
from shadowbox.play.host.saving import resumed_room
from shadowbox.play.local.camera_slots import CameraSlots
from shadowbox.play.local.people import LocalPeople
from shadowbox.play.local.session import Session
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.play.recorder import Recorder
from shadowbox.play.reports import Connected, Reporter
from shadowbox.play.stages import (
    AtMenu,
    ClimbingLadder,
    HostingRoom,
    InRoom,
    PlayingCrowd,
    RunningRoom,
    Searching,
    SettingUp,
    Stage,
    Visiting,
    WithPeople,
)
from shadowbox.room.formats.table import FORMATS
from shadowbox.room.state import MatchSettings
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.saved_party import SavedParty, SavedPhones

_log = logging.getLogger(__name__)


class Launcher:
    def __init__(
        self,
        options: LaunchOptions,
        prefs: Preferences,
        slots: CameraSlots,
        report: Reporter = lambda _: None,
    ) -> None:
        self.stage: Stage = AtMenu()
        self.slots = slots
        self.recorder = Recorder(prefs, report)
        self.leaving: list[Session] = []  # These sessions are still saying goodbye.
        self._options, self._prefs, self._report = options, prefs, report
        self._autoplay = Autoplay(options, prefs, slots, report) if options.autoplay else None
        self._first_address = options.address
        self._seed = options.seed
        self._now = 0.0

    @property
    def session(self) -> Session | None:
        return self.stage.session if isinstance(self.stage, InRoom) else None

    @property
    def hosting(self) -> Hosting | None:
        return self.stage.hosting if isinstance(self.stage, HostingRoom) else None

    @property
    def linked(self) -> bool:
        return isinstance(self.stage, HostingRoom | Visiting)

    @property
    def done(self) -> bool:
        """Whether --autoplay has seen all that it came for: one match, party or crowd game."""
        if isinstance(self.stage, PlayingCrowd):
            return self.stage.game.crowd.phase is CrowdPhase.OVER
        if self.session is None:
            return False
        contest, over = self.session.roster.contest, self.session.view.match_over
        waiting = self._autoplay is not None and self._autoplay.awaits_a_guest
        return FORMATS[contest.format].is_complete(contest, over is not None) and not waiting

    def start(self, mode: Mode, lineup: Lineup | None = None) -> None:
        self.leave()
        if mode is Mode.CROWD:
            self._move_to(PlayingCrowd(self._new_crowd()))
        else:
            people = LocalPeople(mode, lineup or Lineup(), self._options, self._prefs, self.slots)
            self._move_to(SettingUp(people))

    def resume(self, party: SavedParty) -> None:
        """Go to set-up with a saved party's people and settings."""
        self._prefs.use_for_this_run(**party.choices)
        names = tuple(person.name for person in party.roster.at(HOST))
        # A party that was saved on a result still has the last pair in its ring.
        called = resumed_room(party, MatchSettings()).roster
        due = tuple(p.slot for p in map(called.in_seat, SEATS) if p and p.machine == HOST)
        lineup = Lineup(party.roster.contest.format, names, not names, party, due=due)
        self.start(Mode.HOST if party.address else Mode.HOTSEAT, lineup)

    def enter(self) -> None:
        """Open the room, or look for one to join."""
        assert isinstance(self.stage, WithPeople)
        self._leave_room()
        people = self.stage.people
        if people.mode is Mode.JOIN:
            address, self._first_address = self._first_address, None
            search = HostSearch(lambda: people.players(self._seed), self._prefs.settings, address)
            self._move_to(Searching(people, search))
        else:
            stage = own_room.open_room(people, self._options, self._prefs, self._seed, self._report)
            self._move_to(stage)
            saved = people.lineup.resumes.phones if people.lineup.resumes else None
            if saved or self._options.phones:
                self._invite_phones(stage, saved)

    def update(self, now: float) -> list[Event]:
        self._now = now
        self._finish_closing_sessions()
        if isinstance(self.stage, AtMenu):
            return []
        if isinstance(self.stage, PlayingCrowd):
            for event in self.stage.game.update(now):
                self._report(event)
        else:
            self.stage.people.poll_cameras(self.session, now)
        if isinstance(self.stage, HostingRoom):
            self.stage.hosting.poll(now)
        elif isinstance(self.stage, Searching):
            self._poll_search(self.stage)
        if self._autoplay and not self.done:
            self._autoplay.choose(self.stage, self.enter, now)
        return self._play(self.stage) if isinstance(self.stage, InRoom) else []

    def add_person(self, name: str) -> None:
        if isinstance(self.stage, InRoom) and self.stage.session.can_add_person:
            self.stage.people.add(self.stage.session, name, self._seed)

    def recalibrate(self) -> None:
        if self.session:
            for player in self.session.players:
                player.head.wants_recalibration = True
        else:
            for slot in self.slots.all:
                if slot.detector:
                    slot.detector.recalibrate()

    def leave(self) -> None:
        """Go back to the menu. A match that is under way is forfeited."""
        self._leave_room()
        if not isinstance(self.stage, AtMenu):
            self.slots.release()
            self._move_to(AtMenu())

    def close(self) -> None:
        """Hang up at once, with no goodbye."""
        for session in filter(None, (self.session, *self.leaving)):
            session.close()
        self._close_sockets()
        self.slots.close()

    def _move_to(self, stage: Stage) -> None:
        _log.info("The launcher's stage is now %s.", type(stage).__name__)
        self.stage = stage

    def _new_crowd(self) -> CrowdGame:
        options, settings = self._options, self._prefs.settings
        timing = settings.crowd_timing.without_pauses() if options.fast else settings.crowd_timing
        self._seed = random.Random(self._seed).getrandbits(64)
        if options.autoplay and is_keys(settings.camera):
            timing = replace(timing, before_s=0.0, after_s=0.0) if options.fast else timing
            return CrowdGame(self.slots, timing, self._seed, bots=options.players)
        self.slots.open_for_crowd()
        return CrowdGame(self.slots, timing, self._seed)

    def _invite_phones(self, stage: RunningRoom, saved: SavedPhones | None) -> None:
        try:
            stage.invitation.open(saved)
        except ShadowboxError as error:
            if self._autoplay:
                raise
            self.recorder.notify(str(error))

    def _poll_search(self, stage: Searching) -> None:
        if client := stage.search.poll(self._now):
            stage.search.close()
            self._move_to(Visiting(stage.people, client))
            host = client.roster.name_of(HOST) or "Host"
            self._report(Connected(host))

    def _play(self, stage: InRoom) -> list[Event]:
        session = stage.session
        if not session.view.undecided:
            stage.people.follow_names(session)
            if isinstance(stage, RunningRoom):
                own_room.follow_settings(stage, self._prefs.settings)
        if isinstance(stage, RunningRoom):
            stage.invitation.answer_calls(self._now)
        events = session.update(self._now)
        if isinstance(stage, RunningRoom):
            stage.invitation.show(events, self._now)
        self._collect(stage)
        stage.people.note_finished_lessons(session)
        if session.disconnect_message:
            self._handle_disconnect(stage, session.disconnect_message)
        return events

    def _collect(self, stage: InRoom) -> None:
        for result in self.recorder.collect(stage.session):
            if isinstance(stage, ClimbingLadder):
                stage.ladder.note(result)
        self.recorder.report_party_over(stage.session.roster)
        if isinstance(stage, RunningRoom) and not self._autoplay:
            stage.saver.follow(stage.session, stage.invitation.saved)

    def _handle_disconnect(self, stage: InRoom, message: str) -> None:
        """A result or the standings stay on the screen. With neither, the room is left behind."""
        session, visiting = stage.session, isinstance(stage, Visiting)
        if self._autoplay and visiting and not self.done:
            raise ShadowboxError(f"{message} Ask them to host again.")
        if session.view.phase is Phase.LOBBY and not session.roster.contest.has_begun:
            self.recorder.notify(message)
            session.disconnect_message = None
            if visiting:
                self.enter()

    def _leave_room(self) -> None:
        stage = self.stage
        if isinstance(stage, InRoom):
            stage.session.leave(self._now)
            self._collect(stage)
            self.leaving.append(stage.session)
            self._finish_closing_sessions()
            # Without a new seed, every room would repeat the first Pointer and the bot's moves.
            self._seed = random.Random(self._seed).getrandbits(64)
        self._close_sockets()
        if isinstance(stage, WithPeople):
            self.stage = SettingUp(stage.people)

    def _close_sockets(self) -> None:
        if isinstance(self.stage, RunningRoom):
            self.stage.invitation.close()
        if isinstance(self.stage, HostingRoom):
            self.stage.hosting.close()
        elif isinstance(self.stage, Searching):
            self.stage.search.close()

    def _finish_closing_sessions(self) -> None:
        for session in list(self.leaving):
            session.update(self._now)
            self.recorder.collect(session)
            if session.finished:
                session.close()
                self.leaving.remove(session)
