"""A QR code for a phone's camera."""

import pygame
from pygame import FRect, Surface

from shadowbox.ui.draw.canvas import Canvas

_QUIET_ZONE = 4  # The standard asks for this many white modules on each side.


def draw_qr_code(canvas: Canvas, box: FRect, text: str) -> None:
    """Draw the largest code that fits the square `box` with whole pixels to each module."""
    side = canvas.px(box.width)
    canvas.put(canvas.sprite(("qr", text, side), lambda: _render(text, side)), box.center)


def _render(text: str, side: int) -> Surface:
    import segno  # It is imported only now, so that a game without phones does not pay for it.

    rows = list(segno.make_qr(text, error="m").matrix_iter(border=_QUIET_ZONE))
    module = max(1, side // len(rows))
    code = Surface((module * len(rows), module * len(rows)))
    code.fill("white")
    for y, modules in enumerate(rows):
        for x, dark in enumerate(modules):
            if dark:
                code.fill("black", pygame.Rect(x * module, y * module, module, module))
    return code
