"""Opens a phone's sealed requests, and seals the replies. page/sealing.js is the other half.

The host and each phone have an X25519 key pair, and every request starts with the phone's public
key. So the host can work out the two keys that they share, one for each direction, and keeps none.
The invitation's code goes inside the seal and into no key, which leaves a listener nothing to test
a guess against.

A request opens only once. It is sealed to the host's current epoch, a random value, and the host
remembers every nonce of that epoch. A restart or a full memory starts a new epoch. A reply is
sealed to its request's nonce and to its own place in the stream, so it fits nowhere else.
"""

import secrets

import msgspec
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers import Cipher
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.ciphers.algorithms import ChaCha20

from shadowbox.phones import limits
from shadowbox.phones.credentials import KEY_BYTES
from shadowbox.phones.messages import Request, Token

_NONCE_BYTES, _TAG_BYTES, _EPOCH_BYTES = 12, 16, 16
# JSON is padded with spaces to a multiple of one of these, so that its length says nothing.
SHORT_BYTES, SCREEN_BYTES = 256, 4096
REQUEST_BYTES = KEY_BYTES + _NONCE_BYTES + SHORT_BYTES + _TAG_BYTES


class BadSealError(Exception):
    """The request is forged, altered, replayed or not one that the page would send."""


class Caller:
    """The phone that sent one request. It holds the key of `token`, but may not be in the room."""

    def __init__(self, token: Token, request: Request, reply_key: bytes, nonce: bytes) -> None:
        self.token, self.request = token, request
        self._cipher, self._request_nonce, self._replies = ChaCha20Poly1305(reply_key), nonce, 0

    def seal(self, reply: object, size: int = SHORT_BYTES) -> bytes:
        text = msgspec.json.encode(reply)
        padded = text + b" " * (-len(text) % size)
        place = self._request_nonce + str(self._replies).encode()
        self._replies += 1
        nonce = secrets.token_bytes(_NONCE_BYTES)
        return nonce + self._cipher.encrypt(nonce, padded, place)


class Unsealer:
    def __init__(self, key: bytes) -> None:
        self._key = X25519PrivateKey.from_private_bytes(key)
        self._start_epoch()

    @property
    def hello(self) -> bytes:
        """All that a phone needs in order to seal a request. None of it is secret."""
        return self._key.public_key().public_bytes_raw() + self._epoch

    def open(self, route: str, sealed: bytes) -> Caller:
        public, rest = sealed[:KEY_BYTES], sealed[KEY_BYTES:]
        nonce, box = rest[:_NONCE_BYTES], rest[_NONCE_BYTES:]
        if len(sealed) != REQUEST_BYTES or nonce in self._nonces:
            raise BadSealError
        try:
            request_key, reply_key = self._shared_keys(public)
            context = self._epoch + public + route.encode()
            text = ChaCha20Poly1305(request_key).decrypt(nonce, box, context)
            request = msgspec.json.decode(text, type=Request)
        except (InvalidTag, ValueError, msgspec.DecodeError) as error:
            raise BadSealError from error
        self._nonces.add(nonce)
        if len(self._nonces) >= limits.MOST_REMEMBERED_REQUESTS:
            self._start_epoch()
        return Caller(public.hex(), request, reply_key, nonce)

    def _shared_keys(self, public: bytes) -> tuple[bytes, bytes]:
        """It raises ValueError for a low-order point, whose shared secret anybody would know."""
        shared = self._key.exchange(X25519PublicKey.from_public_bytes(public))
        keys = Cipher(ChaCha20(shared, bytes(16)), None).encryptor().update(bytes(2 * KEY_BYTES))
        return keys[:KEY_BYTES], keys[KEY_BYTES:]

    def _start_epoch(self) -> None:
        self._epoch = secrets.token_bytes(_EPOCH_BYTES)
        self._nonces: set[bytes] = set()
