"""Words for the person at the terminal. They go to standard error, clear of any JSON."""

import sys

from shadowbox.game.names import printable

_BAR = 30


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def show_download(share: float) -> None:
    if sys.stderr.isatty():
        bar = "#" * round(share * _BAR)
        end = "\n" if share >= 1 else "\r"
        print(f"Downloading the face model [{bar:{_BAR}}] {share:4.0%}", end=end, file=sys.stderr)
    elif share == 0:
        warn("Downloading the face model (4 MB, once).")
