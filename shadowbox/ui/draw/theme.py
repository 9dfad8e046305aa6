"""The palette, the 1280 by 720 stage that every scene is laid out on, and shared timings."""

import math

Colour = tuple[int, int, int]

WIDTH, HEIGHT = 1280, 720
MIDDLE = WIDTH // 2

# The drawing and the sound both use these timings, so that they stay in step.
IMPACT_S = 0.14
HEARTBEAT_S = 0.75
LAST_SECONDS = 3

INK: Colour = (13, 9, 30)
NIGHT: Colour = (25, 18, 56)
PANEL: Colour = (42, 32, 88)
EDGE: Colour = (88, 72, 156)
MUTED: Colour = (178, 168, 220)
CREAM: Colour = (255, 246, 228)
GOLD: Colour = (255, 208, 54)
GREEN: Colour = (86, 232, 150)
ALARM: Colour = (255, 138, 48)
PLAYER: tuple[Colour, Colour] = ((255, 66, 96), (38, 200, 255))
CROWD: tuple[Colour, ...] = (*PLAYER, GOLD, GREEN, (190, 130, 255), CREAM)


def blend(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


def ease(share: float) -> float:
    """Map `share` to a curve from 0 to 1 that starts fast and slows down."""
    return 1 - (1 - min(max(share, 0.0), 1.0)) ** 3


def count_of(count_in_s: float) -> int:
    """Return the count-in's number: 3, 2 and 1 over its last two seconds, and then 0."""
    return min(3, math.ceil(count_in_s * 1.5))
