import errno
import re

import pytest

from shadowbox.commands.doctor import Finding, doctor, judge_crowd, run_check
from shadowbox.settings.schema import Settings
from shadowbox.vision.crowd_camera import faces_in_time
from tests.support.cameras import write_portrait_video
from tests.support.lan import LOOPBACK, free_udp_port


def test_it_measures_and_a_failure_is_exit_1(loader, capsys, tmp_path):
    settings = Settings(bind=LOOPBACK, discovery_port=free_udp_port())
    video = write_portrait_video(tmp_path / "still.mp4")
    assert doctor(settings, tmp_path / "c.toml", [video, "gone.mp4"]) == 1
    out = capsys.readouterr().out
    for line in (
        r"still.mp4: 512x600 at \d+ fps",
        r"FAIL +camera +Cannot read",
        r"Finding a face takes \d+\.\d ms",
        r"This computer can read .* \d faces in time",
        "OK +sound",
        "Finding games works",
        r"(?m)^Log: .*shadowbox\.log$",
    ):
        assert re.search(line, out)


@pytest.mark.parametrize(
    ("read_s", "threads", "says"),
    [
        (0.012, 2, "a full crowd of 6"),
        (0.035, 2, "about 3"),
        (0.035, 4, "a full crowd of 6"),
        (0.1, 1, "fewer than 2"),
    ],
)
def test_it_says_how_many_faces_can_be_read_in_time(read_s, threads, says):
    finding = judge_crowd(faces_in_time(read_s, threads))
    assert f"can read {says} faces in time" in finding.text
    assert finding.worry == ("full" not in says)


def test_a_full_disk_is_not_taken_for_a_failed_check(monkeypatch):
    class FullDisk:
        def write(self, text):
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr("sys.stdout", FullDisk())
        run_check("sound", lambda: iter([Finding("Fine.")]))
