"""Keeps messages on screen in IDLE and after a double-click."""

from __future__ import annotations

import contextlib
import signal
import subprocess
import sys
from typing import Any


def say(text: str) -> None:
    """Print to standard error, because standard output may be carrying JSON."""
    if sys.stderr is not None:
        print(text, file=sys.stderr, flush=True)


def child_options(env: dict[str, str]) -> dict[str, Any]:
    """Return Popen's options for a child process whose output we read line by line."""
    hidden = 0
    if sys.platform == "win32" and not _has_descriptor(sys.stderr):
        hidden = subprocess.CREATE_NO_WINDOW  # Otherwise each child opens an empty console.
    return {
        "env": {**env, "PYTHONIOENCODING": "utf-8", "PYTHONUNBUFFERED": "1"},
        "stdin": subprocess.DEVNULL,
        "encoding": "utf-8",
        "errors": "replace",
        "creationflags": hidden,
    }


def run(command: list[str], env: dict[str, str]) -> int:
    """Run a child whose output appears wherever ours does."""
    if _has_descriptor(sys.stderr):
        # The child gets Ctrl-C too, and deals with it.
        signal.signal(signal.SIGINT, lambda *_: None)
        return subprocess.call(command, env=env)
    merged = not _has_descriptor(sys.stdout)
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE if merged else None,
        stderr=subprocess.STDOUT if merged else subprocess.PIPE,
        **child_options(env),
    ) as child:
        try:
            for line in child.stdout or child.stderr or ():
                say(line.rstrip())
        except KeyboardInterrupt:
            child.terminate()
    return child.returncode


def wait_for_enter() -> None:
    say("\nPress Enter to close this window.")
    with contextlib.suppress(EOFError, OSError, KeyboardInterrupt):
        input()


def _has_descriptor(stream: Any) -> bool:
    try:
        return bool(stream.fileno() >= 0)
    except (AttributeError, OSError, ValueError):
        return False
