import json

import pytest

from shadowbox.errors import ShadowboxError
from shadowbox.vision.reader import HeadReader
from shadowbox.vision.recording import KEPT_S, Recording, encode, load, replay
from shadowbox.vision.sensitivity import Sensitivity
from shadowbox.vision.thresholds import Thresholds
from tests.support.faces import FULL_TURN, Sitter, face


class RecordedReader(HeadReader):
    def __init__(self):
        super().__init__(Thresholds())
        self.recording = Recording()

    def update(self, time, points):
        reading = super().update(time, points)
        self.recording.add(time, points, self, reading.move)
        return reading


def saved(sitter, folder):
    (path := folder / "head.json").write_bytes(encode(sitter.reader.recording.samples()))
    return path


def assert_replays(sitter, folder, at_least):
    frames = load(saved(sitter, folder))
    start = sitter.reader.recording.samples()[-1].time - frames[-1].t
    live = [move for move in sitter.moves if move.time >= start]
    again = list(replay(frames, HeadReader(Thresholds())))
    assert len(live) >= at_least
    assert [move.direction for move in again] == [move.direction for move in live]
    assert [frame.read for frame in frames if frame.read] == [move.direction for move in live]
    assert [start + m.time for m in again] == pytest.approx([m.time for m in live], abs=0.04)


@pytest.mark.parametrize("saved_after_s", [0.1, 0.3, 0.5, 0.7, 0.9, 1.1])
def test_a_file_saved_in_mid_play_replays_as_it_was_read(tmp_path, saved_after_s):
    sitter = Sitter(reader=RecordedReader(), noise=0.3, yaw=12, pitch=-9)
    for way in list(FULL_TURN) * 5:
        sitter.turn(way)
    sitter.go(saved_after_s)  # The file then begins at each stage of a turn.
    assert_replays(sitter, tmp_path, at_least=15)


def test_settings_looks_losses_and_recalibrations_are_replayed(tmp_path):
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
    assert sitter.read == ["right", "up", "down", "down"]
    assert_replays(sitter, tmp_path, at_least=4)


def test_a_neutral_that_is_held_through_a_look_stays_held(tmp_path):
    sitter = Sitter(reader=(reader := RecordedReader()))
    reader.looking = True
    sitter.go(12, yaw=18)  # Outside a look, a turn this slow is followed as a new rest.
    assert_replays(sitter, tmp_path, at_least=1)


@pytest.mark.parametrize(("fps", "kept_s"), [(30, KEPT_S), (480, 5)])
def test_memory_and_the_file_are_bounded(tmp_path, fps, kept_s):
    recording, reader, points = Recording(), HeadReader(Thresholds()), face()
    for frame in range(30 * fps):
        recording.add(frame / fps, points, reader, None)
    (path := tmp_path / "head.json").write_bytes(encode(recording.samples()))
    assert load(path)[-1].t == pytest.approx(kept_s, abs=0.05)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda file: file.update(format="other"),
        lambda file: file.update(version=0),
        lambda file: file.update(frames=[]),
        lambda file: file["frames"].reverse(),
        lambda file: file["frames"][3].update(t=file["frames"][2]["t"]),
        lambda file: file["frames"][3].update(t=float("nan")),
        lambda file: file["frames"][3].update(read="back"),
        lambda file: file["frames"][3]["points"].pop(),
        lambda file: file["frames"][3].update(neutral=[0] * face().size),
        lambda file: file["frames"][3].update(points=[10**400] * face().size),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, spoil):
    path = saved(Sitter(reader=RecordedReader()), tmp_path)
    spoil(file := json.loads(path.read_text()))
    path.write_text(json.dumps(file))
    with pytest.raises(ShadowboxError, match="is damaged"):
        load(path)
