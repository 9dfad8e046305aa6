"""Each way that real cameras misbehave, against the real driver, pool and feed."""

import threading

import pytest

from shadowbox.camera.devices import find_camera
from shadowbox.camera.feed import OPEN_TIMEOUT_S
from shadowbox.camera.picture import Shows, colourless
from shadowbox.camera.pool import CameraPool
from shadowbox.camera.sources import video_path
from shadowbox.commands.doctor import measure_camera
from shadowbox.errors import ShadowboxError
from tests.support.cameras import FakeCamera, FakeCapture, FakeDriver
from tests.support.clock import eventually

WIDTH, HEIGHT, FORMAT = 3, 4, 6


class Bench:
    def __init__(self, clock, *cameras, **options):
        self.clock = clock
        self.driver = FakeDriver(*cameras, clock=clock, **options)
        self.pool = CameraPool(self.driver, clock)
        self.pool.refresh(wait=True)
        self.feeds = []

    def open(self, *indices):
        self.feeds += [self.pool.open(self.pool.cameras[index]) for index in indices]
        return self.feeds[-1]

    def poll(self, seconds=0.0):
        now = self.clock.advance(seconds)
        for feed in self.feeds:
            self.pool.poll(feed, now)

    def until(self, condition):
        """Time passes in steps, and each step gives every working camera time to deliver."""

        def stepped():
            self.poll(0.25)
            for feed in self.feeds:
                feed.wait_for_newer(feed.frame, 0.03)
            return condition()

        eventually(stepped)

    def until_live(self):
        self.until(lambda: all(feed.live(self.clock()) for feed in self.feeds))
        self.poll()

    def close(self):
        self.driver.unblock()
        self.pool.close()


@pytest.fixture
def bench(clock):
    made = []
    yield lambda *cameras, **options: (made.append(Bench(clock, *cameras, **options)), made[-1])[1]
    for one in made:
        one.close()


@pytest.mark.parametrize(
    ("backend", "order"),
    [
        ("v4l2", [FORMAT, WIDTH, HEIGHT]),
        ("dshow", [WIDTH, HEIGHT, FORMAT]),
        ("msmf", [WIDTH, HEIGHT]),
    ],
)
def test_settings_go_in_the_order_that_each_backend_needs(backend, order):
    driver = FakeDriver(FakeCamera(0, "Cam"), backend=backend)
    driver.open(driver.cameras(backend)[0], backend, (640, 480)).close()
    driver.preset = {WIDTH: 640, HEIGHT: 480}
    driver.open(driver.cameras(backend)[0], backend, (640, 480))
    assert [capture.sets for capture in driver.captures] == [
        order,
        [s for s in order if s == FORMAT],
    ]


def test_a_slow_open_blocks_nobody(bench):
    camera = FakeCamera(0, "Cam")
    camera.opening.clear()
    desk = bench(camera)
    feed = desk.open(0)
    for _ in range(15):
        desk.poll(1)
    assert (feed.frame, feed.problem) == (None, None)
    camera.opening.set()
    desk.until_live()
    assert desk.driver.captures[0].thread is not threading.current_thread()


def test_an_open_that_never_returns_is_reported(bench):
    camera = FakeCamera(0, "Cam")
    camera.opening.clear()
    desk = bench(camera)
    feed = desk.open(0)
    desk.poll()
    desk.poll(OPEN_TIMEOUT_S + 1)
    assert "gives no picture" in feed.problem


@pytest.mark.parametrize("reads", ["nothing", "repeats", "blocks"])
def test_a_camera_that_opens_and_gives_nothing_is_reported_after_its_warm_up(bench, clock, reads):
    camera = FakeCamera(0, "Cam", reads=reads)
    desk, start = bench(camera), clock()
    feed = desk.open(0)
    desk.until(lambda: feed.problem)
    assert "Close video calls" in feed.problem
    assert clock() - start >= 3
    camera.reads = "frames"
    desk.until_live()
    assert feed.problem is None


