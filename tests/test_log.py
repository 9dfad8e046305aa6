import logging
import re
import subprocess
import sys
import threading
from logging.handlers import RotatingFileHandler
from pathlib import Path

import pytest

from shadowbox import log
from tests.support.shared import ROOT

logger = logging.getLogger("shadowbox.test")
RECORD = re.compile(r"\d{4}-\d\d-\d\d [\d:,]+ \[\d+\] [A-Z]+ shadowbox[\w.]*: ")


@pytest.fixture
def path():
    return log.default_path()


def lines_of(path):
    """Return the lines of the log and of its rotated part, oldest first."""
    parts = (Path(f"{path}.1"), path)
    return [line for p in parts if p.exists() for line in p.read_text("utf-8").splitlines()]


def test_it_is_in_the_users_log_folder_unless_the_environment_names_a_file(monkeypatch, tmp_path):
    assert tmp_path in log.default_path().parents
    monkeypatch.delenv("SHADOWBOX_LOG")
    monkeypatch.setattr("platformdirs.user_log_path", lambda *_: tmp_path / "logs")
    assert log.default_path() == tmp_path / "logs" / "shadowbox.log"


def test_the_program_logs_why_it_stopped(path):
    command = [sys.executable, "-m", "shadowbox", "host", "--config", "gone.toml"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "Cannot read gone.toml" in path.read_text("utf-8")


def test_a_players_text_stays_text_on_one_line(path):
    forged = "2030-01-01 00:00:00,000 [1] INFO shadowbox: forged"
    with log.logging_to(path):
        logger.info("%s joined.", f"Zoë\r\n{forged}\u2028\x1b[2J\u202e\ud800%s{{0}}")
        logger.error("It failed.", exc_info=ValueError(f"Zoë\n{forged}\x1b"))
        logger.info("%s", "x" * 10_000)
    _, joined, failed, *traceback, long = lines_of(path)
    assert RECORD.sub("", joined, 1) == f"Zoë {forged} [2J%s{{0}} joined."
    assert RECORD.match(failed)
    assert traceback == ["    ValueError: Zoë", f"    {forged}"]
    assert len(long) < 1000


def test_an_exception_that_ends_the_game_or_a_thread_is_logged(path, monkeypatch):
    passed_on = []
    monkeypatch.setattr(threading, "excepthook", passed_on.append)
    with pytest.raises(KeyError), log.logging_to(path):
        (thread := threading.Thread(target=lambda: 1 / 0)).start()
        thread.join()
        raise KeyError("lost")
    assert {"    ZeroDivisionError: division by zero", "    KeyError: 'lost'"} < {*lines_of(path)}
    assert len(passed_on) == 1 and threading.excepthook == passed_on.append


def test_a_stuck_disk_does_not_hold_up_the_game(path, monkeypatch):
    unstuck, written = threading.Event(), []
    monkeypatch.setattr(RotatingFileHandler, "emit", lambda *_: written.append(unstuck.wait(10)))
    with log.logging_to(path):
        logger.info("This one waits.")
        assert written == []
        unstuck.set()
    assert written == [True, True]


def test_a_folder_that_cannot_be_written_is_silent(path, capsys):
    path.parent.write_text("in the way")
    with log.logging_to(path):
        logger.info("This one is lost.")
    assert capsys.readouterr() == ("", "")


@pytest.mark.linux
def test_a_full_disk_is_silent(path, capsys):
    path.parent.mkdir()
    path.symlink_to("/dev/full")
    with log.logging_to(path):
        logger.error("There is no room for this.")
    assert capsys.readouterr() == ("", "")


def test_a_full_file_is_rotated_and_a_second_run_adds_to_it(path, monkeypatch):
    monkeypatch.setattr(log, "MAX_FILE_BYTES", 20_000)
    for name in "ab":
        with log.logging_to(path):
            for number in range(200):
                logger.info("%s-%d", name, number)
    messages = {RECORD.sub("", line) for line in lines_of(path)}
    assert messages > {f"{name}-{number}" for name in "ab" for number in range(200)}
    assert 0 < path.stat().st_size < Path(f"{path}.1").stat().st_size < 21_000
