"""The real OpenCV and enumerator, on V4L2 cameras made in user space."""

import pytest

from tests.support.videos import labelled_moves
from tests.support.virtual_cameras import VirtualCameras, build_device, until

pytestmark = [pytest.mark.slow, pytest.mark.linux]


@pytest.fixture(scope="module")
def device(tmp_path_factory, clip):
    return build_device(tmp_path_factory.mktemp("device"), clip("normal", "011"))


@pytest.fixture
def cameras(tmp_path, device):
    return VirtualCameras(tmp_path, device)


def until_widths(watcher, *widths):
    return until(watcher, lambda report: report["widths"] == list(widths))


def test_a_match_is_played_quietly_on_a_camera_that_pads_its_jpegs(cameras, tmp_path):
    cameras.plug(0, "padded")
    flags = "--headless", "--fast", "--json", "--wins", 1, "--seed", 1
    with cameras.run("practice", *flags, "--camera", cameras.link(0)) as game:
        assert game.finish()[-1]["reason"] == "score"
    log = (tmp_path / "log/shadowbox.log").read_text()
    assert "Opened Webcam with v4l2" in log and "The picture from Webcam is now: colour" in log


def test_each_turn_of_the_head_is_read(cameras, clip):
    cameras.plug(0)
    unread = {move["direction"] for move in labelled_moves(clip("normal", "011"))}
    with cameras.run("detect", "--json", 0) as game:
        for _ in range(20):  # The clip loops, so a busy machine gets several chances.
            if unread:
                unread.discard(game.next(None, timeout_s=120)["direction"])
    assert not unread


@pytest.mark.parametrize(
    ("words", "widths"),
    [([""], [1280]), (["uncompressed"], [640]), (["narrow-bus", "narrow-bus"], [640, 640])],
)
def test_the_size_is_the_largest_that_the_camera_and_the_bus_allow(cameras, words, widths):
    for at, behaviour in enumerate(words):
        cameras.plug(2 * at, behaviour)
    with cameras.watch(*range(0, 2 * len(words), 2)) as watcher:
        until_widths(watcher, *widths)


def test_twins_keep_their_players_when_a_replug_exchanges_their_numbers(cameras):
    cameras.plug(0, "vga", port=1)
    cameras.plug(2, port=2)
    with cameras.watch("Webcam", "Webcam #2") as watcher:
        until_widths(watcher, 640, 1280)
        cameras.unplug(0)
        cameras.unplug(2)
        until(watcher, lambda report: all("not connected" in p for p in report["problems"]))
        cameras.plug(0, port=2)
        assert until(watcher, lambda report: any(report["widths"]))["widths"] == [0, 1280]
        cameras.plug(2, "vga", port=1)
        until_widths(watcher, 640, 1280)


def test_a_hung_stream_resumes_well_within_a_players_allowance(cameras):
    cameras.plug(0, "vga")
    with cameras.watch(0) as watcher:
        until_widths(watcher, 640)
        cameras.behave(0, "vga hung")
        stopped = until_widths(watcher, 0)
        cameras.behave(0, "vga")
        assert until_widths(watcher, 640)["time"] - stopped["time"] < 8  # OpenCV's own wait is 10.


def test_a_first_frame_may_take_longer_than_a_read_waits(cameras):
    cameras.plug(0, "slow-start")
    with cameras.watch(0) as watcher:
        until(watcher, lambda report: any(report["widths"]))
    assert not any(problem for report in watcher.events for problem in report["problems"])


@pytest.mark.parametrize(
    ("words", "source", "said"),
    [
        ("busy", 0, "in use by another program"),
        ("forbidden", 0, "usermod"),
        ("", 1, "gives no pictures"),
        ("", 6, "not connected"),
        ("", "/dev/v4l/by-id/gone", "not connected"),
    ],
)
def test_each_refusal_names_its_cause_and_the_camera_is_listed_once(cameras, words, source, said):
    cameras.plug(0, words)
    with cameras.watch(source) as watcher:
        report = until(watcher, lambda report: any(report["problems"]))
    assert said in report["problems"][0]
    assert report["listed"] == ["Webcam"]
