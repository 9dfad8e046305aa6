"""TLS 1.3 for a connection's bytes, and the code by which two screens can compare their link.

A host makes a new certificate each time that it opens a room. No authority signs it. Instead the
players compare a check code that depends on it, and the guest accepts only that certificate on its
connection for video.
"""

import contextlib
import datetime
import hashlib
import hmac
import secrets
import ssl
from functools import cache

from shadowbox.errors import ShadowboxError
from shadowbox.net.transport.key_loading import load_key

NONCE_BYTES = 16
_READ_BYTES = 64 * 1024


class Identity:
    """Holds a host's certificate and private key, for the life of one room."""

    def __init__(self) -> None:
        from cryptography import x509
        from cryptography.hazmat.primitives import hashes, serialization
        from cryptography.hazmat.primitives.asymmetric import ec

        key, password = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(32).hex()
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "shadowbox")])
        today, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
        builder = x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), today - day, today + day
        )
        certificate = builder.sign(key, hashes.SHA256())
        self.certificate = certificate.public_bytes(serialization.Encoding.DER)
        pem = certificate.public_bytes(serialization.Encoding.PEM) + key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.BestAvailableEncryption(password.encode()),
        )
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.minimum_version = ssl.TLSVersion.TLSv1_3
        self.context.num_tickets = 0
        try:
            load_key(self.context, pem, password)
        except OSError as error:
            raise ShadowboxError(
                f"Cannot host, as encryption could not be set up: {error.strerror or error}. "
                "If the disk is full, free some space."
            ) from None


class Tls:
    """Encrypts and decrypts for one end, with no socket. Bad data raises `ssl.SSLError`."""

    def __init__(self, identity: Identity | None = None, pinned: bytes | None = None) -> None:
        """A host passes `identity`. A guest may pass `pinned`, the only certificate to accept."""
        self.certificate: bytes | None = None  # The handshake sets this to the host's certificate.
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        context = identity.context if identity else _guest_context()
        self._ssl = context.wrap_bio(self._incoming, self._outgoing, server_side=bool(identity))
        self._identity, self._pinned = identity, pinned
        self._held = b""
        self.decrypt(b"")

    def encrypt(self, data: bytes = b"") -> bytes:
        """Return the bytes to send. `data` is held back until the handshake has succeeded."""
        self._held += data
        if self._held and self.certificate:
            self._ssl.write(self._held)
            self._held = b""
        return self._outgoing.read()

    def decrypt(self, data: bytes) -> bytes:
        self._incoming.write(data)
        parts = []
        with contextlib.suppress(ssl.SSLWantReadError):
            if not self.certificate:
                self._shake_hands()
            while part := self._ssl.read(_READ_BYTES):
                parts.append(part)
        return b"".join(parts)

    def _shake_hands(self) -> None:
        self._ssl.do_handshake()
        shown = self._identity.certificate if self._identity else self._ssl.getpeercert(True)
        if not shown or self._pinned not in (None, shown):
            raise ssl.SSLError("another machine answered")
        self.certificate = shown


def commitment(nonce: bytes) -> bytes:
    return hashlib.sha256(nonce).digest()


def check_code(certificate: bytes, guest_nonce: bytes, host_nonce: bytes) -> str:
    """Return the six digits that both screens show.

    As in Bluetooth's numeric comparison, the guest commits to its nonce before it sees the host's.
    So a machine in the middle cannot search for nonces that give both screens the same code, and
    has one chance in a million.
    """
    digest = hashlib.sha256(b"".join(map(commitment, (certificate, guest_nonce, host_nonce))))
    digits = f"{int.from_bytes(digest.digest()) % 10**6:06}"
    return f"{digits[:3]} {digits[3:]}"


def guest_proof(token: bytes, certificate: bytes) -> bytes:
    """Show that we hold a return token, in a way that is of no use with another certificate."""
    return hmac.digest(token, b"guest" + certificate, "sha256")


def host_proof(token: bytes, certificate: bytes) -> bytes:
    return hmac.digest(token, b"host" + certificate, "sha256")


@cache
def _guest_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
