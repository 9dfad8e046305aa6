"""Waiting for a guest, and deciding whom to let in."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from shadowbox.net.address import Address
from shadowbox.net.interfaces import shown_addresses
from shadowbox.net.listener import JoinRequest
from shadowbox.play.host import HOST, Hosting
from shadowbox.ui.canvas import Canvas
from shadowbox.ui.marks import tag
from shadowbox.ui.portrait import draw_portrait
from shadowbox.ui.scene import Scene
from shadowbox.ui.theme import CREAM, EDGE, GOLD, MIDDLE, MUTED, NIGHT, PLAYER
from shadowbox.ui.widgets import Button, Widget, row

if TYPE_CHECKING:
    from shadowbox.ui.app import App

_SHOWN_ADDRESSES = 4
_REFRESH_S = 2.0
_LIST = FRect(620, 110, 630, 510)


class HostScene(Scene):
    focus = "Back"

    def __init__(self, app: "App", hosting: Hosting) -> None:
        super().__init__(app)
        self._hosting = hosting
        self._requests: list[JoinRequest] = []
        self._addresses: list[str] = []
        self._listed_at = float("-inf")

    def update(self) -> None:
        if self.app.now - self._listed_at >= _REFRESH_S:
            self._listed_at, port = self.app.now, self._hosting.listener.port
            self._addresses = [
                str(Address(a, port)) for a in shown_addresses(self.app.settings.bind)
            ]
        requests = list(self._hosting.listener.requests)
        if requests and self.app.plan.autoplay:
            self._accept(requests[0])
        elif any(knock not in self._requests for knock in requests):
            self.app.sound.play("knock")
            if not self._requests:
                self.focus = f"accept{id(requests[0])}"
        self._requests = requests

    def back(self) -> None:
        self.app.director.home()

    def widgets(self) -> list[Widget]:
        # Back is first, so that when a knock goes the focus never lands on another's Accept.
        widgets: list[Widget] = [Button(row(644, (200,))[0], "Back", self.back)]
        for card, knock in self._cards():
            accept, decline = row(card.bottom - 66, (240, 240), 52, card.centerx)
            widgets += [
                Button(accept, "Accept", partial(self._accept, knock), key=f"accept{id(knock)}"),
                Button(
                    decline,
                    "Decline",
                    partial(self._hosting.listener.decline, knock),
                    key=f"decline{id(knock)}",
                ),
            ]
        return widgets

    def paint(self, canvas: Canvas) -> None:
        canvas.shout("Hosting", (MIDDLE, 56), 52, GOLD)
        controller, feed = self._hosting.controller, FRect(84, 116, 448, 336)
        draw_portrait(
            self.app, feed, HOST, controller.detector.picture() if controller.detector else None
        )
        tag(canvas, (feed.centerx, feed.bottom + 8), 380, controller.name, PLAYER[HOST], size=28)
        canvas.text("Not in your friend's list? They can type:", (feed.centerx, 510), 19, MUTED)
        first, *others = self._addresses[:_SHOWN_ADDRESSES] or [""]
        canvas.shout(first, (feed.centerx, 552), 44, CREAM, width=540)
        if others:
            canvas.text(f"or {', '.join(others)}", (feed.centerx, 596), 18, MUTED, width=560)
        for card, knock in self._cards():
            canvas.panel(card, NIGHT, PLAYER[1], 4)
            canvas.shout(knock.hello.name, (card.centerx, card.top + 36), 38, CREAM, width=580)
            about = f"wants to play, from {knock.address}. Accepting shares your camera."
            canvas.text(about, (card.centerx, card.top + 72), 17, MUTED, width=590)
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
        if not self._hosting.beacon.listening:
            advice = (
                "Another program has the discovery port, so your friend must type your address."
            )
        canvas.paragraph(advice, FRect(_LIST.x + 70, 385, _LIST.width - 140, 90), 22, MUTED)

    def _cards(self) -> list[tuple[FRect, JoinRequest]]:
        requests = self._hosting.listener.requests
        return [
            (FRect(_LIST.x, _LIST.y + 172 * i, _LIST.width, 162), k) for i, k in enumerate(requests)
        ]

    def _accept(self, knock: JoinRequest) -> None:
        self.app.director.play(self._hosting.accept(knock, self.app.now))