@pytest.mark.parametrize("reads", ["nothing", "repeats", "blocks"])
def test_an_unplug_is_noticed_and_a_replug_under_a_new_number_resumes(bench, clock, reads):
    camera = FakeCamera(0, "Cam", "/dev/video0")
    desk = bench(camera, FakeCamera(2, "Other", "/dev/video2"))
    feed = desk.open(0)
    desk.until_live()
    camera.reads = reads
    desk.until(lambda: not feed.live(clock()))
    camera.plugged = False
    desk.until(lambda: feed.problem)
    assert "resume by itself" in feed.problem
    desk.driver.attached.append(replugged := FakeCamera(4, "Cam", "/dev/video4"))
    desk.until_live()
    assert desk.driver.captures[-1].camera is replugged


def test_an_unplugged_camera_does_not_take_its_twins_picture(bench):
    first, twin = FakeCamera(0, "Cam", "/dev/video0"), FakeCamera(2, "Cam", "/dev/video2")
    desk = bench(first, twin)
    assert [camera.name for camera in desk.pool.cameras] == ["Cam", "Cam #2"]
    desk.open(0, 1)
    desk.until_live()
    first.plugged = False
    until = desk.clock() + 6
    desk.until(lambda: desk.clock() > until and desk.feeds[1].live(desk.clock()))
    assert [feed.live(desk.clock()) for feed in desk.feeds] == [False, True]


def test_windows_falls_back_to_the_other_backend_for_both_cameras(bench):
    desk = bench(FakeCamera(0, "New"), FakeCamera(1, "Old", backends=("dshow",)), platform="win32")
    desk.open(0, 1)
    desk.until(lambda: [c.backend for c in desk.driver.captures if c.open] == ["dshow", "dshow"])
    desk.until_live()


def test_two_cameras_over_bandwidth_both_drop_to_the_small_size(bench):
    desk = bench(FakeCamera(0, "A"), FakeCamera(2, "B"))
    desk.driver.bus_pixels = 640 * 480
    desk.open(0, 1)
    desk.until(lambda: [c.properties[WIDTH] for c in desk.driver.captures if c.open] == [320, 320])
    desk.until_live()


def test_two_cameras_that_cannot_share_a_bus_get_advice(bench):
    desk = bench(FakeCamera(0, "A"), FakeCamera(2, "B", reads="nothing"))
    feed = desk.open(0, 1)
    desk.until(lambda: feed.problem and desk.feeds[0].live(desk.clock()))
    assert "ports on different sides" in feed.problem


@pytest.mark.parametrize(
    ("platform", "advice"),
    [
        ("darwin", "Privacy & Security > Camera"),
        ("win32", "Privacy & security > Camera"),
        ("linux", "usermod"),
    ],
)
def test_a_refused_permission_names_the_setting_and_is_retried(bench, platform, advice):
    camera = FakeCamera(0, "Cam", allowed=False)
    desk = bench(camera, platform=platform)
    feed = desk.open(0)
    desk.until(lambda: feed.problem)
    assert advice in feed.problem
    assert (desk.driver.captures[0].thread is threading.current_thread()) == (platform == "darwin")
    camera.allowed = True
    desk.until_live()


def test_the_same_camera_twice_is_opened_once_and_closed_by_the_last_user(bench):
    desk = bench(FakeCamera(0, "Cam"))
    desk.open(0, 0)
    desk.until_live()
    [capture] = desk.driver.captures
    desk.pool.release(desk.feeds[0])
    assert capture.open
    desk.pool.release(desk.feeds[1])
    eventually(lambda: not capture.open)


def test_a_colourless_camera_is_ranked_last(bench):
    desk = bench(FakeCamera(0, "Login", colour=False), FakeCamera(2, "Webcam"))
    desk.open(0)
    desk.until(lambda: desk.pool.shows(desk.feeds[0].source) is Shows.GREY)
    assert [camera.name for camera in desk.pool.cameras] == ["Webcam", "Login"]


def test_an_infrared_name_cut_short_by_linux_is_ranked_last(bench):
    names = "Integrated Camera: Integrated IR Camera", "Integrated Camera: Integrated Camera"
    desk = bench(FakeCamera(0, names[0]), FakeCamera(2, names[1]))
    assert [camera.name[-3:] for camera in desk.pool.cameras] == ["d C", "d I"]


