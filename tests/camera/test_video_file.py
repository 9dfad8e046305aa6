import struct

import numpy as np
import pytest

from shadowbox.camera.video_file import file_frames
from tests.support.videos import write_video

# The cosine and sine in an MP4's track matrix, for each number of clockwise quarter turns.
TURNS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


@pytest.mark.parametrize("quarters", range(4))
def test_a_rotation_tag_is_honoured(tmp_path, quarters):
    stored = np.zeros((64, 96, 3), np.uint8)
    stored[:32, :48] = 255
    path = write_video(tmp_path / "phone.mp4", [stored] * 3, 30)
    data = bytearray(path.read_bytes())
    cos, sin = (value << 16 for value in TURNS[quarters])
    struct.pack_into(">5i", data, data.rindex(b"tkhd") + 44, cos, sin, 0, -sin, cos)
    path.write_bytes(data)
    shown = [frame.image > 127 for frame in file_frames(path)]
    assert np.array_equal(shown, [np.rot90(stored, -quarters) > 127] * 3)
