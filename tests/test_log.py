import logging
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from filelock import FileLock

from shadowbox import log
from tests.support.clock import eventually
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


def wait_for_writer():
    eventually(lambda: all(thread.name != "log" for thread in threading.enumerate()))


def test_it_is_in_the_users_log_folder_unless_the_environment_names_a_file(monkeypatch, tmp_path):
    assert tmp_path in log.default_path().parents
    monkeypatch.delenv("SHADOWBOX_LOG")
    monkeypatch.setattr("platformdirs.user_log_path", lambda *_: tmp_path / "logs")
    assert log.default_path() == tmp_path / "logs" / "shadowbox.log"


def test_the_writer_lets_the_menu_come_first_but_never_delays_an_exit(path, monkeypatch):
    waits, wait = [], threading.Event.wait

    def note_wait(event, timeout=None):
        if threading.current_thread().name == "log":
            waits.append(timeout)
        return wait(event, timeout)

    monkeypatch.setattr(threading.Event, "wait", note_wait)
    monkeypatch.setattr(log, "_LAUNCH_S", 60)
    with log.logging_to(path):
        assert eventually(lambda: waits) == [60]
        assert not path.exists()
    assert "Shadowbox" in path.read_text("utf-8")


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
    wait_for_writer()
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
    wait_for_writer()
    assert {"    ZeroDivisionError: division by zero", "    KeyError: 'lost'"} < {*lines_of(path)}
    assert len(passed_on) == 1 and threading.excepthook == passed_on.append


def test_a_stuck_disk_holds_up_neither_the_game_nor_its_exit(path, monkeypatch):
    unstuck, written = threading.Event(), []
    monkeypatch.setattr(log, "_EXIT_WAIT_S", 0.01)
    monkeypatch.setattr(log, "_append", lambda _, record: written.append(unstuck.wait(10)))
    with log.logging_to(path):
        for number in range(3000):
            logger.info("Record %d", number)
    assert written == []
    unstuck.set()
    wait_for_writer()
    assert 1000 <= len(written) <= 1001


def test_a_folder_that_cannot_be_written_is_silent_and_logging_resumes(path, capsys, monkeypatch):
    path.parent.write_text("in the way")
    append, tries = log._append, []
    monkeypatch.setattr(log, "_append", lambda *args: (tries.append(args), append(*args)))
    with log.logging_to(path):
        logger.info("This one may be lost.")
        eventually(lambda: len(tries) == 2)
        path.parent.unlink()
        logger.info("This one is kept.")
    wait_for_writer()
    assert lines_of(path)[-1].endswith("This one is kept.")
    assert capsys.readouterr() == ("", "")


@pytest.mark.linux
def test_a_full_disk_is_silent(path, capsys):
    path.parent.mkdir()
    path.symlink_to("/dev/full")
    with log.logging_to(path):
        logger.error("There is no room for this.")
    wait_for_writer()
    assert capsys.readouterr() == ("", "")


def test_the_file_is_left_alone_while_another_copy_holds_its_lock(path, monkeypatch):
    monkeypatch.setattr(log, "_LOCK_WAIT_S", 0.01)
    path.parent.mkdir()
    with FileLock(f"{path}.lock"):
        with log.logging_to(path):
            logger.info("The other copy may be rotating the file.")
        wait_for_writer()
    assert not path.exists()


def test_two_running_copies_rotate_one_file_and_lose_nothing(path):
    script = """
import logging, sys
from shadowbox import log
log.MAX_FILE_BYTES, log._LOCK_WAIT_S, log._EXIT_WAIT_S = 20_000, 60, 60
print(flush=True)
sys.stdin.read()
with log.logging_to(log.default_path()):
    for number in range(200):
        logging.getLogger("shadowbox.test").info("%s-%d", sys.argv[1], number)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    copies = [subprocess.Popen([sys.executable, "-c", script, n], cwd=ROOT, **pipes) for n in "ab"]
    with copies[0], copies[1]:
        for copy in copies:
            copy.stdout.readline()
        for copy in copies:
            copy.stdin.close()
        assert [(copy.stderr.read(), copy.wait()) for copy in copies] == [(b"", 0)] * 2
    messages = {RECORD.sub("", line) for line in lines_of(path)}
    assert messages > {f"{name}-{number}" for name in "ab" for number in range(200)}
    assert 0 < path.stat().st_size < Path(f"{path}.1").stat().st_size < 21_000
