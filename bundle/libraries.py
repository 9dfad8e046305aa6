"""Finds the licence text of each shared library in a build.

A wheel carries other people's libraries as files, and may give their licences as sections of its
own licence file. A library's text is the first of these that exists: a section of its own wheel's
file, the system's copyright file for it, or a section of another shipped wheel's file.
"""

import re
from collections.abc import Mapping
from pathlib import Path

SYSTEM_DOCS = Path("/usr/share/doc")

_SHARED = re.compile(r"lib[^.]+(?!\.cpython|\.abi3)(\..*)?\.so(\.\d+)*|.+\.(dll|dylib)", re.I)
_HEADINGS = (
    re.compile(r"^(.+(?:,\n.+)?) (?:is|are) redistributed", re.M),  # OpenCV
    re.compile(r"^Name: (.+)", re.M),  # NumPy
    re.compile(r"^----\n\n([A-Z0-9_]+)$", re.M),  # Pillow
    re.compile(r"^===== (.+) =====$", re.M),  # Pillow on Windows
)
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
# No wheel is sure to have the text of these. The values match the Debian packages that do.
_DEBIAN = {
    "sdl2": "libsdl2-2*", "sdl2_image": "libsdl2-image-2*", "sdl2_mixer": "libsdl2-mixer-2*",
    "sdl2_ttf": "libsdl2-ttf-2*", "flac": "libflac[0-9]*", "fluidsynth": "libfluidsynth*",
    "mpg123": "libmpg123*", "opusfile": "libopusfile*", "portmidi": "libportmidi*",
    "sndfile": "libsndfile*", "wavpack": "libwavpack*", "xmp": "libxmp[0-9]*",
    "asound": "libasound2*", "quadmath": "libquadmath*",
}  # fmt: skip
_NO_TEXT_ON_MAC_OR_WINDOWS = re.compile(
    # OpenCV's Mac wheels hold these.
    "x264|x265|x11|archive|aribb24|b2|cjson|gif|hwy|jxl.*|leptonica|lz4|mbedcrypto|rist|sodium"
    "|ssh|svtav1enc|tesseract|vmaf|zmq"
    # MediaPipe 0.10.21 holds the first on Windows, and the rest are Microsoft's runtime.
    r"|opencv_world\d+|(msvcp|vcruntime|concrt)140.*|ucrtbase|api"
)
_FFMPEG_LICENCE = re.compile(rb"libavcodec license: ([ -~]+)")


def is_shared(path: Path) -> bool:
    return bool(_SHARED.fullmatch(path.name))


def name_of(file: str) -> str:
    name = re.split(r"[-.]", file.lower())[0].removeprefix("lib")
    return next((whole for part, whole in _PART_OF.items() if re.fullmatch(part, name)), name)


def sections(text: Path) -> set[str]:
    """Name the libraries that have a section in this licence file."""
    words = text.read_text("utf-8", "replace")
    headings = " ".join(heading for form in _HEADINGS for heading in form.findall(words))
    return {name_of(word) for word in re.findall(r"\w+", headings)}


def text_for(name: str, wheel: Path, named: Mapping[Path, set[str]]) -> Path | None:
    """`named` has the sections of each gathered file, and `wheel` is the library's own folder."""
    having = [text for text, names in named.items() if name in names]
    own = [text for text in having if text.parent == wheel]
    system = sorted(SYSTEM_DOCS.glob(f"{_DEBIAN[name]}/copyright")) if name in _DEBIAN else []
    return next(iter([*own, *system, *having]), None)


def known_to_lack_text(name: str) -> bool:
    return name in _DEBIAN or bool(_NO_TEXT_ON_MAC_OR_WINDOWS.fullmatch(name))


def stated_licence(path: Path) -> str | None:
    """FFmpeg's licence depends on how it was compiled, so only the binary can tell."""
    found = name_of(path.name) == "ffmpeg" and _FFMPEG_LICENCE.search(path.read_bytes())
    return found[1].decode() if found else None
