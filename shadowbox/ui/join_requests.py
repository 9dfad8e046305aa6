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
from shadowbox.ui.draw.theme import CREAM, GREEN, MUTED, NIGHT, PLAYER
from shadowbox.ui.draw.typeset import Align
from shadowbox.ui.input.bindings import shortcut_name
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.ring.layout import BESIDE_CLOCK
from shadowbox.ui.widgets import Button, row

if TYPE_CHECKING:
    from shadowbox.net.listener import JoinRequest
    from shadowbox.play.host.hosting import Hosting
    from shadowbox.play.phones.guests import Phone
    from shadowbox.play.stages import RunningRoom
    from shadowbox.room.players import Machine

GUARD_S = 0.7
_WHO, _ANSWERS = BESIDE_CLOCK
_KEYS = Action.ACCEPT, Action.DECLINE, Action.WELCOME_BACK
_PAD_BUTTONS = "X", "Select", "RB"


class JoinRequests:
    def __init__(self, context: Context) -> None:
        self.all: list[JoinRequest] = []
        self._context = context
        self._hosting: Hosting | None = None
        self._claims: list[Phone] = []
        self._room: RunningRoom | None = None
        self._scene: object = None
        self._listed = False
        self._changed_at = context.now

    def update(self, hosting: "Hosting | None", scene: object, listed: bool) -> None:
        """`listed` is true when `scene` shows the requests itself, and needs no banner."""
        requests = list(hosting.requests) if hosting else []
        if any(request not in self.all for request in requests):
            self._context.sound.play("knock")
        if requests != self.all or scene is not self._scene:
            self._changed_at = self._context.now
        self.all, self._hosting, self._scene, self._listed = requests, hosting, scene, listed

    def update_claims(self, room: "RunningRoom | None") -> None:
        guests = room.invitation.guests if room else None
        claims = list(guests.claims) if guests else []
        if any(claim not in self._claims for claim in claims):
            self._context.sound.play("knock")
        if claims != self._claims:
            self._changed_at = self._context.now
        self._claims, self._room = claims, room

    def buttons(
        self, request: "JoinRequest", boxes: list[FRect], notes: tuple[str, str] = ("", "")
    ) -> tuple[Button, Button]:
        hosting, now, key = self._hosting, self._context.now, id(request)
        assert hosting
        accept, decline = partial(hosting.accept, request, now), partial(hosting.decline, request)
        settled = now - self._changed_at >= GUARD_S and hosting.fits(request)
        return (
            Button(boxes[0], "Accept", accept, notes[0], key=f"accept{key}", enabled=settled),
            Button(boxes[1], "Decline", decline, notes[1], key=f"decline{key}"),
        )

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
                enabled=now - self._changed_at >= GUARD_S,
            )
            for returner in self._hosting.returners(request)
        }

    def banner_buttons(self) -> list[Button]:
        boxes = row(_ANSWERS.y + 11, (140, 150), 62, _ANSWERS.right - 166)
        if not self.all:
            return self._claim_buttons(boxes)
        accept, decline, welcome = _notes()
        back = self.returner_buttons(FRect(boxes[0].x - 236, boxes[0].y, 226, 62), welcome)
        answers = self.buttons(self.all[0], boxes, (accept, decline))
        return [*answers, *list(back.values())[:1]]

    def handle(self, intent: Intent) -> bool:
        if not (self.all or self._claims):
            return False
        clicked = intent.action is Action.CLICK and self._has_banner
        for button, key in zip(self.banner_buttons(), _KEYS, strict=False):
            pressed = intent.action is key or (clicked and button.box.collidepoint(intent.at))
            if pressed and button.enabled:
                self._context.sound.play("choose")
                button.action()
                return True
        return clicked and any(box.collidepoint(intent.at) for box in BESIDE_CLOCK)

    def draw_banner(self, canvas: Canvas) -> bool:
        """Draw the banner if one is needed, and return whether it was drawn."""
        if not self._has_banner:
            return False
        for box in BESIDE_CLOCK:
            canvas.panel(box, NIGHT, PLAYER[1], 4)
        if self.all:
            name, wish = self.all[0].hello.name, describe(self.all[0])
            draw_link(canvas, self.all[0].code, (_WHO.right - 18, _WHO.y + 30), 22, "right")
        else:
            name, wish = self._describe_claim(self._claims[0])
        left = _WHO.left + 18
        canvas.shout(name, (left, _WHO.y + 30), 34, CREAM, "left", 310)
        canvas.text(wish, (left, _WHO.y + 63), 17, MUTED, "left", _WHO.width - 36)
        for button in self.banner_buttons():
            button.draw(canvas, False)
        return True

    @property
    def _has_banner(self) -> bool:
        return not self._listed if self.all else bool(self._claims)

    def _claim_buttons(self, boxes: list[FRect]) -> list[Button]:
        guests = self._room.invitation.guests if self._room else None
        if guests is None:
            return []
        claim, settled = self._claims[0], self._context.now - self._changed_at >= GUARD_S
        notes = _notes()
        return [
            Button(boxes[0], "Accept", partial(guests.consent, claim), notes[0], enabled=settled),
            Button(boxes[1], "Decline", partial(guests.decline, claim), notes[1]),
        ]

    def _describe_claim(self, claim: "Phone") -> tuple[str, str]:
        assert self._room
        guests = self._room.invitation.guests
        replaces = guests and any(phone.person == claim.person for phone in guests.phones)
        wish = "wants to change phones" if replaces else "wants to use a phone"
        return self._room.session.roster.name(claim.person), f"{wish}. Ask if it is really them."


def _notes() -> list[str]:
    return [
        f"{shortcut_name(key)}, pad {pad}" for key, pad in zip(_KEYS, _PAD_BUTTONS, strict=True)
    ]


def describe(request: "JoinRequest") -> str:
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
