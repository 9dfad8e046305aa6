"""Sends the game's `logging` records to a small rotating file.

A module logs through `logging.getLogger(__name__)`. Its records wait on a queue for one thread to
write them, so the game loop never waits on the disk. A record that cannot be written is dropped,
because the log must never stop a game.

Players send this file to other people. Never log a pick before its reveal, a secret or a picture.
"""

import logging
import os
import platform
import queue
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path

import platformdirs

from shadowbox import __version__
from shadowbox.game.names import printable

MAX_FILE_BYTES = 250_000
_MAX_LINE_LENGTH = 600

_log = logging.getLogger(__name__)
_game_log = logging.getLogger("shadowbox")
# Without a handler, `logging` would print warnings on the terminal while no file is in use.
_game_log.addHandler(logging.NullHandler())


def default_path() -> Path:
    if named := os.environ.get("SHADOWBOX_LOG"):
        return Path(named)
    return platformdirs.user_log_path("shadowbox", False) / "shadowbox.log"


@contextmanager
def logging_to(path: Path) -> Iterator[None]:
    """Write the game's records to `path`, with any exception that ends a thread or the block."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    logging.raiseExceptions = False  # A full disk would otherwise print a traceback a record.
    file = RotatingFileHandler(path, "a", MAX_FILE_BYTES, 1, "utf-8", delay=True)
    handler = QueueHandler(queue.SimpleQueue())
    handler.setFormatter(_PlainTextFormatter())
    listener = QueueListener(handler.queue, file)
    listener.start()
    earlier_hook, earlier_level = threading.excepthook, _game_log.level

    def log_thread_failure(failure: threading.ExceptHookArgs) -> None:
        _log.error("A thread failed.", exc_info=failure.exc_value)
        earlier_hook(failure)

    threading.excepthook = log_thread_failure
    _game_log.setLevel(logging.INFO)
    _game_log.addHandler(handler)
    _log.info("Shadowbox %s, Python %s, %s", __version__, platform.python_version(), sys.platform)
    try:
        yield
    except Exception:
        _log.exception("The game failed.")
        raise
    finally:
        threading.excepthook = earlier_hook
        _game_log.setLevel(earlier_level)
        _game_log.removeHandler(handler)
        listener.stop()
        with suppress(OSError):
            file.close()


class _PlainTextFormatter(logging.Formatter):
    """Keeps a message on one line and indents a traceback, so no text can pose as a record."""

    def format(self, record: logging.LogRecord) -> str:
        heading = f"{self.formatTime(record)} [{record.process}] {record.levelname} {record.name}"
        lines = [f"{heading}: {record.getMessage()}"]
        if record.exc_info:
            lines += self.formatException(record.exc_info).splitlines()
        return "\n    ".join(printable(line[:_MAX_LINE_LENGTH]) for line in lines)
