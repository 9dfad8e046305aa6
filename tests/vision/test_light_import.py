import subprocess
import sys

import pytest

from tests.support.shared import ROOT

# One thread is held inside a native module's start-up. MediaPipe's own start-up then meets garbage
# whose finalizer lets that thread finish.
OVERLAP = """
import gc, sys, threading
import cv2

begun, inside, go_on = threading.Event(), threading.Event(), threading.Event()
other = threading.Thread(target=__import__, args=["msgspec"], daemon=True)

class Garbage:
    def __init__(self):
        self.cycle = self

    def __del__(self):
        gc.set_threshold(700)
        go_on.set()
        other.join()
        print("overlapped")

def on_import(event, arguments):
    if event != "import":
        return
    native = arguments[1] is not None
    if threading.current_thread() is other:
        if begun.is_set():
            inside.set()
            go_on.wait()
        elif native and arguments[0] == "msgspec._core":
            begun.set()
    elif native and arguments[0].endswith("._framework_bindings"):
        Garbage()
        gc.set_threshold(1)

sys.addaudithook(on_import)
other.start()
assert inside.wait(60)
import shadowbox.vision.mediapipe_trackers
shadowbox.vision.mediapipe_trackers.FaceMesh(detects=False).close()
"""


def run(script):
    command = [sys.executable, "-c", script]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="Later Pythons keep the name per thread.")
def test_mediapipe_loads_while_another_thread_loads_a_native_module():
    ran = run(OVERLAP)
    assert (ran.returncode, ran.stdout) == (0, "overlapped\n"), ran.stderr


def test_a_package_that_fails_is_not_taken_for_one_that_this_release_lacks(tmp_path):
    (tmp_path / "mediapipe/tasks").mkdir(parents=True)
    (tmp_path / "mediapipe/__init__.py").touch()
    (tmp_path / "mediapipe/tasks/__init__.py").write_text("import the_first_cause")
    ran = run(
        f"import sys; sys.path.insert(0, {str(tmp_path)!r})\n"
        "import shadowbox.vision.mediapipe_trackers"
    )
    assert ran.stderr.splitlines()[-1].endswith("No module named 'the_first_cause'")
