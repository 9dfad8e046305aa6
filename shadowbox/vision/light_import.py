"""Imports one MediaPipe module without the rest.

Its packages import everything that they hold, which is most of the load time. That brings in
matplotlib, and an audio library that raises wherever sound is broken.
"""

import gc
import importlib
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_SKIPPED = (
    "mediapipe",
    "mediapipe.python.solutions",
    "mediapipe.tasks.python",
    "mediapipe.tasks.python.components",
    "mediapipe.tasks.python.components.containers",
    "mediapipe.tasks.python.vision",
)


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Keep other threads from running between the start of a native module and its naming.

    Python 3.11 passes a native module its full name in one variable that all threads share. Before
    MediaPipe reads it, only a collection can run Python code, and so let in a thread whose own
    import overwrites it. MediaPipe would then register its submodules under the wrong name.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_garbage_collection()
def mediapipe_module(name: str) -> Any:
    """Import `mediapipe.<name>` without running its parent packages."""
    _register_empty_packages()
    return importlib.import_module(f"mediapipe.{name}")


@_without_garbage_collection()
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
