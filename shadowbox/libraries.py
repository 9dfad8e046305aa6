"""Loads the native libraries late, and turns a failure into the command that fixes it."""

import importlib
import sys

from shadowbox.errors import ShadowboxError

_FIXES = {
    "linux": "Install its system libraries: sudo apt install libgl1 libglib2.0-0 "
    "(Fedora: sudo dnf install mesa-libGL glib2).",
    "win32": "Install the Visual C++ runtime: winget install Microsoft.VCRedist.2015+.x64",
}
_REINSTALL = "Reinstall: delete the .venv folder and run python main.py again."


def require(module: str, platform: str = sys.platform) -> None:
    try:
        loaded = importlib.import_module(module)
    except (ImportError, OSError) as error:
        missing = isinstance(error, ModuleNotFoundError)
        fix = _REINSTALL if missing else _FIXES.get(platform, _REINSTALL)
        name = {"cv2": "OpenCV", "mediapipe": "MediaPipe"}.get(module, module)
        cause = str(error).partition("\n")[0]
        raise ShadowboxError(f"{name} cannot load ({cause}). {fix}") from None
    if module == "cv2":
        loaded.setNumThreads(1)  # pictures are small, and its pool would fight the tracker's
