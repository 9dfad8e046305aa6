"""Where the game's own files are, and how it writes the player's."""

import os
import tempfile
from datetime import date
from importlib.util import find_spec
from itertools import count
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
INSTALLED = (_PACKAGE / "assets").is_dir()  # in a wheel or a build, the package holds its assets
CHECKOUT = _PACKAGE.parent
ASSETS = (_PACKAGE if INSTALLED else CHECKOUT) / "assets"
PORTRAIT = "sample_data/grace_hopper.jpg"
BROAD_FONT = "fonts/ttf/DejaVuSans-Bold.ttf"


def matplotlib_file(name: str) -> Path | None:
    """matplotlib comes with MediaPipe. A build leaves it out, and carries the files named above."""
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


def write_numbered(folder: Path, stem: str, suffix: str, data: bytes) -> Path:
    """Under today's date and the first number that is free."""
    paths = (folder / f"{stem}-{date.today()}-{number}{suffix}" for number in count(1))
    write_atomically(path := next(path for path in paths if not path.exists()), data)
    return path
