"""The Windows game, driven from Linux. .ci/windows-play prepares the Pythons and runs this."""

import json
import os
import subprocess

import pytest

from tests.support.lan import LOOPBACK
from tests.support.processes import Game
from tests.support.shared import ROOT
from tests.support.videos import labelled_moves
from tests.support.virtual_cameras import VirtualCameras, build_device, until


def windows_python(version, broken_audio=False):
    overrides = os.environ["WINEDLLOVERRIDES"]
    if broken_audio:
        overrides += ";winealsa.drv,winepulse.drv,wineoss.drv="
    if version == "3.13":
        overrides += ";ucrtbase=n"  # NumPy 2 calls functions that Wine 8's own ucrtbase lacks.
    program = f"{os.environ['SHADOWBOX_WINDOWS_PYTHONS']}/windows{version}/python.exe"
    return "env", f"WINEDLLOVERRIDES={overrides}", "wine", program


def run(*command):
    return subprocess.run(command, cwd=ROOT, input="", capture_output=True, text=True, timeout=300)


@pytest.mark.parametrize(("version", "release"), [("3.11", "0.10.21"), ("3.13", "0.10.32")])
def test_detect_reads_a_labelled_clip_with_broken_audio(clip, version, release):
    python, path = windows_python(version, broken_audio=True), clip("normal", "011")
    code = "import importlib.metadata as m; print(m.version('mediapipe')); import sounddevice"
    probe = run(*python, "-c", code)
    assert probe.stdout.strip() == release
    assert "PortAudioError" in probe.stderr, "the audio is not broken"

    done = run(*python, "main.py", "detect", "--json", f"Z:{path}")
    assert (done.returncode, done.stderr) == (0, "")
    reads, labels = list(map(json.loads, done.stdout.splitlines())), labelled_moves(path)
    assert labels
    for read, label in zip(reads, labels, strict=True):
        assert read["direction"] == label["direction"]
        assert 0 < read["t"] - label["onset"] < 0.3


@pytest.mark.parametrize("windows", ["host", "guest"])
def test_windows_plays_linux(windows):
    def start(role, *command):
        flags = ("--headless", "--fast", "--json", "--seed", 1, "--bind", LOOPBACK, "--name", role)
        return Game(*command, *flags, python=windows_python("3.11") if role == windows else None)

    with (
        start("host", "host", "--port", 0) as host,
        start("guest", "join", f"{LOOPBACK}:{host.next('listening')['port']}") as guest,
    ):
        events = host.finish()
        assert guest.finish() == events
    assert (events[-1]["reason"], set(events[-1]["score"])) == ("score", {"host", "guest"})


@pytest.fixture(scope="module")
def device(tmp_path_factory, clip):
    return build_device(tmp_path_factory.mktemp("device"), clip("normal", "011"))


@pytest.fixture
def cameras(tmp_path, device):
    """Under Wine only DirectShow knows a camera. MSMF lists none."""
    return VirtualCameras(tmp_path, device, windows_python("3.11"))


def test_a_match_is_played_on_a_directshow_camera(cameras, tmp_path):
    cameras.plug(0)
    flags = "--headless", "--fast", "--json", "--wins", 1, "--seed", 1
    with cameras.run("practice", *flags, "--camera", "Webcam") as game:
        assert game.finish()[-1]["reason"] == "score"
    log = (tmp_path / "log/shadowbox.log").read_text()
    assert "Opened Webcam with dshow" in log and "The picture from Webcam is now: colour" in log


def test_a_directshow_camera_is_listed_and_resumes_after_a_replug(cameras):
    cameras.plug(0)
    with cameras.watch("Webcam") as watcher:
        assert until(watcher, lambda report: any(report["widths"]))["listed"] == ["Webcam"]
        cameras.unplug(0)
        until(watcher, lambda report: "not connected" in report["problems"][0])
        cameras.plug(0)
        until(watcher, lambda report: any(report["widths"]))


def test_a_camera_that_windows_forbids_is_told_from_one_that_fails():
    code = """if True:
        import winreg
        from shadowbox.camera import trouble
        print(trouble.diagnose(0, True).name)
        key = winreg.CreateKey(winreg.HKEY_CURRENT_USER, trouble._CONSENT)
        winreg.SetValueEx(key, "Value", 0, winreg.REG_SZ, "Deny")
        print(trouble.diagnose(0, True).name)
        winreg.DeleteValue(key, "Value")
    """
    assert run(*windows_python("3.11"), "-c", code).stdout.split() == ["UNKNOWN", "FORBIDDEN"]
