"""Holds what every step of the build shares, using only Python 3.9's standard library."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / ".venv-build"
NAME = "Shadowbox"


class BuildError(Exception):
    """An expected failure, whose message names the cause and the fix."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(*command: object, failure: str) -> None:
    try:
        code = subprocess.call([str(part) for part in command], cwd=ROOT)
    except OSError as error:
        raise BuildError(f"Cannot run {command[0]}: {error.strerror}. {failure}") from None
    if code:
        raise BuildError(failure)
