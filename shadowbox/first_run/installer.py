"""Builds the checkout's .venv, and installs nothing into any other Python."""

from __future__ import annotations

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from shadowbox.first_run import other_python, pythons, requirements
from shadowbox.first_run.environment import (
    has_python,
    is_stamped,
    python_in,
    stamp,
    unfinished_mark,
    was_ever_stamped,
)
from shadowbox.first_run.other_python import PIP_INSTALL, UV
from shadowbox.first_run.setup_log import SetupError, SetupLog, explain

_LOCK = "shadowbox.lock"
_LOG = "setup.log"
_NOT_INSTALLED = "The libraries could not be installed."
# Importing compiles just the modules that the game uses, and spares its first launch that wait.
_IMPORT_LIBRARIES = (
    "import numpy, pygame, aiohttp.web, PIL.Image, cv2, shadowbox.vision.mediapipe_trackers"
)
_UNUSED_PACKAGES = "shadowbox/first_run/unused_packages.txt"


def install(venv: Path, dev: bool, force: bool = False) -> None:
    """Build or update `venv`. With `force`, we are running inside it, so it is never deleted."""
    computer = pythons.this_computer()
    if reason := pythons.refusal(computer):
        raise SetupError(reason)
    try:
        venv.mkdir(exist_ok=True)
        with _install_lock(venv):
            if is_stamped(venv, dev) and has_python(venv) and not force:
                return  # Another copy of the game installed it while this one waited.
            with (venv / _LOG).open("w", encoding="utf-8", errors="replace") as file:
                _build(venv, dev, force, computer, SetupLog(file))
    except OSError as error:
        raise SetupError(f"Cannot set up {venv}.\n{explain(str(error))}") from None


def _build(venv: Path, dev: bool, force: bool, computer: pythons.Computer, log: SetupLog) -> None:
    log.write(f"{sys.executable}: {sys.version} on {computer}")
    python = python_in(venv)
    reusable = not unfinished_mark(venv).exists() and other_python.is_supported(python, log)
    if reusable and was_ever_stamped(venv):
        log.say(f"Updating Shadowbox's libraries in {venv}.")
    else:
        log.say(f"Shadowbox's libraries are missing. Installing about 450 MB into {venv}, once.")
    unfinished_mark(venv).touch()
    if not (reusable or force):
        _create(venv, computer, log)
    _install_packages(python, dev, log)
    if not dev:
        log.run(python, "-m", "pip", "uninstall", "--yes", "uv")
        log.run(python, "-c", _IMPORT_LIBRARIES, env={"PYTHONDONTWRITEBYTECODE": ""})
    log.run(python, "-m", "compileall", "-q", "shadowbox")
    for done in {stamp(venv, False), stamp(venv, dev)}:
        done.touch()
    unfinished_mark(venv).unlink()


def _create(venv: Path, computer: pythons.Computer, log: SetupLog) -> None:
    """Start clean: an interrupted install can leave a package that only looks whole."""
    for entry in venv.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        elif entry.name not in (_LOCK, _LOG, unfinished_mark(venv).name):
            entry.unlink()
    base = Path(sys.executable)
    if objection := pythons.objection_to_this_python():
        log.say(f"{objection}, so set-up is getting another Python.")
        base = other_python.get(venv, computer, log)
        log.say(f"Using {base}.")
    if not log.run(base, "-m", "venv", venv):
        raise log.failure(f"{base} could not make {venv}.")


def _install_packages(python: Path, dev: bool, log: SetupLog) -> None:
    if not (log.run(python, "-m", "pip", "--version") or log.run(python, "-m", "ensurepip")):
        raise log.failure(_NOT_INSTALLED)
    wanted = requirements.wanted(dev)
    # uv is tried first: it takes seconds, and leaves out 600 MB that MediaPipe never uses.
    # pip is the fallback, because it obeys the player's own settings for mirrors.
    if not log.run(python, *PIP_INSTALL, UV):
        raise log.failure(_NOT_INSTALLED)
    extent = ("--compile-bytecode",) if dev else ("--excludes", _UNUSED_PACKAGES)
    uv = ("-m", "uv", "pip", "install", *extent, "--python", str(python))
    # Only wheels are allowed, because compiling OpenCV would take an hour and then fail.
    if other_python.run_uv(log, python, *uv, "--only-binary", ":all:", *wanted, show=True):
        return
    log.say("uv could not install them. Trying pip.")
    if not log.run(python, *PIP_INSTALL, *wanted, show=True):
        raise log.failure(_NOT_INSTALLED)


@contextmanager
def _install_lock(venv: Path) -> Iterator[None]:
    """The system frees this lock if the process dies, so it is never stale."""
    with (venv / _LOCK).open("w") as file:
        if sys.platform == "win32":
            import msvcrt

            while True:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
                except OSError:
                    time.sleep(1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield
