"""Runs set-up's commands, logs them, and says why one failed."""

from __future__ import annotations

import os
import re
import subprocess
from pathlib import Path
from typing import TextIO

from shadowbox.first_run.console import child_options, say
from shadowbox.first_run.environment import ROOT

_AGAIN = "run the same command again."
# Order matters, because pip ends with "No matching distribution" whatever went wrong.
_CAUSES = (
    (
        r"No space left|not enough space|quota exceeded",
        f"The disk is full. Free 1 GB, then {_AGAIN}",
    ),
    (
        r"Long Path|name too long|WinError 206",
        f"A path is too long. Move the game to a folder with a short path, then {_AGAIN}",
    ),
    (
        r"ensurepip is not|No module named '?(venv|ensurepip)",
        "This Python cannot make a virtual environment. "
        f"On Debian or Ubuntu: sudo apt install python3-venv. Then {_AGAIN}",
    ),
    (
        r"downloads are not allowed",
        "uv is set never to download a Python. "
        f"Unset UV_PYTHON_DOWNLOADS, or python-downloads in uv.toml, then {_AGAIN}",
    ),
    (
        r"CERTIFICATE_VERIFY_FAILED|invalid peer certificate",
        "The server's certificate was not trusted. Check the computer's date, "
        f"and sign in to the Wi-Fi or try another network, then {_AGAIN}",
    ),
    (
        r"ProxyError|tunnel error",
        f"The proxy did not let the download through. Check HTTPS_PROXY, then {_AGAIN}",
    ),
    (
        r"Network is unreachable|name resolution|getaddrinfo|dns error|NewConnectionError"
        r"|Failed to establish|Connection (refused|reset|aborted)|timed out",
        f"The download server cannot be reached. Check the internet connection, then {_AGAIN}",
    ),
    (
        r"Permission denied|Access is denied|Read-only file system|used by another process",
        "A file could not be written. Close other copies of the game, "
        f"or move it to a folder that you can write to, then {_AGAIN}",
    ),
    (
        r"No matching distribution|No solution found|ResolutionImpossible",
        "The package index has no build of a library for this computer. "
        f"Update the system, or check your mirror with python -m pip config list, then {_AGAIN}",
    ),
)


class SetupError(Exception):
    pass


def explain(output: str) -> str:
    """Name the cause of a failed command and its fix, quoting the line that shows it."""
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    for pattern, advice in _CAUSES:
        for line in reversed(lines):
            if found := re.search(pattern, line, re.IGNORECASE):
                start = 0 if len(line) <= 200 else found.start()
                return f"{advice}\nThe error was: {line[start : start + 200]}"
    # uv gives the reason on a line of its own, after the error.
    errors = [line for line in lines if re.search(r"(?i)error|^cause", line)] or lines or ["none"]
    return f"The error was: {errors[-1][:200]}\nDelete the .venv folder, then {_AGAIN}"


class SetupLog:
    def __init__(self, file: TextIO) -> None:
        self._file = file
        self.output = ""  # The latest command printed this.

    def say(self, text: str) -> None:
        say(text)
        self.write(text)

    def write(self, text: str) -> None:
        print(text, file=self._file, flush=True)

    def run(
        self, *command: str | Path, show: bool = False, env: dict[str, str] | None = None
    ) -> bool:
        self.write("$ " + " ".join(map(str, command)))
        self.output = ""
        try:
            child = subprocess.Popen(
                command,
                cwd=ROOT,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                **child_options({**os.environ, **(env or {})}),
            )
        except OSError as error:
            self.output = f"{command[0]}: {error.strerror}"
            self.write(self.output)
            return False
        with child:
            try:
                for line in child.stdout or ():
                    self.output += line
                    (self.say if show else self.write)(line.rstrip())
            except BaseException:
                child.kill()  # Ctrl-C in IDLE does not reach the child.
                raise
        self.write(f"(exit code {child.returncode})")
        return child.returncode == 0

    def failure(self, what: str, also: str = "") -> SetupError:
        """Build the error that explains why the latest command failed."""
        message = "\n".join(filter(None, (what, explain(self.output), also)))
        self.write(message)
        return SetupError(f"{message}\nThe whole log is in {self._file.name}")
