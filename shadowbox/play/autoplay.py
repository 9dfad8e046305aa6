"""The choices that --autoplay makes for nobody. What a person would be shown, it raises."""

from shadowbox.errors import ShadowboxError
from shadowbox.net import advice
from shadowbox.play.camera_slots import CameraSlots
from shadowbox.play.reports import Found, Reporter
from shadowbox.play.search import HostSearch

_PATIENCE_S = 30.0


class Autoplay:
    def __init__(self, report: Reporter, patient: bool) -> None:
        """With a window it is `patient`: someone may be about to sit down, or to host."""
        self._report, self._patient = report, patient
        self._listed: set[str] = set()
        self._waiting_since: dict[str, float] = {}

    def check_cameras(self, slots: CameraSlots, now: float) -> None:
        """Before play, a camera that has never worked ends the run."""
        waiting = [s for s in slots.all if not (s.detector and s.detector.report.calibrated)]
        for problem in filter(None, (slot.problem for slot in waiting)):
            raise ShadowboxError(problem)
        # A download has its own time-out, and may be slow.
        reports = [slot.detector.report for slot in waiting if slot.detector]
        if not reports or any(report.progress is not None for report in reports):
            self._waiting_since.pop("face", None)
        elif self._tired("face", now):
            raise ShadowboxError("No face held still for a second. Check what --camera shows.")

    def choose_host(self, search: HostSearch, watching: bool, now: float) -> None:
        if search.failure:
            raise ShadowboxError(search.failure)
        search.join_unencrypted()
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
        if self._tired("host", now):
            raise ShadowboxError(why)

    def _tired(self, of: str, now: float) -> bool:
        return not self._patient and now - self._waiting_since.setdefault(of, now) > _PATIENCE_S
