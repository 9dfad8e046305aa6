"""A head recording that an earlier release saved replays in the current one."""

import json

import pytest

from tests.compatibility.releases import having

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("release", having("recordings"))]

# The turns are read as expected only if the mirroring, the sensitivity and the new neutral pose
# are all restored from the file. The face is the made-up one from that release's own tests.
RECORD = """
import pathlib, sys
from shadowbox.vision.recording import encode
from shadowbox.vision.sensitivity import Sensitivity
from shadowbox.vision.thresholds import Thresholds
from tests.support.faces import Sitter
from tests.vision.test_recording import RecordedReader

sitter = Sitter(reader=(reader := RecordedReader()))
reader.mirrored = True
sitter.turn("left")
reader.thresholds = Thresholds(Sensitivity.LOW)
sitter.turn("left", size=0.47, out=0.8, hold=0.5)
sitter.go(0.6, seen=False)
reader.recalibrate()
sitter.go(0.3, yaw=20)
sitter.go(1.6)
sitter.turn("up")
reader.looking = True
sitter.turn("down", hold=3)
sitter.turn("down")
pathlib.Path(sys.argv[1]).write_bytes(encode(reader.recording.samples()))
"""
DETECT = "import sys; from shadowbox import cli; sys.exit(cli.main(sys.argv[1:]))"


def test_a_recording_gives_the_same_moves(old, play, tmp_path):
    old.run_python(RECORD, path := tmp_path / "head.json")
    then = list(map(json.loads, old.run_python(DETECT, "detect", "--json", path).splitlines()))
    now = play("detect", "--json", path)
    assert [move["direction"] for move in now] == ["right", "up", "down", "down"]
    assert [move["t"] for move in now] == pytest.approx([move["t"] for move in then], abs=0.04)
