"""Prints messages for a person. They go to standard error, so they never mix with JSON events."""

import sys

from shadowbox.game.names import printable

_BAR_WIDTH = 30


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def show_download(share: float) -> None:
    if sys.stderr.isatty():
        bar = "#" * round(share * _BAR_WIDTH)
        end = "\n" if share >= 1 else "\r"
        print(
            f"Downloading the face model [{bar:{_BAR_WIDTH}}] {share:4.0%}",
            end=end,
            file=sys.stderr,
        )
    elif share == 0:
        warn("Downloading the face model (4 MB, once).")
