"""Follows the documented upgrade, with real git, in a clone with a release's own config.toml."""

import os
import re
import shutil
import subprocess

import pytest

from tests.support.shared import ROOT

pytestmark = [pytest.mark.linux, pytest.mark.skipif(not shutil.which("git"), reason="needs git")]


def git(folder, *arguments, check=True):
    """Run git as a player who has never configured it."""
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", "-C", folder, *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True, check=check, timeout=60)


def documented_commands():
    docs = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    return re.search(r"```sh\n(git stash.*?)```", docs, re.DOTALL)[1].splitlines()


@pytest.fixture
def origin(tmp_path):
    (folder := tmp_path / "origin").mkdir()
    shutil.copy(ROOT / "tests/recorded/1.1.0/config.toml", folder)
    git(folder, "init")
    commit_everything(folder)
    return folder


def commit_everything(folder):
    git(folder, "add", "--all")
    git(folder, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Test")


def test_the_documented_upgrade_keeps_an_edited_config(origin, tmp_path):
    git(tmp_path, "clone", origin, "game")
    game = tmp_path / "game"
    config = game / "config.toml"
    edited, edits = re.subn(r"(?m)^wins = 4$", "wins = 1", config.read_text("utf-8"))
    assert edits == 1
    config.write_text(edited, "utf-8")
    for name in ("config.toml", "pyproject.toml"):
        shutil.copy(ROOT / name, origin)
    commit_everything(origin)
    assert "config.toml" in git(game, "pull", check=False).stderr

    for command in documented_commands():
        git(game, *command.removeprefix("git ").split())

    assert git(game, "rev-parse", "HEAD").stdout == git(origin, "rev-parse", "HEAD").stdout
    assert git(game, "status", "--porcelain").stdout == " M config.toml\n"
    assert config.read_text("utf-8") == edited
