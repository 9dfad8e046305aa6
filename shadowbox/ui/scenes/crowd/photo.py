"""The reveal: one group photo, put together from the moment of each person's turn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from pygame import FRect

from shadowbox.camera.picture import Image
from shadowbox.game.crowd import Colour, CrowdReveal, Verdict
from shadowbox.game.rules import Direction
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.pictures import Pictures, placement
from shadowbox.ui.draw.shapes import VECTORS
from shadowbox.ui.draw.theme import CREAM, GOLD, HEIGHT, IMPACT_S, MIDDLE, WIDTH
from shadowbox.ui.ring.punch import GLOVE_ANGLES
from shadowbox.ui.scenes.crowd import words
from shadowbox.ui.scenes.crowd.banners import draw_headline
from shadowbox.ui.scenes.crowd.heads import (
    GLOVES,
    PAINTS,
    Head,
    Placer,
    draw_badges,
    draw_rings,
    ring_of,
)
from shadowbox.vision.crowd_detector import CaughtTurn, CrowdFace
from shadowbox.vision.region import Region, size_of

STAGE = FRect(0, 0, WIDTH, HEIGHT)
LANDS_S = 0.3 + IMPACT_S  # The gloves wait a moment, while people turn back to the screen.
_GROUP = (1000, 350)  # The photo zooms in until the heads fill this much of the stage.
_MOST_ZOOM = 2.2
_MISS_S = 0.5
_CLIP_PICTURES, _CLIP_WIDTH = 16, 720
_CLIP_REVEAL_S = 1.8


@dataclass(frozen=True, eq=False)
class Photo:
    reveal: CrowdReveal
    image: Image
    faces: Mapping[Colour, CrowdFace]  # These are measured in `image`.
    region: Region  # This part of the camera's picture is in `image`.

    @property
    def drama(self) -> tuple[int, int]:
        """The best photo has the most hits, and then the most people in it."""
        hits = list(self.reveal.verdicts.values()).count(Verdict.HIT)
        return 2 * hits + self.reveal.knockout, len(self.reveal.verdicts)

    def draw(self, canvas: Canvas, pictures: Pictures, box: FRect, age_s: float) -> None:
        reveal, landed = self.reveal, age_s >= LANDS_S
        pictures.draw(canvas, "photo", self.image, box)
        canvas.frame(box.inflate(-20, -20), CREAM, 10)
        whole = placement(canvas, self.image, box)
        heads = [self._head(c, ring_of(face, whole), landed) for c, face in self.faces.items()]
        draw_rings(canvas, heads, age_s, shade=False)
        gloves = [
            _draw_glove(canvas, reveal, head.ring, age_s)
            for head in heads
            if head.colour and reveal.verdicts.get(head.colour) is Verdict.HIT
        ]
        draw_badges(canvas, heads, Placer(), gloves)
        if not gloves and reveal.verdicts:
            _draw_miss(canvas, reveal, age_s)
        if landed:
            draw_headline(canvas, words.headline(reveal), PAINTS[reveal.pointer])

    def draw_to_keep(self, canvas: Canvas, age_s: float = 1.0) -> None:
        self.draw(canvas, Pictures(), STAGE, age_s)
        canvas.art("logo", (MIDDLE, 668), 300)

    def footage(self, pictures: Sequence[Image]) -> list[Image]:
        """Frame a few of the beat's pictures as the photo is, and shrink them for a clip."""
        size = _CLIP_WIDTH, round(_CLIP_WIDTH * self.region.height / self.region.width)
        few = pictures[:: len(pictures) // _CLIP_PICTURES + 1]
        return [np.asarray(cv2.resize(self.region.of(each), size), np.uint8) for each in few]

    def draw_clip(self, footage: Sequence[Image], canvas: Canvas, step_s: float) -> Iterator[None]:
        """Draw the turn in slow motion and then the reveal, yielding after each frame."""
        for picture in footage:
            Pictures().draw(canvas, "clip", picture, STAGE)
            canvas.art("logo", (MIDDLE, 668), 300)
            yield from (None, None)
        for frame in range(round(_CLIP_REVEAL_S / step_s)):
            self.draw_to_keep(canvas, LANDS_S - IMPACT_S + frame * step_s)
            yield None

    def _head(self, colour: Colour, ring: FRect, landed: bool) -> Head:
        reveal = self.reveal
        title, pointing = f"{colour} {reveal.points[colour]}", colour is reveal.pointer
        if not (pointing or colour in reveal.looks):
            return Head(ring, colour, title, "Down", down=True)
        turn = reveal.looks.get(colour, reveal.turn)
        arrow = turn if isinstance(turn, Direction) else None
        figure = words.result(reveal, colour) if landed else ""
        fell = landed and reveal.verdicts.get(colour) in (Verdict.HIT, Verdict.FELL)
        crossed = figure == words.CROSSED_OUT
        return Head(ring, colour, title, figure, arrow, crossed, down=fell, pointing=pointing)


def take_photo(
    reveal: CrowdReveal,
    room: Image,
    caught: Mapping[Colour, CaughtTurn],
    faces: Mapping[Colour, CrowdFace],
) -> Photo:
    """`faces` has everybody who is to be in it, with those who were already down."""
    image = room.copy()
    (width, height), faces = size_of(image), dict(faces)
    for colour, turn in caught.items():
        if turn.face.in_sight or colour not in faces:
            faces[colour] = turn.face
            _paste_head(image, turn)
    heads = [FRect(head_region(face, image, 1.7)) for face in faces.values()]
    group = heads[0].unionall(heads)
    scale = max(group.width / _GROUP[0], group.height / _GROUP[1], width / WIDTH / _MOST_ZOOM)
    region = Region.around(*group.center, scale * WIDTH, scale * HEIGHT, (width, height))
    framed = {
        colour: replace(
            face,
            x=(face.x * width - region.left) / region.width,
            y=(face.y * height - region.top) / region.height,
            size=face.size * width / region.width,
        )
        for colour, face in faces.items()
    }
    return Photo(reveal, region.of(image), framed, region)


def head_region(face: CrowdFace, image: Image, face_widths: float) -> Region:
    width, height = size_of(image)
    side = face_widths * face.size * width
    return Region.around(face.x * width, face.y * height, side, side, (width, height))


def _paste_head(image: Image, turn: CaughtTurn) -> None:
    """The head fades out at its edge, so that no seam shows."""
    region = head_region(turn.face, image, 2.3)
    down, across = (np.linspace(-1, 1, n, dtype="f4") for n in (region.height, region.width))
    share = np.clip(4 * (1 - np.hypot(down[:, None], across)), 0, 1)
    behind = region.of(image)
    behind[:] = cv2.blendLinear(region.of(turn.picture), behind, share, 1 - share)


def _draw_miss(canvas: Canvas, reveal: CrowdReveal, age_s: float) -> None:
    """One big glove sails across the picture and out of it."""
    assert isinstance(reveal.turn, Direction)
    (dx, dy), along = VECTORS[reveal.turn], 2 * (age_s - LANDS_S) / _MISS_S
    if abs(along) < 1:
        at = STAGE.centerx + 760 * dx * along, STAGE.centery + 480 * dy * along
        canvas.art(GLOVES[reveal.pointer], at, 260, GLOVE_ANGLES[reveal.turn])


def _draw_glove(canvas: Canvas, reveal: CrowdReveal, ring: FRect, age_s: float) -> FRect:
    """The glove stops at the cheek, so that the face stays in view. Return where it lands."""
    assert isinstance(reveal.turn, Direction)
    (dx, dy), size = VECTORS[reveal.turn], min(150, max(84, 0.75 * ring.width))

    def short_of_centre(distance: float) -> tuple[float, float]:
        return ring.centerx - dx * distance, ring.centery - dy * distance

    rest, to_go = 0.36 * ring.width + 0.42 * size, max(0.0, LANDS_S - age_s) / IMPACT_S
    if not to_go:
        burst = 1.4 if age_s < LANDS_S + 0.2 else 0.75
        canvas.star(short_of_centre(0.36 * ring.width + 0.15 * size), burst * size, GOLD, 11, 0.58)
    if to_go <= 1:
        at = short_of_centre(rest + 360 * to_go)
        canvas.art(GLOVES[reveal.pointer], at, size, GLOVE_ANGLES[reveal.turn])
    return around(short_of_centre(rest), 0.6 * size, 0.6 * size)
