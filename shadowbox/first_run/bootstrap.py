"""Decides whether this Python can run the game, and otherwise restarts the game in .venv.

A Python that already has the right libraries is used as it is. If it is .venv's own Python, any
missing libraries are installed in place. Any other Python builds .venv if need be, and hands over
to it. Every launch runs this module, so it imports the installer only when there is work to do.
"""

import os
import sys
from pathlib import Path
from typing import NoReturn

from shadowbox.first_run import requirements
from shadowbox.first_run.environment import ROOT, has_python, is_stamped, python_in, unfinished_mark

_RELAUNCHED = "SHADOWBOX_RELAUNCHED"


def ensure_dependencies(script: str, dev: bool = False) -> None:
    """Return if this Python can run the game; else run `script` again in a .venv that can."""
    if sys.platform == "darwin" and "idlelib.run" in sys.modules and not dev:
        sys.exit(
            "macOS ends a program that opens the camera from IDLE.\n"
            f'Open Terminal, and run: python3 "{Path(script).resolve()}"'
        )
    if _may_be_double_clicked():
        _keep_console_open(script, always=dev)
    venv = ROOT / ".venv"
    inside = Path(sys.prefix).resolve() == venv.resolve()
    half_installed = inside and unfinished_mark(venv).exists()
    if not half_installed and requirements.are_met(dev):
        return
    if inside:
        _restart_outside_unsupported_venv(script)
        _install(venv, dev, force=True)
        import importlib

        importlib.invalidate_caches()
        return
    if not (is_stamped(venv, dev) and has_python(venv)):
        _install(venv, dev, force=False)
    _restart_with(python_in(venv), script)


def _may_be_double_clicked() -> bool:
    """Explorer passes the script's whole path and nothing else, in a console of its own."""
    return (
        sys.platform == "win32"
        and len(sys.argv) == 1
        and Path(sys.argv[0]).is_absolute()
        and _RELAUNCHED not in os.environ
        and os.isatty(2)
        and sys.stderr is sys.__stderr__  # IDLE has its own window, which stays open.
    )


def _keep_console_open(script: str, always: bool) -> None:
    """Run `script` in a child process, so that even a crash leaves its message on the console."""
    from shadowbox.first_run import console

    code = console.run([sys.executable, script], {**os.environ, _RELAUNCHED: "1"})
    if code or always:
        console.wait_for_enter()
    sys.exit(code)


def _restart_outside_unsupported_venv(script: str) -> None:
    """An editor may have made .venv from an unsupported Python. Only another can rebuild it."""
    from shadowbox.first_run.pythons import objection_to_this_python

    if objection := objection_to_this_python():
        base = Path(sys.executable).resolve()
        if ROOT / ".venv" not in base.parents:
            _restart_with(base, script)
        # This Python is a copy inside .venv, as on Windows, and cannot be deleted while it runs.
        launcher = "py" if sys.platform == "win32" else "python3"
        sys.exit(
            f"{objection}, and .venv was made from it.\n"
            f'In a terminal where .venv is not active, run: {launcher} "{script}"'
        )


def _install(venv: Path, dev: bool, force: bool) -> None:
    from shadowbox.first_run.installer import install
    from shadowbox.first_run.setup_log import SetupError

    try:
        install(venv, dev, force)
    except SetupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("\nSet-up was interrupted. Run the same command again to finish it.")


def _restart_with(python: Path, script: str) -> NoReturn:
    command = [str(python), script, *sys.argv[1:]]
    try:
        # Windows has no exec, and in IDLE it would cut off the shell that shows our messages.
        if sys.platform != "win32" and sys.stderr is sys.__stderr__:
            os.execv(command[0], command)
        from shadowbox.first_run import console

        sys.exit(console.run(command, {**os.environ, _RELAUNCHED: "1"}))
    except OSError as error:
        sys.exit(
            f"Cannot start {python}: {error.strerror}.\n"
            "Delete the .venv folder, then run the same command again."
        )
