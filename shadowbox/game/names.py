"""Players' names, made safe for a screen and a terminal."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

MAX_NAME_LENGTH = 24
# These Unicode categories are control characters, invisible formatting and lone surrogates.
_UNPRINTABLE = {"Cc", "Cf", "Cs"}
# The joiners count as formatting, but they are kept because Persian and Indic spelling needs them.
_JOINERS = "\u200c\u200d"
# Unicode counts these as letters, symbols, marks or unassigned, but they draw nothing.
BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufff8\ufffc\U0001d159\U000e0000-\U000e0fff]"
)


def printable(text: str) -> str:
    """Return `text` on one line, with nothing that a terminal or a text renderer would act on."""
    spaced = (" " if c in "\t\r\n" else c for c in text)
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in _UNPRINTABLE)
    return " ".join("".join(kept).split()).strip(_JOINERS + " ")


def clean_name(text: str, fallback: str = "Player") -> str:
    """Return `fallback` for a name with nothing to see, such as spaces and accents alone."""
    name = printable(text)[:MAX_NAME_LENGTH].strip()
    visible = any(unicodedata.category(c)[0] not in "MZ" for c in _seen(name))
    return name if visible else fallback


def told_apart(name: str, taken: Iterable[str]) -> str:
    """Return `name`, with a number after it if it would read the same as one that is taken."""
    taken_forms = set(map(_comparable, taken))
    suffixes = ("" if n == 1 else f" ({n})" for n in count(1))
    names = (name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(name for name in names if _comparable(name) not in taken_forms)


def same_name(first: str, second: str) -> bool:
    """Return whether two names differ only in case, or in a number that told them apart."""
    plain = {_comparable(re.sub(r" ?\(\d+\)$", "", name)) for name in (first, second)}
    return len(plain) == 1


def _comparable(name: str) -> str:
    return unicodedata.normalize("NFKC", _seen(name)).casefold()


def _seen(name: str) -> str:
    return " ".join("".join(c for c in BLANKS.sub("", name) if c not in _JOINERS).split())
