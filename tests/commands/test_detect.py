import json

import numpy as np
import pytest

from shadowbox.camera.picture import widened
from shadowbox.camera.pool import CameraPool
from shadowbox.camera.video_file import file_frames
from shadowbox.commands import detect as command
from shadowbox.commands.detect import detect
from shadowbox.commands.event_log import EventLog
from shadowbox.errors import UsageError
from shadowbox.settings.schema import Settings
from shadowbox.vision.loader import sample_portrait
from shadowbox.vision.pipeline import HeadPipeline
from tests.support.cameras import FakeCamera, FakeCapture, FakeDriver, write_portrait_video
from tests.support.faces import Sitter
from tests.support.videos import labelled_moves, write_video
from tests.vision.test_recording import RecordedReader, saved


def run(*sources):
    return detect(list(map(str, sources)), Settings(), EventLog(as_json=True))


def write_empty_room(path, fps):
    return write_video(path, [np.full((120, 160, 3), 120, np.uint8)] * 5, fps)


def test_keys_are_refused():
    with pytest.raises(UsageError, match="not keys"):
        run("keys")


def test_it_goes_on_past_bad_files(loader, capsys, tmp_path):
    (junk := tmp_path / "junk.mp4").write_text("not a video")
    gone, empty = tmp_path / "gone.mp4", write_empty_room(tmp_path / "empty.mp4", 15)
    assert run(junk, gone, empty) == 1
    first, second, third = capsys.readouterr().err.splitlines()
    assert first == f"{junk} is not a video that can be played. Try an MP4 file."
    assert second.startswith(f"Cannot read the video {gone}")
    assert third == f"{empty}: no face held still for a second, so nothing could be read."


@pytest.mark.parametrize(("fps", "slow"), [(1, True), (15, False)])
def test_a_very_slow_file_is_called_so(loader, capsys, tmp_path, fps, slow):
    assert run(write_portrait_video(tmp_path / "still.mp4", fps=fps)) == 0
    err = capsys.readouterr().err
    assert "1.0 frames a second is too slow" in err if slow else err == ""


def test_a_faceless_camera_at_one_frame_a_second_is_called_both(loader, clock, monkeypatch):
    said, read, start = [], FakeCapture.read, clock()

    def read_slowly(capture):
        clock.advance(1)
        return read(capture)

    def warn(words):
        said.append(words)
        if len(said) == 3:
            raise KeyboardInterrupt

    def now():
        assert clock() - start < 20_000, said
        return clock()

    monkeypatch.setattr(FakeCapture, "read", read_slowly)
    monkeypatch.setattr("shadowbox.clock.now", now)
    monkeypatch.setattr(command, "warn", warn)
    driver = FakeDriver(FakeCamera(0, "Cam"))
    monkeypatch.setattr(command, "CameraPool", lambda _: CameraPool(driver, clock))
    with pytest.raises(KeyboardInterrupt):
        run("Cam")
    assert said[1].startswith("Cam: 1.0 frames a second is too slow")
    assert said[2].startswith("Cam: no face has held still")


def test_each_move_is_printed(loader, clip, capsys):
    path = clip("normal", "011")
    assert run(path) == 0
    reads = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    for read, label in zip(reads, labelled_moves(path), strict=True):
        assert (read["source"], read["direction"]) == (str(path), label["direction"])
        assert 0 < read["t"] - label["onset"] < 0.3


@pytest.mark.slow
def test_a_crowd_has_a_number_and_a_place_for_each_face(loader, clip, tmp_path, capsys):
    paths = clip("normal", "011"), clip("normal", "032")
    pairs = zip(*map(file_frames, paths), strict=False)
    both = write_video(tmp_path / "two.mp4", [np.hstack([a.image, b.image]) for a, b in pairs], 30)
    assert detect([str(both)], Settings(), EventLog(as_json=True), crowd=True) == 0
    reads = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    for path, x in zip(paths, (0.25, 0.75), strict=True):
        theirs = [read for read in reads if abs(read["x"] - x) < 0.1 and 0.3 < read["y"] < 0.7]
        wanted = [label["direction"] for label in labelled_moves(path)]
        assert [read["direction"] for read in theirs] == wanted
        assert len({read["face"] for read in theirs}) == 1
    assert len({read["face"] for read in reads}) == 2


def test_a_recording_is_refused_as_a_crowd():
    with pytest.raises(UsageError, match="without --crowd"):
        detect(["head.json"], Settings(), EventLog(as_json=True), crowd=True)


@pytest.fixture
def recorded(tmp_path, monkeypatch):
    monkeypatch.setattr(command.TrackerLoader, "tracker", lambda _: pytest.fail("needs MediaPipe"))
    sitter = Sitter(reader=RecordedReader())
    sitter.turn("left")
    sitter.turn("up")
    return saved(sitter, tmp_path)


def test_a_recording_is_replayed_and_a_different_read_is_pointed_out(recorded, capsys):
    assert run(recorded) == 0
    out, err = capsys.readouterr()
    assert [json.loads(line)["direction"] for line in out.splitlines()] == ["left", "up"]
    assert err == ""
    recorded.write_text(recorded.read_text().replace('"read":"up"', '"read":"down"'))
    assert run(recorded) == 0
    again, err = capsys.readouterr()
    assert again == out
    assert "Only then: down at" in err and "Only now: up at" in err and "left at" not in err


def test_it_goes_on_past_bad_recordings(recorded, capsys, tmp_path):
    good = recorded.read_bytes()
    bad = [
        (good[:999], "is damaged"),
        (b'{"format":"\xff"}', "is damaged"),
        (b'{"a":' + b"[" * 100_000, "is damaged"),
        (good + b" " * 8_000_000, "too big"),
        (b'{"format":"shadowbox-recording","version":2,"frames":7}', "newer Shadowbox"),
        (None, "Cannot read the recording"),
    ]
    paths = [tmp_path / f"{index}.json" for index in range(len(bad))]
    for path, (data, _) in zip(paths, bad, strict=True):
        if data:
            path.write_bytes(data)
    assert run(*paths, recorded) == 1
    out, err = capsys.readouterr()
    assert len(out.splitlines()) == 2
    for line, (_, words) in zip(err.splitlines(), bad, strict=True):
        assert words in line


@pytest.mark.linux
def test_a_name_that_is_not_utf_8_is_read_and_printed_as_valid_text(loader, capsys, tmp_path):
    write_portrait_video(plain := tmp_path / "plain.mp4")
    odd = plain.rename(tmp_path / "caf\udce9.mp4")
    assert run(odd) == 0
    EventLog(as_json=True).say("", source=odd.name)
    assert capsys.readouterr() == ('{"source": "caf?.mp4"}\n', "")


@pytest.mark.parametrize("stretch", [1, 4 / 3])
def test_a_stretch_with_no_tag_is_undone(loader, monkeypatch, tmp_path, stretch):
    portrait, widths, see = sample_portrait(), [], HeadPipeline.see

    def measure_and_see(pipeline, picture, time):
        widths.append(picture.shape[1])
        return see(pipeline, picture, time)

    monkeypatch.setattr(HeadPipeline, "see", measure_and_see)
    run(write_video(tmp_path / "a.mp4", [widened(portrait, stretch, False)] * 12, 15))
    assert widths[-1] == pytest.approx(portrait.shape[1], rel=0.12 if stretch != 1 else 0)
