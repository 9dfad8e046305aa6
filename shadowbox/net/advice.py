"""What to tell a player when the network says no."""

import errno
import socket
import sys

from shadowbox import __version__
from shadowbox.net.address import Address
from shadowbox.net.wire.limits import PROTOCOL
from shadowbox.net.wire.messages import Refuse

LOCAL_NETWORK = "Allow your terminal in System Settings > Privacy & Security > Local Network."
_FIREWALL = {
    "win32": "On the host, allow Python through Windows Firewall and set the network to Private.",
    "darwin": LOCAL_NETWORK,
}
_OTHER_FIREWALL = "On the host, let TCP port 47800 and UDP port 47801 through the firewall."
_REFUSALS = {
    "declined": "The host declined. Ask them to press Accept, then join again.",
    "full": "That game already has two players. Wait for it to end, or host your own.",
    "unanswered": "The host did not answer in time. Ask them to press Accept, then join again.",
    "wait": "The host has had too many requests just now. Wait 20 seconds and join again.",
}


def likely_causes(platform: str = sys.platform) -> list[str]:
    """Why a host might not be listed."""
    return [
        "Your friend must choose Host first, on the same Wi-Fi or router.",
        _FIREWALL.get(platform, _OTHER_FIREWALL),
        "Guest Wi-Fi and some VPNs keep computers apart. A phone's hotspot works.",
        "Still nothing? Swap who hosts, or type the address on the host's screen.",
    ]


def version_clash(protocol: int, release: str) -> str:
    older = "The host needs" if protocol < PROTOCOL else "You need"
    return (
        f"The host has Shadowbox {release} (protocol {protocol}) and you have {__version__} "
        f"(protocol {PROTOCOL}). {older} to update."
    )


def refusal(refuse: Refuse) -> str:
    if refuse.reason == "version":
        return version_clash(refuse.protocol, refuse.release)
    return _REFUSALS.get(refuse.reason, f"The host said no ({refuse.reason}). Try again later.")


def connect_failure(error: Exception, address: Address, platform: str = sys.platform) -> str:
    if isinstance(error, socket.gaierror | UnicodeError):
        return f"No computer is called '{address.host}'. Type the numbers on the host's screen."
    if isinstance(error, ConnectionRefusedError):
        return f"{address} refused the connection: no game is hosted there. Check the address."
    blocked = platform == "darwin" and getattr(error, "errno", None) == errno.EHOSTUNREACH
    if blocked:
        return f"{address} is unreachable: macOS may be blocking the network. {LOCAL_NETWORK}"
    firewall = _FIREWALL.get(platform, _OTHER_FIREWALL)
    return f"{address} is unreachable. Check that you are on the same network. {firewall}"
