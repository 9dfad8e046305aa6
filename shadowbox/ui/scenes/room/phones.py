"""The invitation for phones, beside every phone that has come."""

import math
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
_LIST = FRect(622, 176, 648, 456)
_ROWS = 12


def phones_opener(nav: Navigation) -> Callable[[], None] | None:
    """Return what a Phones button does, or None if this computer cannot invite phones."""
    room = nav.own_room
    return partial(_open, nav, room) if room and not room.session.against_bot else None


def draw_invitation(canvas: Canvas, box: FRect, nav: Navigation) -> None:
    """Draw the code with a line under it, or else say how to get one."""
    room = nav.own_room
    if room and (guests := room.invitation.guests):
        draw_qr_code(canvas, FRect(box.topleft, (box.width, box.width)), guests.url)
        canvas.shout("Scan to join in", (box.centerx, box.bottom - 18), 30, GOLD, width=box.width)
    else:
        words = "Choose Phones for a code to scan." if room else "Phones scan the host's screen."
        canvas.panel(box, NIGHT, EDGE)
        canvas.paragraph(f"Play or guess on a phone! {words}", box.inflate(-30, -20), 30, MUTED)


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
        self._page = 0
        self.focus = "Start" if self._gathering else "Back"

    def update(self) -> None:
        self._invitation.follow_network(self.context.now)
        phones = self._guests.phones
        if phones[: len(self._listed)] != self._listed:
            self._moved_at = self.context.now
        self._listed = list(phones)

    def widgets(self) -> list[Widget]:
        back, renew, start = row(640, (116, 258, 240), 72, _LIST.centerx)
        widgets: list[Widget] = [
            Button(back, "Back", self.back),
            Button(renew, "New code", self._guests.renew_secret, "Nobody is put out"),
        ]
        if self._gathering:
            missing = FEWEST_PLAYERS - len(self._session.roster.available)
            note = f"Needs {missing} more" if missing > 0 else ""
            widgets.append(Button(start, "Start", self._close_and_start, note, enabled=not note))
        if len(self._guests.phones) > _ROWS:
            widgets.append(Button(FRect(1030, 20, 236, 56), "More phones", self._turn_page))
        # A removal moves the rows up, and a double click must not remove the next phone too.
        settled = self.context.now - self._moved_at >= GUARD_S
        for place, phone in self._places():
            box = FRect(place.right - 140, place.y + 1, 134, place.height - 2)
            remove, key = partial(self._remove, phone), f"remove{phone.person}"
            widgets.append(Button(box, "Remove", remove, key=key, enabled=settled))
        return widgets

    def paint(self, canvas: Canvas) -> None:
        canvas.shout("Scan to play on your phone", (MIDDLE, 50), 52, GOLD)
        draw_qr_code(canvas, _CODE, self._guests.url)
        canvas.text("Or type this in the phone's browser:", (_LIST.centerx, 106), 27, MUTED)
        canvas.text(self._guests.url, (_LIST.centerx, 146), 36, CREAM, width=_LIST.width)
        canvas.panel(_LIST, NIGHT, EDGE)
        connected = self._guests.gateway.connected
        for place, phone in self._places():
            self._paint_phone(canvas, place, phone, phone.token in connected)
        if not self._guests.phones:
            self._paint_advice(canvas)
        elif len(self._guests.phones) < _ROWS:
            tip = "Page not opening? Use this computer's Wi-Fi."
            canvas.text(tip, (_LIST.centerx, _LIST.bottom - 24), 27, MUTED, width=630)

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

    def _turn_page(self) -> None:
        self._page += 1

    def _places(self) -> list[tuple[FRect, Phone]]:
        phones = self._guests.phones
        first = self._page % max(1, math.ceil(len(phones) / _ROWS)) * _ROWS
        return [
            (FRect(_LIST.x + 6, _LIST.y + 6 + 37 * index, _LIST.width - 12, 37), phone)
            for index, phone in enumerate(phones[first : first + _ROWS])
        ]

    def _paint_phone(self, canvas: Canvas, place: FRect, phone: Phone, connected: bool) -> None:
        person = self._session.roster.person(phone.person)
        if person is None:
            return
        role = "Watching" if person.device is Device.PHONE_WATCHING else "Playing"
        state, colour = (role, GREEN) if connected else ("Offline", ALARM)
        canvas.text(person.name, (place.x + 10, place.centery), 28, CREAM, "left", 340)
        canvas.text(state, (place.right - 152, place.centery), 27, colour, "right", 130)

    def _paint_advice(self, canvas: Canvas) -> None:
        canvas.shout("No phone yet. If the page does not open:", (_LIST.centerx, 208), 28, GOLD)
        tips = "\n".join(f"- {tip}" for tip in phone_tips(self._guests.gateway.port, sys.platform))
        canvas.paragraph(tips, FRect(_LIST.x + 20, 234, _LIST.width - 40, 390), 28, CREAM, "left")
