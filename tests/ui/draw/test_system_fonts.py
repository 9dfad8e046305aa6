import subprocess
from types import SimpleNamespace

import pygame
import pygame.sysfont
import pytest

from shadowbox.files import BROAD_FONT, matplotlib_file
from shadowbox.ui.draw import fonts
from shadowbox.ui.draw.canvas import Canvas


@pytest.mark.linux
def test_a_slow_fc_list_is_asked_again_when_a_name_needs_a_font(window, monkeypatch):
    calls = []

    def fc_list(command, timeout, **_):
        calls.append(command)
        if len(calls) == 1:
            raise subprocess.TimeoutExpired(command, timeout)
        line = f"{matplotlib_file(BROAD_FONT)}: Noto Sans:style=Bold\n"
        return SimpleNamespace(stdout=line.encode())

    def drawn():
        fonts.forget_fonts()
        canvas = Canvas(pygame.Surface((320, 180)))
        canvas.text("\u2654\u2658", (640, 360), 90)
        return pygame.image.tobytes(canvas.surface, "RGB")

    with_the_font = drawn()
    for name, unset in (("Sysfonts", {}), ("Sysalias", {}), ("is_init", False)):
        monkeypatch.setattr(pygame.sysfont, name, unset)
    monkeypatch.setattr(subprocess, "run", fc_list)
    monkeypatch.setattr(fonts, "_broad_font", lambda: None)
    fonts.preload_fonts()
    assert (drawn(), len(calls)) == (with_the_font, 2)
