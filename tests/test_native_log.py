import errno
import os
import tempfile
import threading

import pytest

from shadowbox import native_log
from shadowbox.native_log import without_chatter
from tests.support.clock import eventually

NOTE, ERROR = "W0000 00:00 x.cc:1] note\n", "E0000 00:00 x.cc:2] broken\n"


@pytest.fixture(autouse=True)
def first_capture(monkeypatch):
    monkeypatch.setattr(native_log, "_capture", native_log._StderrCapture())


def complain(text):
    with without_chatter():
        os.write(2, text.encode())


def test_chatter_is_dropped_and_each_real_error_is_shown_once(capfd):
    complain(f"{NOTE}INFO: Created\n{ERROR}")
    complain(NOTE)
    complain("")
    assert capfd.readouterr().err == ERROR


def test_one_file_serves_every_frame(monkeypatch):
    made, make = [], tempfile.TemporaryFile
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **how: made.append(how) or make(**how))
    for _ in range(3):
        complain(NOTE)
    assert len(made) == 1


def test_a_full_disk_shows_the_chatter_and_stops_nothing(monkeypatch, capfd):
    def refuse(**_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(tempfile, "TemporaryFile", refuse)
        complain(NOTE)
    complain(NOTE + ERROR)
    assert capfd.readouterr().err == NOTE + ERROR


def test_wanting_quiet_never_waits_for_another_thread():
    def want_quiet():
        with without_chatter():
            done.append(True)

    done = []
    with without_chatter():
        threading.Thread(target=want_quiet).start()
        assert eventually(lambda: done)
