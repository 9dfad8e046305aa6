"""The installer's decisions. .ci/run makes a real first install, interrupted and then finished."""

import json
import sys
from pathlib import Path

import pytest

from shadowbox.first_run import environment, installer, pythons
from shadowbox.first_run.setup_log import SetupError, SetupLog


class Commands:
    """Stands in for venv, pip and uv."""

    def __init__(self):
        self.online, self.uv_works = True, True
        self.pythons = {}  # This maps each Python's path to its minor version.
        self.made_from, self.installers, self.downloads = [], [], []

    def run(self, log, program, *arguments, show=False, env=None):
        log.output = ""
        if arguments[:2] == ("-m", "venv"):
            python = environment.python_in(arguments[2])
            python.parent.mkdir(parents=True)
            python.touch()
            self.made_from.append(program)
        elif arguments[:2] == ("python", "list"):
            found = [
                {"path": path, "version_parts": {"major": 3, "minor": minor}}
                for path, minor in self.pythons.items()
            ]
            log.output = f"warning: one is broken\n{json.dumps(found)}\n"
        elif arguments[:2] == ("python", "install"):
            self.downloads.append(arguments)
            self.pythons[env["UV_PYTHON_INSTALL_DIR"]] = 13
        elif "install" in arguments:
            self.installers.append((program, arguments[1]))
            log.output = "" if self.online else "Network is unreachable"
            return self.online and (self.uv_works or arguments[1] == "pip")
        else:
            listed = program in {environment.ROOT / path for path in self.pythons}
            return program.exists() or (listed and program.name != "32-bit")
        return True


@pytest.fixture
def commands(monkeypatch):
    fake = Commands()
    monkeypatch.setattr(SetupLog, "run", lambda *args, **options: fake.run(*args, **options))
    monkeypatch.setattr(pythons, "this_computer", lambda: pythons.Computer("windows", "x86_64"))
    return fake


@pytest.fixture
def venv(tmp_path):
    return tmp_path / ".venv"


@pytest.fixture
def too_old(monkeypatch):
    monkeypatch.setattr(pythons, "objection_to_this_python", lambda: "Python 3.9 is too old")


def test_an_interrupted_install_starts_clean_and_only_ever_touches_the_venv(venv, commands):
    commands.online = False
    with pytest.raises(SetupError, match="internet connection"):
        installer.install(venv, dev=False)
    assert environment.unfinished_mark(venv).exists()
    (half_written := venv / "half-written").touch()
    commands.online = True
    installer.install(venv, dev=False)
    assert not half_written.exists()
    assert environment.is_stamped(venv, dev=False)
    assert not environment.is_stamped(venv, dev=True)
    assert {python for python, _ in commands.installers} == {environment.python_in(venv)}
    assert set(commands.made_from) == {Path(sys.executable)}


def test_adding_the_test_tools_does_not_announce_the_whole_install(venv, commands, capsys):
    installer.install(venv, dev=False)
    assert "450 MB" in capsys.readouterr().err
    installer.install(venv, dev=True)
    assert capsys.readouterr().err.startswith("Updating")


def test_an_earlier_releases_venv_is_updated_in_place(venv, commands, capsys):
    installer.install(venv, dev=False)
    environment.stamp(venv, dev=False).rename(venv / "shadowbox-play-00000000.done")
    (library := venv / "library").touch()
    capsys.readouterr()
    installer.install(venv, dev=False)
    assert capsys.readouterr().err.startswith("Updating")
    assert library.exists()
    assert environment.is_stamped(venv, dev=False)


def test_pip_takes_over_where_uv_fails(venv, commands):
    commands.uv_works = False
    installer.install(venv, dev=False)
    assert [tool for _, tool in commands.installers] == ["pip", "uv", "pip"]
    assert environment.is_stamped(venv, dev=False)


def test_the_best_python_on_the_computer_replaces_one_too_old(venv, commands, too_old, capsys):
    commands.pythons = {"newest": 16, "older": 12, "32-bit": 13, "best": 13}
    installer.install(venv, dev=False)
    assert (commands.made_from[-1], commands.downloads) == (environment.ROOT / "best", [])
    assert "3.9 is too old" in capsys.readouterr().err


def test_a_downloaded_python_stays_inside_the_venv(venv, commands, too_old):
    installer.install(venv, dev=False)
    assert commands.made_from[-1] == venv / "python"
    assert {"--no-bin", "--no-registry"} < set(commands.downloads[0])


def test_a_venv_whose_python_has_moved_is_noticed(venv, tmp_path):
    environment.python_in(venv).parent.mkdir(parents=True)
    environment.python_in(venv).touch()
    (home := tmp_path / "python").mkdir()
    (venv / "pyvenv.cfg").write_text(f"home = {home}\n", "utf-8")
    assert environment.has_python(venv)
    home.rmdir()
    assert not environment.has_python(venv)
