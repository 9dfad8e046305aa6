"""Makes the build's virtual environment, using only Python 3.9's standard library."""

from __future__ import annotations

import shutil
import sys
import zlib
from pathlib import Path

from bundle.steps import ROOT, WORK, BuildError, run, say
from shadowbox.first_run import pythons

_OFFLINE = "The build's libraries could not be installed. Check the internet and free disk space."
_PIP = ("-m", "pip", "--disable-pip-version-check", "--quiet")
_OPENCV = "opencv-contrib-python"


def python_for(computer: pythons.Computer, running: pythons.Version, asked: str | None) -> str:
    """Choose Python 3.13 or later where it is supported, because its MediaPipe is far smaller."""
    if reason := pythons.refusal(computer):
        raise BuildError(reason)
    supported = pythons.versions(computer)
    names = [pythons.dotted(version) for version in sorted(supported)]
    if asked is None:
        best = [version for version in supported if version >= (3, 13)] or supported[:1]
        return pythons.dotted(running if running in best else best[0])
    if asked not in names:
        raise BuildError(f"On this computer --python takes {', '.join(names)}; not '{asked}'.")
    return asked


def prepare(asked: str | None) -> Path:
    """Return a Python with the libraries and PyInstaller. A new pyproject.toml rebuilds it."""
    running = sys.version_info[:2]
    version = python_for(pythons.this_computer(), running, asked)
    folder = WORK / f"{sys.platform}-{version}"
    python = _python_in(folder)
    done = folder / f"{zlib.crc32((ROOT / 'pyproject.toml').read_bytes()):08x}.done"
    if not (done.exists() and python.exists()):
        say(f"Installing the build's libraries into {folder}.")
        shutil.rmtree(folder, ignore_errors=True)
        if version == pythons.dotted(running) and not pythons.this_build():
            _create(folder)
        else:
            _create_with_uv(folder, version)
        # The new Python does the installing, because 3.9 cannot read TOML.
        run(python, "-m", "bundle.environment", failure=_OFFLINE)
        done.touch()
    return python


def _python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def _create(folder: Path) -> None:
    failure = (
        f"Cannot make a virtual environment in {folder}. Check that you can write there. "
        "On Debian or Ubuntu: sudo apt install python3-venv."
    )
    run(sys.executable, "-m", "venv", "--clear", folder, failure=failure)


def _create_with_uv(folder: Path, version: str) -> None:
    _create(WORK / "uv")
    helper = _python_in(WORK / "uv")
    run(helper, *_PIP, "install", "uv>=0.9.8,<1", failure=_OFFLINE)
    # MediaPipe has no build for 32-bit or ARM Windows Pythons.
    wanted = f"cpython-{version}-windows-x86_64" if sys.platform == "win32" else version
    failure = (
        f"The build needs 64-bit Python {version}, and could neither find nor download it. "
        "Install it from https://www.python.org/downloads/ and run the same command again."
    )
    venv = ("-m", "uv", "venv", "--quiet", "--no-project", "--seed")
    run(helper, *venv, "--python", wanted, folder, failure=failure)


def _install() -> None:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wanted = project["project"]["dependencies"] + project["dependency-groups"]["build"]
    pip = (sys.executable, *_PIP)
    install = (*pip, "install", "--no-compile", "--only-binary", ":all:")
    run(*install, *wanted, failure="")
    if sys.platform == "linux":
        # OpenCV's headless wheel has no Qt, so it is much smaller. Only Linux can use it:
        # on Windows it lacks Media Foundation, which many cameras need.
        pin = next(line for line in wanted if line.startswith(_OPENCV))
        run(*pip, "uninstall", "--yes", _OPENCV, failure="")
        run(*install, "--no-deps", pin.replace(_OPENCV, "opencv-python-headless"), failure="")


if __name__ == "__main__":
    try:
        _install()
    except (BuildError, KeyboardInterrupt):
        sys.exit(1)  # pip has said why, and `prepare` says what to do.
