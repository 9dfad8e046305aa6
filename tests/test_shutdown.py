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
    command = [sys.executable, "-c", GAME.format(code=code, while_waiting=while_waiting)]
    run = subprocess.run(command, cwd=ROOT, input="", capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stderr) == (code, "")
    return run.stdout.splitlines()


@pytest.mark.parametrize("code", [0, 1])
def test_a_busy_thread_finishes_before_the_process_ends(code):
    assert lines_printed(code, FINISH_LATE) == ["played", "finished", "shut down normally"]


def test_a_game_stopped_by_ctrl_c_waits_for_its_threads_but_skips_the_normal_shutdown():
    assert lines_printed(130, FINISH_LATE) == ["played", "finished"]


@pytest.mark.parametrize("while_waiting", ["pass", "raise KeyboardInterrupt"])
def test_a_stuck_thread_is_left_after_three_seconds_or_on_ctrl_c(while_waiting):
    assert lines_printed(2, while_waiting) == ["played"]
