"""Coverage-guided fuzzing of everything that parses a peer's or phone's bytes, or a player's text.

uv run --with atheris python -m benchmarks.fuzz [phones] [libFuzzer's flags]
"""

import contextlib
import json
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import atheris
import cv2  # noqa: F401 (loaded now, or its import would count as one input's time)
import msgspec
import numpy as np
from multidict import CIMultiDict

with atheris.instrument_imports(include=["shadowbox"]):
    from shadowbox.errors import UsageError
    from shadowbox.game.names import clean_name
    from shadowbox.net.address import parse_address
    from shadowbox.net.discovery import from_datagram, to_datagram
    from shadowbox.net.video import jpeg
    from shadowbox.net.wire.codec import decode, encode
    from shadowbox.net.wire.framing import Deframer, frame, pack, unpack
    from shadowbox.net.wire.limits import MAX_MESSAGE_BYTES, MAX_PICTURE_SIDE, ProtocolError
    from shadowbox.phones.admission import RefusedError, check_host_and_origin
    from shadowbox.phones.messages import Join, Request, Tap
    from shadowbox.phones.sealing import REQUEST_BYTES, BadSealError, Unsealer
    from shadowbox.settings.config_file import load_settings

from tests.net.wire.samples import SAMPLES

FOLDER = Path(tempfile.mkdtemp(prefix="shadowbox-fuzz-"))
UNSEALER = Unsealer(b"k" * 32)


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


def phone_body(data):
    with contextlib.suppress(ValueError, msgspec.DecodeError):
        parsed = msgspec.json.decode(data[:256], type=Request).message
        if isinstance(parsed, Join):
            clean_name(parsed.name, "").encode()
        elif isinstance(parsed, Tap):
            assert parsed.seat in (None, 0, 1) and min(parsed.number, parsed.round) >= 0


def phone_seal(data):
    with contextlib.suppress(BadSealError):
        UNSEALER.open("call", data)
        raise AssertionError("a forgery was opened")


def phone_headers(data):
    """The lines are Host and then any Origins, as aiohttp decodes them."""
    host, *origins = data.decode(errors="surrogateescape").split("\n")
    headers = CIMultiDict([("Host", host), *(("Origin", origin) for origin in origins)])
    with contextlib.suppress(RefusedError):
        check_host_and_origin(SimpleNamespace(headers=headers), "10.0.0.1", 8000)
        assert host == "10.0.0.1:8000" and set(origins) <= {"http://10.0.0.1:8000"}


PHONE_SEEDS = {
    phone_body: [
        json.dumps({"code": "abc", "message": fields}).encode()
        for fields in (
            {"type": "join", "name": "Zo\u00eb", "watch": True},
            {"type": "claim", "person": 3},
            {"type": "tap", "number": 1, "round": 2, "kind": "move", "direction": "up"},
            {"type": "tap", "number": 1, "round": 2, "kind": "back", "seat": 1},
        )
    ],
    phone_seal: [bytes(REQUEST_BYTES), b"x" * REQUEST_BYTES],
    phone_headers: [b"10.0.0.1:8000", b"10.0.0.1:8000\nhttp://10.0.0.1:8000"],
}
SEEDS = PHONE_SEEDS | {
    stream: [b"".join(frame(encode(sample)) for sample in SAMPLES.values())],
    message: [pack(encode(sample)) for sample in SAMPLES.values()],
    from_datagram: [to_datagram(SAMPLES["query"]), to_datagram(SAMPLES["offer"])],
    picture: [jpeg.compress(np.zeros((16, 16, 3), np.uint8), 16, 50)],
    address: [b"192.168.1.20:47800", b"tcp://den.local/"],
    config: [b'name = "A"\nwins = 3 # x\nlook_seconds = 2.5\ncamera = "a.mp4"\nbind = "10.0.0.1"'],
}
if "phones" in sys.argv:
    sys.argv.remove("phones")
    SEEDS = PHONE_SEEDS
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
