"""Pictures for the video link. A peer's JPEG is measured before anything decodes it."""

import struct

import numpy as np
from numpy.typing import NDArray

from shadowbox.net.wire.limits import MAX_PICTURE_SIDE, ProtocolError

Image = NDArray[np.uint8]
_BASELINE_FRAME = 0xC0
# These mark Huffman and quantisation tables, the restart interval, application data and comments.
_MAY_PRECEDE_FRAME = {0xC4, 0xDB, 0xDD, *range(0xE0, 0xF0), 0xFE}


def declared_size(data: bytes) -> tuple[int, int]:
    """Return the width and height in a baseline JPEG's header. Raise if they are too big."""
    at = 2 if data.startswith(b"\xff\xd8") else len(data)
    while at + 9 <= len(data):
        prefix, marker, length, _, height, width = struct.unpack_from(">BBHBHH", data, at)
        if prefix == 0xFF and marker == _BASELINE_FRAME:
            if not (0 < width <= MAX_PICTURE_SIDE and 0 < height <= MAX_PICTURE_SIDE):
                raise ProtocolError(f"a picture of {width}x{height} is over the limit")
            return width, height
        if prefix != 0xFF or marker not in _MAY_PRECEDE_FRAME or length < 2:
            break
        at += 2 + length
    raise ProtocolError("a picture is not a baseline JPEG")


def decompress(data: bytes) -> Image:
    import cv2

    declared_size(data)
    try:
        flags = cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION
        image = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    except cv2.error as error:
        raise ProtocolError("a picture is damaged") from error
    if image is None:
        raise ProtocolError("a picture is damaged")
    return np.asarray(image, np.uint8)


def compress(image: Image, longest_side: int, quality: int) -> bytes:
    import cv2

    height, width = image.shape[:2]
    scale = longest_side / max(height, width)
    if scale < 1:
        size = max(1, round(width * scale)), max(1, round(height * scale))
        image = np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_LINEAR), np.uint8)
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
