"""Says which Pythons the game's libraries support, on each kind of computer."""

from __future__ import annotations

import platform
import sys
import sysconfig
from typing import NamedTuple

Version = tuple[int, int]

_OLDEST, _NEWEST = (3, 11), (3, 15)
_PROCESSORS = {"amd64": "x86_64", "arm64": "aarch64"}
_SYSTEMS = {"win32": "windows", "darwin": "macos"}


class Computer(NamedTuple):
    system: str  # Only "windows", "macos" and "linux" have builds.
    processor: str  # Only "x86_64" and "aarch64" have builds.
    macos: tuple[int, ...] = ()


def this_computer() -> Computer:
    system = _SYSTEMS.get(sys.platform, sys.platform)
    if "musl" in str(sysconfig.get_config_var("HOST_GNU_TYPE")):
        system = "musl Linux"
    processor = platform.machine().lower()
    macos = tuple(int(part) for part in platform.mac_ver()[0].split(".") if part.isdigit())
    return Computer(system, _PROCESSORS.get(processor, processor), macos)


def this_build() -> str:
    """Name what is unusual about this Python. The usual 64-bit CPython gives an empty string."""
    if sys.implementation.name != "cpython":
        return platform.python_implementation()
    if sys.maxsize <= 2**32:
        return "32-bit"
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "free-threaded"
    if sys.platform == "win32" and sysconfig.get_platform() != "win-amd64":
        return "ARM" if sysconfig.get_platform() == "win-arm64" else "MinGW"
    return ""


def refusal(computer: Computer) -> str | None:
    """If no Python at all can run the game on this computer, say why and what to do."""
    system, processor, macos = computer
    if system not in ("windows", "macos", "linux") or processor not in ("x86_64", "aarch64"):
        return (
            f"MediaPipe has no build for {system} on {processor}.\n"
            "Run python main.py on 64-bit Windows, macOS, or Linux with glibc."
        )
    # Some Pythons call every macOS since Big Sur 10.16.
    if macos and macos[:2] != (10, 16) and macos < (13,):
        return (
            f"OpenCV has no build for macOS {dotted(macos)}.\n"
            "Update to macOS 13 or later: softwareupdate --list"
        )
    return None


def versions(computer: Computer) -> list[Version]:
    """Return the supported versions of Python, best first."""
    # MediaPipe for the older Pythons includes its model, but can fail to load on a clean Windows.
    older = [(3, 12), _OLDEST]
    newer = [(3, minor) for minor in range(13, _NEWEST[1] + 1)]
    if computer.system == "windows":
        return newer + older
    return older if _older_only(computer) else older + newer


def objection(version: Version, build: str, computer: Computer) -> str | None:
    """If this Python is unsupported, say why. Another on the same computer may still work."""
    python = f"Python {dotted(version)}"
    if not _OLDEST <= version <= _NEWEST:
        return f"{python} is too {'old' if version < _OLDEST else 'new'} for Shadowbox"
    if build:
        return f"MediaPipe has no build for {build} {python}"
    if version not in versions(computer):
        return f"MediaPipe has no build for {python} on {_older_only(computer)}"
    return None


def objection_to_this_python() -> str | None:
    return objection(sys.version_info[:2], this_build(), this_computer())


def download_name(computer: Computer) -> str:
    """Return uv's name for the best Python. Windows on ARM runs the x64 one."""
    processor = "x86_64" if computer.system == "windows" else computer.processor
    libc = "gnu" if computer.system == "linux" else "none"
    return f"cpython-{dotted(versions(computer)[0])}-{computer.system}-{processor}-{libc}"


def manual_install_advice(computer: Computer) -> str:
    best = dotted(versions(computer)[0])
    command = {
        "windows": f"winget install --architecture x64 Python.Python.{best}",
        "macos": f"brew install python@{best}",
    }.get(computer.system, f"uv python install {best}")
    source = "your distribution" if computer.system == "linux" else "python.org"
    return f"Or install 64-bit Python {best} yourself, from {source} or with: {command}"


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def _older_only(computer: Computer) -> str | None:
    """Name this kind of computer if MediaPipe supports only Python 3.11 and 3.12 on it."""
    if computer[:2] == ("linux", "aarch64"):
        return "ARM Linux"
    if computer[:2] == ("macos", "x86_64"):
        return "an Intel Mac"
    if computer.system == "macos" and computer.macos < (15, 4):
        return "macOS before 15.4"
    return None
