"""Imports one MediaPipe module without the rest.

Its packages import everything that they hold, which is most of the load time. That brings in
matplotlib, and an audio library that raises wherever sound is broken.
"""

import importlib
import importlib.util
import sys
from typing import Any

_SKIPPED = (
    "mediapipe",
    "mediapipe.python.solutions",
    "mediapipe.tasks.python",
    "mediapipe.tasks.python.components",
    "mediapipe.tasks.python.components.containers",
    "mediapipe.tasks.python.vision",
)


def mediapipe_module(name: str) -> Any:
    """The module `name`, below `mediapipe`."""
    _skip_package_starts()
    return importlib.import_module(f"mediapipe.{name}")


def has_solutions() -> bool:
    """Whether this is the earlier release, whose model is in its wheel."""
    _skip_package_starts()
    return "mediapipe.python.solutions" in sys.modules


def _skip_package_starts() -> None:
    """Each skipped package exists, but its `__init__` is never run."""
    for package in _SKIPPED:
        if package not in sys.modules and (spec := _spec(package)):
            module = sys.modules[package] = importlib.util.module_from_spec(spec)
            parent, _, child = package.rpartition(".")
            if parent:
                setattr(sys.modules[parent], child, module)


def _spec(package: str) -> Any:
    try:
        return importlib.util.find_spec(package)
    except ModuleNotFoundError:  # each release has only some of them
        return None
