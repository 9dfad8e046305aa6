"""Removes the large files that come in the libraries' wheels and that the game never opens."""

import contextlib
import shutil
from pathlib import Path

_SITE_PACKAGES = ("lib/python*/site-packages", "Lib/site-packages")
_UNUSED = (
    # The game tracks only faces, and only with MediaPipe.
    "mediapipe/modules/hand_*/*.tflite",
    "mediapipe/modules/iris_*/*.tflite",
    "mediapipe/modules/palm_*/*.tflite",
    "mediapipe/modules/pose_*/*.tflite",
    "cv2/data/haarcascade_*.xml",
    # These are tests and manuals. Some releases of numpy.testing import numpy._core.tests.
    "numpy/[!_]*/tests",
    "matplotlib/tests",
    "pygame/tests",
    "pygame/docs/generated/_*",
    "pygame/docs/generated/ref",
    # Python writes these again when it needs them.
    "pip/**/__pycache__",
    "setuptools/**/__pycache__",
    "pkg_resources/**/__pycache__",
)


def remove_from(venv: Path) -> None:
    """A file that cannot be removed only takes up room, so it never fails set-up."""
    patterns = (f"{folder}/{unused}" for folder in _SITE_PACKAGES for unused in _UNUSED)
    for pattern in patterns:
        with contextlib.suppress(OSError):
            for path in list(venv.glob(pattern)):
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()
