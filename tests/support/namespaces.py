"""Computers on a LAN of our own making: network namespaces joined by a bridge."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.processes import Game

COMMON = ("--headless", "--json", "--seed", 5)


class Network:
    def __init__(self, roles):
        self.roles = roles
        self.names = {role: f"shadowbox{os.getpid()}{role}" for role in (*roles, "switch")}

    def ip(self, role, command):
        subprocess.run(["ip", "-n", self.names[role], *command.split()], check=True)

    def inside(self, role):
        return "ip", "netns", "exec", self.names[role]

    def game(self, role, *arguments):
        return Game(*arguments, *COMMON, "--name", role, prefix=self.inside(role))

    def build(self):
        self.ip("switch", "link add lan up type bridge")
        for number, role in enumerate(self.roles, 1):
            self.ip(
                "switch",
                f"link add name to-{role} type veth peer name eth0 netns {self.names[role]}",
            )
            self.ip("switch", f"link set to-{role} master lan up")
            self.ip(role, f"address add 192.168.77.{number}/24 dev eth0")
            # An IPv6 address arrives a second late, and Chromium then cancels what it is loading.
            self.ip(role, "link set eth0 addrgenmode none")
            self.ip(role, "link set eth0 up")
            self.ip(role, "link set lo up")

    def add_dead_end_vpn(self):
        self.ip(
            "guest", f"link add name vpn type veth peer name nowhere netns {self.names['switch']}"
        )
        self.ip("switch", "link set nowhere up")
        self.ip("guest", "address add 10.99.0.2/24 dev vpn")
        self.ip("guest", "link set vpn up")
        self.ip("guest", "route add default via 10.99.0.1")

    def reset_connections(self, role):
        command = [*self.inside(role), "ss", "--tcp", "--kill", "state", "established"]
        killed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        assert "192.168.77." in killed, "this kernel cannot reset a connection"

    def partition(self, cut, role="guest"):
        """Both adapters stay up, and packets simply vanish."""
        self.ip("switch", f"link set to-{role} " + ("nomaster" if cut else "master lan"))


@contextmanager
def network_of(*roles):
    network, made = Network(roles), []
    try:
        for name in network.names.values():
            if (
                not shutil.which("ip")
                or subprocess.run(["ip", "netns", "add", name], capture_output=True).returncode
            ):
                pytest.skip("needs root and iproute2 on Linux, to make network namespaces")
            made.append(name)
        network.build()
        yield network
    finally:
        for name in made:
            subprocess.run(["ip", "netns", "delete", name], check=True)
