"""Reads what the game needs from pyproject.toml, and says whether this Python has it.

Every launch runs this. Python 3.9 has no tomllib, and importlib.metadata is slow to import, so the
lists are read by pattern and the installed releases from the names of their folders.
"""

import contextlib
import operator
import os
import re
import sys

from shadowbox.first_run.environment import ROOT

Release = tuple[int, ...]

_COMPARISONS = {"==": operator.eq, ">=": operator.ge, "<": operator.lt}


def wanted(dev: bool) -> list[str]:
    """Return the requirements as an installer takes them. With `dev`, add the test tools."""
    keys = ("dependencies", "dev") if dev else ("dependencies",)
    lists = [_setting(rf"{key} = \[(.*?)^\]") for key in keys]
    return re.findall(r'^ *"(.+)"', "".join(lists), re.MULTILINE)


def are_met(dev: bool) -> bool:
    """A library that is listed several times, for different computers, may meet any of them."""
    installed = _installed()
    listed, met = set(), set()
    for requirement in wanted(dev):
        bounds = requirement.partition(";")[0]
        name = _plain(re.split("[<>=]", bounds)[0])
        listed.add(name)
        if name in installed and _within(_release(installed[name]), bounds):
            met.add(name)
    pythons = _setting('requires-python = "(.*?)"')
    return met == listed and _within(sys.version_info[:2], pythons)


def _setting(pattern: str) -> str:
    path = ROOT / "pyproject.toml"
    found = re.search(f"^{pattern}", path.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return found[1] if found else sys.exit(f"{path} cannot be read. Get the game afresh.")


def _installed() -> dict[str, str]:
    """Map each library to its version. The first on the path is the one that gets imported."""
    versions: dict[str, str] = {}
    for folder in sys.path:
        with contextlib.suppress(OSError):
            for entry in os.listdir(folder):  # noqa: PTH208
                if entry.endswith(".dist-info"):
                    name, _, version = entry.partition("-")
                    versions.setdefault(_plain(name), version)
    return versions


def _within(release: Release, bounds: str) -> bool:
    pairs = re.findall(r"([<>=!~]+)([\d.]+)", bounds)
    return all(_COMPARISONS[sign](release, _release(limit)) for sign, limit in pairs)


def _release(version: str) -> Release:
    """Return the leading numbers of a version, so that 2.1.post1 counts as 2.1."""
    numbers = re.split(r"[^\d.]", version)[0]
    return tuple(int(number) for number in numbers.split(".") if number)


def _plain(name: str) -> str:
    return re.sub(r"[-.]", "_", name).lower()
