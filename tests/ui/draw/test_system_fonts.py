import shutil
import subprocess
import threading
from types import SimpleNamespace

import pygame
import pygame.sysfont

from shadowbox.files import BROAD_FONT, matplotlib_file
from shadowbox.ui.draw import fonts, system_fonts
from shadowbox.ui.draw.canvas import Canvas


def test_letters_appear_once_a_slow_fc_list_answers(window, monkeypatch):
    answer = threading.Event()

    def slow_fc_list(command, timeout=None, **_):
        if timeout:
            raise subprocess.TimeoutExpired(command, timeout)
        answer.wait(10)
        line = f"{matplotlib_file(BROAD_FONT)}: Noto Sans,Other:style=Bold\n"
        return SimpleNamespace(stdout=line.encode())

    def drawn(canvas):
        canvas.begin(canvas.surface)
        canvas.surface.fill("black")
        canvas.text("\u2654\u2658", (640, 360), 90)
        return pygame.image.tobytes(canvas.surface, "RGB")

    with_the_font = drawn(Canvas(pygame.Surface((320, 180))))
    for platform in ("win32", "darwin"):
        monkeypatch.setattr(
            pygame.sysfont, f"initsysfonts_{platform}", pygame.sysfont.initsysfonts_unix
        )
    for name, unset in (("Sysfonts", {}), ("Sysalias", {}), ("is_init", False)):
        monkeypatch.setattr(pygame.sysfont, name, unset)
    monkeypatch.setattr(subprocess, "run", slow_fc_list)
    monkeypatch.setattr(shutil, "which", str)
    monkeypatch.setattr(fonts, "_broad_font", lambda: None)
    monkeypatch.setattr(system_fonts, "_late", {})
    system_fonts._start_listing.cache_clear()
    fonts.forget_fonts()
    canvas = Canvas(pygame.Surface((320, 180)))
    without_it = drawn(canvas)
    listing = [thread for thread in threading.enumerate() if thread.name == "fc-list"]
    answer.set()
    for thread in listing:
        thread.join()
    assert without_it != with_the_font == drawn(canvas)
