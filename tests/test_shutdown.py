import subprocess
import sys

import pytest

from tests.support.shared import ROOT

# The game returns while a thread is still at work. The exit's clock moves only when it sleeps.
GAME = """
import atexit, threading, types
from shadowbox import cli, shutdown

may_finish, slept = threading.Event(), []
worker = threading.Thread(target=lambda: (may_finish.wait(), print("finished", flush=True)))
worker.daemon = True

def main():
    worker.start()
    print("played")
    return {code}

def sleep(seconds):
    slept.append(seconds)
    assert sum(slept) < 3.1
    {while_waiting}

shutdown.time = types.SimpleNamespace(sleep=sleep)
shutdown.clock = types.SimpleNamespace(now=lambda: sum(slept))
atexit.register(print, "shut down normally")
cli.main = main
cli.launch()
"""
FINISH_LATE = "if sum(slept) > 2.9: may_finish.set(); worker.join()"


def lines_printed(code, while_waiting):
    status, output, errors = run_python(GAME.format(code=code, while_waiting=while_waiting))
    assert (status, errors) == (code, "")
    return output.splitlines()


@pytest.mark.parametrize("code", [0, 1])
def test_a_busy_thread_finishes_before_the_process_ends(code):
    assert lines_printed(code, FINISH_LATE) == ["played", "finished", "shut down normally"]


def test_a_game_stopped_by_ctrl_c_waits_for_its_threads_but_skips_the_normal_shutdown():
    assert lines_printed(130, FINISH_LATE) == ["played", "finished"]


@pytest.mark.parametrize("while_waiting", ["pass", "raise KeyboardInterrupt"])
def test_a_stuck_thread_is_left_after_three_seconds_or_on_ctrl_c(while_waiting):
    assert lines_printed(2, while_waiting) == ["played"]


def run_python(code):
    command = [sys.executable, "-c", code]
    run = subprocess.run(command, cwd=ROOT, input="", capture_output=True, text=True, timeout=120)
    return run.returncode, run.stdout.strip(), run.stderr


ON_WINDOWS = """
import os, sys, types
from shadowbox import shutdown

leave, os._exit = os._exit, lambda code: print("a DLL's exit code hung")
sys.platform = "win32"
sys.modules["_winapi"] = types.SimpleNamespace(
    GetCurrentProcess=lambda: -1, TerminateProcess=lambda process, code: leave(code)
)
shutdown.exit_process(130)
"""


def test_windows_ends_the_process_without_running_the_libraries_exit_code():
    assert run_python(ON_WINDOWS) == (130, "", "")


# As native libraries do, the import turns the interruption into an error of its own.
CTRL_C_IN_IMPORT = """
import runpy, signal, sys

class Interrupter:
    def find_spec(self, name, *_):
        if name == {module!r}:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise ImportError("initialization failed") from None

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Interrupter())
sys.argv = ["shadowbox", "detect", "README.md"]
runpy.{entry}, run_name="__main__")
"""


@pytest.mark.parametrize(
    ("entry", "module"),
    [
        ("run_path('main.py'", "shadowbox.first_run.bootstrap"),
        ("run_module('shadowbox'", "shadowbox.arguments"),
        ("run_module('shadowbox'", "numpy"),
        ("run_module('shadowbox'", "cv2"),
    ],
)
def test_ctrl_c_during_an_import_ends_the_program_quietly(entry, module):
    assert run_python(CTRL_C_IN_IMPORT.format(entry=entry, module=module)) == (130, "", "")


def test_ctrl_c_outside_any_command_ends_the_program_quietly():
    code = """
import signal
from shadowbox.shutdown import quieten_ctrl_c
signal.signal(signal.SIGINT, signal.default_int_handler)
quieten_ctrl_c()
signal.raise_signal(signal.SIGINT)
"""
    assert run_python(code) == (130, "", "")
