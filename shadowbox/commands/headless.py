"""One match played by the bot with no window, through the same sessions as the window uses."""

import time
from contextlib import ExitStack, closing

from shadowbox.commands.terminal import show_download
from shadowbox.errors import ShadowboxError
from shadowbox.game.rules import Phase
from shadowbox.net import advice
from shadowbox.net.address import Address
from shadowbox.net.discovery import Browser
from shadowbox.net.interfaces import shown_addresses
from shadowbox.play.controller import Controller
from shadowbox.play.equipment import Equipment, parts
from shadowbox.play.guest import Joining
from shadowbox.play.host import HostSession
from shadowbox.play.journal import Journal
from shadowbox.play.local import LocalSession
from shadowbox.play.options import LaunchOptions, Mode
from shadowbox.play.seating import controllers_for, start_hosting, terms_for
from shadowbox.play.session import Session
from shadowbox.settings.schema import Settings
from shadowbox.vision.detector import Detector
from shadowbox.vision.thresholds import Thresholds

_TICK_S = 0.002
_SEARCH_S = 30.0
_FIND_FACE_S = 30.0
_GOODBYE_S = 1.0


class Headless:
    def __init__(self, plan: LaunchOptions, settings: Settings, journal: Journal) -> None:
        self._plan, self._settings, self._journal = plan, settings, journal
        self._detectors: list[Detector] = []
        self._faceless_since: dict[Detector, float] = {}

    def run(self, mode: Mode) -> None:
        with ExitStack() as stack:
            controllers = controllers_for(mode, self._plan, self._settings, self._open(mode, stack))
            if mode is Mode.HOST:
                self._host(controllers[0])
            elif mode is Mode.JOIN:
                self._join(controllers[0])
            else:
                self._play(LocalSession(controllers, terms_for(self._plan, self._settings)))

    def _open(self, mode: Mode, stack: ExitStack) -> list[Detector | None]:
        equipment = stack.enter_context(closing(Equipment.real(self._settings)))
        equipment.loader.on_progress = show_download
        eyes = equipment.resolve_now(self._settings.cameras[: mode.players])
        detectors = [
            stack.enter_context(closing(equipment.detector(eye, part))) if eye else None
            for eye, part in zip(eyes, parts(eyes, self._plan.split), strict=True)
        ]
        self._detectors = [detector for detector in detectors if detector]
        for detector in self._detectors:
            detector.thresholds = Thresholds(self._settings.sensitivity)
        return detectors

    def _tick(self) -> float:
        time.sleep(_TICK_S)
        return time.perf_counter()

    def _tick_before_play(self) -> float:
        """Nobody is here to fix a camera that has never worked, so that ends the run."""
        now = self._tick()
        for detector in self._detectors:
            detector.poll(now)
            report = detector.report
            if report.calibrated or report.stalled:
                self._faceless_since.pop(detector, None)
            elif now - self._faceless_since.setdefault(detector, now) > _FIND_FACE_S:
                raise ShadowboxError("No face held still for a second. Check what --camera shows.")
            if report.problem and not report.calibrated:
                raise ShadowboxError(report.problem)
        return now

    def _host(self, controller: Controller) -> None:
        with closing(start_hosting(controller, self._plan, self._settings)) as hosting:
            self._journal.listening(hosting.listener.port, shown_addresses(self._settings.bind))
            while True:
                now = self._tick_before_play()
                hosting.poll(now)
                if hosting.listener.requests and self._play(
                    hosting.accept(hosting.listener.requests[0], now)
                ):
                    return

    def _join(self, controller: Controller) -> None:
        address = self._plan.address or self._find_host()
        with closing(Joining(controller, address, self._settings.bind)) as joining:
            while (session := joining.poll(self._tick_before_play())) is None:
                pass
        if not self._play(session):
            raise ShadowboxError(f"{session.parting} Ask them to host again.")

    def _find_host(self) -> Address:
        give_up_at = time.perf_counter() + _SEARCH_S
        why = f"No host was found. {advice.likely_causes()[0]} Or give its address."
        listed = set()
        with closing(Browser(self._settings.discovery_port, self._settings.bind)) as browser:
            while (now := self._tick_before_play()) < give_up_at:
                for host in browser.poll(now):
                    offer, address = host.offer, Address(host.address, host.offer.port)
                    if offer.id not in listed:
                        listed.add(offer.id)
                        self._journal.say(f"Found {offer.name} at {address}")
                    if not host.compatible:
                        why = advice.version_clash(offer.protocol, offer.release)
                    elif not offer.busy:
                        return address
        raise ShadowboxError(why)

    def _play(self, session: Session) -> bool:
        """False if the other machine left before the match began."""
        with closing(session):
            while not session.view.match_over and not session.parting:
                waiting = session.view.phase is Phase.LOBBY
                for event in session.update(self._tick_before_play() if waiting else self._tick()):
                    self._journal.note(event, session.view.names)
            # The guest hangs up first, so that the result is sure to have reached it.
            until = time.perf_counter() + _GOODBYE_S
            while isinstance(session, HostSession) and not session.parting:
                if (now := self._tick()) > until:
                    break
                session.update(now)
            return session.view.match_over is not None
