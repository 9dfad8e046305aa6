"""Where the game's own files are, and how it writes the player's."""

import os
import tempfile
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
INSTALLED = (_PACKAGE / "assets").is_dir()  # the wheel carries its assets inside the package
CHECKOUT = _PACKAGE.parent
ASSETS = (_PACKAGE if INSTALLED else CHECKOUT) / "assets"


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
