"""What the profile and the saved party share: saving on a thread, and telling of a problem."""

import logging
from abc import ABC, abstractmethod
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

_log = logging.getLogger(__name__)


class SavedFile(ABC):
    """With no path, it works in memory."""

    def __init__(self, path: Path | None) -> None:
        self.notices: list[str] = []
        self._path = path
        self._writer = ThreadPoolExecutor(1, "save")
        self._last_notice: str | None = None

    def close(self) -> None:
        """Save what is still unsaved. If that fails, `notices` says why."""
        self._writer.shutdown(cancel_futures=True)
        self._writer = ThreadPoolExecutor(1, "save")  # It has no thread until a later change.
        if self._path:
            self._save(self._path)

    @abstractmethod
    def _save(self, path: Path) -> None:
        """Write whatever is unsaved. After a failure, the next call tries again."""

    def _save_soon(self) -> None:
        if self._path:
            self._writer.submit(self._save, self._path)

    def _notify(self, notice: str) -> None:
        if notice != self._last_notice:  # A full disk would otherwise be announced at each save.
            self._last_notice = notice
            _log.warning("%s", notice)
            self.notices.append(notice)
