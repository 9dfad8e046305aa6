"""Ends the process, once the game's threads have had time to finish.

Windows kills the remaining threads wherever they are, which can hang or crash the exit. Python's
normal shutdown can crash too while a thread is in a camera driver or an import. So the threads are
given a moment. The normal shutdown is skipped if one is stuck, if the output is broken, or if
Ctrl+C stopped the game, which can leave a library half started.
"""

import contextlib
import os
import sys
import threading
import time
from typing import NoReturn

from shadowbox import clock

INTERRUPTED = 130
_THREAD_WAIT_S = 3.0
_POLL_S = 0.01


def exit_process(code: int) -> NoReturn:
    flushed = _flush_output()
    with contextlib.suppress(KeyboardInterrupt):  # Ctrl+C cuts the wait short.
        _wait_for_threads()
    if flushed and code != INTERRUPTED and threading.active_count() == 1:
        sys.exit(code)
    os._exit(code)


def _flush_output() -> bool:
    """Return False for a closed pipe or a full disk, which Python would complain of at exit."""
    flushed = True
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            flushed = False
    return flushed


def _wait_for_threads() -> None:
    # A thread that a native library started cannot be joined, so this polls.
    deadline = clock.now() + _THREAD_WAIT_S
    while threading.active_count() > 1 and clock.now() < deadline:
        time.sleep(_POLL_S)
