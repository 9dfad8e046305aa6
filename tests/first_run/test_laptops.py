"""Starting on computers with OneDrive, a proxy, conda or IDLE."""

import ssl
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from shadowbox import clock
from shadowbox.first_run import bootstrap, installer, other_python, pythons
from shadowbox.vision import model


class Log:
    """Stands in for the commands that set-up runs. `fault` gives uv's error, if there is one."""

    def __init__(self, fault):
        self.fault, self.said, self.unpacked = fault, [], False
        self.say = self.said.append

    def run(self, *command, show=False, env=None):
        self.output = "done"
        if "list" in command and self.unpacked:
            self.output = '[{"path": "fetched", "version_parts": {"major": 3, "minor": 13}}]'
        if "--python" in command or "--no-bin" in command:
            self.unpacked = True
            self.output = self.fault(env or {})
        return bool(self.output) is not ("--python" in command or "--no-bin" in command)

    def failure(self, what, also=""):
        return RuntimeError(what)


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("UV_LINK_MODE", "copy", "failed to hardlink file (os error 396)"),
        ("UV_SYSTEM_CERTS", "1", "invalid peer certificate: UnknownIssuer"),
    ],
)
def test_uv_installs_in_onedrive_and_behind_a_proxy(name, value, error):
    log = Log(lambda env: "" if env.get(name) == value else error)
    installer._install_packages(Path("python"), False, log)
    assert log.said == []


def test_a_python_that_uv_unpacked_before_failing_is_used(tmp_path):
    log = Log(lambda env: "Failed to create a link")
    found = other_python.get(tmp_path, pythons.Computer("windows", "x86_64"), log)
    assert found.name == "fetched"


def test_the_model_download_is_verified_but_not_strictly(monkeypatch):
    context = ssl.create_default_context()
    context.verify_flags |= ssl.VERIFY_X509_STRICT
    monkeypatch.setattr(ssl, "create_default_context", lambda: context)
    used = model._tls()
    assert not used.verify_flags & ssl.VERIFY_X509_STRICT
    assert used.verify_mode == ssl.CERT_REQUIRED and used.check_hostname


def test_the_clock_works_without_the_name_that_conda_lacks(monkeypatch):
    monkeypatch.setattr(clock, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(clock, "time", SimpleNamespace(clock_gettime={7: 12.5}.get))
    assert clock.now() == 12.5


def test_idle_on_a_mac_is_sent_to_terminal(monkeypatch):
    idle = SimpleNamespace(platform="darwin", modules={"idlelib.run": None}, exit=sys.exit)
    monkeypatch.setattr(bootstrap, "sys", idle)
    with pytest.raises(SystemExit, match="Open Terminal"):
        bootstrap.ensure_dependencies("main.py")
