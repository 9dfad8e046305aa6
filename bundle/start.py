"""The built program's entry point. With no terminal to read, it keeps a log and shows errors."""

import contextlib
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TextIO

import platformdirs

from shadowbox.shutdown import INTERRUPTED

_TITLE = "Shadowbox"
_STDERR = 2
_SHOWN_LINES = 20
# The output of these is shown even when they succeed.
_REPORTS = {"doctor", "detect", "--help", "-h", "--version"}


def has_no_terminal(stderr: TextIO | None, arguments: list[str]) -> bool:
    """Windows gives a double-clicked program no streams; other desktops give unread ones."""
    return stderr is None or not (arguments or stderr.isatty())


def run_and_show(main: Callable[[], int], log: Path, arguments: list[str]) -> int:
    try:
        code = main()
    except SystemExit as stop:  # argparse exits this way.
        code = stop.code if isinstance(stop.code, int) else 1
    except Exception:
        traceback.print_exc()
        code = 1
    failed = code not in (0, INTERRUPTED)
    if (failed or _REPORTS.intersection(arguments)) and "--headless" not in arguments:
        lines = [f"Shadowbox ended with exit code {code}."]
        with contextlib.suppress(OSError):
            lines = log.read_text("utf-8", "replace").splitlines() or lines
        if len(lines) > _SHOWN_LINES:
            lines = [*lines[-_SHOWN_LINES:], "", f"The rest is in {log}"]
        show("\n".join(lines), failed)
    return code


def show(text: str, failed: bool) -> None:
    if sys.platform == "win32":  # This box works even when pygame has failed.
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, 0x10 if failed else 0x40)
    else:
        import textwrap

        with contextlib.suppress(ImportError, RuntimeError):  # With no screen, the log must do.
            import pygame

            wrapped = "\n".join(textwrap.fill(line, 90) for line in text.splitlines())
            pygame.display.message_box(_TITLE, wrapped, "error" if failed else "info")


def _send_output_to_log() -> Path:
    log = platformdirs.user_log_path("shadowbox", False) / "last-run.log"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        stream = log.open("w", 1, "utf-8", "backslashreplace")
    except OSError:
        import tempfile

        descriptor, name = tempfile.mkstemp(".log", "shadowbox-")
        log, stream = Path(name), os.fdopen(descriptor, "w", 1, "utf-8", "backslashreplace")
    os.dup2(stream.fileno(), _STDERR)  # Native libraries write straight to the descriptor.
    sys.stdout, sys.stderr = sys.stdout or stream, stream
    return log


def start() -> None:
    from shadowbox.shutdown import quieten_ctrl_c

    quieten_ctrl_c()

    from shadowbox import cli

    arguments = sys.argv[1:]
    if has_no_terminal(sys.stderr, arguments):
        log, main = _send_output_to_log(), cli.main
        # `launch` ends the process as soon as `main` returns, so the message must come inside it.
        cli.main = lambda argv=None: run_and_show(main, log, arguments)
    cli.launch()


if __name__ == "__main__":
    start()
