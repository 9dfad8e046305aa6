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
_ANYWHERE_ELSE = ("192.0.2.1", 9)  # reserved for examples, so only the default route leads there


def local_interfaces(bind: str = "") -> list[IPv4Interface]:
    """Every interface, likeliest first, or only the one with the address `bind`."""
    everything = sorted({*_adapter_names(), _LOOPBACK}, key=_likelihood)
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
    """The addresses worth reading out to a friend: the default route's real adapter first."""
    names, default = _adapter_names(), None if bind else _default_route_address()

    def rank(interface: IPv4Interface) -> tuple[bool, bool]:
        virtual = interface == _VIRTUALBOX or bool(_VIRTUAL_NAME.search(names.get(interface, "")))
        return virtual, str(interface.ip) != default

    addresses = [interface.ip for interface in sorted(local_interfaces(bind), key=rank)]
    useful = [a for a in addresses if not a.is_loopback and not a.is_link_local]
    return [str(address) for address in useful or addresses]


def broadcast_address(interface: IPv4Interface) -> str | None:
    """None on a point-to-point link, such as most VPNs."""
    network = interface.network
    return str(network.broadcast_address) if network.prefixlen < 31 else None


def _adapter_names() -> dict[IPv4Interface, str]:
    found = {}
    with contextlib.suppress(OSError):
        for adapter in ifaddr.get_adapters():
            for ip in adapter.ips:
                # IPv6 does not parse, and nor does Windows' prefix of 255, which means "illegal".
                with contextlib.suppress(ValueError):
                    found[IPv4Interface(f"{ip.ip}/{ip.network_prefix}")] = adapter.nice_name
    return found


def _default_route_address() -> str | None:
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_ANYWHERE_ELSE)  # for UDP this picks a route, and sends nothing
        return str(probe.getsockname()[0])
    return None


def _likelihood(interface: IPv4Interface) -> tuple[bool, bool, bool, bool, int]:
    # Home routers use 192.168; 172.x is usually Docker or WSL.
    ip, text = interface.ip, str(interface.ip)
    return (
        ip.is_loopback,
        ip.is_link_local,
        not text.startswith("192.168."),
        text[:4] == "172.",
        int(ip),
    )
