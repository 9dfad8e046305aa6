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
from contextlib import closing, contextmanager, suppress
from importlib import import_module
from logging.handlers import QueueHandler, RotatingFileHandler
from pathlib import Path

import platformdirs

from shadowbox import __version__
from shadowbox.game.names import printable

MAX_FILE_BYTES = 250_000
_MAX_LINE_LENGTH = 600
_MAX_WAITING_RECORDS = 1000
_LOCK_WAIT_S = 1.0
_EXIT_WAIT_S = 3.0
_LAUNCH_S = 0.5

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
    handler = _BackgroundHandler(path)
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
        handler.finish()


class _PlainTextFormatter(logging.Formatter):
    """Keeps a message on one line and indents a traceback, so no text can pose as a record."""

    def format(self, record: logging.LogRecord) -> str:
        heading = f"{self.formatTime(record)} [{record.process}] {record.levelname} {record.name}"
        lines = [f"{heading}: {record.getMessage()}"]
        if record.exc_info:
            lines += self.formatException(record.exc_info).splitlines()
        return "\n    ".join(printable(line[:_MAX_LINE_LENGTH]) for line in lines)


class _BackgroundHandler(QueueHandler):
    def __init__(self, path: Path) -> None:
        self._records: queue.SimpleQueue[logging.LogRecord | None] = queue.SimpleQueue()
        super().__init__(self._records)
        self.setFormatter(_PlainTextFormatter())
        self._finishing = threading.Event()
        # `QueueListener` is not used, since its `stop` would wait for ever on a stuck disk.
        self._writer = threading.Thread(target=self._write, args=(path,), name="log", daemon=True)
        self._writer.start()

    def enqueue(self, record: logging.LogRecord) -> None:
        if self._records.qsize() < _MAX_WAITING_RECORDS:
            self._records.put(record)

    def finish(self) -> None:
        self._records.put(None)
        self._finishing.set()
        # The wait is for the disk. On a slow machine, the writer's import alone could use it up.
        with suppress(ImportError):
            import_module("filelock")
        self._writer.join(_EXIT_WAIT_S)

    def _write(self, path: Path) -> None:
        # Importing filelock holds the interpreter for a while, so the menu is drawn first.
        self._finishing.wait(_LAUNCH_S)
        for record in iter(self._records.get, None):
            with suppress(OSError):
                _append(path, record)


class _QuietFileHandler(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802 (logging's own name)
        """Drop the record. The default would print a traceback for each one on a full disk."""


def _append(path: Path, record: logging.LogRecord) -> None:
    """Hold the file for one record only, so that another running copy can write and rotate it."""
    from filelock import FileLock  # This import is slow, so it is left to the writing thread.

    path.parent.mkdir(parents=True, exist_ok=True)
    with (
        FileLock(f"{path}.lock", timeout=_LOCK_WAIT_S),
        closing(_QuietFileHandler(path, "a", MAX_FILE_BYTES, 1, "utf-8")) as file,
    ):
        file.emit(record)
