"""Makes the menu choices in an --autoplay run. Nobody can read a notice, so problems raise."""

from collections.abc import Callable

from shadowbox.errors import ShadowboxError
from shadowbox.game.crowd import CrowdPhase
from shadowbox.game.rules import Phase
from shadowbox.net import advice
from shadowbox.play.crowd import CrowdGame
from shadowbox.play.guest.search import HostSearch
from shadowbox.play.host.server import Server
from shadowbox.play.link.states import LinkState
from shadowbox.play.local.camera_slots import CameraSlots
from shadowbox.play.options import LaunchOptions
from shadowbox.play.own_room import start_contest
from shadowbox.play.reports import Found, Reporter
from shadowbox.play.stages import (
    HostingRoom,
    InRoom,
    PlayingCrowd,
    RunningRoom,
    Searching,
    SettingUp,
    Stage,
    Visiting,
)
from shadowbox.room.contest import Progression
from shadowbox.settings.preferences import Preferences

_HEADLESS_WAIT_S = 30.0
_ABSENCE_S = 45.0
_REJOIN_WAIT_S = 120.0


class Autoplay:
    def __init__(
        self, options: LaunchOptions, prefs: Preferences, slots: CameraSlots, report: Reporter
    ) -> None:
        self._options, self._prefs, self._slots, self._report = options, prefs, slots, report
        self._listed: set[str] = set()
        self._waiting_since: dict[object, float] = {}
        self.awaits_a_guest = False  # A host stays until its absent guests have heard the end.

    def choose(self, stage: Stage, enter: Callable[[], None], now: float) -> None:
        """Do what a player would do next. `enter` leaves set-up."""
        if isinstance(stage, PlayingCrowd):
            self._run_crowd(stage.game, now)
        elif not isinstance(stage, InRoom) or stage.session.view.phase is Phase.LOBBY:
            self._check_cameras(now)
        match stage:
            case SettingUp() if self._cameras_ready:
                enter()
            case Searching(people, search):
                self._choose_host(search, people.lineup.watch, now)
            case RunningRoom():
                self._run_room(stage, now)
            case Visiting(_, client):
                away = client.link_state is LinkState.AWAY
                if self._lasted("away", away, now) > _REJOIN_WAIT_S and self._options.headless:
                    raise ShadowboxError("The host has not come back. Ask them to host again.")

    def _run_crowd(self, game: CrowdGame, now: float) -> None:
        crowd, gathering = game.crowd, game.crowd.phase is CrowdPhase.GATHERING
        if gathering:
            self._check_cameras(now)
        if gathering and len(crowd.in_sight) >= self._options.players:
            game.start()
        if not (gathering or crowd.phase is CrowdPhase.WAITING) or self._downloading:
            self._waiting_since.pop("crowd", None)
        elif self._waited_too_long("crowd", now):
            raise ShadowboxError(
                f"Too few players are in sight: {len(crowd.in_sight)}. Check what --camera shows, "
                "or give a smaller --players."
            )

    def _run_room(self, stage: RunningRoom, now: float) -> None:
        server = stage.session
        if isinstance(stage, HostingRoom):
            for request in list(stage.hosting.requests):
                stage.hosting.accept(request, now)
        if guests := stage.invitation.guests:
            in_use = {p.person for p in guests.phones if p.token in guests.gateway.connected}
            for claim in list(guests.claims):
                (guests.decline if claim.person in in_use else guests.consent)(claim)
        gathering = server.roster.contest.progression is Progression.GATHERING
        if gathering and len(server.roster.available) >= self._options.players:
            start_contest(server, self._prefs.settings)
        self._give_up_on_absent(server, now)

    def _give_up_on_absent(self, server: Server, now: float) -> None:
        """Remove machines that stay away. Then give walkovers, or end a party that cannot go on."""
        for machine in range(server.next_machine):
            if self._lasted(machine, machine in server.roster.away_machines, now) > _ABSENCE_S:
                server.remove(machine)
        roster = server.roster
        self.awaits_a_guest = bool(roster.away_machines) and server.room.format.keeps_places
        stuck = server.view.phase is Phase.LOBBY and roster.ring == (None, None)
        if stuck and not self.awaits_a_guest:
            if roster.contest.awaited:
                server.skip(roster.contest.awaited[0])
            else:
                server.end_contest()

    def _lasted(self, what: object, true: bool, now: float) -> float:
        """For how long `what` has been true without a break."""
        if not true:
            self._waiting_since.pop(what, None)
            return 0.0
        return now - self._waiting_since.setdefault(what, now)

    @property
    def _downloading(self) -> bool:
        """The face model's download has its own time-out, and may be slow."""
        return any(s.detector and s.detector.report.progress is not None for s in self._slots.all)

    @property
    def _cameras_ready(self) -> bool:
        # A headless host listens while its camera starts, as programs expect.
        if self._options.headless:
            return all(slot.by_keys or slot.detector for slot in self._slots.all)
        return all(slot.ready for slot in self._slots.all)

    def _check_cameras(self, now: float) -> None:
        """Before play, a camera that has never worked ends the run."""
        waiting = [s for s in self._slots.all if not (s.detector and s.detector.report.calibrated)]
        for problem in filter(None, (slot.problem for slot in waiting)):
            raise ShadowboxError(problem)
        if self._downloading or not any(slot.detector for slot in waiting):
            self._waiting_since.pop("face", None)
        elif self._waited_too_long("face", now):
            raise ShadowboxError("No face held still for a second. Check what --camera shows.")

    def _choose_host(self, search: HostSearch, watching: bool, now: float) -> None:
        if search.failure:
            raise ShadowboxError(search.failure)
        if search.joining:
            return
        why = f"No host was found. {advice.likely_causes()[0]} Or give its address."
        for host in search.hosts:
            if host.offer.id not in self._listed:
                self._listed.add(host.offer.id)
                self._report(Found(host.offer.name, host.where))
            if not host.compatible:
                why = advice.version_clash(host.offer.protocol, host.offer.release)
            elif host.offer.watchable if watching else not host.offer.busy:
                search.choose(host)
                return
        if self._waited_too_long("host", now):
            raise ShadowboxError(why)

    def _waited_too_long(self, what: str, now: float) -> bool:
        """A run with a window has no limit, since someone may be about to sit down or to host."""
        return self._options.headless and self._lasted(what, True, now) > _HEADLESS_WAIT_S
