"""Ends the process, once the game's threads have had time to finish.

Windows kills the remaining threads wherever they are, which can hang or crash the exit. Python's
normal shutdown can crash too while a thread is in a camera driver or an import. So the threads are
given a moment. The normal shutdown is skipped if one is stuck, if the output is broken, or if
Ctrl+C stopped the game, which can leave a library half started.

`main.py` imports this first of all, so it has only Python 3.9's standard library.
"""

import contextlib
import os
import signal
import sys
import threading
import time
from typing import Any, NoReturn

from shadowbox import clock

INTERRUPTED = 130
_THREAD_WAIT_S = 3.0
_POLL_S = 0.01


def quieten_ctrl_c() -> None:
    """Make Ctrl+C end the program without a traceback, however early it comes."""
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        return
    show_error = sys.excepthook

    def on_uncaught(kind: type[BaseException], *details: Any) -> None:
        if issubclass(kind, KeyboardInterrupt):
            exit_process(INTERRUPTED)
        show_error(kind, *details)

    sys.excepthook = on_uncaught
    signal.signal(signal.SIGINT, _on_ctrl_c)


def _on_ctrl_c(_signal: int, frame: Any) -> None:
    # A library whose import is interrupted reports a broken install, or carries on half loaded.
    while frame:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            _end_at_once(INTERRUPTED)
        frame = frame.f_back
    raise KeyboardInterrupt


def exit_process(code: int) -> NoReturn:
    flushed = _flush_output()
    with contextlib.suppress(KeyboardInterrupt):  # Ctrl+C cuts the wait short.
        _wait_for_threads()
    if flushed and code != INTERRUPTED and threading.active_count() == 1:
        sys.exit(code)
    _end_at_once(code)


def _end_at_once(code: int) -> NoReturn:
    if sys.platform == "win32":
        # There `os._exit` still runs each DLL's exit code, which can wait on a busy thread's lock.
        import _winapi

        _winapi.TerminateProcess(_winapi.GetCurrentProcess(), code)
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
