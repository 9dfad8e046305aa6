"""Reads and saves the profile, which several running copies of the game may share.

A change is a function that edits the data. It is applied in memory at once, and queued. A thread
then locks the file, reads it again, applies the queued changes to what it read, and replaces the
file whole. So the changes that another copy has saved meanwhile are kept.
"""

import json
import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import platformdirs

from shadowbox.files import set_aside, write_atomically

VERSION = 1
Data = dict[str, Any]
MAX_BYTES = 4_000_000
_MAX_DEPTH = 32
_LOCK_TRY_S = 0.1
_CLOSE_S = 2.5


_log = logging.getLogger(__name__)


def default_path() -> Path:
    return platformdirs.user_data_path("shadowbox", False) / "profile.json"


def _empty() -> Data:
    return {"version": VERSION, "choices": {}, "mirrored_cameras": {}, "record": {}}


class _NewerVersionError(Exception):
    pass


class _TooBigError(ValueError):
    pass


class Profile:
    """Changes are saved on a thread. With no path, or no usable file, it works in memory."""

    def __init__(self, path: Path | None) -> None:
        self.notices: list[str] = []
        self.data = _empty()
        self._path = path
        self._unsaved: list[Callable[[Data], object]] = []
        self._memory_lock = threading.Lock()  # This is never held while the disk is used.
        self._writer: threading.Thread | None = None
        self._writing = False
        self._giving_up = threading.Event()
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
        self._start_writer()

    def close(self, wait_s: float = _CLOSE_S) -> None:
        """Wait briefly for changes to be saved. If any are not, `notices` says why."""
        self._start_writer()
        if self._writer:
            self._writer.join(wait_s)
            self._giving_up.set()
            self._writer.join(1.0)

    def _start_writer(self) -> None:
        with self._memory_lock:
            if self._path and self._unsaved and not self._writing:
                self._writing = True
                self._giving_up.clear()
                self._writer = threading.Thread(
                    target=self._write, args=(self._path,), name="profile", daemon=True
                )
                self._writer.start()

    def _write(self, path: Path) -> None:
        """Save until nothing is left. After a failure, the next change or `close` tries again."""
        while True:
            worth_retrying = self._sync(path)
            with self._memory_lock:
                if not (worth_retrying and self._unsaved):
                    self._writing = False
                    return

    def _sync(self, path: Path) -> bool:
        """Merge the unsaved changes into the file. Return False if a retry would not help."""
        from filelock import FileLock, Timeout

        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(path.with_suffix(".lock"), timeout=_LOCK_TRY_S):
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
                return True
        except _NewerVersionError:
            self._stop_saving_to_newer_profile()
        except Timeout:
            if not self._giving_up.is_set():
                return True
            self._notify(f"Cannot save your profile, {path}: another copy is holding it. Close it.")
        except OSError as error:
            self._notify(f"Cannot save your profile, {path}: {error.strerror}. Check that folder.")
        return False

    def _stop_saving_to_newer_profile(self) -> None:
        self._path = None
        self._notify(
            "Your profile is from a newer Shadowbox, so nothing will be saved. Update the game."
        )

    def _read_or_set_aside(self, path: Path) -> Data:
        try:
            return _read(path)
        except ValueError as error:
            fault = "too big" if isinstance(error, _TooBigError) else "damaged"
            aside = set_aside(path)
            self._notify(f"Your profile was {fault}, so a new one was made. The old one is {aside}")
            return _empty()

    def _notify(self, notice: str) -> None:
        if notice not in self.notices:
            _log.warning("%s", notice)
            self.notices.append(notice)


def _read(path: Path) -> Data:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return _empty()
    if len(raw) > MAX_BYTES:
        raise _TooBigError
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
