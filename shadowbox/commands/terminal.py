"""Prints messages for a person. They go to standard error, so they never mix with JSON events."""

import sys

from shadowbox.game.names import printable


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def show_download(share: float) -> None:
    if share == 0:
        warn("Downloading the face model (4 MB, once).")
