"""The real canvas, without the pixel work that a test never looks at.

Every frame runs all of the game's drawing code, so its texts, its layout and any error in it are
real. Two things are spared. A sprite is rendered once for all the tests in a process. And frames
go to a surface that is clipped to nothing, until the test first reads `canvas.surface`. The canvas
then paints the current frame on the window, and paints every later frame as the game does.
"""

from contextlib import contextmanager
from functools import cache

import pygame

from shadowbox.ui.draw.canvas import Canvas

WINDOW_SIZE = (1280, 720)
_shared_sprites = {}
_MOST_SHARED_SPRITES = 2500  # Without a limit, a long run of random input fills the memory.


class OnDemandCanvas(Canvas):
    def __init__(self, window, draw):
        """`draw(canvas)` draws the current frame."""
        self._window, self._draw = window, draw
        self._painting = False
        with self.used_by_the_game():
            super().__init__(window.surface)

    @contextmanager
    def used_by_the_game(self):
        """In this block, reading `surface` does not start the painting."""
        self._game_is_drawing = True
        try:
            yield
        finally:
            self._game_is_drawing = False

    def start_painting(self):
        if not self._painting:
            self._painting = True
            self.begin(self._window.surface)
            self._draw(self)

    @property
    def surface(self):
        if not self._game_is_drawing:
            self.start_painting()
        return self._surface

    @surface.setter
    def surface(self, surface):
        self._surface = surface

    def begin(self, surface):
        super().begin(surface if self._painting else _clipped_to_nothing(surface.size))

    def sprite(self, key, make):
        def shared():
            if key not in _shared_sprites:
                if len(_shared_sprites) >= _MOST_SHARED_SPRITES:
                    _shared_sprites.clear()
                _shared_sprites[key] = make()
            return _shared_sprites[key]

        # Few tests use another size, and some sprites depend on the size without naming it.
        return super().sprite(key, shared if self._surface.size == WINDOW_SIZE else make)


@cache
def _clipped_to_nothing(size):
    surface = pygame.Surface(size, 0, 32)
    surface.set_clip((0, 0, 0, 0))
    return surface
