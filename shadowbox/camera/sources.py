"""Tells apart what `--camera` and the config may name: keys, a camera or a video file."""

import os
import re
from pathlib import Path

from shadowbox.errors import ShadowboxError

KEYS = "keys"
_FILE_LIKE = re.compile(
    r".*\.(mp4|m4v|mov|avi|mkv|webm|mpe?g|wmv|ogv|gif)|([.~]*|\w:)[/\\].*", re.I
)
_DEVICE_NODE = re.compile(r"(?:/dev/video)?([0-9]{1,4})")
_DEVICE_PATH = re.compile(r"/dev/(v4l/.*|(?!stdin)[^/.]+)")


def is_keys(source: str) -> bool:
    return source.strip().lower() == KEYS


def video_path(source: str) -> Path | None:
    """Return the file that `source` names, even a missing one, or None for keys or a camera."""
    if not source or is_keys(source) or is_device_path(source) or camera_number(source) is not None:
        return None
    # Path.expanduser would raise for an unknown user, as in ~nobody.
    path = Path(os.path.expanduser(source))  # noqa: PTH111
    return path if _FILE_LIKE.fullmatch(source) or os.path.isfile(path) else None  # noqa: PTH113


def needs_camera(source: str) -> bool:
    return not is_keys(source) and video_path(source) is None


def is_device_path(source: str) -> bool:
    """Say whether `source` is the path of a Linux device, even one that is unplugged."""
    return bool(_DEVICE_PATH.fullmatch(source))


def camera_number(source: str) -> int | None:
    """Return the number in `source`, which may also be /dev/videoN or a link to that."""
    linked = os.path.islink(source)  # noqa: PTH114 (Path raises for a name that is too long)
    number = _DEVICE_NODE.fullmatch(os.path.realpath(source) if linked else source.strip())
    return int(number[1]) if number else None


def check_readable(path: Path) -> None:
    try:
        path.open("rb").close()
    except OSError as error:
        raise ShadowboxError(
            f"Cannot read the video {path}: {error.strerror}. Check the file's name."
        ) from None
