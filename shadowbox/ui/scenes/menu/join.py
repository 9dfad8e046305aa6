"""The live list of hosts, and a box for an address."""

import math
import sys
from functools import partial

from pygame import FRect

from shadowbox.net import advice
from shadowbox.net.discovery import FoundHost
from shadowbox.play.stages import Searching
from shadowbox.room.players import MOST_PLAYERS
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import ALARM, CREAM, EDGE, GOLD, MIDDLE, MUTED, NIGHT
from shadowbox.ui.join_requests import draw_link
from shadowbox.ui.scenes.keyboard import KeyboardScene
from shadowbox.ui.scenes.scene import Navigation, Scene
from shadowbox.ui.widgets import Button, Draft, TextField, Widget, row

ADVICE_AFTER_S = 5.0
_PER_PAGE = 4
_LIST = FRect(200, 100, 880, 364)


class JoinScene(Scene):
    focus = "address"

    def __init__(self, nav: Navigation) -> None:
        super().__init__(nav)
        assert isinstance(nav.launcher.stage, Searching)
        self._search = search = nav.launcher.stage.search
        self._had_hosts = False
        self._empty_since = self.context.now
        self._page = 0
        self._typed = Draft(str(search.first_address or ""), 80)

    def update(self) -> None:
        if hosts := self._search.hosts:
            self._empty_since = self.context.now
            if not self._had_hosts and not self._typed.text:
                self.focus = f"host {hosts[0].offer.id}"
        self._had_hosts = bool(hosts)

    def back(self) -> None:
        if self._search.joining:
            self._search.cancel()
        else:
            super().back()

    def widgets(self) -> list[Widget]:
        if self._search.joining:
            return [Button(row(500, (240,))[0], "Cancel", self.back)]
        pages = max(1, math.ceil(len(self._search.hosts) / _PER_PAGE))
        shown = self._search.hosts[self._page % pages * _PER_PAGE :][:_PER_PAGE]
        widgets: list[Widget] = [
            Button(
                FRect(230, 120 + 84 * i, 820, 72),
                host.offer.name,
                partial(self._search.choose, host),
                _describe(host),
                key=f"host {host.offer.id}",
            )
            for i, host in enumerate(shown)
        ]
        field, connect = row(556, (520, 200), 62)
        keyboard = partial(self.nav.open, KeyboardScene, "Address", self._typed)
        label = "Or the address on the host's screen"
        back, *more = row(644, (200, 260)[: 1 + (pages > 1)])
        return [
            *widgets,
            TextField(
                field, label, self._typed, self._connect, keyboard, "192.168.1.20", key="address"
            ),
            Button(connect, "Connect", self._connect),
            Button(back, "Back", self.back),
            *(Button(box, "More hosts", self._turn_page) for box in more),
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.shout("Join a game", (MIDDLE, 56), 52, GOLD)
        canvas.panel(_LIST, NIGHT, EDGE)
        if self._search.joining:
            handshake = self._search.joining.handshake
            doing = "Waiting for the host to accept" if handshake.code else "Connecting"
            canvas.shout(doing, (MIDDLE, 260), 40, CREAM, width=820)
            canvas.text(str(handshake.address), (MIDDLE, 316), 22, MUTED, width=820)
            if handshake.code:
                draw_link(canvas, handshake.code, (MIDDLE, 376), 36)
                canvas.text("The host's screen should show the same.", (MIDDLE, 420), 19, MUTED)
            return
        canvas.paragraph(self._search.failure, FRect(140, 474, 1000, 74), 21, ALARM)
        if self._search.hosts:
            return
        stuck = self.context.now - self._empty_since >= ADVICE_AFTER_S
        dots = "." * (int(self.age_s * 2) % 4)
        canvas.shout(f"Looking for games{dots}", (440, 150 if stuck else 282), 36, CREAM, "left")
        causes = advice.likely_causes()
        if self._search.blocked and sys.platform == "darwin":
            causes[0] = "macOS is blocking this game from the local network."
        for index, cause in enumerate(causes if stuck else ()):
            canvas.disc((244, 212 + 54 * index), 8, GOLD)
            canvas.paragraph(cause, FRect(266, 186 + 54 * index, 790, 52), 19, CREAM, "left")

    def _connect(self) -> None:
        self._search.join_typed(self._typed.text)

    def _turn_page(self) -> None:
        self._page += 1


def _describe(host: FoundHost) -> str:
    offer = host.offer
    if not host.compatible:
        return advice.version_clash(offer.protocol, offer.release)
    state = "Open" if not offer.busy else "Full, but can be watched" if offer.watchable else "Full"
    game = f"{offer.rule_set.capitalize()}, first to {offer.wins}"
    if offer.party:
        game = f"Party of {offer.players}, with room for {max(0, MOST_PLAYERS - offer.players)}"
    return "  |  ".join([state, game, str(host.where)])
