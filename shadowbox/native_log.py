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


def spare_python_stderr() -> None:
    """Give Python its own way to the terminal, so that no message of ours is ever held back."""
    stream = sys.__stderr__
    if stream is not None and stream is sys.stderr:
        sys.stderr = os.fdopen(os.dup(_STDERR), "w", 1, stream.encoding, "backslashreplace")


class _Holder:
    """Shared by every thread that wants quiet, so that the window never waits for an import."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0

    def acquire(self) -> None:
        with self._lock:
            if self._users == 0:
                self._held = tempfile.TemporaryFile()  # noqa: SIM115 (closed by release)
                self._original = os.dup(_STDERR)
                os.dup2(self._held.fileno(), _STDERR)
            self._users += 1

    def release(self) -> None:
        with self._lock:
            self._users -= 1
            if self._users == 0:
                os.dup2(self._original, _STDERR)
                os.close(self._original)
                with self._held as held:
                    held.seek(0)
                    os.write(_STDERR, b"".join(line for line in held if not _CHATTER.match(line)))


_holder = _Holder()


@contextmanager
def without_chatter() -> Iterator[None]:
    """Hold back standard error, then pass on everything but the chatter."""
    if sys.stderr is None:  # started with no console
        yield
        return
    _holder.acquire()
    try:
        yield
    finally:
        _holder.release()
