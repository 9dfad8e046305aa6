"""Any Python that lacks what pyproject.toml lists gets the install."""

import sys
import tomllib

import pytest

from shadowbox.first_run import bootstrap, environment, requirements
from tests.support.shared import ROOT

PROJECT = """\
requires-python = ">=3.11,<4"
dependencies = [
    # A "comment" is no requirement.
    "mediapipe==0.10.21; python_version < '3.13'",
    "mediapipe==0.10.32; python_version >= '3.13'",
    "pygame-ce>=2.5.6,<3",
    "segno>=1.6",
]
dev = [
    "pytest>=8.3,<10",
]
"""
RIGHT = {"mediapipe": "0.10.32", "Pygame_CE": "2.10.0", "segno": "1.6.post1"}


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Starts from a Python that has these libraries, and returns what set-up did."""
    (tmp_path / "pyproject.toml").write_text(PROJECT, newline="\r\n")
    for module in (bootstrap, environment, requirements):
        monkeypatch.setattr(module, "ROOT", tmp_path)
    steps = []
    monkeypatch.setattr(bootstrap, "_install", lambda *_, force: steps.append("install"))
    monkeypatch.setattr(bootstrap, "_restart_with", lambda *_: steps.append("restart"))
    monkeypatch.setattr(bootstrap, "_may_be_double_clicked", lambda: False)
    monkeypatch.setattr(bootstrap, "_restart_outside_unsupported_venv", lambda script: None)

    def run(libraries, prefix=".venv", dev=False):
        for name, version in libraries.items():
            if version:
                (tmp_path / prefix / f"{name}-{version}.dist-info").mkdir(parents=True)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "prefix", str(tmp_path / prefix))
            patch.setattr(sys, "path", [str(tmp_path / "missing.zip"), sys.prefix])
            bootstrap.ensure_dependencies("main.py", dev)
        return steps

    return run


@pytest.mark.parametrize("prefix", [".venv", "own"])
def test_a_python_that_has_everything_is_used_as_it_is(launch, prefix):
    assert launch(RIGHT, prefix) == []


@pytest.mark.parametrize(
    ("prefix", "steps"), [(".venv", ["install"]), ("own", ["install", "restart"])]
)
@pytest.mark.parametrize(
    "fault",
    [
        {"segno": None},
        {"segno": "1.5.9"},
        {"mediapipe": "0.10.35"},
        {"Pygame_CE": "3.0.0rc1"},
        {"Pygame_CE": None, "pygame": "2.6.1"},
    ],
)
def test_a_library_that_is_missing_or_out_of_bounds_gets_the_install(launch, fault, prefix, steps):
    assert launch(RIGHT | fault, prefix) == steps


def test_the_tests_need_their_tools(launch):
    assert launch(RIGHT, dev=True) == ["install"]


def test_an_unsupported_python_is_not_used_even_with_every_library(launch, tmp_path):
    (tmp_path / "pyproject.toml").write_text(PROJECT.replace(">=3.11", ">=3.99"))
    assert launch(RIGHT, "own") == ["install", "restart"]


def test_a_damaged_list_is_not_taken_for_an_empty_one(launch, tmp_path):
    (tmp_path / "pyproject.toml").write_text(PROJECT[:80])
    with pytest.raises(SystemExit, match="cannot be read"):
        launch(RIGHT)


def test_the_real_lists_are_read_whole_and_an_install_meets_them():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    libraries, tools = project["project"]["dependencies"], project["dependency-groups"]["dev"]
    assert requirements.wanted(dev=False) == libraries
    assert requirements.wanted(dev=True) == libraries + tools
    assert requirements.are_met(dev=True)
