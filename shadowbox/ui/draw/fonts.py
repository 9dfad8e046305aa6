"""Chooses a font that has a text's letters: ours, pygame's, or one of the system's."""

import contextlib
import io
import re
import string
import unicodedata
import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import pygame
import pygame.freetype
import pygame.sysfont

from shadowbox.files import BROAD_FONT, matplotlib_file
from shadowbox.game.names import BLANKS
from shadowbox.ui.draw.asset_files import ART, contents

_DISPLAY = str(ART / "display.ttf")
_PYGAME_FONT = Path(pygame.__file__).with_name("freesansbold.ttf")
# A double-click build leaves out pygame's font, which is GPL.
_BODY = str(_PYGAME_FONT if _PYGAME_FONT.exists() else matplotlib_file(BROAD_FONT))
# The display font has all of these.
_USUAL = frozenset(string.ascii_letters + string.digits + ".,:!?'-/() ")
_END_OF_LATIN = "\u0250"
_SYSTEM_FONTS = (
    *("segoeui", "microsoftyahei", "yugothic", "malgungothic"),
    *("nirmalaui", "leelawadeeui", "ebrima"),
    *("arialunicodems", "pingfangsc", "hiraginosansgb", "applesdgothicneo", "thonburi"),
    *("notosanscjksc", "notosanscjkjp", "wenquanyimicrohei", "droidsansfallback", "notosans"),
    *("segoeuisymbol", "notosanssymbols2", "symbola"),
)
_HEBREW_OR_ARABIC = r"[\u0590-\u06ff\u0750-\u077f\u08a0-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RIGHT_TO_LEFT = re.compile(rf"({_HEBREW_OR_ARABIC}(?:[ \u200c\u200d]*{_HEBREW_OR_ARABIC})*)")
# These only modify an emoji: a keycap, a skin tone, or a joiner before another symbol.
_EMOJI_PARTS = re.compile(r"\u20e3|(?<=\S)[\U0001f3fb-\U0001f3ff]|\u200d(?=[\u2190-\U0001faff])")
# These scripts join or reorder their letters. The keys are the first word of their Unicode names.
_SHAPED = {
    "ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "BENGALI": "Beng", "TAMIL": "Taml",
    "TELUGU": "Telu", "GUJARATI": "Gujr", "GURMUKHI": "Guru", "KANNADA": "Knda", "THAI": "Thai",
    "MALAYALAM": "Mlym", "SINHALA": "Sinh", "KHMER": "Khmr", "MYANMAR": "Mymr",
}  # fmt: skip


def drawable(text: str) -> str:
    """Put a star for each emoji or other symbol that no font has, since it would be a box."""
    text = text.encode(errors="replace").decode()  # pygame refuses a name that is not UTF-8.

    def shown(character: str) -> str:
        alone = frozenset(character)
        symbol = unicodedata.category(character)[0] in "SC"
        return "★" if symbol and _lacking(_best_font(alone), alone) else character

    if text.isascii():
        return text
    return "".join(map(shown, _EMOJI_PARTS.sub("", BLANKS.sub("", text))))


def runs(text: str) -> list[str]:
    """Cut `text` where its direction changes, since a font renders one direction at a time."""
    return [run for run in _RIGHT_TO_LEFT.split(text) if run]


def pieces(text: str, display: bool) -> list[str]:
    """Cut `text` so that each piece has one direction and one font, with rare letters apart."""
    found: list[str] = []
    for run in runs(unicodedata.normalize("NFC", text)):
        if _RIGHT_TO_LEFT.match(run):
            found.append(run)
            continue
        letters: list[str] = []
        for character in run:
            joins = letters and unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
            letters.append(letters.pop() + character if joins else character)
        usual = _in_display_font if display else lambda letter: max(letter) < _END_OF_LATIN
        for _, group in groupby(letters, usual):
            found += _split_by_font(list(group))
    return found


