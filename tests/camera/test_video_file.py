import struct

import numpy as np
import pytest

from shadowbox.camera.video_file import file_frames
from shadowbox.errors import ShadowboxError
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


@pytest.mark.parametrize(("quarters", "shape"), [(0, (48, 64)), (1, (64, 48))])
def test_an_aspect_tag_is_honoured(tmp_path, quarters, shape):
    path = write_video(tmp_path / "wide.mp4", [np.zeros((48, 96, 3), np.uint8)] * 3, 30)
    data = bytearray(path.read_bytes())
    cos, sin = (value << 16 for value in TURNS[quarters])
    struct.pack_into(">5i", data, data.rindex(b"tkhd") + 44, cos, sin, 0, -sin, cos)
    struct.pack_into(">I", data, data.rindex(b"tkhd") + 80, 64 << 16)  # It is shown this wide.
    path.write_bytes(data.replace(b"pasp", b"free"))
    assert [frame.image.shape[:2] for frame in file_frames(path)] == [shape] * 3


@pytest.mark.parametrize("later", [(48, 64), (96, 160), (192, 256)])
def test_a_change_of_size_is_reported_before_any_scrambled_picture(tmp_path, later):
    def part(shape, level):
        images = [np.full((*shape, 3), level, np.uint8)] * 30
        return write_video(tmp_path / "part.ts", images, 30, "mpg2").read_bytes()

    (path := tmp_path / "joined.ts").write_bytes(part((96, 128), 200) * 2)
    assert len(list(file_frames(path))) == 60
    path.write_bytes(part((96, 128), 200) + part(later, 20))
    darkest = []
    with pytest.raises(ShadowboxError, match=r"changes its picture size after 0\.9 s"):
        for frame in file_frames(path):
            darkest.append(frame.image.min())
    assert min(darkest) > 150
