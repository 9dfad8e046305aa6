"""Locates the checkout's .venv, and the marker files that say how far its set-up got."""

import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def python_in(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def has_python(venv: Path) -> bool:
    """On Windows a venv's python.exe remains even after its base Python has been moved."""
    try:
        lines = (venv / "pyvenv.cfg").read_text("utf-8", "replace").splitlines()
        homes = [line.partition("=")[2].strip() for line in lines if line.startswith("home")]
        return python_in(venv).exists() and all(Path(home).exists() for home in homes)
    except OSError:
        return False


def stamp(venv: Path, dev: bool) -> Path:
    """This file exists once everything that the current pyproject.toml lists is installed."""
    digest = zlib.crc32((ROOT / "pyproject.toml").read_bytes())
    return venv / f"shadowbox-{'dev' if dev else 'play'}-{digest:08x}.done"


def was_ever_stamped(venv: Path) -> bool:
    """A stamp for any pyproject.toml counts, even one from before an update of the game."""
    return any(venv.glob("shadowbox-*.done"))


def unfinished_mark(venv: Path) -> Path:
    return venv / "shadowbox.unfinished"


def is_stamped(venv: Path, dev: bool) -> bool:
    return stamp(venv, dev).exists() and not unfinished_mark(venv).exists()
