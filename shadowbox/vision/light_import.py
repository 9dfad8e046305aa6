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
    # This one alone imports the native submodules by their full names. On Python 3.11 they can
    # lose those names to another thread's import, since one variable holds the name for all.
    "mediapipe.python",
    "mediapipe.python.solutions",
    "mediapipe.tasks.python",
    "mediapipe.tasks.python.components",
    "mediapipe.tasks.python.components.containers",
    "mediapipe.tasks.python.vision",
)


def mediapipe_module(name: str) -> Any:
    """Import `mediapipe.<name>` without running its parent packages."""
    _register_empty_packages()
    return importlib.import_module(f"mediapipe.{name}")


def has_solutions() -> bool:
    """Say whether this MediaPipe has the older `solutions` API, whose model is in its wheel."""
    _register_empty_packages()
    return "mediapipe.python.solutions" in sys.modules


def _register_empty_packages() -> None:
    """Put each skipped package in `sys.modules` without running its `__init__`."""
    for package in _SKIPPED:
        if package not in sys.modules and (spec := _spec(package)):
            module = sys.modules[package] = importlib.util.module_from_spec(spec)
            parent, _, child = package.rpartition(".")
            if parent:
                setattr(sys.modules[parent], child, module)


def _spec(package: str) -> Any:
    """Return None for a package that this release lacks. A parent that fails to load raises."""
    parent = package.rpartition(".")[0]
    return None if parent and not _spec(parent) else importlib.util.find_spec(package)
