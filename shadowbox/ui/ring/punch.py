"""The reveal, animated: a glove crosses the Looker's feed in the picked direction."""

import math

from pygame import FRect

from shadowbox.camera.picture import Image
from shadowbox.game.events import Reveal
from shadowbox.game.rules import CHAIN_TO_WIN, SEATS, Direction
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.shapes import VECTORS
from shadowbox.ui.draw.theme import CREAM, GOLD, IMPACT_S, MIDDLE, PLAYER
from shadowbox.ui.ring.boxer import Stance

_HIT_STOP_S = 0.16
_SHAKE_S = 0.4
_FLASH_S = 0.14
_WHIFF_S = 0.42
_GLOVE_SIZE = 290
_VERDICT_Y = 480  # "K.O." goes under the chain, where it hides neither face.
GLOVE_ANGLES = {Direction.UP: 0, Direction.LEFT: 90, Direction.DOWN: 180, Direction.RIGHT: 270}


def prepare_punches(canvas: Canvas) -> None:
    """Scale the big sprites now, out of sight, so that no punch has to wait for them."""
    with canvas.clipped(FRect(-9999, -9999, 1, 1)):
        for seat in SEATS:
            for angle in GLOVE_ANGLES.values():
                canvas.art(f"glove{seat}", (0, 0), _GLOVE_SIZE, angle)
        for hits in range(1, CHAIN_TO_WIN + 1):
            _draw_burst(canvas, (0, 0), hits)


def _draw_burst(canvas: Canvas, at: tuple[float, float], hits: int) -> None:
    canvas.star(at, 150 + 30 * hits, GOLD, 11, 0.58)


class Punch:
    def __init__(self, reveal: Reveal, thrown_at: float, effects: bool) -> None:
        self.reveal = reveal
        self._thrown_at = thrown_at
        self._effects = effects
        self._force = CHAIN_TO_WIN if reveal.knockout else len(reveal.chain)
        self._stopped_picture: Image | None = None

    def since_impact_s(self, now: float) -> float:
        return now - self._thrown_at - IMPACT_S

    def shake(self, now: float) -> tuple[float, float]:
        after_s = self.since_impact_s(now)
        if not (self._effects and self.reveal.hit and 0 <= after_s < _SHAKE_S):
            return 0.0, 0.0
        size = (4 + 4 * self._force) * (1 - after_s / _SHAKE_S) ** 2
        return size * math.cos(70 * after_s), size * math.sin(53 * after_s)

    def picture(self, live: Image | None, now: float) -> Image | None:
        """Return the Looker's picture, which freezes for a moment when the glove lands."""
        if not (self.reveal.hit and 0 < self.since_impact_s(now) < _HIT_STOP_S):
            self._stopped_picture = live
        return self._stopped_picture

    def stance(self, now: float) -> Stance:
        dazed = self.reveal.hit and self.since_impact_s(now) > 2 * _HIT_STOP_S
        return "hit" if dazed else self.reveal.look

    def draw(self, canvas: Canvas, feed: FRect, now: float) -> None:
        after_s, hit = self.since_impact_s(now), self.reveal.hit
        dx, dy = VECTORS[self.reveal.pick]
        span = (feed.width if dx else feed.height) / 2 + 170
        if hit:  # The glove flies to the face, stops, and goes back.
            along = (
                -0.48 + 0.52 * min(0, after_s) / IMPACT_S - 4 * max(0, after_s - 2 * _HIT_STOP_S)
            )
        else:
            along = 2 * (after_s + IMPACT_S) / _WHIFF_S - 1
        # A miss passes on the side that the head has left.
        look_x, look_y = (0, 0) if hit else VECTORS[self.reveal.look]
        x = feed.centerx + dx * along * span - 130 * look_x * abs(dy)
        y = feed.centery + dy * along * span - 110 * look_y * abs(dx)
        with canvas.clipped(feed):
            if hit and 0 <= after_s < 2.5 * _HIT_STOP_S:
                # The glove stops beside the face.
                contact = feed.centerx - 70 * dx, feed.centery - 70 * dy
                _draw_burst(canvas, contact, self._force)
            if abs(along) < 1:
                self._draw_glove(canvas, (x, y), trail=after_s < 0 or not hit)
            if hit and self._effects and 0 <= after_s < _FLASH_S:
                canvas.veil(feed, CREAM, 0.6 * (1 - after_s / _FLASH_S))

    def _draw_glove(self, canvas: Canvas, at: tuple[float, float], trail: bool) -> None:
        dx, dy = VECTORS[self.reveal.pick]
        for offset, length in ((-55, 170), (0, 260), (55, 200)) if trail else ():
            behind = 130 + length / 2
            centre = at[0] - dx * behind + offset * abs(dy), at[1] - dy * behind + offset * abs(dx)
            canvas.fill(around(centre, *((length, 8) if dx else (8, length))), CREAM)
        canvas.art(f"glove{self.reveal.pointer}", at, _GLOVE_SIZE, GLOVE_ANGLES[self.reveal.pick])

    def draw_verdict(self, canvas: Canvas, now: float) -> None:
        if self.reveal.knockout and self.since_impact_s(now) > 2 * _HIT_STOP_S:
            for x in (MIDDLE - 66, MIDDLE + 66, MIDDLE):
                canvas.star((x, _VERDICT_Y), 132, PLAYER[self.reveal.pointer], 14, 0.78)
            canvas.shout("K.O.", (MIDDLE, _VERDICT_Y), 112, GOLD)
