"""Keeps the start-up chatter of MediaPipe and ALSA, written below Python, off the terminal."""

import os
import re
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# Notes and warnings only: lines that start with E or F are errors, and pass.
_CHATTER = re.compile(rb"[IW]\d{4} |INFO: |WARNING: All log messages|ALSA lib ")
_STDERR = 2
_turn = threading.RLock()


def spare_python_stderr() -> None:
    """Give Python its own way to the terminal, so that no message of ours is ever held back."""
    stream = sys.__stderr__
    if stream is not None and stream is sys.stderr:
        sys.stderr = os.fdopen(os.dup(_STDERR), "w", 1, stream.encoding, "backslashreplace")


@contextmanager
def without_chatter() -> Iterator[None]:
    """Hold back standard error, then pass on everything but the chatter."""
    if sys.stderr is None:  # started with no console
        yield
        return
    with _turn, tempfile.TemporaryFile() as held:
        original = os.dup(_STDERR)
        os.dup2(held.fileno(), _STDERR)
        try:
            yield
        finally:
            os.dup2(original, _STDERR)
            os.close(original)
            held.seek(0)
            os.write(_STDERR, b"".join(line for line in held if not _CHATTER.match(line)))
