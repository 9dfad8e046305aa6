"""Gives a private key to `ssl`, which reads keys only by file name."""

import os
import shutil
import ssl
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

_PREFIX = "shadowbox-key-"
_ABANDONED_S = 60.0


def load_key(context: ssl.SSLContext, pem: bytes, password: str) -> None:
    """`pem` holds the certificate and the encrypted key. This raises OSError on a full disk."""
    if sys.platform == "win32":
        _load_through_folder(context, pem, password)
    else:
        _load_through_pipes(context, pem, password)


def _load_through_pipes(context: ssl.SSLContext, pem: bytes, password: str) -> None:
    """Nothing touches the disk. A pipe can be read only once, so each part gets its own."""
    with ExitStack() as stack:
        names = []
        for _ in ("certificate", "key"):
            reading, writing = os.pipe()
            stack.callback(os.close, reading)
            with os.fdopen(writing, "wb") as pipe:
                pipe.write(pem)
            names.append(f"/dev/fd/{reading}")
        context.load_cert_chain(names[0], names[1], password)


def _load_through_folder(context: ssl.SSLContext, pem: bytes, password: str) -> None:
    """Windows has no names for such pipes. A folder that a killed game left is removed here."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        if folder.exists() and time.time() - folder.stat().st_mtime > _ABANDONED_S:
            shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=_PREFIX) as name:
        (path := Path(name, "host.pem")).write_bytes(pem)
        context.load_cert_chain(path, password=password)
