import contextlib
import os
import sys
import threading
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support import shared
from tests.support.clock import Clock

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"] = "1"
# This is set even if the file is missing, so that no test can download the real model.
os.environ["SHADOWBOX_MODEL"] = str(shared.model_path())
# Some machines set this. It would hide a missing flush in the processes that tests start.
os.environ.pop("PYTHONUNBUFFERED", None)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "linux: needs Linux itself, and skips elsewhere")


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """An extra worker uses the time that others spend waiting. Each takes seconds to start."""
    cores = yield
    return min(cores + 1, 8)


def pytest_runtest_setup(item):
    if item.get_closest_marker("linux") and sys.platform != "linux":
        pytest.skip("needs Linux")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("SHADOWBOX_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"May not skip in CI: {report.longrepr[2]}"
    # A lone surrogate in captured text would crash the xdist worker that has to send it.
    report.sections = [
        (title, text.encode("utf-8", "backslashreplace").decode())
        for title, text in report.sections
    ]
    return report


def open_sockets():
    if sys.platform != "linux":
        # Wine has a /proc too, but reading it there releases the lock of Wine's server.
        return set()
    found = set()
    for descriptor in Path("/proc/self/fd").glob("*"):
        with contextlib.suppress(OSError):
            found.add(str(descriptor.readlink()))
    return {name for name in found if name.startswith("socket:")}


@pytest.fixture(autouse=True)
def no_leaks():
    """Sockets are counted on Linux; elsewhere a forgotten one fails by its ResourceWarning."""
    threads, sockets = set(threading.enumerate()), open_sockets()
    yield
    for thread in set(threading.enumerate()) - threads:
        thread.join(10)
        assert not thread.is_alive(), f"leaked the thread '{thread.name}'"
    assert open_sockets() <= sockets, "leaked a socket"


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    """Keeps every test away from the real profile, cache, pictures and log."""
    monkeypatch.setenv("SHADOWBOX_LOG", str(tmp_path / "log" / "shadowbox.log"))
    home = tmp_path / "home"
    for kind in ("data", "config", "cache", "pictures"):
        monkeypatch.setattr(f"platformdirs.user_{kind}_path", lambda *_, kind=kind: home / kind)
    return home


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def loader():
    """This loader makes real MediaPipe trackers."""
    from shadowbox.vision.loader import TrackerLoader

    if sys.version_info >= (3, 13) and not shared.model_path().exists():
        pytest.skip("Python 3.13 and later need the model: set SHADOWBOX_MODEL, or play once")
    return TrackerLoader()


@pytest.fixture(scope="session")
def clip():
    """clip("normal", "011") returns the path of a labelled clip of a real face."""
    from tests.support.clips import rendered_clip

    if not shared.HEADS.exists():
        pytest.skip("needs the real faces in ../shared/heads")
    return rendered_clip
