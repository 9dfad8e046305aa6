"""Builds the checkout's .venv. Standard library only; it never touches the Python that runs it."""

import shutil
import subprocess
import sys
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from shadowbox.environment import ROOT, is_stamped, python_in, stamp, unfinished_mark

_LOCK = "shadowbox.lock"
_USABLE = "import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))"
_OFFLINE = (
    "The libraries could not be installed.\n"
    "Check the internet connection and free disk space, then run the same command again."
)


class SetupError(Exception):
    pass


def install(venv: Path, dev: bool, force: bool = False) -> None:
    """`force` is for a run from inside `venv` that found packages missing."""
    if dev and is_stamped(venv, dev=False):
        _say(f"The test tools are missing. Adding them to {venv}.")
    else:
        _say(f"Shadowbox's libraries are missing. Installing about 550 MB into {venv}, once.")
    try:
        venv.mkdir(exist_ok=True)
        with _only_installer(venv):
            python = python_in(venv)
            if is_stamped(venv, dev) and python.exists() and not force:
                return  # another copy of the game did it while this one waited
            trusted = not unfinished_mark(venv).exists() and _succeeds(python, "-c", _USABLE)
            unfinished_mark(venv).touch()
            if not (trusted or force):
                _create(venv)
            _install_packages(python, dev)
            _succeeds(python, "-m", "compileall", "-q", "shadowbox")
            for done in {stamp(venv, False), stamp(venv, dev)}:
                done.touch()
            unfinished_mark(venv).unlink()
    except OSError as error:
        raise SetupError(
            f"Cannot set up {venv}: {error.strerror}.\n"
            "Move the game to a folder that you can write to, with 1 GB free."
        ) from None


def _create(venv: Path) -> None:
    """Start clean: an interrupted install can leave a package that only looks whole."""
    for entry in venv.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        elif entry.name not in (_LOCK, unfinished_mark(venv).name):
            entry.unlink()
    if not _succeeds(Path(sys.executable), "-m", "venv", str(venv)):
        raise SetupError(
            "This Python cannot make a virtual environment.\n"
            "On Debian or Ubuntu: sudo apt install python3-venv. Then run the same command again."
        )


def _install_packages(python: Path, dev: bool) -> None:
    if not _succeeds(python, "-m", "pip", "--version"):
        _succeeds(python, "-m", "ensurepip")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wanted = project["project"]["dependencies"] + project["dependency-groups"]["dev"] * dev
    wanted = ["--only-binary", ":all:", *wanted]  # compiling OpenCV would take an hour to fail
    pip = ("-m", "pip", "--disable-pip-version-check", "install")
    # uv takes seconds and leaves out 600 MB that MediaPipe never uses. pip knows about mirrors.
    if not _succeeds(python, *pip, "uv>=0.9.8,<1"):
        raise SetupError(_OFFLINE)
    uv = ("-m", "uv", "pip", "install", "--compile-bytecode", "--python", str(python))
    if not (
        _succeeds(python, *uv, *wanted, show=True) or _succeeds(python, *pip, *wanted, show=True)
    ):
        raise SetupError(_OFFLINE)


def _succeeds(python: Path, *arguments: str, show: bool = False) -> bool:
    # Progress goes to standard error, because standard output may be carrying JSON.
    output = sys.stderr if show else subprocess.DEVNULL
    try:
        return subprocess.call([python, *arguments], cwd=ROOT, stdout=output, stderr=output) == 0
    except OSError:
        return False


@contextmanager
def _only_installer(venv: Path) -> Iterator[None]:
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


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
