"""A host's address, as people type and paste it."""

import re
import unicodedata
from dataclasses import dataclass
from ipaddress import IPv4Address

from shadowbox.errors import UsageError
from shadowbox.game.names import printable
from shadowbox.net.wire.limits import DEFAULT_PORT

_HOST_NAME = re.compile(r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?")
_EXAMPLE = "Type it as the host's screen shows it, like 192.168.1.20 or 192.168.1.20:47800."


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    def __str__(self) -> str:
        return self.host if self.port == DEFAULT_PORT else f"{self.host}:{self.port}"


def parse_address(typed: str, default_port: int = DEFAULT_PORT) -> Address:
    shown = printable(unicodedata.normalize("NFKC", typed))[:300]
    unquoted = shown.strip("\"'<> ")
    without_stray_spaces = re.sub(r" ?([.:]) ?", r"\1", unquoted)
    host_and_port = without_stray_spaces.split("://")[-1].rstrip("/")
    host, _, port = host_and_port.replace(" ", ":").partition(":")
    if not shown:
        raise UsageError(f"No address was given. {_EXAMPLE}")
    if not _HOST_NAME.fullmatch(host) or ":" in port:
        raise UsageError(f"'{shown}' is not an IPv4 address or a computer's name. {_EXAMPLE}")
    if port and not (port.isascii() and port.isdigit() and 1 <= int(port) <= 65535):
        raise UsageError(f"'{port}' is not a port from 1 to 65535. {_EXAMPLE}")
    if re.fullmatch(r"[0-9.]+", host):
        try:
            # The resolver would take 192.168.1 as an address, and 010 as octal.
            host = str(IPv4Address(".".join(str(int(n)) for n in host.rstrip(".").split("."))))
        except ValueError:
            raise UsageError(f"'{host}' is not four numbers from 0 to 255. {_EXAMPLE}") from None
    return Address(host, int(port) if port else default_port)
