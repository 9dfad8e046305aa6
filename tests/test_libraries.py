import subprocess
import sys

import pytest

from shadowbox.libraries import load_failure
from tests.support.shared import ROOT


@pytest.mark.parametrize(
    ("module", "platform", "python", "words"),
    [
        ("cv2", "linux", (3, 11), "libgl1"),
        ("cv2", "win32", (3, 13), "Media Feature Pack"),
        ("mediapipe", "win32", (3, 12), "Python 3.13 or later"),
        ("mediapipe", "darwin", (3, 13), "install Python 3.12"),
        ("mediapipe", "darwin", (3, 12), "macOS 14.5"),
        ("pygame", "win32", (3, 13), "Reinstall"),
    ],
)
def test_each_library_has_its_own_fix(module, platform, python, words):
    assert words in load_failure(module, ImportError("no\nmore"), platform, python)


def run_with_broken(library, folder, *arguments):
    """A fresh process in which importing `library` raises."""
    (folder / library).mkdir()
    error = "ImportError" if library == "pygame" else "RuntimeError"
    (folder / library / "__init__.py").write_text(f"raise {error}('it is broken')")
    script = (
        f"import sys; sys.path.insert(0, {str(folder)!r})\n"
        "from shadowbox import cli; sys.exit(cli.main(sys.argv[1:]))"
    )
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.usefixtures("loader")
def test_head_tracking_needs_no_audio(tmp_path):
    from shadowbox.vision.loader import sample_portrait
    from tests.support.videos import write_video

    video = write_video(tmp_path / "still.mp4", [sample_portrait()] * 20, 15)
    run = run_with_broken("sounddevice", tmp_path, "detect", video)
    assert (run.returncode, run.stderr) == (0, "")


@pytest.mark.parametrize(
    ("library", "arguments"),
    [
        ("mediapipe", ["detect", __file__]),
        ("cv2", ["detect", __file__]),
        ("pygame", ["practice", "--autoplay"]),
    ],
)
def test_a_library_that_will_not_load_is_one_plain_line(tmp_path, library, arguments):
    run = run_with_broken(library, tmp_path, *arguments)
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert "cannot load" in run.stderr