@pytest.mark.parametrize(
    ("start", "meanwhile"), [({"dark_frames": 10**9}, Shows.DARK), ({"colour": False}, Shows.GREY)]
)
def test_a_dark_or_grey_start_is_not_held_against_a_webcam(bench, start, meanwhile):
    desk = bench(camera := FakeCamera(0, "Webcam", **start))
    listed = desk.open(0).source
    desk.until(lambda: desk.pool.shows(listed) is not Shows.UNKNOWN)
    assert desk.pool.shows(listed) is meanwhile
    camera.dark_frames, camera.colour = 0, True
    desk.until(lambda: desk.pool.shows(listed) is Shows.COLOUR)


def pick_from_previews(desk):
    previews = desk.feeds = [desk.pool.open(camera, preview=True) for camera in desk.pool.cameras]
    desk.until_live()
    desk.feeds = [desk.pool.open(camera) for camera in desk.pool.cameras]
    for preview in previews:
        desk.pool.release(preview)
    desk.poll(1)


def test_two_cameras_picked_from_previews_still_drop_to_the_small_size(bench):
    desk = bench(FakeCamera(0, "A"), FakeCamera(2, "B"))
    desk.driver.bus_pixels = 640 * 480
    pick_from_previews(desk)
    desk.until_live()
    assert [c.properties[WIDTH] for c in desk.driver.captures if c.open] == [320, 320]


def test_a_camera_picked_from_its_preview_still_falls_back_to_the_other_backend(bench, monkeypatch):
    monkeypatch.setattr(
        FakeCapture, "_starved", lambda c: c.backend == "msmf" and c.properties[WIDTH] > 320
    )
    desk = bench(FakeCamera(0, "A"), platform="win32")
    pick_from_previews(desk)
    desk.until_live()
    assert [c.backend for c in desk.driver.captures if c.open] == ["dshow"]


@pytest.mark.parametrize("backend", ["v4l2", "dshow"])
@pytest.mark.parametrize("how", ["picked", "released"])
def test_a_camera_is_not_reopened_until_its_old_handle_has_closed(bench, backend, how):
    desk = bench(camera := FakeCamera(0, "Cam"), backend=backend)
    desk.feeds = [old := desk.pool.open(desk.pool.cameras[0], preview=True)]
    desk.until_live()
    camera.closing.clear()
    if how == "released":
        desk.pool.release(desk.feeds.pop())
    feed, until = desk.open(0), desk.clock() + 3
    desk.until(lambda: desk.clock() > until)
    assert old.closing and len(desk.driver.captures) == 1
    camera.closing.set()
    desk.until_live()
    assert [c.overlapped for c in desk.driver.captures] == [False, False]
    assert feed.problem is None


def test_releasing_a_camera_does_not_wait_for_its_thread(bench, monkeypatch):
    desk = bench(FakeCamera(0, "Cam"))
    feed, joined = desk.open(0), []
    desk.until_live()
    with monkeypatch.context() as patch:
        patch.setattr(threading.Thread, "join", lambda *call: joined.append(call))
        desk.pool.release(feed)
    assert joined == []


@pytest.mark.parametrize("meanwhile", ["blocks", "nothing", "black"])
def test_a_slow_first_frame_is_waited_for_without_complaint(bench, meanwhile):
    desk = bench(FakeCamera(0, "Cam", first_frame_s=9, until_first_frame=meanwhile))
    feed = desk.open(0)
    desk.until(lambda: feed.frame or feed.problem)
    assert (feed.problem, len(desk.driver.captures)) == (None, 1)


def test_a_retry_waits_longer_for_the_first_frame(bench):
    desk = bench(FakeCamera(0, "Cam", first_frame_s=16, until_first_frame="nothing"))
    desk.open(0)
    desk.until_live()
    assert len(desk.driver.captures) == 2


@pytest.fixture
def time_passes_with_reads(clock, monkeypatch):
    read = FakeCapture.read
    monkeypatch.setattr(FakeCapture, "read", lambda c: (clock.advance(0.05), read(c))[1])


