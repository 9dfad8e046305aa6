"""The live list of hosts, and a box for an address."""

import sys
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from shadowbox import __version__
from shadowbox.errors import ShadowboxError
from shadowbox.net import advice
from shadowbox.net.address import Address, parse_address
from shadowbox.net.discovery import Browser, FoundHost
from shadowbox.net.wire.limits import DEFAULT_PORT, PROTOCOL
from shadowbox.play.controller import Controller
from shadowbox.play.guest import Joining
from shadowbox.ui.canvas import Canvas
from shadowbox.ui.scene import Scene
from shadowbox.ui.scenes.keyboard import KeyboardScene
from shadowbox.ui.theme import ALARM, CREAM, EDGE, GOLD, MIDDLE, MUTED, NIGHT
from shadowbox.ui.widgets import Button, Draft, TextField, Widget, row

if TYPE_CHECKING:
    from shadowbox.ui.app import App

ADVICE_AFTER_S = 5.0
_PER_PAGE = 4
_LIST = FRect(200, 100, 880, 364)


class JoinScene(Scene):
    focus = "address"

    def __init__(self, app: "App", controller: Controller, address: Address | None) -> None:
        super().__init__(app)
        self._controller = controller
        self._browser: Browser | None = None
        self._hosts: list[FoundHost] = []
        self._empty_since = app.now
        self._page = 0
        self._typed = Draft(str(address or ""), 80)
        self._joining: Joining | None = None
        self._failure = ""
        if address:
            self._join(address)

    def update(self) -> None:
        try:
            if self._joining is None:
                self._browse()
            elif session := self._joining.poll(self.app.now):
                self._joining = None
                self.app.director.play(session)
        except ShadowboxError as error:
            self._fail(error)

    def back(self) -> None:
        if self._joining:
            self._hang_up()
        else:
            self.app.director.home()

    def leave(self) -> None:
        self._hang_up()
        if self._browser:
            self._browser.close()

    def widgets(self) -> list[Widget]:
        if self._joining:
            return [Button(row(500, (240,))[0], "Cancel", self.back)]
        pages = max(1, -(-len(self._hosts) // _PER_PAGE))
        shown = self._hosts[self._page % pages * _PER_PAGE :][:_PER_PAGE]
        widgets: list[Widget] = [
            Button(
                FRect(230, 120 + 84 * i, 820, 72),
                host.offer.name,
                partial(self._choose, host),
                _describe(host),
                key=f"host {host.offer.id}",
            )
            for i, host in enumerate(shown)
        ]
        field, connect = row(556, (520, 200), 62)
        keyboard = partial(self.app.push, KeyboardScene(self.app, "Address", self._typed))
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
        if self._joining:
            doing = "Waiting for the host to accept" if self._joining.waiting else "Connecting"
            canvas.shout(doing, (MIDDLE, 260), 40, CREAM, width=820)
            canvas.text(str(self._joining.address), (MIDDLE, 316), 22, MUTED, width=820)
            return
        canvas.paragraph(self._failure, FRect(140, 474, 1000, 74), 21, ALARM)
        if self._hosts:
            return
        stuck = self.app.now - self._empty_since >= ADVICE_AFTER_S
        dots = "." * (int(self.age_s * 2) % 4)
        canvas.shout(f"Looking for games{dots}", (440, 150 if stuck else 282), 36, CREAM, "left")
        causes = advice.likely_causes()
        if self._browser and self._browser.blocked and sys.platform == "darwin":
            causes[0] = "macOS is blocking this game from the local network."
        for index, cause in enumerate(causes if stuck else ()):
            canvas.disc((244, 222 + 62 * index), 8, GOLD)
            canvas.paragraph(cause, FRect(266, 194 + 62 * index, 790, 56), 20, CREAM, "left")

    def _browse(self) -> None:
        settings = self.app.settings
        try:
            self._browser = self._browser or Browser(settings.discovery_port, settings.bind)
        except OSError as error:
            raise ShadowboxError(f"Cannot search ({error.strerror}). Type the address.") from None
        had_hosts, self._hosts = bool(self._hosts), self._browser.poll(self.app.now)
        if self._hosts:
            self._empty_since = self.app.now
            if not had_hosts and not self._typed.text:
                self.focus = f"host {self._hosts[0].offer.id}"
        free = [host for host in self._hosts if host.compatible and not host.offer.busy]
        if free and self.app.plan.autoplay:
            self._choose(free[0])

    def _choose(self, host: FoundHost) -> None:
        if host.compatible:
            self._join(Address(host.address, host.offer.port))
        else:
            self._failure = advice.version_clash(host.offer.protocol, host.offer.release)

    def _connect(self) -> None:
        try:
            self._join(parse_address(self._typed.text, self.app.settings.port or DEFAULT_PORT))
        except ShadowboxError as error:
            self._fail(error)

    def _join(self, address: Address) -> None:
        self._failure = ""
        self._joining = Joining(self._controller, address, self.app.settings.bind)

    def _hang_up(self) -> None:
        if self._joining:
            self._joining.close()
        self._joining = None

    def _fail(self, error: ShadowboxError) -> None:
        if self.app.plan.autoplay:
            raise error
        self._hang_up()
        self._failure = str(error)

    def _turn_page(self) -> None:
        self._page += 1


def _describe(host: FoundHost) -> str:
    offer = host.offer
    if not host.compatible:
        return (
            f"Incompatible: version {offer.release} (protocol {offer.protocol}); "
            f"yours is {__version__} (protocol {PROTOCOL})"
        )
    state = "Busy: in a match" if offer.busy else "Open"
    where = Address(host.address, offer.port)
    return f"{state}  |  {offer.rule_set.capitalize()}, first to {offer.wins}  |  {where}"
