"""Finds the system's fonts by name.

pygame gives `fc-list` one second, and after a miss it believes for good that there are no fonts.
So when it has none, `fc-list` is run again here, on a thread and with no time limit.
"""

import contextlib
import re
import shutil
import subprocess
import threading
import warnings
from functools import cache

import pygame
import pygame.sysfont

_late: dict[str, str] = {}


def find(name: str) -> str | None:
    with warnings.catch_warnings(action="ignore"):
        path = pygame.font.match_font(name, bold=True)
    if not path and len(pygame.sysfont.Sysfonts) <= 1:  # pygame always lists its own font.
        _start_listing()
    return path or _late.get(name)


def late_count() -> int:
    """Return how many fonts were listed late. Whatever was drawn before this changed is stale."""
    return len(_late)


@cache
def _start_listing() -> None:
    if shutil.which("fc-list"):
        threading.Thread(target=_list, name="fc-list", daemon=True).start()


def _list() -> None:
    command, found = ["fc-list", ":", "file", "family", "style"], dict[str, str]()
    with contextlib.suppress(OSError):
        listed = subprocess.run(command, capture_output=True, check=False).stdout
        entries = re.findall(r"^(.+?): ([^,:\n]+)(.*)", listed.decode(errors="replace"), re.M)
        for path, family, style in entries:
            name = "".join(filter(str.isalnum, family)).lower()
            if name not in found or ("Bold" in style and "Italic" not in style):
                found[name] = path
    _late.update(found)
