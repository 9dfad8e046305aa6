"""Plays a match with phones over HTTP, against the game that the arguments start.

    python phone_match.py PROGRAM [ARGUMENT ...]

Three phones join a league, and fight until it ends. The tests and benchmarks use `Phone` too. It
follows docs/protocol.md and imports nothing from the game, so it checks the one against the other.
"""

import base64
import itertools
import json
import os
import subprocess
import sys
import threading
import urllib.request
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import quote

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers import Cipher
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.ciphers.algorithms import ChaCha20

TIMEOUT_S = 120
PARTY = "hotseat --party league --players 3 --phones --bind 127.0.0.1 --wins 1 --seed 1"

_open = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


class Sealed:
    """One request, which can open its own replies in their order."""

    def __init__(self, data: bytes, reply_key: bytes) -> None:
        self.data, self._cipher, self._places = data, ChaCha20Poly1305(reply_key), itertools.count()

    @property
    def stream_path(self) -> str:
        return f"/events?sealed={quote(base64.b64encode(self.data), safe='')}"

    def open(self, reply: bytes) -> Any:
        place = self.data[32:44] + str(next(self._places)).encode()
        return json.loads(self._cipher.decrypt(reply[:12], reply[12:], place))

    def open_line(self, line: bytes) -> Any:
        """Return the screen in a line of the stream, or None for a ping or a blank line."""
        return self.open(base64.b64decode(line[6:])) if line.startswith(b"data: ") else None


class Phone:
    def __init__(self, url: str) -> None:
        self.origin, _, self.code = url.partition("/#")
        self._key = X25519PrivateKey.generate()
        self.public = self._key.public_key().public_bytes_raw()
        self.greet()

    def greet(self) -> None:
        with _open(f"{self.origin}/hello") as reply:
            host_key, self.epoch = reply.read(32), reply.read()
        self.shared = self._key.exchange(X25519PublicKey.from_public_bytes(host_key))

    def seal(self, message: object = None) -> Sealed:
        """With no message, it is a request for the stream."""
        text = json.dumps({"code": self.code, "message": message}).encode()
        return self.seal_text(b"events" if message is None else b"call", text)

    def seal_text(self, route: bytes, text: bytes) -> Sealed:
        keys = Cipher(ChaCha20(self.shared, bytes(16)), None).encryptor().update(bytes(64))
        nonce, context = os.urandom(12), self.epoch + self.public + route
        box = ChaCha20Poly1305(keys[:32]).encrypt(nonce, text.ljust(256), context)
        return Sealed(self.public + nonce + box, keys[32:])

    def call(self, **message: object) -> bool:
        """Return whether it counted."""
        request = self.seal(message)
        with _open(f"{self.origin}/call", request.data) as reply:
            return bool(request.open(reply.read())["counted"])

    def screens(self) -> Iterator[dict[str, Any]]:
        request = self.seal()
        with _open(self.origin + request.stream_path) as stream:
            yield from filter(None, map(request.open_line, stream))


def follow_match(url: str, name: str) -> int:
    """Return how many of this phone's moves as a fighter counted by the end of the party."""
    phone = Phone(url)
    if not phone.call(type="join", name=name):
        sys.exit(f"{name}'s phone could not join.")
    moves, answered = 0, None
    for screen in phone.screens():
        if (step := screen["step"]) == "join":
            continue
        if step == "finished":
            break
        tap = {"type": "tap", "number": screen["next_tap"], "round": screen["round"]}
        asked = step, screen["round"], screen["to_replay"], screen["fighters"]
        if step == "ready" and not screen["ready"]:
            phone.call(**tap, kind="ready")
        elif step in ("pick", "look") and asked != answered:
            answered = asked
            moves += phone.call(**tap, kind="move", direction=screen["free"][0])
    return moves


def main(program: list[str]) -> None:
    words = [*program, *PARTY.split(), "--autoplay", "--fast", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as game:
        limit = threading.Timer(TIMEOUT_S, game.kill)
        limit.start()
        try:
            events = map(json.loads, game.stdout or ())
            url = next(e["url"] for e in events if e["event"] == "phones")
            with ThreadPoolExecutor() as pool:
                phones = [pool.submit(follow_match, url, name) for name in ("Ann", "Bo", "Cy")]
                ended = "match_over" in [event["event"] for event in events]
                counted = [phone.result() for phone in phones]
            game.wait()
        finally:
            limit.cancel()
            game.kill()
    if game.returncode or not (ended and all(counted)):
        sys.exit(f"The party did not end, or a phone had no move counted: {counted}.")
    print(f"The party ended, and the phones' counted moves were {counted}.")


if __name__ == "__main__":
    main(sys.argv[1:])
