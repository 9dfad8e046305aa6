"""Finds the game's own files, and writes the player's files safely."""

import contextlib
import os
import tempfile
from datetime import date
from importlib.util import find_spec
from itertools import count
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# In a wheel or a double-click build, the assets are inside the package.
INSTALLED = (_PACKAGE / "assets").is_dir()
CHECKOUT = _PACKAGE.parent
ASSETS = (_PACKAGE if INSTALLED else CHECKOUT) / "assets"
PORTRAIT = "sample_data/grace_hopper.jpg"
BROAD_FONT = "fonts/ttf/DejaVuSans-Bold.ttf"


def matplotlib_file(name: str) -> Path | None:
    """Find `PORTRAIT` or `BROAD_FONT`, which come with matplotlib, a dependency of MediaPipe.

    A double-click build leaves matplotlib out, and carries those two files in its assets.
    """
    path = ASSETS / "matplotlib" / name
    if not path.exists() and (package := find_spec("matplotlib")) and package.origin:
        path = Path(package.origin).parent / "mpl-data" / name
    return path if path.exists() else None


def write_atomically(path: Path, data: bytes) -> None:
    """Afterwards `path` holds all of `data`, or whatever it held before."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def remove_unfinished_writes(path: Path) -> None:
    """Remove what `write_atomically` left behind, if the game was killed while writing `path`."""
    with contextlib.suppress(OSError):
        for leftover in path.parent.glob(f".{path.name}.*"):
            leftover.unlink()


def set_aside(path: Path) -> Path:
    """Give a damaged file a name that will not be written over, and return that."""
    names = (path.with_stem(f"{path.stem}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def write_numbered(folder: Path, stem: str, suffix: str, data: bytes) -> Path:
    """Write a new file, named with `stem`, today's date and the first free number."""
    paths = (folder / f"{stem}-{date.today()}-{number}{suffix}" for number in count(1))
    write_atomically(path := next(path for path in paths if not path.exists()), data)
    return path
