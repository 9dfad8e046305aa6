"""Photographs both fighters at each hit of the chain. Photos stay in memory unless saved."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pygame import FRect

from shadowbox.game.events import Event, GameOver, Reveal, Signal
from shadowbox.game.rules import SEATS, Reason, Seat
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import tag
from shadowbox.ui.draw.pictures import Pictures
from shadowbox.ui.draw.shapes import VECTORS
from shadowbox.ui.draw.theme import CREAM, GOLD, INK, MIDDLE, PLAYER
from shadowbox.ui.ring.boxer import Boxer
from shadowbox.ui.ring.fighters import boxer_of, picture_of
from shadowbox.ui.ring.punch import GLOVE_ANGLES

if TYPE_CHECKING:
    from shadowbox.camera.picture import Image
    from shadowbox.play.local.session import Session

# A turn is read before it ends, so its photo is taken this much later.
_PHOTO_DELAY_S = 0.16


@dataclass
class _Shot:
    reveal: Reveal
    names: tuple[str, str]
    boxers: list[Boxer]
    until: float
    pictures: list["Image | None"]


class PhotoFinish:
    def __init__(self) -> None:
        self._shots: list[_Shot] = []
        self._pictures = Pictures()

    @property
    def complete(self) -> bool:
        return bool(self._shots) and self._shots[-1].reveal.knockout

    def note(self, event: Event, session: "Session", now: float) -> None:
        if isinstance(event, Reveal):
            boxers = [boxer_of(session, seat) for seat in SEATS]
            shot = _Shot(event, session.view.names, boxers, now + _PHOTO_DELAY_S, [None, None])
            self._shots = [*self._shots, shot][-len(event.chain) :] if event.hit else []
        elif isinstance(event, GameOver) and event.reason is not Reason.CHAIN:
            self._shots = []
        if event is Signal.MATCH_START or (event is Signal.ROUND_START and self.complete):
            self._shots = []

    def photograph(self, session: "Session", now: float) -> None:
        for shot in self._shots:
            if now <= shot.until:
                shot.pictures = [picture_of(session, seat) for seat in SEATS]

    def draw(self, canvas: Canvas, area: FRect) -> None:
        """Draw the knockout as one print: both fighters, named, as the glove lands."""
        shot = self._shots[-1]
        canvas.panel(area, CREAM, INK, 2, 6)
        width = (area.width - 30) / 2
        for seat in SEATS:
            left = area.left + 10 + seat * (width + 10)
            box = FRect(left, area.top + 10, width, area.height - 78)
            self._draw_fighter(canvas, len(self._shots) - 1, seat, box)
            at = box.centerx, box.bottom + 34
            tag(canvas, at, width - 8, shot.names[seat], PLAYER[seat], size=28)
        tag(canvas, (area.centerx, area.top + 38), 120, "K.O.", GOLD, size=36)

    def draw_to_keep(self, headline: str, canvas: Canvas) -> None:
        canvas.backdrop()
        canvas.art("logo", (MIDDLE, 72), 440)
        for index, shot in enumerate(self._shots[:-1]):
            box = around((220 + 840 * index, 72), 160, 120)
            self._draw_fighter(canvas, index, shot.reveal.looker, box)
            canvas.frame(box, CREAM, 4)
            hot = shot.reveal.pick is shot.reveal.hot
            label = "Hot hit" if hot else f"Hit {len(shot.reveal.chain)}"
            tag(canvas, (box.left - 68, box.centery), 120, label, GOLD, size=24)
        self.draw(canvas, around((MIDDLE, 394), 1160, 492))
        canvas.shout(headline, (MIDDLE, 680), 48, GOLD)

    def forget(self) -> None:
        self._shots = []
        self._pictures.forget()

    def _draw_fighter(self, canvas: Canvas, index: int, seat: Seat, box: FRect) -> None:
        shot = self._shots[index]
        picture, is_hit = shot.pictures[seat], seat == shot.reveal.looker
        if picture is None:
            shot.boxers[seat].draw_in_corner(canvas, box, index, "hit" if is_hit else "cheer")
        else:
            self._pictures.draw(canvas, (index, seat), picture, box)
        if is_hit:
            _draw_glove(canvas, box, shot.reveal)


def _draw_glove(canvas: Canvas, box: FRect, reveal: Reveal) -> None:
    """The glove is sized to the picture and stops at its edge, so that the face stays in view."""
    dx, dy = VECTORS[reveal.pick]
    angle = GLOVE_ANGLES[reveal.pick]

    def short_of_centre(share: float) -> tuple[float, float]:
        return box.centerx - dx * share * box.width, box.centery - dy * share * box.height

    with canvas.clipped(box):
        canvas.star(short_of_centre(0.3), 0.32 * box.height, GOLD, 11, 0.58)
        canvas.art(f"glove{reveal.pointer}", short_of_centre(0.44), 0.46 * box.height, angle)
