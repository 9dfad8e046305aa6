"""Shapes at any size. Each is drawn large and then shrunk, which smooths its edges."""

import math
from collections.abc import Sequence

import pygame

from shadowbox.game.rules import Direction
from shadowbox.ui.draw.theme import INK, NIGHT, PLAYER, Colour, blend

Point = tuple[float, float]
VECTORS = {
    Direction.UP: (0, -1),
    Direction.DOWN: (0, 1),
    Direction.LEFT: (-1, 0),
    Direction.RIGHT: (1, 0),
}
_SLANT = 0.18  # Plates lean as much as the display font does.
_ARROW = ((0.92, 0), (0.05, 0.85), (0.05, 0.34), (-0.85, 0.34))


class _Sketch:
    def __init__(self, width: int, height: int, colour: Colour) -> None:
        self._size = max(1, width), max(1, height)
        self.zoom = 3 if width * height < 60_000 else 2
        self.surface = pygame.Surface([n * self.zoom for n in self._size], pygame.SRCALPHA)
        self.surface.fill((*colour, 0))  # Edges then fade to their own colour, not to black.

    def polygon(self, colour: Colour, points: Sequence[Point]) -> None:
        pygame.draw.polygon(
            self.surface, colour, [(x * self.zoom, y * self.zoom) for x, y in points]
        )

    def done(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self.surface, self._size)


def plate(width: int, height: int, fill: Colour, edge: Colour, border: int) -> pygame.Surface:
    """Draw a parallelogram that leans like the lettering."""
    sketch, lean = _Sketch(width, height, edge), min(height * _SLANT, width / 4)
    for colour, inset in ((edge, 0), (fill, border)):
        right, bottom, side = width - inset, height - inset, inset * (1 + _SLANT)
        corners = [
            (lean + inset, inset),
            (width - side, inset),
            (right - lean, bottom),
            (side, bottom),
        ]
        sketch.polygon(colour, corners)
    return sketch.done()


def rounded(
    width: int, height: int, fill: Colour, edge: Colour, border: int, radius: int
) -> pygame.Surface:
    sketch = _Sketch(width, height, edge)
    box, zoom = sketch.surface.get_rect(), sketch.zoom
    pygame.draw.rect(sketch.surface, edge, box, border_radius=radius * zoom)
    inner = box.inflate(-2 * border * zoom, -2 * border * zoom)
    pygame.draw.rect(sketch.surface, fill, inner, border_radius=max(0, radius - border) * zoom)
    return sketch.done()


def ring(size: int, colour: Colour, border: int, shaded: bool) -> pygame.Surface:
    sketch = _Sketch(size, size, INK)
    middle, zoom = sketch.surface.get_rect().center, sketch.zoom
    inside = (*INK, 96 if shaded else 0)
    for paint, inset in ((INK, 0), (colour, 2), (inside, 2 + border)):
        pygame.draw.circle(sketch.surface, paint, middle, (size / 2 - inset) * zoom)
    return sketch.done()


def arrow(size: int, direction: Direction, colour: Colour) -> pygame.Surface:
    sketch, half, (dx, dy) = _Sketch(size, size, colour), size / 2, VECTORS[direction]
    outline = [*_ARROW, *((along, -across) for along, across in reversed(_ARROW))]
    sketch.polygon(
        colour, [(half * (1 + a * dx - b * dy), half * (1 + a * dy + b * dx)) for a, b in outline]
    )
    return sketch.done()


def cross(size: int, colour: Colour) -> pygame.Surface:
    sketch, thick = _Sketch(size, size, colour), size * 0.11
    bar = [(thick, 0), (size, size - thick), (size - thick, size), (0, thick)]
    sketch.polygon(colour, bar)
    sketch.polygon(colour, [(size - x, y) for x, y in bar])
    return sketch.done()


def star(size: int, colour: Colour, spikes: int, depth: float) -> pygame.Surface:
    sketch, half = _Sketch(size, size, INK), size / 2
    for paint, scale in ((INK, 1.0), (colour, 0.88)):
        radii = [half * scale * (depth if i % 2 else 1) for i in range(2 * spikes)]
        angles = [i * math.pi / spikes for i in range(2 * spikes)]
        sketch.polygon(
            paint,
            [
                (half + r * math.sin(a), half - r * math.cos(a))
                for r, a in zip(radii, angles, strict=True)
            ],
        )
    return sketch.done()


def backdrop(width: int, height: int) -> pygame.Surface:
    """Draw a dark hall with a red corner, a blue corner, and rays from the ring."""
    glow = pygame.Surface((16, 9))
    for x in range(16):
        for y in range(9):
            corner = max(0.0, 1 - math.hypot(min(x, 15 - x) / 8.5, (8 - y) / 11))
            glow.set_at(
                (x, y), blend(blend(NIGHT, INK, 0.5 - y / 16), PLAYER[x > 7], 0.42 * corner**1.6)
            )
    hall = pygame.transform.smoothscale(
        pygame.transform.smoothscale(glow, (96, 54)), (width, height)
    )
    _add_rays(hall, (7, 6, 12))
    return hall


def corner(width: int, height: int, colour: Colour) -> pygame.Surface:
    """Draw the lit corner of the ring in which a drawn boxer stands."""
    glow = pygame.Surface((3, 3))
    glow.fill(blend(NIGHT, colour, 0.14))
    glow.set_at((1, 1), blend(NIGHT, colour, 0.5))
    ring = pygame.transform.smoothscale(glow, (width, height))
    _add_rays(ring, (10, 9, 14))
    for share in (0.52, 0.68, 0.84):
        rope = pygame.Rect(0, height * share, width, max(2, height // 44))
        ring.fill(INK, rope.inflate(0, rope.height // 2))
        ring.fill(blend(NIGHT, (255, 255, 255), 0.4), rope)
    return ring


def _add_rays(surface: pygame.Surface, light: Colour) -> None:
    rays, reach = pygame.Surface(surface.size), sum(surface.size)
    x, y = surface.width / 2, surface.height * 0.45
    for i in range(0, 36, 2):
        ends = [
            (x + reach * math.cos(a), y + reach * math.sin(a))
            for a in (i * math.pi / 18, (i + 1) * math.pi / 18)
        ]
        pygame.draw.polygon(rays, light, [(x, y), *ends])
    surface.blit(rays, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
