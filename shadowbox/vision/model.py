"""Finds the Face Landmarker model, which Python 3.13 and later need, or downloads it once."""

import contextlib
import hashlib
import http.client
import logging
import os
import ssl
import urllib.error
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import certifi
import platformdirs

from shadowbox.errors import ShadowboxError
from shadowbox.files import ASSETS, write_atomically

Progress = Callable[[float], None]
BUNDLED = ASSETS / "face_landmarker.task"  # Only a double-click build has this file.
_CHUNK_BYTES = 64 * 1024
_TIMEOUT_S = 20.0


_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Download:
    url: str
    size: int
    sha256: str

    def matches(self, data: bytes) -> bool:
        return hashlib.sha256(data).hexdigest() == self.sha256


FACE_LANDMARKER = Download(
    "https://storage.googleapis.com/mediapipe-models/face_landmarker/face_landmarker/float16/1/"
    "face_landmarker.task",
    3_758_596,
    "64184e229b263107bc2b804c6625db1341ff2bb731874b0bcc2fe6544e0bc9ff",
)


def cache_path() -> Path:
    return platformdirs.user_cache_path("shadowbox", False) / "face_landmarker.task"


def load_model(configured: str, progress: Progress, download: Download | None = None) -> bytes:
    """Return the model as bytes, because MediaPipe mishandles paths on Windows."""
    download = download or FACE_LANDMARKER
    if BUNDLED.exists():
        return _bundled_copy(download)
    if named := os.environ.get("SHADOWBOX_MODEL"):
        return _local_copy(Path(named), "SHADOWBOX_MODEL", download)
    if configured:
        return _local_copy(Path(configured), "'model' in config.toml", download)
    cache = cache_path()
    with contextlib.suppress(OSError):
        if download.matches(cached := cache.read_bytes()):
            return cached
    _log.info("Downloading the face model to %s.", cache)
    data = _fetch(download, progress)
    # With no writable cache the game still plays, and downloads again next time.
    with contextlib.suppress(OSError):
        write_atomically(cache, data)
    return data


def _bundled_copy(download: Download) -> bytes:
    with contextlib.suppress(OSError):
        if download.matches(data := BUNDLED.read_bytes()):
            return data
    raise ShadowboxError(f"The face model {BUNDLED} is damaged. Unpack the game's zip again.")


def _local_copy(path: Path, named_by: str, download: Download) -> bytes:
    try:
        data = path.expanduser().read_bytes()
    except OSError as error:
        raise ShadowboxError(
            f"Cannot read the face model {path}: {error.strerror}. "
            f"Correct {named_by}, or remove it to download the model."
        ) from None
    if not download.matches(data):
        raise ShadowboxError(
            f"{path} is damaged or is not the face model. "
            f"Remove {named_by} to download it, or fetch {download.url} again."
        )
    return data


def _fetch(download: Download, progress: Progress) -> bytes:
    advice = f"Check the internet and try again, or set SHADOWBOX_MODEL to a copy of {download.url}"
    data = bytearray()
    progress(0.0)
    try:
        with urllib.request.urlopen(download.url, timeout=_TIMEOUT_S, context=_tls()) as response:
            while len(data) <= download.size and (chunk := response.read(_CHUNK_BYTES)):
                data += chunk
                progress(min(1.0, len(data) / download.size))
    except (OSError, http.client.HTTPException) as error:
        if isinstance(error, urllib.error.HTTPError):
            error.close()
        cause = getattr(error, "reason", error)
        raise ShadowboxError(f"Cannot download the face model ({cause}). {advice}") from None
    if not download.matches(bytes(data)):
        fault = "was cut off" if len(data) < download.size else "arrived corrupt"
        raise ShadowboxError(f"The face model's download {fault}. {advice}")
    return bytes(data)


def _tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    # python.org's macOS builds trust no certificate until their certificate script has been run.
    context.load_verify_locations(certifi.where())
    # Python 3.13 turns on this check, which the certificates of many proxies fail.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context
