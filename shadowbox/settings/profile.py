"""Reads and saves the profile, which several running copies of the game may share.

A change is a function that edits the data. It is applied in memory at once, and queued. A thread
then locks the file, reads it again, applies the queued changes to what it read, and replaces the
file whole. So the changes that another copy has saved meanwhile are kept.
"""

import json
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import platformdirs

from shadowbox.files import set_aside, write_atomically
from shadowbox.settings.saved_file import SavedFile

VERSION = 1
Data = dict[str, Any]
MAX_BYTES = 4_000_000
_MAX_DEPTH = 32
_LOCK_WAIT_S = 2.0


def default_path() -> Path:
    return platformdirs.user_data_path("shadowbox", False) / "profile.json"


def _empty() -> Data:
    return {"version": VERSION, "choices": {}, "mirrored_cameras": {}, "record": {}}


class _NewerVersionError(Exception):
    pass


class Profile(SavedFile):
    def __init__(self, path: Path | None) -> None:
        super().__init__(path)
        self.data = _empty()
        self._unsaved: list[Callable[[Data], object]] = []
        self._memory_lock = threading.Lock()  # It is never held while the disk is used.
        if path:
            try:
                # The usual case needs no lock, since writers replace the file whole.
                self.data = _read(path)
            except _NewerVersionError:
                self._stop_saving_to_newer_profile()
            except (OSError, ValueError):
                self._sync(path)

    def change(self, edit: Callable[[Data], object]) -> None:
        """Apply `edit` to `data` now, and to the file soon."""
        with self._memory_lock:
            edit(self.data)
            if self._path:
                self._unsaved.append(edit)
        self._save_soon()

    def _save(self, path: Path) -> None:
        if self._unsaved:
            self._sync(path)

    def _sync(self, path: Path) -> None:
        """Merge the unsaved changes into the file."""
        from filelock import FileLock, Timeout

        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(path.with_suffix(".lock"), timeout=_LOCK_WAIT_S):
                data = self._read_or_set_aside(path)
                edits = list(self._unsaved)
                for edit in edits:
                    edit(data)
                if edits:
                    write_atomically(path, json.dumps(data, indent=2).encode())
                with self._memory_lock:
                    del self._unsaved[: len(edits)]
                    for edit in self._unsaved:
                        edit(data)
                    self.data = data
        except _NewerVersionError:
            self._stop_saving_to_newer_profile()
        except Timeout:
            self._notify(f"Cannot save your profile, {path}: another copy is holding it. Close it.")
        except OSError as error:
            self._notify(f"Cannot save your profile, {path}: {error.strerror}. Check that folder.")

    def _stop_saving_to_newer_profile(self) -> None:
        self._path = None
        self._notify(
            "Your profile is from a newer Shadowbox, so nothing will be saved. Update the game."
        )

    def _read_or_set_aside(self, path: Path) -> Data:
        try:
            return _read(path)
        except ValueError:
            aside = set_aside(path)
            self._notify(f"Your profile was damaged, so a new one was made. The old one is {aside}")
            return _empty()


def _read(path: Path) -> Data:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return _empty()
    if len(raw) > MAX_BYTES:
        raise ValueError
    return _parse(raw)


def _within_limits(value: object, depth: int = 0) -> bool:
    """Refuse JSON that is nested too deeply to write again, or has numbers too long to show."""
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return depth < _MAX_DEPTH and all(_within_limits(item, depth + 1) for item in items)
    return not isinstance(value, int) or abs(value) < 2**63


def _parse(raw: bytes) -> Data:
    try:
        data = json.loads(raw)
    except RecursionError:
        raise ValueError from None
    if not isinstance(data, dict) or type(data.get("version")) is not int or data["version"] < 1:
        raise ValueError
    if data["version"] > VERSION:
        raise _NewerVersionError
    if not _within_limits(data):
        raise ValueError
    data = _empty() | data  # Unknown fields are kept, since another release may use them.
    checks: dict[str, Callable[[Any], bool]] = {
        "choices": lambda c: isinstance(c, dict) and {"value", "config"} <= c.keys(),
        "mirrored_cameras": lambda mirrored: isinstance(mirrored, bool),
        "record": lambda r: (
            isinstance(r, dict) and all(type(r.get(k)) is int for k in ("won", "lost"))
        ),
    }
    for key, is_valid in checks.items():
        if not isinstance(data[key], dict) or not all(map(is_valid, data[key].values())):
            raise ValueError
    return data
