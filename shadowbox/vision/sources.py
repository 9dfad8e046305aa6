"""What `--camera` and the config may name: keys, a camera or a video file."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from shadowbox.errors import ShadowboxError
from shadowbox.vision.devices import CameraInfo

KEYS = "keys"
_FILE_LIKE = re.compile(
    r".*\.(mp4|m4v|mov|avi|mkv|webm|mpe?g|wmv|ogv|gif)|([.~]*|\w:)[/\\].*", re.I
)
_DEVICE_NODE = re.compile(r"(?:/dev/video)?([0-9]{1,4})")


def is_keys(source: str) -> bool:
    return source.strip().lower() == KEYS


def video_path(source: str) -> Path | None:
    """The file that `source` names, whether or not it exists; None if it names a camera."""
    if not source or is_keys(source) or _DEVICE_NODE.fullmatch(source.strip()):
        return None
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's own raises for ~nobody)
    return path if _FILE_LIKE.fullmatch(source) or os.path.isfile(path) else None  # noqa: PTH113


def find_camera(source: str, cameras: Sequence[CameraInfo]) -> CameraInfo:
    if number := _DEVICE_NODE.fullmatch(source.strip()):
        index = int(number[1])
        unlisted = CameraInfo(index, f"Camera {index}", unlisted=True)
        return next((camera for camera in cameras if camera.index == index), unlisted)
    wanted = source.strip().casefold()
    exact = [camera for camera in cameras if camera.name.casefold() == wanted]
    matches = exact or [camera for camera in cameras if wanted in camera.name.casefold()]
    if len(matches) == 1:
        return matches[0]
    listed = ", ".join(f"{camera.index} ({camera.name})" for camera in matches or cameras)
    if matches:
        raise ShadowboxError(f"'{source}' fits several cameras. Choose one of: {listed}.")
    choices = f"Choose one of: {listed}, or keys." if listed else "Plug one in, or use keys."
    raise ShadowboxError(f"No camera or video file is called '{source}'. {choices}")
