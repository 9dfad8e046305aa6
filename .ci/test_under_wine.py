"""The Windows game, driven from Linux. .ci/windows-play prepares the Pythons and runs this."""

import json
import os
import subprocess

import pytest

from tests.support.lan import LOOPBACK
from tests.support.processes import Game
from tests.support.shared import ROOT
from tests.support.videos import labelled_moves


def windows_python(version, broken_audio=False):
    overrides = os.environ["WINEDLLOVERRIDES"]
    if broken_audio:
        overrides += ";winealsa.drv,winepulse.drv,wineoss.drv="
    if version == "3.13":
        overrides += ";ucrtbase=n"  # NumPy 2 calls functions that Wine 8's lacks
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
