"""From a host's address to a client in its room."""

from collections.abc import Sequence

from shadowbox.errors import ShadowboxError
from shadowbox.net.address import Address
from shadowbox.net.handshake import Handshake
from shadowbox.net.wire.messages import Hello, State
from shadowbox.play.guest.client import Client
from shadowbox.play.guest.way_back import WayBack
from shadowbox.play.link.link import Link
from shadowbox.play.link.states import LinkState
from shadowbox.play.local.player import LocalPlayer
from shadowbox.room.players import Machine
from shadowbox.settings.schema import Settings


class Joining:
    def __init__(
        self,
        players: Sequence[LocalPlayer],
        address: Address,
        settings: Settings,
        host_system: str = "",
    ) -> None:
        """With no players it asks to watch."""
        self._players, self._settings = players, settings
        name, *others = [player.name for player in players] or [settings.spectator_name]
        hello = Hello(name, others=tuple(others), watch=not players)
        self.handshake = Handshake(address, hello, settings.bind, host_system)
        self._accepted: tuple[Machine, Link, WayBack] | None = None

    def poll(self, now: float) -> Client | None:
        """The client once there is one. Raises, with advice, if there will not be."""
        handshake = self.handshake
        if self._accepted is None and (answer := handshake.poll(now)):
            connection, welcome = answer
            way_back = WayBack(handshake.address, welcome, handshake.code, self._settings)
            self._accepted = welcome.machine, way_back.link_over(connection, now), way_back
        if self._accepted is None:
            return None
        machine, link, way_back = self._accepted
        heard = link.receive(now)
        if any(isinstance(message, State) for message in heard):
            self._accepted = None
            return Client(self._players, machine, link, heard, way_back)
        if link.connection.closed or link.state not in (LinkState.LIVE, LinkState.SILENT):
            self.close()
            raise ShadowboxError("The host accepted and then did not start a game. Join again.")
        return None

    def close(self) -> None:
        self.handshake.close()
        if self._accepted:
            self._accepted[1].close()
