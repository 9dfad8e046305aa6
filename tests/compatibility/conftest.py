import json
import os
import subprocess
from pathlib import Path

import pytest

from shadowbox import cli
from tests.compatibility.release_1 import COMMIT, SOURCE_DIGEST, run_python, source_digest, unpack
from tests.support.processes import match_events
from tests.support.shared import ROOT


@pytest.fixture(scope="session")
def release_1(tmp_path_factory):
    """A folder holding release 1. `Game(..., root=release_1)` runs it."""
    if named := os.environ.get("SHADOWBOX_RELEASE_1"):
        folder = Path(named).resolve()
    else:
        folder = tmp_path_factory.mktemp("release-1").resolve()
        repository = os.environ.get("SHADOWBOX_REPOSITORY") or ROOT
        try:
            unpack(repository, folder)
        except (FileNotFoundError, subprocess.CalledProcessError):
            pytest.skip(
                f"needs git, and commit {COMMIT} in {repository}: set SHADOWBOX_REPOSITORY to a"
                " full clone, or SHADOWBOX_RELEASE_1 to an unpacked copy"
            )
    code = "import json, shadowbox; print(json.dumps(shadowbox.__file__))"
    package = Path(json.loads(run_python(folder, code))).resolve().parent
    assert package == folder / "shadowbox", f"Python loads {package} from {folder}"
    assert source_digest(package) == SOURCE_DIGEST, f"{folder} is not commit {COMMIT}"
    # Release 1 loads Matplotlib, which on a new machine says that it is building its font cache.
    run_python(folder, "import matplotlib.font_manager")
    return folder


@pytest.fixture
def play(capsys):
    """play(*arguments) is the match's events, from the current release in this process."""

    def run(*arguments):
        code = cli.main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        assert (code, printed.err) == (0, "")
        return match_events(map(json.loads, printed.out.splitlines()))

    return run
