"""The checkout's .venv, and the marks that say how far its set-up got. Standard library only."""

import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def python_in(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def stamp(venv: Path, dev: bool) -> Path:
    """Exists once everything that this very pyproject.toml asks for has been installed."""
    digest = zlib.crc32((ROOT / "pyproject.toml").read_bytes())
    return venv / f"shadowbox-{'dev' if dev else 'play'}-{digest:08x}.done"


def unfinished_mark(venv: Path) -> Path:
    return venv / "shadowbox.unfinished"


def is_stamped(venv: Path, dev: bool) -> bool:
    return stamp(venv, dev).exists() and not unfinished_mark(venv).exists()
