"""Coverage-guided fuzzing of everything that parses a peer's bytes or a player's text.

uv run --with atheris python -m benchmarks.fuzz [libFuzzer's flags]
"""

import contextlib
import sys
import tempfile
from pathlib import Path

import atheris
import cv2  # noqa: F401 (loaded now, or its import would count as one input's time)
import numpy as np

with atheris.instrument_imports(include=["shadowbox"]):
    from shadowbox.errors import UsageError
    from shadowbox.net.address import parse_address
    from shadowbox.net.discovery import from_datagram, to_datagram
    from shadowbox.net.video import jpeg
    from shadowbox.net.wire.codec import decode, encode
    from shadowbox.net.wire.framing import Deframer, frame, pack, unpack
    from shadowbox.net.wire.limits import MAX_MESSAGE_BYTES, MAX_PICTURE_SIDE, ProtocolError
    from shadowbox.settings.config_file import load_settings

from tests.net.wire.samples import SAMPLES

FOLDER = Path(tempfile.mkdtemp(prefix="shadowbox-fuzz-"))


def stream(data):
    deframer = Deframer(MAX_MESSAGE_BYTES)
    deframer.feed(data)
    for raw in iter(deframer.next, None):
        decode(raw)


def message(data):
    if (decoded := decode(unpack(data))) is not None:
        try:
            again = decode(unpack(pack(encode(decoded))))
        except ProtocolError as error:
            raise AssertionError("we would send what we refuse") from error
        assert again == decoded


def picture(data):
    assert max(jpeg.decompress(data).shape) <= MAX_PICTURE_SIDE


def address(data):
    parse_address(data.decode("utf-8", "surrogateescape"))


def config(data):
    (path := FOLDER / "config.toml").write_bytes(data)
    load_settings(path)


SEEDS = {
    stream: [b"".join(frame(encode(sample)) for sample in SAMPLES.values())],
    message: [pack(encode(sample)) for sample in SAMPLES.values()],
    from_datagram: [to_datagram(SAMPLES["query"]), to_datagram(SAMPLES["offer"])],
    picture: [jpeg.compress(np.zeros((16, 16, 3), np.uint8), 16, 50)],
    address: [b"192.168.1.20:47800", b"tcp://den.local/"],
    config: [b'name = "A"\nwins = 3 # x\nlook_seconds = 2.5\ncamera = "a.mp4"\nbind = "10.0.0.1"'],
}
PARSERS = list(SEEDS)


def one_input(data):
    with contextlib.suppress(ProtocolError, UsageError):
        PARSERS[data[0] % len(PARSERS) if data else 0](data[1:])


if __name__ == "__main__":
    (corpus := FOLDER / "corpus").mkdir()
    for index, seeds in enumerate(SEEDS.values()):
        for number, seed in enumerate(seeds):
            (corpus / f"{index}-{number}").write_bytes(bytes([index]) + seed)
    limits = ["-runs=500000", "-seed=1", "-timeout=2", "-rss_limit_mb=512", "-malloc_limit_mb=64"]
    atheris.Setup(
        [sys.argv[0], *limits, f"-artifact_prefix={FOLDER}/", *sys.argv[1:], str(corpus)], one_input
    )
    atheris.Fuzz()
