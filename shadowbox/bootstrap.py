"""First-run set-up for a checkout. Standard library only, because nothing else is there yet."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from shadowbox.environment import ROOT, is_stamped, python_in, unfinished_mark

_NEWEST_PYTHON = (3, 14)
_MODULES = (
    "mediapipe", "cv2", "numpy", "pygame", "msgpack", "msgspec", "ifaddr", "platformdirs",
    "filelock", "certifi", "cv2_enumerate_cameras",
)  # fmt: skip
_DEV_MODULES = ("pytest", "hypothesis")
_GET_PYTHON = "Install 64-bit Python 3.12 from https://www.python.org/downloads/"


def ensure_dependencies(script: str, dev: bool = False) -> None:
    """Return if this Python can run the game; else run `script` again in a .venv that can."""
    venv = ROOT / ".venv"
    inside = Path(sys.prefix).resolve() == venv.resolve()
    stamped = is_stamped(venv, dev)
    if inside and stamped and _importable(dev):
        return
    if _importable(dev) and _right_releases() and not (inside and unfinished_mark(venv).exists()):
        return
    if inside or not stamped or not python_in(venv).exists():
        import platform
        import sysconfig

        from shadowbox.installer import SetupError, install

        musl = sys.platform == "linux" and "musl" in str(sysconfig.get_config_var("SOABI"))
        system = sysconfig.get_platform() if sys.platform == "win32" else sys.platform
        machine = platform.machine() if sys.maxsize > 2**32 else "32-bit"
        system = "musl" if musl else system
        if reason := unsupported(sys.version_info[:2], system, machine, platform.mac_ver()[0]):
            sys.exit(reason)
        try:
            install(venv, dev, force=inside)
        except SetupError as error:
            sys.exit(str(error))
        except KeyboardInterrupt:
            sys.exit("\nSet-up was interrupted. Run the same command again to finish it.")
        if inside:
            import importlib

            importlib.invalidate_caches()
            return
    _run([str(python_in(venv)), script, *sys.argv[1:]])


def unsupported(version: tuple[int, int], system: str, machine: str, macos: str = "") -> str | None:
    """Why the libraries have no build for this Python and platform, and the way out."""
    python = f"Python {version[0]}.{version[1]}"
    if version > _NEWEST_PYTHON:
        return f"Shadowbox needs Python 3.11 to 3.14, and this is {python}.\n{_GET_PYTHON}."
    if system in ("win32", "win-arm64"):
        return f"MediaPipe has no build for {system} Python.\n{_GET_PYTHON}, the x64 one."
    if system not in ("win-amd64", "darwin", "linux") or (
        system != "win-amd64" and machine not in ("x86_64", "arm64", "aarch64")
    ):
        return (
            f"MediaPipe has no build for {system} on {machine}.\n"
            "Shadowbox needs 64-bit Windows, macOS, or Linux with glibc."
        )
    # Some Pythons call every macOS since Big Sur 10.16.
    if macos and macos != "10.16" and int(macos.partition(".")[0]) < 13:
        return f"OpenCV has no build for macOS {macos}.\nUpdate to macOS 13 or later."
    older_only = {("darwin", "x86_64"): "an Intel Mac", ("linux", "aarch64"): "ARM Linux"}
    if version >= (3, 13) and (system, machine) in older_only:
        where = older_only[system, machine]
        return f"MediaPipe has no build for {python} on {where}.\n{_GET_PYTHON} and use that."
    return None


def _importable(dev: bool) -> bool:
    return all(find_spec(name) for name in (*_MODULES, *(_DEV_MODULES if dev else ())))


def _right_releases() -> bool:
    """Somebody's own packages may be plain pygame, or a MediaPipe that sends usage metrics."""
    spec = find_spec("mediapipe")
    packages = Path(spec.origin).parents[1] if spec and spec.origin else ROOT

    def release(package: str) -> str:
        # By folder name, because importing importlib.metadata would slow every launch.
        folders = packages.glob(f"{package}-*.dist-info")
        return next((folder.stem.partition("-")[2] for folder in folders), "0")

    def numbers(package: str) -> tuple[int, ...]:
        return tuple(int(part) for part in release(package).split(".") if part.isdigit())

    pinned = f"mediapipe=={release('mediapipe')};" in (ROOT / "pyproject.toml").read_text("utf-8")
    return pinned and numbers("pygame_ce") >= (2, 5, 6) and numbers("msgpack") >= (1, 2, 1)


def _run(command: list[str]) -> NoReturn:
    if sys.platform != "win32":
        os.execv(command[0], command)
    import signal
    import subprocess

    # Windows has no exec. The child gets Ctrl-C too, and deals with it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
