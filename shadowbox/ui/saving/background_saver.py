"""Saves a player's file on a thread, so that the loop never waits, and says how that went."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path

import platformdirs

from shadowbox.ui.context import Notify

_CLOSE_WAIT_S = 10.0

_log = logging.getLogger(__name__)


def pictures_folder() -> Path:
    return platformdirs.user_pictures_path() / "Shadowbox"


def documents_folder() -> Path:
    return platformdirs.user_documents_path() / "Shadowbox"


class BackgroundSaver:
    """Saves one `kind` of file, such as a "photo", one at a time."""

    def __init__(self, kind: str, find_folder: Callable[[], Path], notify: Notify) -> None:
        self._kind, self._find_folder, self._notify = kind, find_folder, notify
        self._thread: threading.Thread | None = None
        self._written = False

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self, write: Callable[[Path], str]) -> None:
        """Run `write` unless busy. It is given the folder, and returns the notice to show."""
        if self._written:  # The player may have seen the notice before its thread has ended.
            self.close()
        if not self.busy:
            self._written = False
            self._thread = threading.Thread(
                target=self._save, args=[write], name=self._kind, daemon=True
            )
            self._thread.start()

    def close(self) -> None:
        if self._thread:
            self._thread.join(_CLOSE_WAIT_S)

    def _save(self, write: Callable[[Path], str]) -> None:
        folder = self._find_folder()
        try:
            notice = write(folder)
            self._written = True
            self._notify(notice, saved_in=folder)
        except OSError as error:
            cause = error.strerror or error
            notice = f"Cannot save the {self._kind} in {folder}: {cause}. Check that folder."
            _log.warning("%s", notice)
            self._notify(notice)
