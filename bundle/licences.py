"""Gathers the licence of each thing that PyInstaller put in the build."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from bundle import libraries, notices
from bundle.steps import WORK, BuildError

FOLDER = WORK / "licences"
_LICENCE = re.compile(r"(?!.*\.py[ci]?$)(licen[cs]e|copying|notice|lgpl)", re.IGNORECASE)
# These wheels leave out their licence's text, so each uses another package's copy of it.
_TEXT_FROM = {
    "flatbuffers": "absl-py",
    "pyobjc-core": "pyobjc-framework-Cocoa",
    "pyobjc-framework-avfoundation": "pyobjc-framework-Cocoa",
    "pyobjc-framework-coreaudio": "pyobjc-framework-Cocoa",
    "pyobjc-framework-coremedia": "pyobjc-framework-Cocoa",
}


def collect(sources: Iterable[str | None], folder: Path = FOLDER) -> None:
    # PyInstaller gives a symbolic link a relative source, and lists its target as well.
    owners = {_normal(source): "" for source in sources if source and Path(source).is_absolute()}
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for package in metadata.distributions():
        paths = owners.keys() & {_normal(str(file.locate())) for file in package.files or ()}
        # PyInstaller ships too, because the built program is its launcher.
        if paths or package.name.lower() == "pyinstaller":
            name = f"{package.name}-{package.version}"
            _copy(_texts(package), folder / name)
            owners.update(dict.fromkeys(paths, name))
    python = f"Python-{sysconfig.get_python_version()}"
    _copy(_python_texts(), folder / python)
    for path in [path for path, owner in owners.items() if not owner and libraries.is_shared(path)]:
        if name := _debian_package(path):
            _copy([Path("/usr/share/doc", name, "copyright")], folder / name)
            owners[path] = name
        elif path.resolve().is_relative_to(Path(sys.base_prefix).resolve()):
            owners[path] = python
    notices.write(owners, folder)
    _copy_common_licences(folder)


def _normal(path: str) -> Path:
    return Path(os.path.normpath(path))


def _texts(package: metadata.Distribution) -> list[Path]:
    if other := _TEXT_FROM.get(package.name.lower().replace("_", "-")):
        return _texts(metadata.distribution(other))
    return [Path(str(file.locate())) for file in package.files or () if _LICENCE.match(file.name)]


def _python_texts() -> list[Path]:
    folders = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    return [path for folder in folders for path in folder.glob("LICENSE*")]


def _debian_package(path: Path) -> str:
    """Name the package that owns a system library, such as OpenSSL."""
    if not (str(path).startswith(("/lib", "/usr/lib")) and shutil.which("dpkg-query")):
        return ""
    owner = subprocess.run(["dpkg-query", "-S", f"*/{path.name}"], capture_output=True, text=True)
    return owner.stdout.partition(":")[0]


def _copy_common_licences(folder: Path) -> None:
    """Debian's copyright files point to the long licences instead of quoting them."""
    words = " ".join(text.read_text("utf-8", "replace") for text in folder.glob("*/copyright"))
    named = set(re.findall(r"/usr/share/(common-licenses/[\w.-]*\w)", words))
    if texts := [text for name in named if (text := libraries.DEBIAN_TEXTS / name).is_file()]:
        (folder / "common-licenses").mkdir()
        for text in texts:
            shutil.copy(text, folder / "common-licenses")


def _copy(texts: list[Path], folder: Path) -> None:
    found = {path.read_bytes(): path.name for path in texts if path.is_file()}
    if not found:
        raise BuildError(
            f"{folder.name} is in the build, and has no licence file. "
            "Say where its licence is in bundle/licences.py, or leave it out in bundle/contents.py."
        )
    folder.mkdir(exist_ok=True)
    for number, (text, name) in enumerate(found.items()):
        taken = (folder / name).exists()
        (folder / (f"{number}-{name}" if taken else name)).write_bytes(text)