def fits_one_font(text: str) -> bool:
    """Return whether one font draws every letter of `text` that any font can draw."""
    if text.isascii():
        return True
    letters = frozenset(unicodedata.normalize("NFC", text))
    lacking = _lacking(_best_font(letters), letters)
    return all(_lacking(_best_font(frozenset(c)), frozenset(c)) for c in lacking)


def _split_by_font(letters: list[str]) -> list[str]:
    if fits_one_font(whole := "".join(letters)):
        return [whole]
    return ["".join(group) for _, group in groupby(letters, lambda c: _best_font(frozenset(c)))]


def lettering(text: str, pixels: int, display: bool) -> tuple[pygame.Font, str]:
    """Return the font for `text`, and the text in the form that this font needs."""
    if display and _in_display_font(text):
        return _font(_DISPLAY, pixels, ""), text.upper()
    if text.isascii():
        return _font(_BODY, pixels, ""), text
    text = unicodedata.normalize("NFC", text)
    script = next((_SHAPED[s] for s in map(_script, text) if s in _SHAPED), "")
    return _font(_best_font(frozenset(text)), pixels, script), text


def preload_fonts() -> None:
    """Read our own fonts into memory, and list the system's. Any thread may call this."""
    for path in filter(None, (_DISPLAY, _BODY, _broad_font())):
        contents(Path(path))
    _list_system_fonts()


def forget_fonts() -> None:
    """Fonts do not survive pygame.quit."""
    _font.cache_clear()
    _best_font.cache_clear()
    _outlines.cache_clear()


def _in_display_font(text: str) -> bool:
    if _USUAL.issuperset(text):
        return True
    face = _outlines(_DISPLAY)
    return face is not None and None not in face.get_metrics(text.upper())


def _source(path: str) -> str | io.BytesIO:
    """The system's fonts stay on the disk, because they can be tens of megabytes each."""
    ours = path in (_DISPLAY, _BODY) or path == _broad_font()
    return io.BytesIO(contents(Path(path))) if ours else path


@cache
def _broad_font() -> str | None:
    path = matplotlib_file(BROAD_FONT)
    return str(path) if path else None


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


@lru_cache(maxsize=64)
def _font(path: str, pixels: int, script: str) -> pygame.Font:
    font = pygame.Font(_source(path), max(6, pixels))
    if script:
        with contextlib.suppress(pygame.error):  # SDL_ttf may be built without HarfBuzz.
            font.set_script(script)
            if script in ("Arab", "Hebr"):
                font.set_direction(pygame.DIRECTION_RTL)
    return font


@lru_cache(maxsize=1024)
def _best_font(letters: frozenset[str]) -> str:
    best, fewest = _BODY, len(letters) + 1
    for path in _candidates("".join(letters)):
        missing = len(_lacking(path, letters))
        if missing < fewest:
            best, fewest = path, missing
        if fewest == 0:
            break
    return best


def _lacking(path: str, letters: frozenset[str]) -> list[str]:
    face = _outlines(path)
    visible = (c for c in letters if unicodedata.category(c) not in ("Cf", "Cc"))
    return [c for c in visible if face is None or None in face.get_metrics(c)]


def _candidates(letters: str) -> Iterator[str]:
    yield _BODY
    if broad := _broad_font():
        yield broad
    scripts = sorted({_script(c).lower() for c in letters if not c.isascii()})
    by_script = [name for s in scripts for name in (f"notosans{s}", f"{s}sangammn", f"lohit{s}")]
    _list_system_fonts()
    for name in (*by_script, *_SYSTEM_FONTS):
        if path := pygame.font.match_font(name, bold=True):
            yield path


def _list_system_fonts() -> None:
    """pygame gives `fc-list` one second, and after a miss it would never ask again."""
    if len(pygame.sysfont.Sysfonts) <= 1:  # pygame always lists its own font.
        pygame.sysfont.is_init = False
        with warnings.catch_warnings(action="ignore"):
            pygame.font.get_fonts()


@cache
def _outlines(path: str) -> pygame.freetype.Font | None:
    pygame.freetype.init()
    try:
        return pygame.freetype.Font(_source(path), 12)
    except (OSError, pygame.error):
        return None
