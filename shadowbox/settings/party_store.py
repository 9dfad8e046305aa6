"""The file that holds the party in progress, so that the menu can offer to resume it."""

import contextlib
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from shadowbox.files import remove_unfinished_writes, set_aside, write_atomically
from shadowbox.settings.saved_file import SavedFile

if TYPE_CHECKING:
    from shadowbox.settings.saved_party import SavedParty

RESUMABLE_S = 12 * 3600
_MAX_BYTES = 1_000_000


def default_path() -> Path:
    return platformdirs.user_data_path("shadowbox", False) / "party.json"


class PartyStore(SavedFile):
    def __init__(self, path: Path | None, wall_clock: Callable[[], float] = time.time) -> None:
        super().__init__(path)
        self._wall_clock = wall_clock
        self._party: SavedParty | None = None
        self._unsaved = False
        if path:
            remove_unfinished_writes(path)
            with contextlib.suppress(FileNotFoundError, NotADirectoryError):
                self._load(path)

    @property
    def resumable(self) -> "SavedParty | None":
        party = self._party
        return party if party and self._wall_clock() - party.saved_at < RESUMABLE_S else None

    def save(self, party: "SavedParty") -> None:
        self._party, self._unsaved = replace(party, saved_at=self._wall_clock()), True
        self._save_soon()

    def forget(self) -> None:
        self._party, self._unsaved = None, True
        self._save_soon()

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

    def _save(self, path: Path) -> None:
        if not self._unsaved:
            return
        from shadowbox.settings.saved_party import to_bytes

        self._unsaved = False  # It is cleared first, so a change during the write is not missed.
        try:
            if party := self._party:
                write_atomically(path, to_bytes(party))
            else:
                path.unlink(missing_ok=True)
        except OSError as error:
            self._unsaved = True
            self._notify(
                f"Cannot save the party in {path.parent}: {error.strerror}. You can play on, "
                "but a crash would lose it. Check that folder."
            )
