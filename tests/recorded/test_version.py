"""The game has a version of its own, so that advice to update can name it."""

import tomllib

from shadowbox import __version__
from tests.support.shared import ROOT


def test_the_package_takes_its_version_from_the_source():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    assert "version" not in project["project"]
    assert project["tool"]["hatch"]["version"]["path"] == "shadowbox/__init__.py"


def test_the_readme_gives_this_version():
    assert f"version {__version__}." in (ROOT / "README.md").read_text("utf-8")
