"""Which scene comes next, and who is told what happens in a match."""

from typing import TYPE_CHECKING

from shadowbox.errors import ShadowboxError
from shadowbox.game.events import Event, MatchOver, Reveal
from shadowbox.game.rules import Phase
from shadowbox.net.interfaces import shown_addresses
from shadowbox.play.equipment import Equipment
from shadowbox.play.local import LocalSession
from shadowbox.play.options import Mode
from shadowbox.play.seating import start_hosting, terms_for
from shadowbox.play.session import Session
from shadowbox.play.sitting import Sitting
from shadowbox.room.history import History
from shadowbox.ui.announcer import Announcer
from shadowbox.ui.photo_finish import PhotoFinish
from shadowbox.ui.pictures import Pictures
from shadowbox.ui.scenes.host import HostScene
from shadowbox.ui.scenes.join import JoinScene
from shadowbox.ui.scenes.lobby import LobbyScene
from shadowbox.ui.scenes.match import MatchScene
from shadowbox.ui.scenes.menu import MenuScene
from shadowbox.ui.scenes.result import ResultScene
from shadowbox.ui.scenes.setup import SetupScene
from shadowbox.vision.detector import Attention

if TYPE_CHECKING:
    from shadowbox.ui.app import App


class Director:
    def __init__(self, app: "App", equipment: Equipment) -> None:
        self.equipment = equipment
        self.history = History()
        self.pictures = Pictures()
        self.sitting: Sitting | None = None
        self.photo_finish = PhotoFinish()
        self._app = app
        self._announcer = Announcer(app.sound)
        self._address = app.plan.address

    @property
    def linked(self) -> bool:
        sitting = self.sitting
        return bool(sitting and sitting.session and sitting.mode in (Mode.HOST, Mode.JOIN))

    def home(self) -> None:
        self._app.show(MenuScene(self._app))
        self._end_sitting()
        self.pictures.forget()
        self.photo_finish = PhotoFinish()

    def start(self, mode: Mode, asked_by_flags: bool = False) -> None:
        app = self._app
        sitting = self.sitting = Sitting(mode, app.plan, app.prefs, self.equipment)
        app.show(SetupScene(app, sitting, self.find_opponent, self.home))
        if asked_by_flags and all(station.by_keys for station in sitting.stations.all):
            self.find_opponent()

    def find_opponent(self) -> None:
        app, sitting = self._app, self.sitting
        assert sitting
        sitting.end_session()
        app.show(MenuScene(app))  # lets the scene that is ending save its names first
        controllers = sitting.controllers()
        if sitting.mode is Mode.JOIN:
            address, self._address = self._address, None
            app.show(JoinScene(app, controllers[0], address))
        elif sitting.mode is not Mode.HOST:
            self.play(LocalSession(controllers, terms_for(app.plan, app.settings)))
        elif sitting.hosting:
            sitting.hosting.controller = controllers[0]
            app.show(HostScene(app, sitting.hosting))
        else:
            try:
                sitting.hosting = start_hosting(controllers[0], app.plan, app.settings)
            except ShadowboxError as error:
                self.fail(error)
                self.home()
                return
            app.journal.listening(sitting.hosting.listener.port, shown_addresses(app.settings.bind))
            app.show(HostScene(app, sitting.hosting))

    def play(self, session: Session) -> None:
        assert self.sitting
        self.sitting.session = session
        self._announcer = Announcer(self._app.sound)
        self.photo_finish = PhotoFinish()
        self._app.show(LobbyScene(self._app, session))

    def set_up_again(self) -> None:
        assert self.sitting
        app = self._app
        app.push(SetupScene(app, self.sitting, app.pop, app.pop))
        self.recalibrate()

    def recalibrate(self) -> None:
        for station in self.sitting.stations.all if self.sitting else ():
            detector = station.detector
            # In hotseat R is beside the other player's keys, and must not spoil a look.
            if detector and (detector.attention is not Attention.LOOKING or detector.report.hint):
                detector.recalibrate()

    def fail(self, error: ShadowboxError) -> None:
        """A player is told and carries on. Autoplay has nobody to tell."""
        if self._app.plan.autoplay:
            raise error
        self._app.notify(str(error))

    def update(self) -> bool:
        """True if a reveal has just come."""
        sitting, now = self.sitting, self._app.now
        if sitting is None:
            return False
        events = sitting.poll(now)
        if session := sitting.session:
            self._follow(sitting, session)
            for event in events:
                self._spread(event, session)
            self._keep_record(sitting, events)
            self.photo_finish.expose(session, now)
            self._announcer.update(session.view, now)
        return any(isinstance(event, Reveal) for event in events)

    def close(self) -> None:
        self._end_sitting()
        self.equipment.close()

    def _end_sitting(self) -> None:
        if self.sitting:
            self.sitting.close()
        self.sitting = None

    def _follow(self, sitting: Sitting, session: Session) -> None:
        app, phase = self._app, session.view.phase
        if phase is Phase.LOBBY and session.parting:
            if sitting.mode is Mode.JOIN:
                self.fail(ShadowboxError(f"{session.parting} Ask them to host again."))
            app.notify(session.parting)
            self.find_opponent()
            return
        wanted = MatchScene if phase.timed else LobbyScene if phase is Phase.LOBBY else ResultScene
        if not isinstance(app.scenes[0], wanted):
            app.show(wanted(app, session))

    def _spread(self, event: Event, session: Session) -> None:
        app, names = self._app, session.view.names
        app.journal.note(event, names)
        self.history.note(event, names)
        self.photo_finish.note(event, app.now)
        self._announcer.note(event, app.now)
        for scene in list(app.scenes):
            scene.note(event)

    def _keep_record(self, sitting: Sitting, events: list[Event]) -> None:
        # At most one, however many a host might claim: each is a write to disk.
        if over := next((event for event in events if isinstance(event, MatchOver)), None):
            for seat, name in zip(sitting.seats, self._app.settings.names, strict=False):
                self._app.prefs.add_result(name, won=seat == over.winner)
