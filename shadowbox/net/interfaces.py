"""This machine's IPv4 networks."""

import contextlib
import re
import socket
from ipaddress import IPv4Address, IPv4Interface

import ifaddr

from shadowbox.errors import UsageError

_LOOPBACK = IPv4Interface("127.0.0.1/8")
_VIRTUAL_NAME = re.compile(
    r"virtual|vmware|hyper-v|vethernet|wsl|vpn|wireguard|tailscale|zerotier|hamachi"
    r"|^(vboxnet|vmnet|virbr|docker|br-|bridge\d|u?tun|tap|wg|zt|ppp)",
    re.IGNORECASE,
)
_VIRTUALBOX = IPv4Interface("192.168.56.1/24")
# This address is reserved for examples, so only the default route leads to it.
_OUTSIDE_ADDRESS = ("192.0.2.1", 9)


def local_interfaces(bind: str = "") -> list[IPv4Interface]:
    """Return every interface, home networks first, or only the one whose address is `bind`."""
    everything = sorted({*_adapter_names(), _LOOPBACK}, key=_home_networks_first)
    if not bind:
        return everything
    if IPv4Address(bind).is_loopback:
        return [IPv4Interface(f"{bind}/8")]
    return [interface for interface in everything if str(interface.ip) == bind]


def check_bind(bind: str) -> None:
    if not local_interfaces(bind):
        ours = ", ".join(str(interface.ip) for interface in local_interfaces())
        raise UsageError(f"Cannot bind to {bind}: it is not this machine's. Use one of {ours}.")


def shown_addresses(bind: str = "") -> list[str]:
    """Return the addresses that a friend could join.

    Real adapters come before virtual ones, and among those the default route's comes first.
    """
    names, default = _adapter_names(), None if bind else _default_route_address()

    def rank(interface: IPv4Interface) -> tuple[bool, bool]:
        virtual = interface == _VIRTUALBOX or bool(_VIRTUAL_NAME.search(names.get(interface, "")))
        return virtual, str(interface.ip) != default

    addresses = [interface.ip for interface in sorted(local_interfaces(bind), key=rank)]
    useful = [a for a in addresses if not a.is_loopback and not a.is_link_local]
    return [str(address) for address in useful or addresses]


def broadcast_address(interface: IPv4Interface) -> str | None:
    """Return None for a point-to-point link, such as most VPNs, which cannot broadcast."""
    network = interface.network
    return str(network.broadcast_address) if network.prefixlen < 31 else None


def _adapter_names() -> dict[IPv4Interface, str]:
    found = {}
    with contextlib.suppress(OSError):
        for adapter in ifaddr.get_adapters():
            for ip in adapter.ips:
                # This skips IPv6 addresses, and those that Windows marks illegal with prefix 255.
                with contextlib.suppress(ValueError):
                    found[IPv4Interface(f"{ip.ip}/{ip.network_prefix}")] = adapter.nice_name
    return found


def _default_route_address() -> str | None:
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_OUTSIDE_ADDRESS)  # Connecting a UDP socket picks a route and sends nothing.
        return str(probe.getsockname()[0])
    return None


def _home_networks_first(interface: IPv4Interface) -> tuple[bool, bool, bool, bool, int]:
    # Home routers use 192.168; 172.x is usually Docker or WSL.
    ip, text = interface.ip, str(interface.ip)
    return (
        ip.is_loopback,
        ip.is_link_local,
        not text.startswith("192.168."),
        text[:4] == "172.",
        int(ip),
    )
