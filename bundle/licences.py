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

from bundle.steps import ROOT, WORK, BuildError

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
    shipped = {_normal(source) for source in sources if source}
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    shutil.copy(ROOT / "bundle/NOTICES.txt", folder)
    for package in metadata.distributions():
        paths = {_normal(str(file.locate())) for file in package.files or ()}
        # PyInstaller ships too, because the built program is its launcher.
        if paths & shipped or package.name.lower() == "pyinstaller":
            _copy(_texts(package), folder / f"{package.name}-{package.version}")
        shipped -= paths
    _copy(_python_texts(), folder / f"Python-{sysconfig.get_python_version()}")
    for name in _debian_packages(shipped):
        _copy([Path("/usr/share/doc", name, "copyright")], folder / name)


def _normal(path: str) -> str:
    return os.path.normcase(os.path.normpath(path))


def _texts(package: metadata.Distribution) -> list[Path]:
    if other := _TEXT_FROM.get(package.name.lower().replace("_", "-")):
        return _texts(metadata.distribution(other))
    return [Path(str(file.locate())) for file in package.files or () if _LICENCE.match(file.name)]


def _python_texts() -> list[Path]:
    folders = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    return [path for folder in folders for path in folder.glob("LICENSE*")]


def _debian_packages(paths: set[str]) -> set[str]:
    """Name the packages that own the system libraries among `paths`, such as OpenSSL."""
    libraries = [f"*/{Path(p).name}" for p in paths if p.startswith(("/lib", "/usr/lib"))]
    libraries = [pattern for pattern in libraries if ".so." in pattern]
    if not (libraries and shutil.which("dpkg-query")):
        return set()
    owners = subprocess.run(["dpkg-query", "-S", *libraries], capture_output=True, text=True)
    return set(re.findall(r"^([a-z0-9.+-]+):", owners.stdout, re.MULTILINE))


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
