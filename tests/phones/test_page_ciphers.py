"""The page's own ciphers, run in Node, against the RFCs' vectors and against `cryptography`."""

import json
import random
import shutil
import subprocess

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from shadowbox.phones.routes import PAGE

pytestmark = [
    pytest.mark.linux,
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("node"), reason="needs the program node"),
]

SCRIPT = """
import { readFileSync } from "node:fs";
const cipher = (await import(process.argv[1]))[process.argv[2]];
for (const call of JSON.parse(readFileSync(0, "utf8"))) {
  const inputs = call.map((hex) => new Uint8Array(Buffer.from(hex, "hex")));
  try { console.log(Buffer.from(cipher(...inputs)).toString("hex")); } catch { console.log("no"); }
}
"""
SUNSCREEN = (
    b"Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, "
    b"sunscreen would be it."
)
unhex = bytes.fromhex


def run(name, calls):
    """Return each call's result, or None if it threw."""
    command = "node", "--input-type=module", "-e", SCRIPT, (PAGE / "ciphers.js").as_uri(), name
    output = subprocess.check_output(command, input=json.dumps(calls, default=bytes.hex), text=True)
    return [None if line == "no" else unhex(line) for line in output.splitlines()]


def test_x25519_gives_the_vectors_of_rfc_7748():
    scalar = unhex("a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4")
    point = unhex("e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c")
    alice = unhex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")
    bobs_public = unhex("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f")
    assert run("x25519", [(scalar, point), (alice,), (alice, bobs_public)]) == [
        unhex("c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552"),
        unhex("8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"),
        unhex("4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"),
    ]


def test_x25519_agrees_with_cryptography():
    chance = random.Random(1)
    pairs = [(chance.randbytes(32), chance.randbytes(32)) for _ in range(200)]
    pairs += [(bytes(32), b"\xff" * 32), (b"\xff" * 32, b"\xff" * 32)]
    assert run("x25519", pairs) == [
        X25519PrivateKey.from_private_bytes(k).exchange(X25519PublicKey.from_public_bytes(u))
        for k, u in pairs
    ]


def test_a_low_order_point_gives_the_zeros_that_the_page_refuses():
    points = [number.to_bytes(32, "little") for number in (0, 1, 2**255 - 20, 2**255 - 19)]
    assert run("x25519", [(b"k" * 32, point) for point in points]) == [bytes(32)] * 4


def test_chacha20_poly1305_gives_the_vector_of_rfc_8439():
    nonce, aad = unhex("070000004041424344454647"), unhex("50515253c0c1c2c3c4c5c6c7")
    (box,) = run("encrypt", [(bytes(range(0x80, 0xA0)), nonce, aad, SUNSCREEN)])
    assert box[:16] == unhex("d31a8d34648e60db7b86afbc53ef7ec2")
    assert box[-16:] == unhex("1ae10b594f09e26a7e902ecbd0600691")


def test_chacha20_poly1305_agrees_with_cryptography_at_every_length():
    chance = random.Random(2)
    sizes = [(32, 12, chance.randrange(70), length) for length in (*range(300), 4096, 8192)]
    calls = [tuple(map(chance.randbytes, each)) for each in sizes]
    boxes = [ChaCha20Poly1305(key).encrypt(nonce, text, aad) for key, nonce, aad, text in calls]
    assert run("encrypt", calls) == boxes
    opened = run("decrypt", [(*call[:3], box) for call, box in zip(calls, boxes, strict=True)])
    assert opened == [call[3] for call in calls]


def test_an_altered_or_shortened_box_does_not_open():
    key, nonce = b"k" * 32, b"n" * 12
    box = ChaCha20Poly1305(key).encrypt(nonce, SUNSCREEN, b"place")
    bad = [box[:at] + bytes([box[at] ^ 1]) + box[at + 1 :] for at in range(len(box))]
    calls = [(key, nonce, b"place", each) for each in (*bad, *(box[:n] for n in range(len(box))))]
    assert set(run("decrypt", [*calls, (key, nonce, b"other", box)])) == {None}
