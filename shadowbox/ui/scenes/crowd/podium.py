"""The end of a crowd's game: everybody's face on a step, and the best photo."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from pygame import FRect, Surface

from shadowbox.camera.picture import Image
from shadowbox.game.crowd import Colour, Crowd
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.marks import tag
from shadowbox.ui.draw.pictures import Pictures
from shadowbox.ui.draw.theme import CREAM, GOLD, GREEN, INK, MIDDLE, PANEL
from shadowbox.ui.scenes.crowd.heads import PAINTS
from shadowbox.ui.scenes.crowd.photo import Photo, head_region
from shadowbox.ui.scenes.crowd.words import listed
from shadowbox.vision.crowd_detector import CrowdFace

_PLACES = "1st", "2nd", "3rd", "4th", "5th", "6th"
_FLOOR = 520
_PRINT = FRect(24, 544, 284, 160)


@dataclass
class Podium:
    """It holds one game's pictures, in memory only."""

    best: Photo | None = None
    footage: Sequence[Image] = ()
    portraits: dict[Colour, Image] = field(default_factory=dict)
    _print: Surface | None = None

    def offer(self, photo: Photo, pictures: Sequence[Image]) -> None:
        if self.best is None or photo.drama >= self.best.drama:
            self.best, self.footage = photo, photo.footage(pictures)

    def photograph(self, picture: Image, faces: Mapping[Colour, CrowdFace]) -> None:
        for colour, face in faces.items():
            if face.in_sight:
                self.portraits[colour] = head_region(face, picture, 2.1).of(picture).copy()

    def draw(
        self, canvas: Canvas, pictures: Pictures, crowd: Crowd, nodding: Collection[Colour]
    ) -> None:
        points, winners = crowd.points, crowd.winners
        title = f"{listed(winners)} {'win' if winners[1:] else 'wins'}!"
        tag(canvas, (MIDDLE, 52), 1240, title, GOLD, size=58)
        ranked = sorted(points, key=lambda colour: -points[colour])
        apart = min(250, 1240 / len(ranked))
        # The winner stands in the middle, and the others on either side by turns.
        for index, colour in enumerate([*ranked[1::2][::-1], *ranked[::2]]):
            place = sum(other > points[colour] for other in points.values())
            x = MIDDLE + apart * (index - (len(ranked) - 1) / 2)
            top = 350 + 36 * min(place, 2) + 4 * place
            step = FRect(x - apart / 2 + 4, top, apart - 8, _FLOOR - top)
            face = FRect(0, 0, apart - 32, apart - 32).move_to(midbottom=(x, top - 6))
            canvas.fill(face, PANEL)
            if colour in self.portraits:
                pictures.draw(canvas, colour, self.portraits[colour], face)
            canvas.frame(face, PAINTS[colour], 6)
            canvas.panel(step, PAINTS[colour], INK, 2, 8)
            name = f"{_PLACES[place]} {colour}"
            canvas.shout(name, (x, top + 22), 32, INK, width=step.width - 14)
            canvas.shout(str(points[colour]), (x, step.centery + 17), 76 if not place else 44, INK)
            if not place:
                canvas.art("crown", (face.left + 14, face.top), 104, 24)
            if colour in nodding:
                tag(canvas, (x, face.bottom - 22), 170, "Nodded", GREEN, size=30)
        if self.best:
            self._draw_print(canvas, self.best)

    def _draw_print(self, canvas: Canvas, photo: Photo) -> None:
        place = canvas.to_pixels(_PRINT)
        if self._print is None or self._print.size != place.size:
            self._print = Surface(place.size)
            photo.draw_to_keep(Canvas(self._print))
        canvas.blit(self._print, place)


def draw_invitation(canvas: Canvas, crowd: Crowd) -> None:
    newcomers = [colour for colour in crowd.in_sight if colour not in crowd.points]
    text = "Nod together to play again" if crowd.can_start else "Two must be in sight to play again"
    canvas.shout(text, (790, 562), 50, GOLD, width=920)
    joining = f"{listed(newcomers)} will play too." if newcomers else "New? Turn your head to join."
    if newcomers or crowd.next_colour:
        canvas.text(joining, (790, 610), 28, CREAM, width=920)
