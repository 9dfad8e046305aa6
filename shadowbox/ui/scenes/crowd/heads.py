"""What each head wears: a ring, a badge and perhaps the glove, placed clear of every face."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pygame import FRect, Vector2

from shadowbox.game.crowd import Colour
from shadowbox.game.rules import Direction
from shadowbox.ui.draw import theme
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.theme import ALARM, EDGE, GOLD, INK, MUTED
from shadowbox.vision.crowd_detector import CrowdFace

PAINTS = dict(zip(Colour, theme.CROWD, strict=True))
GLOVES = {colour: f"glove{index}" for index, colour in enumerate(Colour)}
_ROOM = FRect(8, 84, 1264, 540)  # Badges stay between the top and bottom banners.
_RING = 1.7  # A ring is this many face widths across.
_STEP = 8  # Rings come in few sizes, because each size is a sprite.
_BADGE, _WIDE_BADGE, _NOTED_BADGE, _GLOVE = (126, 80), (156, 88), (196, 106), (92, 92)
_SIDES = (0, -1), (0, 1), (1, 0), (-1, 0), (0.7, -1), (-0.7, -1), (0.7, 1), (-0.7, 1)


@dataclass(frozen=True)
class Head:
    ring: FRect
    colour: Colour | None  # A face has no colour until it joins.
    title: str
    figure: str
    arrow: Direction | None = None
    crossed: bool = False  # The arrow points a crossed-out way.
    note: str = ""
    down: bool = False
    pointing: bool = False


def ring_of(face: CrowdFace, whole: FRect) -> FRect:
    """`whole` is where the mirrored picture lies on the stage."""
    size = _STEP * math.ceil(_RING * face.size * whole.width / _STEP)
    centre = whole.right - face.x * whole.width, whole.top + face.y * whole.height
    return around(centre, size, size)


class Placer:
    """Finds room beside faces. A label keeps its side while it can, so that it does not flicker."""

    def __init__(self) -> None:
        self._sides: dict[tuple[int, str], int] = {}
        self._faces: list[FRect] = []
        self._taken: list[FRect] = []

    def begin(self, heads: Sequence[Head], taken: Sequence[FRect]) -> None:
        self._faces, self._taken = [head.ring.scale_by(0.8) for head in heads], list(taken)

    def place(self, index: int, kind: str, ring: FRect, size: tuple[int, int]) -> FRect:
        choices = [
            around(ring.center, *size)
            .move(dx * (ring.w + size[0] + gap) / 2, dy * (ring.h + size[1] + gap) / 2)
            .clamp(_ROOM)
            for gap in (0, 170)
            for dx, dy in _SIDES
        ]

        def cost(side: int) -> float:
            box = choices[side]
            covered = 10 * _covered(box, self._faces) + _covered(box, self._taken)
            # A label that is close to another face could be taken for that person's.
            astray = _covered(box.inflate(70, 70), others)
            return (
                covered + astray + 300 * (side >= len(_SIDES)) + 30 * side - 300 * (side == before)
            )

        others = [face for face in self._faces if not face.collidepoint(ring.center)]
        before = self._sides.get((index, kind))
        side = self._sides[index, kind] = min(range(len(choices)), key=cost)
        self._taken.append(choices[side])
        return choices[side]


def _covered(box: FRect, others: list[FRect]) -> float:
    return sum(math.prod(box.clip(others[index]).size) for index in box.collidelistall(others))


def draw_badges(
    canvas: Canvas, heads: Sequence[Head], placer: Placer, gloves: Sequence[FRect] | None = None
) -> None:
    """A reveal gives the places of its `gloves`, and has wider badges to hold the arrows."""
    placer.begin(heads, gloves or ())
    for index, head in enumerate(heads):
        size = _NOTED_BADGE if head.note else _BADGE if gloves is None else _WIDE_BADGE
        _draw_badge(canvas, head, placer.place(index, "badge", head.ring, size))
    for index, head in enumerate(heads):
        if head.pointing and head.colour:
            at = placer.place(index, "glove", head.ring, _GLOVE).center
            _draw_trail(canvas, head.ring, around(at, 24, 24), PAINTS[head.colour])
            canvas.disc(at, 46, INK, PAINTS[head.colour], 5)
            canvas.art(GLOVES[head.colour], at, 84, -20)


def draw_rings(canvas: Canvas, heads: Sequence[Head], time: float, shade: bool = True) -> None:
    for head in heads:
        ring, paint = head.ring, PAINTS[head.colour] if head.colour else MUTED
        border = 10 if head.pointing else 6 if head.colour else 2
        canvas.ring(ring, EDGE if head.down else paint, border, shaded=head.down and shade)
        for star in range(3) if head.down else ():
            angle = 3 * time + star * math.tau / 3
            x, y = 0.42 * math.cos(angle), 0.1 * math.sin(angle) - 0.42
            canvas.star(
                (ring.centerx + x * ring.w, ring.centery + y * ring.h), 16 + ring.w / 7, GOLD
            )


def _draw_trail(canvas: Canvas, ring: FRect, box: FRect, paint: theme.Colour) -> None:
    """A line of dots shows which face a label belongs to."""
    nearest = around(ring.center, 24, 24).clamp(box).center
    edge = Vector2(ring.center).move_towards(nearest, ring.width / 2 + 2)
    for along in range(0, round(edge.distance_to(nearest)), 16):
        dot = edge.move_towards(nearest, along)
        canvas.disc((dot.x, dot.y), 9, paint, INK, 2)


def _draw_badge(canvas: Canvas, head: Head, box: FRect) -> None:
    paint = PAINTS[head.colour] if head.colour else MUTED
    fill, ink = (INK, paint) if head.down or not head.colour else (paint, INK)
    _draw_trail(canvas, head.ring, box, paint)
    canvas.panel(box, fill, ink, 3, 12)
    title = f"{head.title} {head.figure}" if head.note else head.title
    canvas.shout(title, (box.centerx, box.top + 21), 29, ink, width=box.width - 14)
    line = FRect(box.left + 7, box.top + 36, box.width - 14, box.height - 40)
    if head.note:
        canvas.panel(line.inflate(0, -4), INK, ALARM, 3, 8)
        canvas.paragraph(head.note, line.inflate(-10, -6), 25)
        return
    if head.arrow:
        canvas.arrow((line.left + 28, line.centery), 52, head.arrow, ink)
        if head.crossed:
            canvas.cross((line.left + 28, line.centery), 40, ALARM)
        line = FRect(line.left + 56, line.top, line.width - 56, line.height)
    size = 44 if head.figure.lstrip("+").isdigit() else 29
    canvas.shout(head.figure, line.center, size, ink, width=line.width)
