import contextlib
import os
import sys
import tempfile
import threading
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support import shared
from tests.support.clock import Clock

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"] = "1"
# Always set, even to a file that is missing, so that no test can reach for the real download.
os.environ["SHADOWBOX_MODEL"] = str(shared.model_path())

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


def pytest_runtest_setup(item):
    if item.get_closest_marker("linux") and sys.platform != "linux":
        pytest.skip("needs Linux")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("SHADOWBOX_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"May not skip in CI: {report.longrepr[2]}"
    return report


def open_sockets():
    if sys.platform != "linux":
        return set()  # Wine shows a /proc too, and reading it there drops the lock of Wine's server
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
    """Nothing touches the real profile, cache, pictures or log."""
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
    """Real MediaPipe."""
    from shadowbox.vision.loader import TrackerLoader

    if sys.version_info >= (3, 13) and not shared.model_path().exists():
        pytest.skip("Python 3.13 and later need the model: set SHADOWBOX_MODEL, or play once")
    return TrackerLoader()


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    """clip("normal", "011") is a labelled clip of a real face. SHADOWBOX_CLIPS keeps them."""
    from benchmarks.clips import render, render_rooms

    if not shared.HEADS.exists():
        pytest.skip("needs the real faces in ../shared/heads")
    kept = Path(os.environ.get("SHADOWBOX_CLIPS") or tmp_path_factory.mktemp("clips"))
    kept.mkdir(parents=True, exist_ok=True)

    def get(condition, sitter, room=False):
        folder = kept / f"{'room' if room else 'head'}-{condition}-{sitter}"
        if not folder.exists():
            # Other runs may share `kept`. A folder appears whole, and the first one stays.
            with tempfile.TemporaryDirectory(dir=kept) as scratch:
                draft = Path(scratch) / "draft"
                (render_rooms if room else render)(draft, [condition], [sitter])
                try:
                    draft.rename(folder)
                except OSError:
                    if not folder.exists():
                        raise
        return folder / f"{condition}-{sitter}.mp4"

    return get
