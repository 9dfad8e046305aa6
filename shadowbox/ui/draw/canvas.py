"""Draws scenes, which are laid out on a 1280 by 720 stage, at the window's own resolution.

Three caches keep a frame cheap. `sprite` keeps each rendered shape and text. `repeat` keeps a list
of sprites and their places. `layer` keeps a whole background, and repairs only the areas that were
drawn over in the frame before. A camera picture in one of the layer's holes is repaired likewise.
"""

import io
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager

import pygame
from pygame import FRect, Surface

from shadowbox.game.rules import Direction
from shadowbox.ui.draw import shapes, typeset
from shadowbox.ui.draw.asset_files import ART, contents
from shadowbox.ui.draw.shapes import Point
from shadowbox.ui.draw.theme import CREAM, HEIGHT, INK, WIDTH, Colour
from shadowbox.ui.draw.typeset import Align

_ALIGN = {"left": 0.0, "centre": 0.5, "right": 1.0}
_CACHED_SCREENS = 10  # The cached sprites may hold this many screenfuls of pixels.
_Texts = list[tuple[str, pygame.Rect]]
_Blits = list[tuple[Surface, pygame.Rect]]


class Canvas:
    def __init__(self, surface: Surface) -> None:
        self.texts: _Texts = []  # Tests read what each frame wrote, and where in pixels.
        self._sprites: OrderedDict[Hashable, Surface] = OrderedDict()
        self._cached_pixels = 0
        self._size = (0, 0)
        self._shift = (0.0, 0.0)
        self._headroom = 0.0
        self._layer: tuple[object, Surface, _Texts, list[pygame.Rect]] | None = None
        self._repeated: dict[str, tuple[object, _Blits, _Texts]] = {}
        self._blits: _Blits = []
        # The layer must be repaired where this frame drew (`_touched`), and where the frame before
        # drew (`_overdrawn`, which is None if that is not known).
        self._touched: list[pygame.Rect] = []
        self._overdrawn: list[pygame.Rect] | None = None
        # A picture that is in the same place as in the frame before is not painted again.
        self._pictures: dict[tuple[int, ...], object] = {}
        self._pictures_before: dict[tuple[int, ...], object] = {}
        self.surface = surface
        self.begin(surface)

    def begin(self, surface: Surface) -> None:
        if surface is not self.surface:
            self._touched = [surface.get_rect()]
        self.surface = surface
        if surface.size != self._size:
            self._size, self._cached_pixels = surface.size, 0
            self._sprites.clear()
            self._layer, self._repeated = None, {}
        self._place_stage()
        self.texts, self._blits, self._overdrawn = [], [], None
        self._pictures_before, self._pictures = self._pictures, {}

    def keep_headroom(self, units: float) -> None:
        """Shrink the stage, if need be, so that this many units above it are in the window."""
        if units != self._headroom:
            self._headroom, self._layer, self._repeated = units, None, {}
            self._place_stage()

    def _place_stage(self) -> None:
        width, height = self._size
        self.scale = min(width / WIDTH, height / (HEIGHT + self._headroom))
        self._left = (width - WIDTH * self.scale) / 2
        self._top = (height - (HEIGHT - self._headroom) * self.scale) / 2

    def to_stage(self, pixel: Point) -> Point:
        return (pixel[0] - self._left) / self.scale, (pixel[1] - self._top) / self.scale

    def to_pixels(self, box: FRect) -> pygame.Rect:
        x, y = round(self._left + box.x * self.scale), round(self._top + box.y * self.scale)
        return pygame.Rect(x, y, self.px(box.width), self.px(box.height))

    def px(self, units: float) -> int:
        return max(1, round(units * self.scale))

    @contextmanager
    def shifted(self, dx: float, dy: float) -> Iterator[None]:
        left, top, shift = self._left, self._top, self._shift
        self._shift = shift[0] + dx, shift[1] + dy
        self._left, self._top = left + dx * self.scale, top + dy * self.scale
        try:
            yield
        finally:
            self._left, self._top, self._shift = left, top, shift

    @contextmanager
    def clipped(self, box: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.to_pixels(box).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def sprite(self, key: Hashable, make: Callable[[], Surface]) -> Surface:
        if (found := self._sprites.get(key)) is not None:
            self._sprites.move_to_end(key)
            return found
        made = self._sprites[key] = make()
        if made.get_flags() & pygame.SRCALPHA:
            made.set_alpha(255, pygame.RLEACCEL)  # A blit then skips the clear pixels.
        self._cached_pixels += made.width * made.height
        while (
            self._cached_pixels > _CACHED_SCREENS * self._size[0] * self._size[1]
            and len(self._sprites) > 1
        ):
            oldest = self._sprites.popitem(last=False)[1]
            self._cached_pixels -= oldest.width * oldest.height
        return made

    def put(self, sprite: Surface, at: Point, align: Align = "centre") -> pygame.Rect:
        x = self._left + at[0] * self.scale - sprite.width * _ALIGN[align]
        y = self._top + at[1] * self.scale - sprite.height / 2
        place = pygame.Rect(round(x), round(y), *sprite.size)
        self.blit(sprite, place)
        return place

    def blit(self, sprite: Surface, place: pygame.Rect) -> None:
        self._blits.append((sprite, place))
        self._touched.append(self.surface.blit(sprite, place))

    def parts_to_paint(self, place: pygame.Rect, picture: object) -> list[pygame.Rect]:
        """Return the parts of `place` that the caller must paint on `surface` to show `picture`."""
        self._pictures[tuple(place)] = picture
        if self._overdrawn is None:
            self._touched.append(place)
            return [place]
        if self._pictures_before.get(tuple(place)) is not picture:
            return [place]
        parts: list[pygame.Rect] = []
        for area in map(place.clip, place.collideobjectsall(self._overdrawn + self._touched)):
            if not any(part.contains(area) for part in parts):
                parts.append(area)
        return parts

    def backdrop(self) -> None:
        self._touched = [self.surface.blit(self._backdrop, (0, 0))]

    @property
    def _backdrop(self) -> Surface:
        return self.sprite("backdrop", lambda: shapes.backdrop(*self._size))

    def layer(self, key: object, draw: Callable[[], None], covered: Sequence[FRect]) -> None:
        """Show the backdrop and whatever `draw` draws. `draw` runs only when `key` changes.

        `covered` are boxes in one row, left to right, that the caller will paint over. Elsewhere,
        only what has been drawn on since the last call is put back.
        """
        window = self.surface
        if self._layer is None or self._layer[0] != key:
            self.surface = self._layer[1] if self._layer else Surface(self._size, 0, window)
            first_text = len(self.texts)
            with self.shifted(-self._shift[0], -self._shift[1]):
                strips = _all_but([self.to_pixels(box) for box in covered], self._size)
                self.surface.blits([(self._backdrop, strip, strip) for strip in strips], False)
                draw()
                self._touched = [window.get_rect()]
            self._layer = key, self.surface, self.texts[first_text:], strips
            self.surface, self.texts = window, self.texts[:first_text]
        _, still, texts, strips = self._layer
        if any(self._shift):
            offset = [round(units * self.scale) for units in self._shift]
            self.backdrop()
            window.blits([(still, strip.move(offset), strip) for strip in strips], False)
            self.texts += [(text, place.move(offset)) for text, place in texts]
        else:
            stale = [s.clip(area) for s in strips for area in s.collideobjectsall(self._touched)]
            window.blits([(still, area, area) for area in stale], False)
            self._overdrawn, self._touched = self._touched, []
            self.texts += texts

    def repeat(self, name: str, key: object, draw: Callable[[], None]) -> None:
        """Show the sprites that `draw` puts. It runs only when `key` changes, and must not fill."""
        key, last = (key, self._shift), self._repeated.get(name)
        if last and last[0] == key:
            self._touched += self.surface.blits(last[1]) or []
            self.texts += last[2]
        else:
            first_blit, first_text = len(self._blits), len(self.texts)
            draw()
            self._repeated[name] = key, self._blits[first_blit:], self.texts[first_text:]

    def fill(self, box: FRect, colour: Colour) -> None:
        if box.width > 0 and box.height > 0:
            area = self.to_pixels(box).clip(self.surface.get_clip())
            self._touched.append(self.surface.fill(colour, area))

    def frame(self, box: FRect, colour: Colour, thickness: float) -> None:
        """Draw a border just outside `box`."""
        border = self.px(thickness)
        outside = self.to_pixels(box).inflate(2 * border, 2 * border)
        self._touched.append(pygame.draw.rect(self.surface, colour, outside, border))

    def veil(self, box: FRect | None, colour: Colour, opacity: float) -> None:
        """Tint `box`, or the whole window if there is no box."""
        area = self.to_pixels(box) if box else self.surface.get_rect()
        wash = self.sprite(("veil", area.size, colour), lambda: _solid(area.size, colour))
        wash.set_alpha(round(255 * min(max(opacity, 0.0), 1.0)))
        self.blit(wash, area)

    def plate(self, box: FRect, fill: Colour, edge: Colour = INK, border: float = 3) -> None:
        look = (self.px(box.width), self.px(box.height), fill, edge, self.px(border))
        self.put(self.sprite(("plate", look), lambda: shapes.plate(*look)), box.center)

    def panel(
        self, box: FRect, fill: Colour, edge: Colour = INK, border: float = 3, radius: float = 14
    ) -> None:
        look = (
            self.px(box.width),
            self.px(box.height),
            fill,
            edge,
            self.px(border),
            self.px(radius),
        )
        self.put(self.sprite(("panel", look), lambda: shapes.rounded(*look)), box.center)

    def disc(
        self, at: Point, radius: float, fill: Colour, edge: Colour = INK, border: float = 3
    ) -> None:
        self.panel(around(at, 2 * radius, 2 * radius), fill, edge, border, radius)

    def ring(self, box: FRect, colour: Colour, border: float, shaded: bool) -> None:
        look = (self.px(box.width), colour, self.px(border), shaded)
        self.put(self.sprite(("ring", look), lambda: shapes.ring(*look)), box.center)

    def arrow(self, at: Point, size: float, direction: Direction, colour: Colour) -> None:
        look = (self.px(size), direction, colour)
        self.put(self.sprite(("arrow", look), lambda: shapes.arrow(*look)), at)

    def cross(self, at: Point, size: float, colour: Colour) -> None:
        look = (self.px(size), colour)
        self.put(self.sprite(("cross", look), lambda: shapes.cross(*look)), at)

    def star(
        self, at: Point, size: float, colour: Colour, spikes: int = 5, depth: float = 0.5
    ) -> None:
        look = (self.px(size), colour, spikes, depth)
        self.put(self.sprite(("star", look), lambda: shapes.star(*look)), at)

    def art(self, name: str, at: Point, width: float, angle: int = 0, flip: bool = False) -> None:
        look = (name, self.px(width), angle, flip)
        self.put(self.sprite(("art", look), lambda: _art(*look)), at)

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: Colour = CREAM,
        align: Align = "centre",
        width: float = WIDTH - 40,
        display: bool = False,
    ) -> float:
        """Draw one line, shrunk and then cut to fit `width`. Return the width that it took."""
        if not text:
            return 0.0
        look = (text, self.px(size), colour, self.px(width), display)
        sprite = self.sprite(("text", look), lambda: typeset.line(*look))
        self.texts.append((text, self.put(sprite, at, align)))
        return sprite.width / self.scale

    def shout(
        self,
        text: str,
        at: Point,
        size: float,
        colour: Colour = CREAM,
        align: Align = "centre",
        width: float = WIDTH - 40,
    ) -> float:
        """Draw one line in the display font."""
        return self.text(text, at, size, colour, align, width, display=True)

    def paragraph(
        self, text: str, box: FRect, size: float, colour: Colour = CREAM, align: Align = "centre"
    ) -> None:
        """Draw wrapped text, shrunk until it fits the box."""
        if not text:
            return
        look = (text, self.px(size), colour, self.px(box.width), self.px(box.height), align)
        sprite = self.sprite(("paragraph", look), lambda: typeset.paragraph(*look))
        at = (box.x + box.width * _ALIGN[align], box.centery)
        self.texts.append((text, self.put(sprite, at, align)))


