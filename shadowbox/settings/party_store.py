"""The file that holds the party in progress, so that the menu can offer to resume it."""

import contextlib
import logging
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from shadowbox.files import remove_unfinished_writes, set_aside, write_atomically

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from shadowbox.settings.saved_party import SavedParty

RESUMABLE_S = 12 * 3600
_MAX_BYTES = 1_000_000

_log = logging.getLogger(__name__)


def default_path() -> Path:
    return platformdirs.user_data_path("shadowbox", False) / "party.json"


class PartyStore:
    """Writes on a thread, in order. With no path, it works in memory."""

    def __init__(self, path: Path | None, wall_clock: Callable[[], float] = time.time) -> None:
        self.notices: list[str] = []
        self._path, self._wall_clock = path, wall_clock
        self._party: SavedParty | None = None
        self._failing = False
        if path:
            remove_unfinished_writes(path)
            with contextlib.suppress(FileNotFoundError, NotADirectoryError):
                self._load(path)

    @property
    def resumable(self) -> "SavedParty | None":
        party = self._party
        return party if party and self._wall_clock() - party.saved_at < RESUMABLE_S else None

    def save(self, party: "SavedParty") -> None:
        self._party = replace(party, saved_at=self._wall_clock())
        if self._path:
            self._writer.submit(self._write, self._path, self._party)

    def forget(self) -> None:
        self._party = None
        if self._path:
            self._writer.submit(self._write, self._path, None)

    def close(self) -> None:
        """Wait for what has yet to be written."""
        if writer := self.__dict__.pop("_writer", None):
            writer.shutdown()

    @cached_property
    def _writer(self) -> "Executor":
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(1, "party")

    def _load(self, path: Path) -> None:
        age_s = self._wall_clock() - path.stat().st_mtime
        # The format is imported only now, so that the menu does not wait for it without a file.
        from shadowbox.settings.saved_party import NewerVersionError, from_bytes

        try:
            with path.open("rb") as file:
                self._party = from_bytes(file.read(_MAX_BYTES))
        except NewerVersionError:
            if age_s < RESUMABLE_S:
                self._path = None
                self._notify("The saved party is from a newer Shadowbox. Update to resume it.")
        except ValueError:
            with contextlib.suppress(OSError):
                path = set_aside(path)
            self._notify(f"The saved party is damaged, so start a new one. It is kept as {path}")
        except OSError as error:
            self._notify(f"Cannot read the saved party, {path}: {error.strerror}. Check that file.")

    def _write(self, path: Path, party: "SavedParty | None") -> None:
        from shadowbox.settings.saved_party import to_bytes

        try:
            if party:
                write_atomically(path, to_bytes(party))
            else:
                path.unlink(missing_ok=True)
            self._failing = False
        except OSError as error:
            if not self._failing:
                self._notify(
                    f"Cannot save the party in {path.parent}: {error.strerror}. You can play on, "
                    "but a crash would lose it. Check that folder."
                )
            self._failing = True

    def _notify(self, notice: str) -> None:
        _log.warning("%s", notice)
        self.notices.append(notice)
