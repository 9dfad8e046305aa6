"""Shows the people who ask to join, and phones that claim a name, on whichever screen is open.

Accepting shares a camera or hands over a player, so it must not happen by accident. The banner has
keys of its own and never takes the focus. Accept is also disabled for a moment whenever the
requests or the scene change, so that a click or key that was meant for something else cannot land
on it. The banner asks one thing at a time, and computers come before phones.
"""

from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from shadowbox.ui.context import Context
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import CREAM, GREEN, NIGHT, PLAYER
from shadowbox.ui.draw.typeset import Align
from shadowbox.ui.input.bindings import shortcut_name
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.widgets import Button, row

if TYPE_CHECKING:
    from shadowbox.net.listener import JoinRequest
    from shadowbox.play.host.hosting import Hosting
    from shadowbox.play.phones.guests import Phone
    from shadowbox.play.stages import RunningRoom
    from shadowbox.room.players import Machine

GUARD_S = 0.7
BANNER = FRect(0, -130, 1280, 126)  # It is above the stage.
_PAD_BUTTONS = {Action.ACCEPT: "X", Action.DECLINE: "Select", Action.WELCOME_BACK: "RB"}


class JoinRequests:
    def __init__(self, context: Context) -> None:
        self.all: list[JoinRequest] = []
        self._context = context
        self._hosting: Hosting | None = None
        self._claims: list[Phone] = []
        self._room: RunningRoom | None = None
        self._scene: object = None
        self._changed_at = context.now

    def update(self, hosting: "Hosting | None", room: "RunningRoom | None", scene: object) -> None:
        guests = room.invitation.guests if room else None
        requests = list(hosting.requests) if hosting else []
        claims = list(guests.claims) if guests else []
        before, asking = [*self.all, *self._claims], [*requests, *claims]
        if any(each not in before for each in asking):
            self._context.sound.play("knock")
        if asking != before or scene is not self._scene:
            self._changed_at = self._context.now
        self.all, self._claims, self._scene = requests, claims, scene
        self._hosting, self._room = hosting, room

    @property
    def asking(self) -> bool:
        return bool(self.all or self._claims)

    def returner_buttons(self, box: FRect, note: str = "") -> dict["Machine", Button]:
        """For each absent computer that the first request may be, the button that says so."""
        if not (self.all and self._hosting):
            return {}
        request, now = self.all[0], self._context.now
        return {
            returner.machine: Button(
                box,
                f"Back as {returner.names}",
                partial(self._hosting.accept, request, now, returner.machine),
                note,
                key=f"back{returner.machine}",
                enabled=self._settled,
            )
            for returner in self._hosting.returners(request)
        }

    def banner_buttons(self) -> list[Button]:
        """Accept, Decline and, if the request may be from an absent computer, Back as."""
        guests = self._room.invitation.guests if self._room else None
        can_accept = self._settled
        if self.all and self._hosting:
            request = self.all[0]
            accept = partial(self._hosting.accept, request, self._context.now)
            decline = partial(self._hosting.decline, request)
            can_accept = can_accept and self._hosting.fits(request)
        elif self._claims and guests:
            accept = partial(guests.consent, self._claims[0])
            decline = partial(guests.decline, self._claims[0])
        else:
            return []
        yes, no = row(BANNER.y + 9, (220, 290), 72, BANNER.right - 280)
        back = self.returner_buttons(FRect(yes.x - 276, yes.y, 260, 72), _note(Action.WELCOME_BACK))
        return [
            Button(yes, "Accept", accept, _note(Action.ACCEPT), enabled=can_accept),
            Button(no, "Decline", decline, _note(Action.DECLINE)),
            *list(back.values())[:1],
        ]

    def handle(self, intent: Intent) -> bool:
        if not self.asking:
            return False
        clicked = intent.action is Action.CLICK
        for button, key in zip(self.banner_buttons(), _PAD_BUTTONS, strict=False):
            pressed = intent.action is key or (clicked and button.box.collidepoint(intent.at))
            if pressed and button.enabled:
                self._context.sound.play("choose")
                button.action()
                return True
        return clicked and BANNER.collidepoint(intent.at)

    def draw_banner(self, canvas: Canvas) -> None:
        buttons = self.banner_buttons()
        left, right = BANNER.left + 18, min(button.box.left for button in buttons) - 12
        y = BANNER.bottom - 25
        canvas.panel(BANNER, NIGHT, PLAYER[1], 4)
        if self.all:
            name, wish = self.all[0].hello.name, _describe(self.all[0])
            draw_link(canvas, self.all[0].code, (BANNER.right - 18, y), 30, "right")
        else:
            name, wish = self._describe_claim(self._claims[0])
        canvas.shout(name, (left, BANNER.y + 44), 48, CREAM, "left", right - left)
        canvas.text(wish, (left, y), 30, CREAM, "left", 950)
        for button in buttons:
            button.draw(canvas, False)

    @property
    def _settled(self) -> bool:
        return self._context.now - self._changed_at >= GUARD_S

    def _describe_claim(self, claim: "Phone") -> tuple[str, str]:
        assert self._room
        guests = self._room.invitation.guests
        replaces = guests and any(phone.person == claim.person for phone in guests.phones)
        wish = "wants to change phones" if replaces else "wants to use a phone"
        return self._room.session.roster.name(claim.person), f"{wish}. Ask if it is really them."


def _note(action: Action) -> str:
    return f"{shortcut_name(action)}, pad {_PAD_BUTTONS[action]}"


def _describe(request: "JoinRequest") -> str:
    hello = request.hello
    play = f"play, with {len(hello.others)} more" if hello.others else "play"
    wish = "watch" if hello.watch else play
    return f"wants to {wish}, from {request.address}. Accepting shares the cameras."


def describe_link(code: str) -> str:
    return f"Check code {code}"


def draw_link(
    canvas: Canvas, code: str, at: tuple[float, float], size: float, align: Align = "centre"
) -> None:
    canvas.text(describe_link(code), at, size, GREEN, align)
