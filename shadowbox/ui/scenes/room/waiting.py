"""Waiting for a guest, and deciding whom to let in."""

import sys
from collections.abc import Callable

from pygame import FRect

from shadowbox.net.address import Address
from shadowbox.net.advice import firewall_fix
from shadowbox.net.interfaces import shown_addresses
from shadowbox.net.listener import JoinRequest
from shadowbox.play.host.hosting import Hosting
from shadowbox.play.local.session import Session
from shadowbox.ui.context import Context
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.marks import tag
from shadowbox.ui.draw.theme import CREAM, EDGE, GOLD, MIDDLE, MUTED, NIGHT, PLAYER
from shadowbox.ui.join_requests import JoinRequests, describe, draw_link
from shadowbox.ui.ring.boxer import Boxer
from shadowbox.ui.ring.portrait import draw_camera_problem, draw_portrait
from shadowbox.ui.scenes.scene import Scene
from shadowbox.ui.widgets import Button, Widget, row

_SHOWN_ADDRESSES = 4
_REFRESH_S = 2.0
_LIST = FRect(620, 110, 630, 510)


class WaitingScene(Scene):
    focus = "Back"

    def __init__(
        self,
        context: Context,
        leave: Callable[[], None],
        session: Session,
        hosting: Hosting,
        requests: JoinRequests,
        open_setup: Callable[[], None],
        open_phones: Callable[[], None],
    ) -> None:
        super().__init__(context, leave)
        self._session, self._hosting, self._requests = session, hosting, requests
        self._open_setup, self._open_phones = open_setup, open_phones
        self._asked = False
        self._addresses: list[str] = []
        self._listed_at = float("-inf")

    def update(self) -> None:
        if self.context.now - self._listed_at >= _REFRESH_S:
            self._listed_at, bind = self.context.now, self.context.settings.bind
            self._addresses = [str(Address(a, self._hosting.port)) for a in shown_addresses(bind)]
        if self._requests.all and not self._asked:
            self.focus = self.widgets()[3].id  # This widget is the first request's Accept button.
        self._asked = bool(self._requests.all)

    def widgets(self) -> list[Widget]:
        back, camera, phones = row(640, (180, 240, 200), 64)
        # Back is first, so that when a request goes the focus never lands on another's Accept.
        widgets: list[Widget] = [
            Button(back, "Back", self.back),
            Button(
                camera, "Camera", self._open_setup, "And name", enabled=bool(self._session.seated)
            ),
            Button(phones, "Phones", self._open_phones),
        ]
        for card, request in self._cards():
            widgets += self._requests.buttons(
                request, row(card.bottom - 66, (240, 240), 52, card.centerx)
            )
        return widgets

    def paint(self, canvas: Canvas) -> None:
        canvas.shout("Hosting", (MIDDLE, 56), 52, GOLD)
        seat, feed = min(self._session.seated, default=0), FRect(84, 116, 448, 336)
        draw_portrait(canvas, self.context, feed, Boxer(seat), self._session.picture(seat))
        if detector := self._session.detector(seat):
            draw_camera_problem(canvas, feed, detector)
        name = (
            self._session.view.names[seat]
            if self._session.view.players[seat].present
            else "Nobody yet"
        )
        tag(canvas, (feed.centerx, feed.bottom + 8), 380, name, PLAYER[seat], size=28)
        canvas.text("Not in your friend's list? They can type:", (feed.centerx, 510), 19, MUTED)
        first, *others = self._addresses[:_SHOWN_ADDRESSES] or [""]
        canvas.shout(first, (feed.centerx, 552), 44, CREAM, width=540)
        if others:
            canvas.text(f"or {', '.join(others)}", (feed.centerx, 596), 18, MUTED, width=560)
        for card, request in self._cards():
            canvas.panel(card, NIGHT, PLAYER[1], 4)
            canvas.shout(
                request.hello.name, (card.left + 24, card.top + 36), 38, CREAM, "left", 350
            )
            draw_link(canvas, request.code, (card.right - 24, card.top + 36), 22, "right")
            canvas.text(describe(request), (card.centerx, card.top + 72), 17, MUTED, width=590)
        if not self._cards():
            self._paint_waiting(canvas)

    def _paint_waiting(self, canvas: Canvas) -> None:
        canvas.panel(_LIST, NIGHT, EDGE)
        canvas.shout("Waiting for a challenger", (_LIST.centerx, 270), 38, CREAM, width=580)
        for dot in range(3):
            lit = int(self.age_s * 3) % 3 == dot
            canvas.disc(
                (_LIST.centerx + 44 * (dot - 1), 340), 14 if lit else 9, GOLD if lit else EDGE
            )
        advice = "Your friend starts Shadowbox on the same network and chooses Join."
        if not self._hosting.discoverable:
            advice = (
                "Another program has the discovery port, so your friend must type your address."
            )
        canvas.paragraph(advice, FRect(_LIST.x + 70, 385, _LIST.width - 140, 90), 22, MUTED)
        fix = firewall_fix(sys.platform, self._hosting.port, self.context.settings.discovery_port)
        help_box = FRect(_LIST.x + 40, 510, _LIST.width - 80, 90)
        canvas.paragraph(f"If they cannot see or reach you: {fix}", help_box, 18, MUTED)

    def _cards(self) -> list[tuple[FRect, JoinRequest]]:
        return [
            (FRect(_LIST.x, _LIST.y + 172 * index, _LIST.width, 162), request)
            for index, request in enumerate(self._requests.all[:3])
        ]
