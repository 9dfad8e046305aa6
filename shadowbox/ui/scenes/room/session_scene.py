"""The base of the scenes that show a room: its lobbies, the match and the results."""

import math
from functools import partial

from pygame import FRect

from shadowbox.game.rules import Control, Phase, Seat, Stall
from shadowbox.game.view import View
from shadowbox.net.wire.messages import HOST
from shadowbox.play.host.server import Server
from shadowbox.play.link.states import LinkState
from shadowbox.room.formats.table import FORMATS
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.marks import tag
from shadowbox.ui.draw.theme import ALARM, CREAM, GOLD, GREEN, INK, MUTED
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.join_requests import draw_link
from shadowbox.ui.ring.boxer import Stance
from shadowbox.ui.ring.faces import choose_on_focused_side, draw_faces
from shadowbox.ui.ring.fighters import boxer_of, picture_of
from shadowbox.ui.ring.portrait import (
    draw_badge,
    draw_camera_problem,
    draw_gauge,
    draw_hint,
    draw_portrait,
)
from shadowbox.ui.scenes.menu.setup import SetupScene
from shadowbox.ui.scenes.room.leaving import ask_before_leaving
from shadowbox.ui.scenes.room.pause import PauseScene
from shadowbox.ui.scenes.room.people import PeopleScene
from shadowbox.ui.scenes.scene import Navigation, Scene
from shadowbox.ui.widgets import Button, Widget, letters_in
from shadowbox.vision.detector import Detector

_ABOVE_FACES = FRect(10, 12, 1260, 68)
# Each stall has what is awaited, what is wrong, and what happens when the wait runs out.
_STALLS = {
    Stall.NETWORK: ("connection", "Nothing from {}.", "they have disconnected"),
    Stall.CAMERA: ("camera", "Nothing from {}.", "they look by keys"),
    Stall.PHONE: ("phone", "{}: unlock your phone, or use the keys.", "the clock runs again"),
}