def test_doctor_only_warns_of_a_still_card(bench, time_passes_with_reads):
    pool = bench(FakeCamera(0, "OBS", reads="repeats")).pool
    finding = measure_camera(pool, pool.cameras[0])
    assert finding.worry and "one still picture" in finding.text


def test_sources_by_number_name_and_file():
    cameras = FakeDriver(FakeCamera(0, "HD Webcam"), FakeCamera(2, "USB Webcam")).cameras("v4l2")
    assert [find_camera(source, cameras).index for source in ("2", "/dev/video2", "usb", "7")] == [
        2,
        2,
        2,
        7,
    ]
    with pytest.raises(ShadowboxError, match=r"several.*0 \(HD Webcam\), 2"):
        find_camera("webcam", cameras)
    assert [bool(video_path(s)) for s in ("gone.MP4", "./x", "C:\\x", "USB 2.0", "0", "keys")] == [
        True
    ] * 3 + [False] * 3


def open_widths(desk):
    return [capture.properties[WIDTH] for capture in desk.driver.captures if capture.open]


@pytest.mark.parametrize(
    ("fps", "width"),
    [
        ({}, 1280),
        ({1280: 10}, 640),
        ({1280: 3, 640: 8}, 320),
        ({1280: 15, 640: 15, 320: 15}, 1280),  # Dim light slows every size.
    ],
)
@pytest.mark.parametrize("backend", ["v4l2", "msmf", "dshow"])
def test_the_size_steps_down_only_if_that_helps_the_frame_rate(bench, fps, width, backend):
    desk = bench(FakeCamera(0, "Cam", fps=fps), backend=backend)
    feed = desk.open(0)
    desk.until_live()
    assert open_widths(desk) == [width]
    opens = len(desk.driver.captures)
    feed.reopen()
    desk.until(lambda: feed.delivering)
    assert len(desk.driver.captures) == opens + 1, "it was timed again"
    assert not any(capture.overlapped for capture in desk.driver.captures)
    assert open_widths(desk) == [width]


@pytest.mark.parametrize(
    ("bus_pixels", "widths"),
    [(2 * 1280 * 720, [1280, 1280]), (1280 * 720, [640, 640]), (640 * 480, [640])],
)
def test_cameras_get_the_largest_size_that_their_bus_allows(bench, bus_pixels, widths):
    desk = bench(FakeCamera(0, "A"), FakeCamera(2, "B"))
    desk.driver.bus_pixels = bus_pixels
    desk.open(*range(len(widths)))
    desk.until_live()
    assert open_widths(desk) == widths


def test_a_preview_that_does_not_fit_on_the_bus_leaves_the_camera_in_play_alone(bench):
    desk = bench(FakeCamera(0, "A"), FakeCamera(2, "B"))
    desk.driver.bus_pixels = 1280 * 720
    desk.open(0)
    desk.until_live()
    desk.feeds.append(preview := desk.pool.open(desk.pool.cameras[1], preview=True))
    desk.until(lambda: preview.problem)
    assert "USB bus may be full" in preview.problem
    assert desk.driver.captures[0].open


def test_a_busy_camera_does_not_disturb_the_other(bench):
    desk = bench(FakeCamera(0, "A"), busy := FakeCamera(2, "B", busy=True))
    feed = desk.open(0, 1)
    desk.until(lambda: feed.problem)
    busy.busy = False
    desk.until_live()
    assert {capture.properties[WIDTH] for capture in desk.driver.captures if capture.sets} == {1280}


def test_a_dead_camera_that_alternates_two_old_pictures_is_reopened(bench):
    desk = bench(camera := FakeCamera(0, "Cam"), backend="dshow")
    feed = desk.open(0)
    desk.until_live()
    camera.reads = "stale"
    desk.until(lambda: feed.problem)
    camera.reads = "frames"
    desk.until_live()
    assert len(desk.driver.captures) == 2


def test_a_hung_stream_is_reopened_well_within_a_players_allowance(bench, clock):
    desk = bench(camera := FakeCamera(0, "Cam"))
    feed = desk.open(0)
    desk.until_live()
    camera.reads, hung_at = "hangs", clock()
    desk.until(lambda: feed.problem)
    camera.reads = "frames"
    clock.now = hung_at + 6
    eventually(lambda: desk.poll() or feed.delivering)


