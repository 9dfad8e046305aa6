"""This machine's IPv4 networks."""

from ipaddress import IPv4Address, IPv4Interface

import ifaddr

from shadowbox.errors import UsageError

_LOOPBACK = IPv4Interface("127.0.0.1/8")


def local_interfaces(bind: str = "") -> list[IPv4Interface]:
    """Every interface, likeliest first, or only the one with the address `bind`."""
    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:
        adapters = []
    found = {
        IPv4Interface(f"{ip.ip}/{ip.network_prefix}")
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    everything = sorted(found | {_LOOPBACK}, key=_likelihood)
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
    """The addresses worth reading out to a friend."""
    addresses = [interface.ip for interface in local_interfaces(bind)]
    useful = [a for a in addresses if not a.is_loopback and not a.is_link_local]
    return [str(address) for address in useful or addresses]


def broadcast_address(interface: IPv4Interface) -> str | None:
    """None on a point-to-point link, such as most VPNs."""
    network = interface.network
    return str(network.broadcast_address) if network.prefixlen < 31 else None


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
