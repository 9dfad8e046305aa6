"""Makes the invitation's code and the host's private key."""

import secrets

_SECRET_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None of these can be mistaken for another.
_SECRET_LENGTH = 10
KEY_BYTES = 32


def new_secret() -> str:
    return "".join(secrets.choice(_SECRET_LETTERS) for _ in range(_SECRET_LENGTH))


def new_key() -> bytes:
    return secrets.token_bytes(KEY_BYTES)
