"""The operating system's window."""

import contextlib
import os

import pygame

from shadowbox.errors import ShadowboxError
from shadowbox.ui.draw.canvas import load_art
from shadowbox.ui.draw.fonts import forget_fonts
from shadowbox.ui.draw.shapes import Point
from shadowbox.ui.draw.theme import HEIGHT, WIDTH

_NO_SCREEN = "Run the game on a desktop, or add --headless to a playing command."


def first_size(desktop: tuple[int, int]) -> tuple[int, int]:
    """The window opens at 1280x720, or smaller on a small laptop and bigger on a 4K screen."""
    fit = min(0.9 * desktop[0] / WIDTH, 0.84 * desktop[1] / HEIGHT)
    scale = max(0.75, min(fit, max(1.0, desktop[1] / 1200)))
    return round(WIDTH * scale), round(HEIGHT * scale)


class Window:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        try:
            pygame.display.init()
            pygame.font.init()
            # With no display SDL falls back to an invisible one, and the game would seem to hang.
            if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get(
                "SDL_VIDEODRIVER"
            ):
                raise pygame.error("there is no display")
            if pygame.display.get_driver() == "x11":
                # Every pixel is drawn in software, so going through OpenGL only adds a copy.
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            size = size or first_size(pygame.display.get_desktop_sizes()[0])
            self._window = pygame.Window("Shadowbox", size, resizable=True, allow_high_dpi=True)
            self._window.get_surface()
        except pygame.error as error:
            pygame.quit()
            raise ShadowboxError(f"Cannot open a window: {error}. {_NO_SCREEN}") from None
        self._window.minimum_size = (WIDTH // 2, HEIGHT // 2)
        self._window.set_icon(load_art("icon"))
        self._fullscreen = False
        self._typing = True

    @property
    def surface(self) -> pygame.Surface:
        return self._window.get_surface()

    def to_pixels(self, mouse: Point) -> Point:
        """On a Retina screen the mouse moves in points, of two pixels each."""
        density = self.surface.width / self._window.size[0]
        return mouse[0] * density, mouse[1] * density

    def set_fullscreen(self, fullscreen: bool) -> None:
        if fullscreen != self._fullscreen:
            self._fullscreen = fullscreen
            with contextlib.suppress(pygame.error):
                if fullscreen:
                    self._window.set_fullscreen(desktop=True)
                else:
                    self._window.set_windowed()

    def set_typing(self, typing: bool) -> None:
        """If text input stayed on, an input method or accent menu would swallow W, A, S and D."""
        if typing != self._typing:
            self._typing = typing
            (pygame.key.start_text_input if typing else pygame.key.stop_text_input)()

    def resize(self, size: tuple[int, int]) -> None:
        self._window.size = size

    def flip(self) -> None:
        # Vsync can fail, so the loop caps its own rate. A flip can fail during a resize.
        with contextlib.suppress(pygame.error):
            self._window.flip()

    def close(self) -> None:
        forget_fonts()
        self._window.destroy()
        pygame.quit()
