"""Loads the native libraries on demand, and tells the player how to fix one that fails."""

import importlib
import sys

from shadowbox.errors import ShadowboxError

_NAMES = {"cv2": "OpenCV", "mediapipe": "MediaPipe", "pygame": "pygame-ce", "numpy": "NumPy"}
_REINSTALL = "Reinstall: delete the .venv folder and run python main.py again."
_FIXES = {
    ("cv2", "linux"): "Install its system libraries: sudo apt install libgl1 libglib2.0-0 "
    "(Fedora: sudo dnf install mesa-libGL glib2).",
    ("cv2", "win32"): "On Windows N, add the Media Feature Pack in Settings > Optional features.",
    ("mediapipe", "linux"): "Install its system libraries: sudo apt install libgles2 libegl1 "
    "(Fedora: sudo dnf install mesa-libGLES mesa-libEGL).",
}
# The key is the platform, and whether Python is 3.13 or later, which has a newer MediaPipe.
_MEDIAPIPE_FIXES = {
    ("win32", False): "This release of it needs the Visual C++ runtime, and the next does not: "
    "install Python 3.13 or later, delete the .venv folder and run py -3.13 main.py.",
    ("darwin", True): "This release of it is built for macOS 15.5: update macOS, or install "
    "Python 3.12, delete the .venv folder and run the game with that.",
    ("darwin", False): "It is built for macOS 14.5: update macOS.",
}


def require(module: str) -> None:
    try:
        loaded = importlib.import_module(module)
    except Exception as error:  # A native library can raise any kind of error.
        raise ShadowboxError(load_failure(module, error)) from None
    if module == "cv2":
        # The pictures are small, and OpenCV's threads would compete with the tracker's.
        loaded.setNumThreads(1)


def reinstall_advice() -> str:
    frozen = getattr(sys, "frozen", False)
    return (
        "Unpack the whole download again, or get one built for this system."
        if frozen
        else _REINSTALL
    )


def load_failure(
    module: str,
    error: Exception,
    platform: str = sys.platform,
    python: tuple[int, int] = sys.version_info[:2],
) -> str:
    fix = _FIXES.get((module, platform), _REINSTALL)
    if module == "mediapipe":
        fix = _MEDIAPIPE_FIXES.get((platform, python >= (3, 13)), fix)
    if isinstance(error, ModuleNotFoundError):
        fix = _REINSTALL
    if getattr(sys, "frozen", False) and ".venv" in fix:
        fix = reinstall_advice()
    cause = str(error).strip().partition("\n")[0][:200] or type(error).__name__
    return f"{_NAMES.get(module, module)} cannot load ({cause}). {fix}"
