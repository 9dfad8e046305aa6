"""The strips above and below the sofa: the headline, the lap, the ways, the count and advice."""

from pygame import FRect

from shadowbox.game.crowd import TICKS, Crowd
from shadowbox.game.rules import Chain, Direction
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import draw_direction, tag
from shadowbox.ui.draw.theme import ALARM, CREAM, EDGE, GOLD, INK, MIDDLE, NIGHT, Colour

_TOP_Y, _BOTTOM_Y = 44, 668
_WAYS = Direction.LEFT, Direction.UP, Direction.DOWN, Direction.RIGHT
_PULSE_S = 0.15


def draw_headline(canvas: Canvas, text: str, fill: Colour = GOLD) -> None:
    tag(canvas, (MIDDLE, _TOP_Y), 700, text, fill, size=46)


def draw_advice(canvas: Canvas, text: str) -> None:
    canvas.panel(around((MIDDLE, _BOTTOM_Y), 1220, 64), INK, CREAM, 2)
    canvas.text(text, (MIDDLE, _BOTTOM_Y), 36, CREAM, width=1180)


def draw_lap(canvas: Canvas, crowd: Crowd) -> None:
    lap = "Last lap" if crowd.lap == crowd.laps else f"Lap {crowd.lap} of {crowd.laps}"
    tag(canvas, (146, _TOP_Y), 260, "Practice" if crowd.practice else lap, INK, CREAM, 36)


def draw_ways(canvas: Canvas, chain: Chain) -> None:
    for index, way in enumerate(_WAYS):
        at = 1028 + 68 * index, _TOP_Y
        draw_direction(canvas, at, way, EDGE if way in chain else CREAM, 33)
        if way in chain:
            canvas.cross(at, 62, ALARM)


def ticks_heard(crowd: Crowd, now: float) -> int:
    """The beat counts as one more tick."""
    tick_s = crowd.timing.tick_s
    return sum(now >= crowd.beat_at - left * tick_s for left in range(TICKS + 1))


def draw_count(canvas: Canvas, crowd: Crowd, now: float, window: FRect, effects: bool) -> None:
    """The ticks light up in a row, so that everybody sees the beat coming."""
    heard = ticks_heard(crowd, now)
    since_s = now - crowd.beat_at + (TICKS + 1 - heard) * crowd.timing.tick_s
    if heard > TICKS:
        canvas.frame(window.inflate(-40, -40), GOLD, 20)
        tag(canvas, (MIDDLE, 664), 760, "Turn!", GOLD, size=68)
        return
    if effects and since_s < _PULSE_S:
        canvas.frame(window.inflate(-16, -16), CREAM, 8)
    for tick in range(1, TICKS + 1):
        at, lit = (250 + 130 * tick, 656), tick == heard
        canvas.disc(at, 62 if lit else 42, GOLD if lit else INK, INK if lit else CREAM, 4)
        canvas.shout(str(TICKS + 1 - tick), at, 100 if lit else 52, INK if lit else CREAM)
    tag(canvas, (840, 656), 240, "Turn!", INK, CREAM, 52)


def draw_wait(canvas: Canvas, title: str, reason: str) -> None:
    canvas.panel(FRect(190, 200, 900, 300), NIGHT, GOLD, 4)
    canvas.shout(title, (MIDDLE, 260), 56, GOLD, width=840)
    canvas.paragraph(reason, FRect(230, 306, 820, 176), 32)
