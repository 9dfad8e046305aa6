"""Finds or downloads a supported Python, through uv."""

from __future__ import annotations

import json
import shutil
import sys
from pathlib import Path

from shadowbox.first_run import pythons
from shadowbox.first_run.environment import ROOT, python_in
from shadowbox.first_run.setup_log import SetupLog

PIP_INSTALL = ("-m", "pip", "--disable-pip-version-check", "install", "--only-binary", ":all:")
UV = "uv>=0.9.8,<1"
_PROBE = "import sys, shadowbox.first_run.pythons as p; sys.exit(p.objection_to_this_python())"


def is_supported(python: Path, log: SetupLog) -> bool:
    # -E ignores PYTHONSAFEPATH, which would stop the probe from importing the checkout.
    return log.run(python, "-E", "-c", _PROBE)


def run_uv(
    log: SetupLog, *command: str | Path, show: bool = False, env: dict[str, str] | None = None
) -> bool:
    """Run a uv command that downloads, in a way that suits OneDrive and proxies."""
    # OneDrive refuses the hard links that uv makes by default.
    env = {"UV_LINK_MODE": "copy", **(env or {})}
    if log.run(*command, show=show, env=env):
        return True
    if "certificate" not in log.output.lower():
        return False
    # A proxy's certificate is in the system's store. Older releases of uv use the second name.
    system = {"UV_SYSTEM_CERTS": "1", "UV_NATIVE_TLS": "1"}
    return log.run(*command, show=show, env={**env, **system})


def get(venv: Path, computer: pythons.Computer, log: SetupLog) -> Path:
    """Return a supported Python from this computer, or else download one into `venv`."""
    tools = venv / "setup-tools"
    try:
        uv = _install_uv(tools, computer, log)
        if found := _best_installed(uv, computer, log, {}):
            return found
        log.say(f"Downloading Python {pythons.dotted(pythons.versions(computer)[0])} into {venv}.")
        inside = {"UV_PYTHON_INSTALL_DIR": str(venv / "python")}
        download = ("python", "install", "--no-bin", "--no-registry")
        run_uv(log, uv, *download, pythons.download_name(computer), env=inside)
        download_output = log.output
        # On Windows uv can unpack a whole Python and still report a failure.
        if found := _best_installed(uv, computer, log, inside):
            return found
        log.output = download_output
        raise log.failure(
            "Another Python could not be fetched.", pythons.manual_install_advice(computer)
        )
    finally:
        shutil.rmtree(tools, ignore_errors=True)


def _install_uv(tools: Path, computer: pythons.Computer, log: SetupLog) -> Path:
    name = "uv.exe" if sys.platform == "win32" else "uv"
    if log.run(sys.executable, "-m", "venv", tools):
        if log.run(python_in(tools), *PIP_INSTALL, UV):
            return python_in(tools).with_name(name)
    else:
        # Debian packages venv and pip separately, so either may be missing.
        no_venv = log.output
        if log.run(sys.executable, *PIP_INSTALL, "--upgrade", "--target", tools, UV):
            return tools / "bin" / name
        if "No module named pip" in log.output:
            log.output = no_venv
    if own := shutil.which("uv"):
        return Path(own)
    raise log.failure(
        "uv, which finds another Python, could not be installed.",
        pythons.manual_install_advice(computer),
    )


def _best_installed(
    uv: Path, computer: pythons.Computer, log: SetupLog, env: dict[str, str]
) -> Path | None:
    listing = ("python", "list", "--only-installed", "--output-format", "json")
    if not log.run(uv, *listing, env=env):
        return None
    # The list is one line, among warnings about Pythons that are broken.
    lines = [line for line in log.output.splitlines() if line.startswith('[{"')]
    installed = json.loads(lines[-1]) if lines else []
    for version in pythons.versions(computer):
        for entry in installed:
            parts = entry["version_parts"]
            python = ROOT / str(entry["path"])  # uv may give a relative path.
            if (parts["major"], parts["minor"]) == version and is_supported(python, log):
                return python
    return None