@pytest.mark.parametrize("preview", [False, True])
def test_a_camera_that_only_directshow_knows_is_listed_and_opens(bench, preview):
    desk = bench(FakeCamera(0, "New"), FakeCamera(0, "Old", listed_by=["dshow"]), platform="win32")
    desk.driver.attached[0].listed_by = ["msmf"]
    assert [(camera.index, camera.name) for camera in desk.pool.cameras] == [(0, "New"), (1, "Old")]
    desk.feeds = [desk.pool.open(desk.pool.resolve("1"), preview)]
    desk.until_live()
    assert [(c.camera.name, c.backend) for c in desk.driver.captures] == [("Old", "dshow")]


def test_twins_keep_their_feeds_when_a_replug_exchanges_their_numbers(bench):
    first = FakeCamera(0, "Cam", "/dev/video0", port="left")
    twin = FakeCamera(2, "Cam", "/dev/video2", port="right", colour=False)
    desk = bench(first, twin)
    desk.open(0, 1)
    desk.until_live()
    first.plugged = twin.plugged = False
    desk.until(lambda: all(feed.problem for feed in desk.feeds))
    first.index, first.path, twin.index, twin.path = twin.index, twin.path, first.index, first.path
    first.plugged = twin.plugged = True
    desk.until_live()
    assert [colourless(feed.frame.image) for feed in desk.feeds] == [False, True]


def test_a_camera_that_pads_its_jpegs_prints_nothing(bench, capfd):
    desk = bench(FakeCamera(0, "Cam", pads_jpegs=True))
    desk.open(0)
    desk.until_live()
    desk.close()
    assert capfd.readouterr().err == ""


def test_without_permission_each_camera_is_listed_once(bench):
    cameras = (
        FakeCamera(n, "Cam", f"/dev/video{n}", allowed=False, metadata_node=True) for n in (0, 2)
    )
    assert [(c.index, c.name) for c in bench(*cameras).pool.cameras] == [(0, "Cam"), (2, "Cam #2")]


@pytest.mark.linux
def test_a_link_to_a_device_names_its_camera(bench, tmp_path):
    (link := tmp_path / "usb-Cam-video-index0").symlink_to("/dev/video2")
    pool = bench(FakeCamera(0, "Other"), FakeCamera(2, "Cam")).pool
    assert pool.resolve(str(link)).name == "Cam"
    with pytest.raises(ShadowboxError, match="gone is not connected"):
        pool.resolve("/dev/v4l/by-id/gone")


@pytest.mark.parametrize(
    ("fault", "source", "said"),
    [
        ({"busy": True}, "0", "Cam is in use by another program"),
        ({"allowed": False}, "0", "not allowed to use Cam"),
        ({}, "1", "Camera 1 is a device that gives no pictures"),
        ({}, "6", "Camera 6 is not connected"),
    ],
)
def test_each_refusal_names_its_cause(bench, fault, source, said):
    desk = bench(FakeCamera(0, "Cam", metadata_node=True, **fault))
    desk.feeds = [feed := desk.pool.open(desk.pool.resolve(source))]
    desk.until(lambda: feed.problem)
    assert said in feed.problem


def test_waiting_for_the_list_does_not_settle_for_one_begun_earlier(clock, monkeypatch):
    driver = FakeDriver(clock=clock)
    pool = CameraPool(driver, clock)
    begun, awaited = threading.Event(), threading.Event()
    join = threading.Thread.join

    def all_cameras():
        if begun.is_set():
            raise ShadowboxError("the later listing")
        begun.set()
        awaited.wait(10)
        return []

    def join_and_release(thread, timeout=None):
        awaited.set()
        join(thread, timeout)

    monkeypatch.setattr(driver, "all_cameras", all_cameras)
    monkeypatch.setattr(threading.Thread, "join", join_and_release)
    pool.refresh()
    assert begun.wait(10)
    pool.refresh(wait=True)
    assert pool.problem == "the later listing"