def around(centre: Point, width: float, height: float) -> FRect:
    return FRect(centre[0] - width / 2, centre[1] - height / 2, width, height)


def load_art(name: str) -> Surface:
    return pygame.image.load(io.BytesIO(contents(ART / f"{name}.png")), "png")


def _all_but(holes: list[pygame.Rect], size: tuple[int, int]) -> list[pygame.Rect]:
    (width, height), top, bottom = size, holes[0].top, holes[0].bottom
    gaps = zip(
        [0, *(hole.right for hole in holes)], [*(hole.left for hole in holes), width], strict=True
    )
    between = [pygame.Rect(left, top, right - left, bottom - top) for left, right in gaps]
    return [pygame.Rect(0, 0, width, top), *between, pygame.Rect(0, bottom, width, height - bottom)]


def _solid(size: tuple[int, int], colour: Colour) -> Surface:
    surface = Surface(size)
    surface.fill(colour)
    return surface


def _art(name: str, width: int, angle: int, flip: bool) -> Surface:
    source = load_art(name)
    size = width, max(1, round(width * source.height / source.width))
    picture = pygame.transform.flip(pygame.transform.smoothscale(source, size), flip, False)
    return (pygame.transform.rotozoom(picture, angle, 1) if angle else picture).convert_alpha()
