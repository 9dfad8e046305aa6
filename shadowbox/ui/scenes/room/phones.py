"""The invitation for phones, beside every phone that has come."""

import sys
from collections.abc import Callable
from functools import partial

from pygame import FRect

from shadowbox.errors import ShadowboxError
from shadowbox.net.advice import phone_tips
from shadowbox.play.own_room import start_contest
from shadowbox.play.phones.guests import Phone
from shadowbox.play.stages import RunningRoom
from shadowbox.room.contest import Progression
from shadowbox.room.players import FEWEST_PLAYERS, Device
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.qr_code import draw_qr_code
from shadowbox.ui.draw.theme import ALARM, CREAM, EDGE, GOLD, GREEN, MIDDLE, MUTED, NIGHT
from shadowbox.ui.join_requests import GUARD_S
from shadowbox.ui.scenes.room.removing import ask_before_removing
from shadowbox.ui.scenes.scene import Navigation, Scene
from shadowbox.ui.widgets import Button, Widget, row

_CODE = FRect(14, 100, 600, 600)
_LIST = FRect(630, 176, 636, 456)
_ROWS = 12


def phones_opener(nav: Navigation) -> Callable[[], None] | None:
    """Return what a Phones button does, or None if this computer cannot invite phones."""
    room = nav.own_room
    return partial(_open, nav, room) if room and not room.session.against_bot else None


def open_phones_if_needed(nav: Navigation, room: RunningRoom) -> None:
    """Show the code in a room that has just opened, if somebody is waiting to scan it."""
    if guests := room.invitation.guests:
        # A party from an earlier release resumes with its people, but without their phones' tokens.
        must_rescan = room.session.roster.has_phones and not guests.phones
        if must_rescan:
            nav.context.notify("Every phone must scan this code again, and choose its name.")
        if must_rescan or room.invitation.lost_its_port or nav.options.phones:
            _open(nav, room)


def _open(nav: Navigation, room: RunningRoom) -> None:
    try:
        nav.open(PhonesScene, room)
    except ShadowboxError as error:
        nav.context.notify(str(error))


class PhonesScene(Scene):
    def __init__(self, nav: Navigation, room: RunningRoom) -> None:
        super().__init__(nav)
        self._session, self._guests = room.session, room.invitation.open()
        self._invitation = room.invitation
        self._listed = list(self._guests.phones)
        self._moved_at = self.context.now
        self.focus = "Start" if self._gathering else "Back"

    def update(self) -> None:
        self._invitation.follow_network(self.context.now)
        phones = self._guests.phones
        if phones[: len(self._listed)] != self._listed:
            self._moved_at = self.context.now
        self._listed = list(phones)

    def widgets(self) -> list[Widget]:
        back, renew, start = row(646, (150, 240, 200), 60, _LIST.centerx)
        widgets: list[Widget] = [
            Button(back, "Back", self.back),
            Button(renew, "New code", self._guests.renew_secret, "Phones that are in stay in"),
        ]
        if self._gathering:
            missing = FEWEST_PLAYERS - len(self._session.roster.available)
            note = f"Waiting for {missing} more" if missing > 0 else ""
            widgets.append(Button(start, "Start", self._close_and_start, note, enabled=not note))
        # A removal moves the rows up, and a double click must not remove the next phone too.
        settled = self.context.now - self._moved_at >= GUARD_S
        for place, phone in self._places():
            box = FRect(place.right - 96, place.y + 3, 90, place.height - 6)
            remove, key = partial(self._remove, phone), f"remove{phone.person}"
            widgets.append(Button(box, "Remove", remove, key=key, enabled=settled))
        return widgets

    def paint(self, canvas: Canvas) -> None:
        canvas.shout("Scan to play on your phone", (MIDDLE, 50), 52, GOLD)
        draw_qr_code(canvas, _CODE, self._guests.url)
        canvas.text("Or type this in the phone's browser:", (_LIST.centerx, 108), 19, MUTED)
        canvas.text(self._guests.url, (_LIST.centerx, 144), 36, CREAM, width=_LIST.width)
        canvas.panel(_LIST, NIGHT, EDGE)
        connected = self._guests.gateway.connected
        for place, phone in self._places():
            self._paint_phone(canvas, place, phone, phone.token in connected)
        if not self._guests.phones:
            self._paint_advice(canvas)
        elif len(self._guests.phones) < _ROWS:
            tip = "Page not opening? Put the phone on this computer's Wi-Fi."
            canvas.text(tip, (_LIST.centerx, _LIST.bottom - 24), 18, MUTED, width=600)

    @property
    def _gathering(self) -> bool:
        return self._session.roster.contest.progression is Progression.GATHERING

    def _remove(self, phone: Phone) -> None:
        """Somebody who also has a computer loses only the phone."""
        players = self._session.roster.players
        leaving = [p for p in players if p.id == phone.person and p.device is Device.PHONE]
        ask_before_removing(self.nav, leaving, partial(self._guests.remove, phone))

    def _close_and_start(self) -> None:
        self.back()
        start_contest(self._session, self.context.settings)

    def _places(self) -> list[tuple[FRect, Phone]]:
        phones = self._guests.phones
        width = (_LIST.width - 12) / (1 if len(phones) <= _ROWS else 2)
        left, top = _LIST.x + 6, _LIST.y + 6
        return [
            (FRect(left + width * (index // _ROWS), top + 37 * (index % _ROWS), width, 37), phone)
            for index, phone in enumerate(phones)
        ]

    def _paint_phone(self, canvas: Canvas, place: FRect, phone: Phone, connected: bool) -> None:
        person = self._session.roster.person(phone.person)
        if person is None:
            return
        role = "Watching" if person.device is Device.PHONE_WATCHING else "Playing"
        state = f"{role}, {'connected' if connected else 'not connected'}"
        colour, x, space = GREEN if connected else ALARM, place.x + 10, place.width - 116
        if len(self._guests.phones) <= _ROWS:
            canvas.text(person.name, (x, place.centery), 26, CREAM, "left", 290)
            canvas.text(state, (x + space, place.centery), 18, colour, "right", 200)
        else:
            canvas.text(person.name, (x, place.y + 11), 17, CREAM, "left", space)
            canvas.text(state, (x, place.y + 28), 13, colour, "left", space)

    def _paint_advice(self, canvas: Canvas) -> None:
        canvas.shout("No phone yet", (_LIST.centerx, _LIST.y + 44), 38, CREAM)
        canvas.text("If the page does not open:", (_LIST.centerx, _LIST.y + 92), 22, GOLD)
        for index, tip in enumerate(phone_tips(self._guests.gateway.port, sys.platform)):
            box = FRect(_LIST.x + 36, _LIST.y + 120 + 80 * index, _LIST.width - 72, 72)
            canvas.paragraph(tip, box, 21, MUTED)
