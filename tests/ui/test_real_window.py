"""The game in a real X window, seen as a camera would see the screen."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import cv2
import numpy as np
import pytest

from tests.support.clock import eventually
from tests.support.qr import scan

WIDTH, HEIGHT = 1366, 768


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def screenshot(folder):
    """Xvfb keeps its screen in a file, which ends with the pixels."""
    pixels = (folder / "Xvfb_screen0").read_bytes()[-WIDTH * HEIGHT * 4 :]
    picture = np.frombuffer(pixels, np.uint8).reshape(HEIGHT, WIDTH, 4)
    return cv2.cvtColor(picture, cv2.COLOR_BGRA2GRAY)


@pytest.mark.slow
@pytest.mark.linux
def test_the_invitation_scans_from_a_screenshot(tmp_path):
    if not shutil.which("Xvfb"):
        pytest.skip("Xvfb is not installed")
    config = tmp_path / "config.toml"
    config.write_text("phone_port = 0\n")
    screen = "-screen", "0", f"{WIDTH}x{HEIGHT}x24"
    with running("Xvfb", "-displayfd", "1", "-fbdir", tmp_path, *screen) as xvfb:
        display = f":{xvfb.stdout.readline().strip()}"
        environment = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        environment |= {"SDL_AUDIODRIVER": "dummy", "XDG_DATA_HOME": str(tmp_path)}
        party = "hotseat", "--party", "league", "--phones", "--json", "--bind", "127.0.0.1"
        command = sys.executable, "-m", "shadowbox", *party, "--config", config
        with running(*command, env=environment) as game:
            events = map(json.loads, game.stdout)
            url = next(event["url"] for event in events if event["event"] == "phones")
            assert eventually(lambda: scan(screenshot(tmp_path))) == url
