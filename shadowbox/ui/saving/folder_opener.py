"""Shows the folder of the last saved file in the system's file manager."""

import os
import subprocess
import sys
import threading
from pathlib import Path

from shadowbox.ui.context import Context


def open_saved_folder(context: Context) -> None:
    if folder := context.saved_folder:
        context.notify(f"Opening {folder}")
        threading.Thread(target=_open, args=[folder, context], name="folder", daemon=True).start()
    else:
        context.notify("Nothing is saved yet. After a save, O opens its folder.")


def _open(folder: Path, context: Context) -> None:
    try:
        _run_system_opener(folder)
    except (OSError, subprocess.CalledProcessError):
        context.notify(f"Cannot open a file manager. Look in {folder}")


def _run_system_opener(folder: Path) -> None:
    if sys.platform == "win32":
        os.startfile(folder)
    else:
        opener, quiet = "open" if sys.platform == "darwin" else "xdg-open", subprocess.DEVNULL
        subprocess.run([opener, folder], stdin=quiet, stdout=quiet, stderr=quiet, check=True)
