"""`doctor`: checks what the game needs, with measurements, and says how to fix what fails."""

import platform
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from pathlib import Path

from shadowbox import __version__, clock, log
from shadowbox.camera.devices import Driver
from shadowbox.camera.picture import Frame, Shows
from shadowbox.camera.pool import CameraPool, CameraSource
from shadowbox.commands.terminal import show_download
from shadowbox.errors import ShadowboxError
from shadowbox.game.crowd import FEWEST, MOST
from shadowbox.game.names import printable
from shadowbox.libraries import reinstall_advice
from shadowbox.net import advice
from shadowbox.net.discovery import Beacon, Browser
from shadowbox.net.interfaces import shown_addresses
from shadowbox.net.listener import Listener
from shadowbox.net.wire.messages import Offer
from shadowbox.settings import profile
from shadowbox.settings.schema import Settings
from shadowbox.vision.crowd_camera import faces_in_time, reading_threads
from shadowbox.vision.loader import TrackerLoader, sample_portrait

_LOOPBACK = "127.0.0.1"
_MEASURE_S = 2.0
_SLOW_FPS = 14
_SLOW_TRACKING_S = 1 / 15
_TIMED_FRAMES = 20


@dataclass(frozen=True)
class Finding:
    text: str
    worry: bool = False


Check = Callable[[], Iterator[Finding]]


def doctor(settings: Settings, config: Path, sources: Sequence[str]) -> int:
    print(f"Shadowbox {__version__}, Python {platform.python_version()}, {platform.platform()}")
    files = {"Settings": config, "Profile": profile.default_path(), "Log": log.default_path()}
    for label, path in files.items():
        print(printable(f"{label}: {path}"))
    loader = TrackerLoader(settings.model)
    loader.on_progress = show_download
    with closing(CameraPool(Driver(settings.camera_backend))) as pool:
        checks: list[tuple[str, Check]] = [
            *_camera_checks(pool, sources),
            ("tracking", partial(check_tracking, loader)),
            ("sound", check_sound),
            ("network", partial(check_network, settings)),
        ]
        failures = sum(not run_check(name, check) for name, check in checks)
    return int(failures > 0)


def run_check(name: str, check: Check) -> bool:
    try:
        for finding in check():
            print(
                f"{'WARN' if finding.worry else 'OK':5} {name:9}",
                printable(finding.text),
                flush=True,
            )
    except ShadowboxError as error:
        print(f"FAIL  {name:9}", printable(str(error)), flush=True)
        return False
    return True


def _camera_checks(pool: CameraPool, sources: Sequence[str]) -> list[tuple[str, Check]]:
    def check(wanted: str) -> Iterator[Finding]:
        if source := pool.resolve_now(wanted):
            yield measure_camera(pool, source)

    if not sources:
        pool.refresh(wait=True)
        sources = [camera.name for camera in pool.cameras or []] or [""]
    return [("camera", partial(check, source)) for source in sources]


def measure_camera(pool: CameraPool, source: CameraSource) -> Finding:
    feed = pool.open(source)
    frames: list[float] = []
    frame: Frame | None = None
    try:
        while frame is None or frames[-1] - frames[0] < _MEASURE_S:
            pool.poll(feed, pool.clock())
            if feed.problem and feed.still:
                # An idle virtual camera is not a fault.
                return Finding(feed.problem, worry=True)
            if feed.problem:
                raise ShadowboxError(feed.problem)
            if newer := feed.wait_for_newer(frame, 0.05):
                frame = newer
                frames.append(newer.time)
    finally:
        pool.release(feed)
    fps = (len(frames) - 1) / (frames[-1] - frames[0])
    height, width = frame.image.shape[:2]
    text = f"{source.name}: {width}x{height} at {fps:.0f} fps."
    if feed.colour.verdict is Shows.DARK:
        return Finding(f"{text} It is dark: uncover the lens, or add light.", worry=True)
    if feed.colour.verdict is Shows.GREY:
        return Finding(f"{text} It has no colour, so it may be an infrared camera.", worry=True)
    if fps < _SLOW_FPS:
        return Finding(f"{text} Quick turns may be missed; more light usually helps.", worry=True)
    return Finding(text)