class SessionScene(Scene):
    def __init__(self, nav: Navigation) -> None:
        super().__init__(nav)
        self.session = session = nav.session
        self.history = nav.launcher.recorder.history
        self.server = session if isinstance(session, Server) else None  # Only a host has one.
        self.focus = f"ready{min(session.seated, default=0)}"
        self._were_ready: set[Seat] = set()

    @property
    def view(self) -> View:
        return self.session.view

    def detector(self, seat: Seat) -> Detector | None:
        """Return that seat's detector, if its player is at this machine and looks by head."""
        by_head = self.view.players[seat].control is Control.HEAD
        return self.session.detector(seat) if by_head else None

    def update(self) -> None:
        for detector in self._claimable_cameras().values():
            detector.offer_to_others()
        self._focus_on_who_is_not_ready()

    def handle(self, intent: Intent) -> bool:
        if super().handle(intent):
            return True
        asked = intent.action is Action.NEXT_FACE
        if chosen := asked and choose_on_focused_side(self._claimable_cameras(), self.focus):
            self.context.sound.play("choose")
        return chosen

    def back(self) -> None:
        ask_before_leaving(self.nav)

    def open_people(self) -> None:
        self.nav.open(PeopleScene)

    def open_pause(self) -> None:
        """Somebody with no match to forfeit gets the list of people instead."""
        self.nav.open(PauseScene if self.session.seated and self.view.undecided else PeopleScene)

    def ready_buttons(self, boxes: dict[Seat, FRect], label: str) -> list[Widget]:
        buttons: list[Widget] = []
        for seat in self.session.humans:
            detector, ready = self.detector(seat), self.view.players[seat].ready
            steady = detector is None or detector.report.calibrated or detector.report.stalled
            if ready:
                text, note, enabled = "Waiting", "Press again to undo", True
            else:
                text, note, enabled = label if steady else "Hold still", "", steady
            press = partial(self.session.ready, seat, not ready)
            buttons.append(
                Button(boxes[seat], text, press, note, key=f"ready{seat}", enabled=enabled)
            )
        return buttons

    def camera_button(self, box: FRect) -> Widget:
        waiting = any(self.view.players[seat].ready for seat in self.session.humans)
        enabled = bool(self.session.seated) and not waiting
        return Button(box, "Camera", self._open_setup, enabled=enabled)

    def paint_portrait(
        self, canvas: Canvas, box: FRect, seat: Seat, stance: Stance = "centre"
    ) -> None:
        picture = picture_of(self.session, seat)
        draw_portrait(canvas, self.context, box, boxer_of(self.session, seat), picture, stance)
        if detector := self.detector(seat):
            draw_camera_problem(canvas, box, detector)
        draw_badge(canvas, box, self.view.players[seat], picture is not None)

    def paint_tracking(self, canvas: Canvas, box: FRect, seat: Seat, gauge: bool = True) -> None:
        if detector := self.detector(seat):
            draw_faces(canvas, box, detector, choosing=seat in self._claimable_cameras())
            if gauge:
                draw_gauge(canvas, box, detector)
            draw_hint(canvas, box, detector)

    def paint_readiness(self, canvas: Canvas, seat: Seat, at: tuple[float, float]) -> None:
        if self.view.players[seat].ready:
            tag(canvas, at, 190, "Ready", GREEN, size=28)

    def paint_audience_and_link(self, canvas: Canvas, y: float) -> None:
        """Show who is watching, and the check code if there is just one link."""
        session, codes = self.session, list(self.session.check_codes.values())
        if audience := session.roster.audience:
            canvas.paragraph(
                "Watching: " + ", ".join(audience), FRect(20, y - 30, 360, 60), 17, MUTED, "left"
            )
        if len(codes) == 1:
            draw_link(canvas, codes[0], (1250, y), 18, "right")

    def paint_stall(self, canvas: Canvas, box: FRect = _ABOVE_FACES) -> None:
        view, roster = self.view, self.session.roster
        player = next((player for player in view.players if player.stall), None)
        if player is None or player.stall is None:
            return
        awaited, trouble, then = _STALLS[player.stall]
        title = f"Waiting for the {awaited}"
        host_is_silent = self.session.link_state is LinkState.SILENT
        who = (roster.name_of(HOST) or "the host") if host_is_silent else player.name
        last_line = f"In {max(0, math.ceil(player.freeze_left_s))} s {then}." * view.phase.timed
        if host_is_silent and FORMATS[roster.contest.format].keeps_places:
            title, last_line = "Reconnecting", "Wins and places are kept."
        canvas.panel(box, INK, ALARM, 4)
        canvas.shout(title, (box.left + 220, box.centery), 36, ALARM, width=400)
        frozen = " The timers are frozen." * view.phase.timed
        x, y = box.left + 840, box.centery
        canvas.text(trouble.format(who) + frozen, (x, y - 15 * bool(last_line)), 27, width=810)
        canvas.text(last_line, (x, y + 15), 27, CREAM)

    def paint_onlookers(self, canvas: Canvas, box: FRect, watching: list[str]) -> None:
        """Say who is away and who is `watching`, by name if that fits."""
        away = self.session.roster.away_names
        groups = [
            (label, names) for label, names in (("Away", away), ("Watching", watching)) if names
        ]
        words = ". ".join(f"{label}: {', '.join(names)}" for label, names in groups)
        if len(words) > letters_in(box):
            words = ", ".join(f"{len(names)} {label.lower()}" for label, names in groups)
        canvas.paragraph(words, box, 27, GOLD if away else MUTED)

    def _claimable_cameras(self) -> dict[Seat, Detector]:
        """Before a match, somebody else may take a seat's camera until that seat is ready."""
        if self.view.phase is not Phase.LOBBY:
            return {}
        waiting = [seat for seat in self.session.humans if not self.view.players[seat].ready]
        return {seat: detector for seat in waiting if (detector := self.detector(seat))}

    def _open_setup(self) -> None:
        self.nav.open(SetupScene)
        self.nav.launcher.recalibrate()

    def _focus_on_who_is_not_ready(self) -> None:
        """Whether a Ready came from a key or from a phone, the next Enter must not undo it."""
        ready = {seat for seat in self.session.humans if self.view.players[seat].ready}
        waiting = set(self.session.humans) - ready
        if waiting and any(self.focus == f"ready{seat}" for seat in ready - self._were_ready):
            self.focus = f"ready{min(waiting)}"
        self._were_ready = ready
