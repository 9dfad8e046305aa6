import pytest

from shadowbox.vision.reader import HeadReader
from tests.support.shared import HEADS
from tests.support.traces import TRACES, trace_rows


@pytest.mark.skipif(not HEADS.exists(), reason="needs the traces in ../shared/heads")
@pytest.mark.parametrize("kind", ["face_mesh", "face_landmarker"])
@pytest.mark.parametrize("name", TRACES)
def test_every_labelled_move_is_read_and_nothing_else(name, kind):
    (labels, rows), reader = trace_rows(name, kind), HeadReader()
    moves = [reading.move for row in rows if (reading := reader.update(*row)).move]
    assert [move.direction for move in moves] == [label["direction"] for label in labels]
    assert all(0 <= m.time - label["onset"] < 0.8 for m, label in zip(moves, labels, strict=True))
