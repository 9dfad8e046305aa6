"""Runs the game, with the real OpenCV and enumerator, on the cameras of v4l2_device.c.

The game runs in its own mount and network namespaces, where two ordinary folders are /dev and
/sys/class. A test plugs and unplugs cameras by editing those folders from outside.
"""

import os
import shutil
import subprocess
from pathlib import Path

import cv2
import pytest

from shadowbox.camera.video_file import file_frames
from tests.support.processes import Game

_ENTER = """
folder=$1 library=$2; shift 2
for name in null zero random urandom; do
    touch "$folder/dev/$name"; mount --bind "/dev/$name" "$folder/dev/$name"
done
mount --rbind "$folder/dev" /dev
mount --bind "$folder/sys/class" /sys/class
LD_PRELOAD=$library exec "$@"
"""
WATCHER = ("-m", "tests.support.watch_cameras")


def build_device(folder, clip):
    """Compile the library and unpack `clip` into its pictures, both in `folder`."""
    tools = shutil.which("gcc") and shutil.which("unshare")
    if not tools or not Path("/usr/include/linux/videodev2.h").exists():
        pytest.skip("needs gcc, the Linux headers and unshare, to make a V4L2 device")
    if subprocess.run(["unshare", "-mn", "true"], capture_output=True).returncode:
        pytest.skip("needs root, to give the game a private /dev")
    source, library = Path(__file__).with_name("v4l2_device.c"), folder / "libv4l2.so.0"
    flags = "-O2", "-Wall", "-U_FORTIFY_SOURCE", "-shared", "-fPIC", "-Wl,-soname,libv4l2.so.0"
    subprocess.run(["gcc", *flags, source, "-o", library, "-ldl"], check=True)
    for number, frame in enumerate(file_frames(clip)):
        image = cv2.resize(frame.image, (640, 480))
        image[:32, :32] = number * 8 % 256  # As from a real sensor, no picture repeats.
        small = cv2.resize(image, (320, 240))
        wide = cv2.copyMakeBorder(cv2.resize(image, (960, 720)), 0, 0, 160, 160, 0)
        small.tofile(folder / f"{number}.bgr")
        for picture in small, image, wide:
            cv2.imwrite(str(folder / f"{number}.{picture.shape[1]}.jpg"), picture)
    return folder


class VirtualCameras:
    """A camera behaves as its words say.

    vga: has no 1280x720.            uncompressed: gives 10 fps at 1280x720.
    padded: pads its JPEGs.          narrow-bus: has room for one stream of 1280x720.
    busy: another program has it.    forbidden: the user lacks permission.
    hung: the open stream stops.     slow-start: its first frame takes 5 s.
    """

    def __init__(self, folder, device, python=None):
        self._folder, self._device, self._python = folder, device, python
        self._dev, self._nodes = folder / "dev", folder / "sys/class/video4linux"
        (self._dev / "v4l/by-id").mkdir(parents=True)
        (self._dev / "pictures").symlink_to(device)
        self._nodes.mkdir(parents=True)

    def plug(self, number, words="", port=None):
        """Like a real camera, it has a metadata node at the next number."""
        usb = self._folder / f"sys/usb/1-{number if port is None else port}:1.0"
        usb.mkdir(parents=True, exist_ok=True)
        for node, kind in (number + 1, "metadata"), (number, "camera"):
            entry = self._nodes / f"video{node}"
            entry.mkdir()
            (entry / "name").write_text("Webcam\n")
            (entry / "device").symlink_to(usb)
            (self._dev / "new").write_text(f"{kind} {words}")
            (self._dev / "new").rename(self._dev / f"video{node}")

    def unplug(self, number):
        for node in number, number + 1:
            (self._dev / f"video{node}").unlink()
            shutil.rmtree(self._nodes / f"video{node}")

    def behave(self, number, words):
        (self._dev / f"video{number}").write_text(words)

    def link(self, number):
        (self._dev / "v4l/by-id/usb-Webcam-video-index0").symlink_to(f"../../video{number}")
        return "/dev/v4l/by-id/usb-Webcam-video-index0"

    def run(self, *arguments, entry=("-m", "shadowbox")):
        home = f"XDG_DATA_HOME={self._folder}", f"XDG_CONFIG_HOME={self._folder}"
        enter = "unshare", "-mn", "sh", "-ec", _ENTER, "-"
        paths = map(os.fspath, (self._folder, self._device / "libv4l2.so.0"))
        prefix = "env", *home, *enter, *paths
        return Game(*arguments, prefix=prefix, entry=entry, python=self._python)

    def watch(self, *sources):
        return self.run(*sources, entry=WATCHER)


def until(watcher, condition, reports=600):
    """Return the first report from now on that meets `condition`. There are five a second."""
    for _ in range(reports):
        if condition(report := watcher.next("cameras", timeout_s=120)):
            return report
    raise AssertionError(f"it never happened, and the last report was {report}")
