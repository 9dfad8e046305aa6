"""Reads config.toml, forgiving the encodings, quotes and spellings that people really save.

Each line is parsed alone, so that an unclear one can be refused with its line number.
"""

import contextlib
import difflib
import json
import logging
import re
import tomllib
from pathlib import Path
from typing import Any

import platformdirs

from shadowbox import files
from shadowbox.errors import UsageError
from shadowbox.game.names import printable
from shadowbox.settings.schema import KINDS, Settings

_CURLY_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')
_BARE_VALUE = re.compile(r"([^\"'#=\[\]{}]+?)(\s+#.*)?")
_MAX_BYTES = 1_000_000


_log = logging.getLogger(__name__)


class _LineError(Exception):
    pass


def default_path() -> Path:
    folder = (
        platformdirs.user_config_path("shadowbox", False) if files.INSTALLED else files.CHECKOUT
    )
    return folder / "config.toml"


def offer_template() -> None:
    """Put a config.toml in the user's folder if the game is installed and there is none."""
    if files.INSTALLED and not default_path().exists():
        with contextlib.suppress(OSError):
            files.write_atomically(default_path(), (files.ASSETS / "config.toml").read_bytes())


def load_settings(named: Path | None = None) -> Settings:
    path = named or default_path()
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        if named is None and isinstance(error, FileNotFoundError):
            return Settings()
        raise UsageError(f"Cannot read {path}: {error.strerror}. Check the file's name.") from None
    if len(data) > _MAX_BYTES:
        raise UsageError(f"{path} is too big to be a settings file. Check the file's name.")
    values: dict[str, Any] = {}
    line_of: dict[str, int] = {}
    for number, line in enumerate(re.split(r"\r*\n|\r", _decode(data)), 1):
        try:
            if setting := _read_line(line):
                key, value = setting
                if values.setdefault(key, value) != value:
                    raise _LineError(f"'{key}' is already set on line {line_of[key]}. Keep one.")
                line_of.setdefault(key, number)
        except _LineError as error:
            raise UsageError(f"{path}, line {number}: {printable(str(error))}") from None
    changed = {key: str(value) for key, value in values.items() if value != getattr(Settings, key)}
    _log.info("Read %s. It changes these defaults: %s", path, changed or "none")
    return Settings(**{key: _relative_to_config(path, key, value) for key, value in values.items()})


def _decode(data: bytes) -> str:
    # Undecodable bytes are harmless in a comment, and are refused in a value.
    text = data.decode(json.detect_encoding(data), "replace")
    return text.replace("\ufeff", "").rstrip("\x1a\0")


def _read_line(line: str) -> tuple[str, Any] | None:
    line = line.strip()
    if not line or line.startswith("#"):
        return None
    if line.startswith("["):
        raise _LineError(f"there are no sections. Remove {line[:40]} and keep the lines under it.")
    typed_key, equals, text = (part.strip() for part in line.partition("="))
    if not equals:
        raise _LineError(f"'{line[:40]}' is not a setting. Write key = value, or start with #.")
    key = re.sub(r"[-\s]+", "_", typed_key.strip("\"'").strip().casefold())
    if key == "encrypted_only":  # Version 1 wrote this, and now every link is encrypted.
        return None
    if key not in KINDS:
        nearest = difflib.get_close_matches(key, KINDS, n=1, cutoff=0)[0]
        raise _LineError(f"there is no setting '{typed_key[:40]}'. Did you mean '{nearest}'?")
    try:
        value = _value(text)
        if "\ufffd" in str(value):
            raise _LineError(f"the letters of '{key}' are unreadable. Save the file as UTF-8.")
        return key, KINDS[key].read(value)
    except ValueError:
        raise _LineError(f"{key} = {text[:60]} is not allowed. Use {KINDS[key].allowed}.") from None


def _value(text: str) -> object:
    for spelling in (text, text.translate(_CURLY_QUOTES)):
        with contextlib.suppress(tomllib.TOMLDecodeError, RecursionError):
            return tomllib.loads(f"value = {spelling}")["value"]
    if bare := _BARE_VALUE.fullmatch(text.translate(_CURLY_QUOTES)):
        return bare[1]  # The value has no quotes, as in: rules = classic
    raise ValueError


def _relative_to_config(config: Path, key: str, value: Any) -> Any:
    """A relative path starts from the config's folder, wherever the game was started."""
    if KINDS[key].names_a_file(value) and not value.startswith("~"):
        return str(config.parent / value)
    return value
