"""Keeps the start-up messages of MediaPipe and ALSA, and libjpeg's warnings, off the terminal.

Those libraries write straight to file descriptor 2, which Python cannot filter. So that descriptor
points at a temporary file while they run, and afterwards only the real errors are passed on.
"""

import os
import re
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# This matches notes and warnings only. Lines that start with E or F are errors, and are shown.
_CHATTER = re.compile(
    rb"[IW]\d{4} |INFO: |WARNING: All log messages|ALSA lib "
    rb"|Corrupt JPEG data|Premature end of JPEG|Invalid SOS parameters|Warning: unknown JFIF"
)
_STDERR = 2


def spare_python_stderr() -> None:
    """Give `sys.stderr` a descriptor of its own, so that the game's messages are never delayed."""
    stream = sys.__stderr__
    if stream is not None and stream is sys.stderr:
        sys.stderr = os.fdopen(os.dup(_STDERR), "w", 1, stream.encoding, "backslashreplace")


class _StderrCapture:
    """Threads share one capture, so that the window never waits for another thread's import."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0

    def acquire(self) -> None:
        with self._lock:
            if self._users == 0:
                self._file = tempfile.TemporaryFile()  # noqa: SIM115 (closed by release)
                self._original = os.dup(_STDERR)
                os.dup2(self._file.fileno(), _STDERR)
            self._users += 1

    def release(self) -> None:
        with self._lock:
            self._users -= 1
            if self._users == 0:
                os.dup2(self._original, _STDERR)
                os.close(self._original)
                with self._file as captured:
                    captured.seek(0)
                    errors = [line for line in captured if not _CHATTER.match(line)]
                os.write(_STDERR, b"".join(errors))


_capture = _StderrCapture()


@contextmanager
def without_chatter() -> Iterator[None]:
    """Capture standard error, then pass on everything but the libraries' notes and warnings."""
    if sys.stderr is None:  # The game was started with no console.
        yield
        return
    _capture.acquire()
    try:
        yield
    finally:
        _capture.release()
