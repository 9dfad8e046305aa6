import functools
import json
import os
import subprocess
from pathlib import Path

import pytest

from shadowbox import cli
from tests.compatibility.releases import PINNED, Checkout, Release, source_digest, unpack
from tests.support.shared import ROOT

pytest.register_assert_rewrite("tests.compatibility.events")

_IDENTIFY = "import json, shadowbox as s; print(json.dumps([s.__file__, s.__version__]))"


def pytest_make_parametrize_id(val):
    return str(val) if isinstance(val, Release) else None


@pytest.fixture(params=PINNED)
def release(request):
    """A test runs for every pinned release, unless it parametrizes `release` itself."""
    return request.param


@pytest.fixture
def old(release, checkout_of, request):
    """This is the unpacked copy of `release`."""
    assert request.node.get_closest_marker("slow"), "mark a test of an earlier release as slow"
    return checkout_of(release)


@pytest.fixture(scope="session")
def checkout_of(tmp_path_factory):
    @functools.cache
    def get(release):
        if unpacked := os.environ.get("SHADOWBOX_RELEASES"):
            folder = Path(unpacked, str(release))
        else:
            folder = tmp_path_factory.mktemp(str(release))
            _unpack_or_skip(release, folder)
        checkout = Checkout(release, folder.resolve())
        _check_identity(checkout)
        # Release 1 loads Matplotlib, which on a new machine says that it is building a font cache.
        checkout.run_python("import matplotlib.font_manager")
        return checkout

    return get


def _unpack_or_skip(release, folder):
    repository = os.environ.get("SHADOWBOX_REPOSITORY") or ROOT
    try:
        unpack(release, repository, folder)
    except (FileNotFoundError, subprocess.CalledProcessError):
        pytest.skip(
            f"needs git, and commit {release.commit} in {repository}: set SHADOWBOX_REPOSITORY to"
            " a full clone, or SHADOWBOX_RELEASES to a folder that releases.py has filled"
        )


def _check_identity(checkout):
    """Without this, a test could pass by playing the current game against itself."""
    release, root = checkout.release, checkout.root
    loaded, version = json.loads(checkout.run_python(_IDENTIFY))
    package = Path(loaded).resolve().parent
    assert package == root / "shadowbox", f"Python loads {package} from {root}"
    assert source_digest(package) == release.source_digest, f"{root} is not {release.commit}"
    assert version == release.version


@pytest.fixture
def play(capsys):
    """play(*arguments) runs the current release in this process, and returns its JSON events."""

    def run(*arguments):
        code = cli.main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        assert (code, printed.err) == (0, "")
        return [json.loads(line) for line in printed.out.splitlines()]

    return run
