"""Tells a player why a host cannot be found or joined, and how to fix it."""

import errno
import socket
import sys

from shadowbox import __version__
from shadowbox.net.address import Address
from shadowbox.net.wire.limits import DEFAULT_DISCOVERY_PORT, DEFAULT_PORT, PROTOCOL
from shadowbox.net.wire.messages import Refuse

_ALLOW_MACOS = "allow the game, or its terminal, in Privacy & Security > Local Network."
_ALLOW_WINDOWS = "allow Python or Shadowbox through Windows Firewall, on a Private network."
_REFUSALS = {
    "declined": "The host declined. Ask them to press Accept, then join again.",
    "full": "That room has no place for you. Wait for one, watch instead, or host your own.",
    "unanswered": "The host did not answer in time. Ask them to press Accept, then join again.",
    "wait": "The host has had too many requests just now. Wait 20 seconds and join again.",
}


def firewall_fix(
    host_system: str, port: int = DEFAULT_PORT, discovery_port: int = DEFAULT_DISCOVERY_PORT
) -> str:
    """The firewall that blocks a join is the host's, whatever the joiner runs."""
    if host_system == "win32":
        return f"On the host, {_ALLOW_WINDOWS}"
    if host_system == "darwin":
        return f"On the host, accept incoming connections, and {_ALLOW_MACOS}"
    ports = f"TCP port {port} and UDP port {discovery_port}"
    if host_system:
        return f"On the host, let {ports} through the firewall."
    return f"If the host has Windows, {_ALLOW_WINDOWS} On others, open {ports}."


def likely_causes(platform: str = sys.platform) -> list[str]:
    """List why a host might not be found. Its system is unknown until it is found."""
    own = [f"On this Mac, {_ALLOW_MACOS}"] if platform == "darwin" else []
    return [
        "Your friend must choose Host first, on the same Wi-Fi or router.",
        firewall_fix(""),
        *own,
        "Guest Wi-Fi and some VPNs keep computers apart. A phone's hotspot works.",
        "Still nothing? Swap who hosts, or type the address on the host's screen.",
    ]


def phone_tips(port: int, platform: str) -> list[str]:
    """List what to try when a phone cannot open the page of a host on `platform`."""
    firewall = {
        # Cancelling the prompt blocks the program, and no open port overrides that.
        "win32": 'In Windows Firewall\'s "Allow an app", tick Python or Shadowbox, even if you '
        "cancelled its prompt. Make this network Private.",
        "darwin": f"On this Mac, accept incoming connections, and {_ALLOW_MACOS}",
    }
    return [
        "Put the phone on this computer's Wi-Fi. Turn off its VPN, and its mobile data if "
        "the Wi-Fi has no internet.",
        "Guest Wi-Fi keeps devices apart. A phone's hotspot works.",
        firewall.get(platform, f"Let TCP port {port} through this computer's firewall."),
        'On Android, allow the browser "Nearby devices". If it warns that the page is not secure, '
        "choose to continue.",
    ]


def version_clash(protocol: int, release: str, other: str = "The host") -> str:
    """Say which computer must update, given the other one's protocol and release."""
    fix = f"{other} needs to update." if protocol < PROTOCOL else "You need to update."
    return f"{other} has Shadowbox {release} and you have {__version__}. {fix}"


def refusal(refuse: Refuse) -> str:
    if refuse.reason == "version":
        return version_clash(refuse.protocol, refuse.release)
    return _REFUSALS.get(refuse.reason, f"The host said no ({refuse.reason}). Try again later.")


def connect_failure(
    error: Exception, address: Address, host_system: str = "", platform: str = sys.platform
) -> str:
    if isinstance(error, socket.gaierror | UnicodeError):
        return f"No computer is called '{address.host}'. Type the numbers on the host's screen."
    if isinstance(error, ConnectionRefusedError):
        return f"{address} refused the connection: no game is hosted there. Check the address."
    blocked = platform == "darwin" and getattr(error, "errno", None) == errno.EHOSTUNREACH
    if blocked:
        return f"{address} is unreachable: macOS may be blocking the network. Here, {_ALLOW_MACOS}"
    firewall = firewall_fix(host_system, address.port)
    return f"{address} is unreachable. Check that you are on the same network. {firewall}"
