"""Finds the licence text of each shared library in a build.

A wheel carries other people's libraries as files, and may give their licences as sections of its
own licence file. A library's text is the first of these that exists: a section of its own wheel's
file, Debian's copyright file for it, or a section of another shipped wheel's file.
"""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from bundle.steps import WORK


class Known(NamedTuple):
    licence: str
    home: str
    debian: str = ""


DEBIAN_TEXTS = WORK / "debian-texts"
_TABLE = tomllib.loads(Path(__file__).with_name("known_libraries.toml").read_text("utf-8"))
KNOWN = {names: Known(**facts) for names, facts in _TABLE.items()}

_SHARED = re.compile(r"lib[^.]+(?!\.cpython|\.abi3)(\..*)?\.so(\.\d+)*|.+\.(dll|dylib)", re.I)
_HEADINGS = {
    "OpenCV": re.compile(r"^(.+(?:,\n.+)?) (?:is|are) redistributed", re.M),
    "NumPy": re.compile(r"^Name: (.+)", re.M),
    "Pillow": re.compile(r"^----\n\n([A-Z0-9_]+)$", re.M),
    "Pillow on Windows": re.compile(r"^===== (.+) =====$", re.M),
}
# The keys match the names of files, and the values are the names that the headings use.
_PART_OF = {
    "av(codec|format|util)|sw(scale|resample)|opencv_videoio_ffmpeg.*": "ffmpeg",
    "(scipy_)?openblas.*": "openblas",
    "gfortran|gcc_s": "gcc",
    "brotli.*": "brotli",
    "webp.*|sharpyuv": "webp",
    "vorbis.*": "vorbis",
    "png16": "png",
    "openjp2": "openjpeg",
    "z": "zlib",
}
_FFMPEG_LICENCE = re.compile(rb"libavcodec license: ([ -~]+)")


def is_shared(path: Path) -> bool:
    return bool(_SHARED.fullmatch(path.name))


def name_of(file: str) -> str:
    name = re.split(r"[-.]", file.lower())[0].removeprefix("lib")
    return next((whole for part, whole in _PART_OF.items() if re.fullmatch(part, name)), name)


def sections(text: Path) -> set[str]:
    """Name the libraries that have a section in this licence file."""
    words = text.read_text("utf-8", "replace")
    headings = " ".join(heading for form in _HEADINGS.values() for heading in form.findall(words))
    return {name_of(word) for word in re.findall(r"\w+", headings)}


def text_for(name: str, wheel: Path, named: Mapping[Path, set[str]]) -> Path | None:
    """`named` has the sections of each gathered file, and `wheel` is the library's own folder."""
    having = [text for text, names in named.items() if name in names]
    own = [text for text in having if text.parent == wheel]
    facts = known(name)
    debian = DEBIAN_TEXTS.glob(f"{facts.debian}/copyright") if facts and facts.debian else []
    return next(iter([*own, *debian, *having]), None)


def known(name: str) -> Known | None:
    return next((facts for names, facts in KNOWN.items() if re.fullmatch(names, name)), None)


def stated_licence(path: Path) -> str | None:
    """FFmpeg's licence depends on how it was compiled, so only the binary can tell."""
    found = name_of(path.name) == "ffmpeg" and _FFMPEG_LICENCE.search(path.read_bytes())
    return found[1].decode() if found else None