def check_tracking(loader: TrackerLoader) -> Iterator[Finding]:
    with closing(loader.tracker()) as tracker:
        from shadowbox.vision import mediapipe_trackers as trackers

        model = "the Face Landmarker model" if trackers.NEEDS_MODEL else "its built-in model"
        yield Finding(f"MediaPipe {_mediapipe_release()} with {model}.")
        portrait, seconds = sample_portrait(), []
        for index in range(_TIMED_FRAMES):
            start = clock.now()
            if portrait is None or tracker.landmarks(portrait, index / 30) is None:
                raise ShadowboxError(f"No face was found in the test picture. {reinstall_advice()}")
            seconds.append(clock.now() - start)
    median_s = statistics.median(seconds)
    slow = median_s > _SLOW_TRACKING_S
    fix = " That is slow: plug the laptop in and close other programs." if slow else ""
    yield Finding(f"Finding a face takes {median_s * 1000:.1f} ms a frame.{fix}", worry=slow)
    yield judge_crowd(faces_in_time(median_s, reading_threads()))


def judge_crowd(faces: int) -> Finding:
    if faces == MOST:
        return Finding(f"This computer can read a full crowd of {MOST} faces in time.")
    how_many = f"about {faces}" if faces >= FEWEST else f"fewer than {FEWEST}"
    return Finding(
        f"This computer can read {how_many} faces in time. With more, a crowd waits longer for "
        "each reveal. Plug the laptop in and close other programs.",
        worry=True,
    )


def _mediapipe_release() -> str:
    try:
        return metadata.version("mediapipe")
    except metadata.PackageNotFoundError:  # A double-click build may leave the metadata out.
        return "(built in)"


def check_sound() -> Iterator[Finding]:
    from shadowbox.ui.audio.sound import Sound

    with closing(Sound()) as sound:
        sound.start()
        if sound.problem:
            yield Finding(f"{sound.problem} The game will be silent.", worry=True)
        else:
            yield Finding("The audio device opened.")


def check_network(settings: Settings) -> Iterator[Finding]:
    addresses = shown_addresses(settings.bind)
    if addresses[0].startswith("127."):
        yield Finding(
            "Only this computer can be reached. For LAN play, join a network.", worry=True
        )
    else:
        yield Finding(f"This computer is {' or '.join(addresses)}.")
    # This listens on loopback, since listening on the LAN would raise a firewall prompt.
    with closing(Listener(settings.port, _LOOPBACK)) as listener:
        moved = settings.port not in (0, listener.port)
        state = f"is taken, so hosting will use {listener.port}" if moved else "is free"
        yield Finding(f"TCP port {settings.port} {state}.", worry=moved)
    if not _discovery_finds_own_beacon(settings.discovery_port):
        raise ShadowboxError(
            f"Finding games does not work on UDP port {settings.discovery_port}. "
            "Join by address, or change discovery_port on both computers."
        )
    fix = advice.firewall_fix(sys.platform, settings.port, settings.discovery_port)
    yield Finding(f"Finding games works on this computer. If a friend cannot see you: {fix}")


def _discovery_finds_own_beacon(port: int) -> bool:
    offer = Offer("doctor", "Doctor", 1, "", 0, busy=True)
    with closing(Beacon(port, _LOOPBACK)) as beacon, closing(Browser(port, _LOOPBACK)) as browser:
        give_up_at = clock.now() + 1.0
        while (now := clock.now()) < give_up_at:
            if any(host.offer.id == offer.id for host in browser.poll(now)):
                return True
            beacon.answer(offer, now)
            time.sleep(0.005)
    return False
