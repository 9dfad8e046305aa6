"""Keeps the start-up messages of MediaPipe and ALSA, and libjpeg's warnings, off the terminal.

Those libraries write straight to file descriptor 2, which Python cannot filter. So that descriptor
points at a temporary file while they run, and afterwards only the real errors are passed on.
"""

import atexit
import os
import re
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from typing import IO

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

    @cached_property
    def _file(self) -> IO[bytes]:
        """One file serves the whole run, because a camera needs it for every frame."""
        file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        atexit.register(file.close)
        return file

    def __enter__(self) -> None:
        with self._lock:
            if self._users == 0:
                captured = self._file.fileno()
                self._original = os.dup(_STDERR)
                os.dup2(captured, _STDERR)
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if self._users == 0:
                os.dup2(self._original, _STDERR)
                os.close(self._original)
                if self._file.tell():
                    self._pass_on_errors()

    def _pass_on_errors(self) -> None:
        with suppress(OSError):  # The terminal may have gone.
            self._file.seek(0)
            lines = self._file.read().splitlines(keepends=True)
            self._file.seek(0)
            self._file.truncate()
            os.write(_STDERR, b"".join(line for line in lines if not _CHATTER.match(line)))


_capture = _StderrCapture()


@contextmanager
def without_chatter() -> Iterator[None]:
    """Capture standard error, then pass on everything but the libraries' notes and warnings."""
    with ExitStack() as stack:
        if sys.stderr is not None:  # A game that was started with no console has nothing to hide.
            with suppress(OSError):  # With no room for the file, the chatter is simply shown.
                stack.enter_context(_capture)
        yield
