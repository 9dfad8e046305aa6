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
    from shadowbox.phones.admission import COOKIE, Admission, RefusedError
    from shadowbox.phones.bodies import ACTIONS, BadBodyError, parse_body
    from shadowbox.phones.messages import Join, Tap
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


def phone_body(data):
    for action in ACTIONS:
        with contextlib.suppress(BadBodyError):
            parsed = parse_body(action, data)
            if isinstance(parsed, Join):
                clean_name(parsed.name, "").encode()
            elif isinstance(parsed, Tap):
                assert parsed.seat in (None, 0, 1) and min(parsed.number, parsed.round) >= 0


def phone_admission(data):
    """The lines are the secret, the token, Host and then any Origins, as aiohttp decodes them."""
    secret, token, host, *origins = (data + b"\n\n").decode(errors="surrogateescape").split("\n")
    origins = list(filter(None, origins))
    headers = CIMultiDict([("Host", host), *(("Origin", origin) for origin in origins)])
    request = SimpleNamespace(headers=headers, cookies={COOKIE: token})
    admission = Admission(SimpleNamespace(secret="abc", screens={None: {}, "token": {}}), 8000)
    with contextlib.suppress(RefusedError):
        let_in_as = admission.check(
            request, SimpleNamespace(address="", own_address="10.0.0.1"), secret
        )
        assert host == "10.0.0.1:8000" and set(origins) <= {"http://10.0.0.1:8000"}
        assert let_in_as == "token" or (let_in_as is None and secret.lower() == "abc")


PHONE_SEEDS = {
    phone_body: [
        json.dumps(fields).encode()
        for fields in (
            {"name": "Zo\u00eb \ud83d", "watch": True},
            {"person": 3},
            {"number": 1, "round": 2, "kind": "move", "direction": "up"},
            {"number": 1, "round": 2, "kind": "back", "seat": 1},
        )
    ],
    phone_admission: [b"ABC\n\n10.0.0.1:8000", b"old\ntoken\n10.0.0.1:8000\nhttp://10.0.0.1:8000"],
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
