"""The profile file: versioned, written atomically, and shared safely between running copies."""

import json
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

import platformdirs

from shadowbox.files import write_atomically

VERSION = 1
Data = dict[str, Any]
_LOCK_TIMEOUT_S = 2.0


def default_path() -> Path:
    return platformdirs.user_data_path("shadowbox", False) / "profile.json"


def _empty() -> Data:
    return {"version": VERSION, "choices": {}, "mirrored_cameras": {}, "record": {}}


class _NewerError(Exception):
    pass


class Profile:
    """With no path, or when the file cannot be used, it works in memory."""

    def __init__(self, path: Path | None) -> None:
        self.notices: list[str] = []
        self.data = _empty()
        self._path = path
        self._unsaved: list[Callable[[Data], object]] = []
        try:
            # The usual case needs no lock, since writers replace the file whole.
            self.data = _parse(path.read_bytes()) if path else _empty()
        except FileNotFoundError:
            pass
        except (OSError, ValueError, _NewerError):
            self._sync()

    def change(self, edit: Callable[[Data], object]) -> None:
        """Apply `edit` to what the file holds now, so that another copy's changes survive."""
        edit(self.data)
        if self._path:
            self._unsaved.append(edit)
            self._sync()

    def _sync(self) -> None:
        from filelock import FileLock

        assert self._path
        path = self._path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(path.with_suffix(".lock"), timeout=_LOCK_TIMEOUT_S):
                data = self._read_or_set_aside(path)
                for edit in self._unsaved:
                    edit(data)
                if self._unsaved:
                    write_atomically(path, json.dumps(data, indent=2).encode())
                self.data, self._unsaved = data, []
        except _NewerError:
            self._path = None
            self._notify("Your profile is from a newer Shadowbox, so it is left as it is. Update.")
        except OSError as error:
            cause = error.strerror or "another copy is holding it"
            self._notify(f"Cannot save your profile, {path}: {cause}. Check that folder.")

    def _read_or_set_aside(self, path: Path) -> Data:
        try:
            return _parse(path.read_bytes())
        except FileNotFoundError:
            return _empty()
        except ValueError:
            names = (path.with_name(f"profile.damaged-{n}.json") for n in count(1))
            aside = path.rename(next(name for name in names if not name.exists()))
            self._notify(f"Your profile was damaged, so a new one was begun. The old is {aside}")
            return _empty()

    def _notify(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)


def _parse(raw: bytes) -> Data:
    try:
        data = json.loads(raw)
    except RecursionError:
        raise ValueError from None
    if not isinstance(data, dict) or type(data.get("version")) is not int or data["version"] < 1:
        raise ValueError
    if data["version"] > VERSION:
        raise _NewerError
    data = _empty() | data  # fields that we do not know are kept
    checks: dict[str, Callable[[Any], bool]] = {
        "choices": lambda c: isinstance(c, dict) and {"value", "config"} <= c.keys(),
        "mirrored_cameras": lambda mirrored: isinstance(mirrored, bool),
        "record": lambda r: (
            isinstance(r, dict) and all(type(r.get(k)) is int for k in ("won", "lost"))
        ),
    }
    for key, sound in checks.items():
        if not isinstance(data[key], dict) or not all(map(sound, data[key].values())):
            raise ValueError
    return data
