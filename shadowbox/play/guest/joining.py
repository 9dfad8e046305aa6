"""From a host's address to a client in its room."""

from collections.abc import Sequence

from shadowbox.errors import ShadowboxError
from shadowbox.game.rules import FREEZE_BUDGET_S
from shadowbox.net.address import Address
from shadowbox.net.discovery import HostFinder
from shadowbox.net.handshake import Handshake
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.dial import Route
from shadowbox.net.wire.limits import CONNECT_TIMEOUT_S
from shadowbox.net.wire.messages import Hello, Offer, State, Welcome
from shadowbox.play.guest.client import Client
from shadowbox.play.guest.party_client import PartyClient
from shadowbox.play.guest.way_back import WayBack, host_peer
from shadowbox.play.link.peer import Peer
from shadowbox.play.local.player import LocalPlayer
from shadowbox.settings.schema import Settings


class Joining:
    def __init__(
        self,
        players: Sequence[LocalPlayer],
        address: Address,
        settings: Settings,
        offer: Offer | None = None,
        encrypted: bool = True,
        fell_back: bool = False,
    ) -> None:
        """With no players it asks to watch. `offer` is the host's, if it was in the list."""
        self.address, self.encrypted = address, encrypted
        self._players, self._settings = players, settings
        self._host_id = offer.id if offer else ""
        name, *others = [player.name for player in players] or [settings.spectator_name]
        hello = Hello(name, others=tuple(others), watch=not players, fell_back=fell_back)
        system = offer.system if offer else ""
        self._handshake = Handshake(address, hello, settings.bind, system, encrypted)
        self._accepted: tuple[Peer, Welcome, Route, float] | None = None

    @property
    def waiting(self) -> bool:
        """Whether the host's player is being asked."""
        return self._handshake.waiting

    @property
    def code(self) -> str | None:
        return self._handshake.code

    def poll(self, now: float) -> Client | None:
        """The client once there is one. Raises, with advice, if there will not be."""
        if self._accepted is None and (answer := self._handshake.poll(now)):
            self._accepted = self._open_link(*answer, now)
        if self._accepted is None:
            return None
        host, welcome, route, since = self._accepted
        heard = host.receive(now)
        if any(isinstance(message, State) for message in heard):
            self._accepted = None
            if not welcome.may_return:
                return Client(self._players, welcome.machine, host, heard)
            way_back = WayBack(route, welcome, self.code)
            return PartyClient(self._players, welcome.machine, host, heard, way_back)
        if host.link.closed or now - since > CONNECT_TIMEOUT_S + FREEZE_BUDGET_S:
            self.close()
            raise ShadowboxError("The host accepted and then did not start a game. Join again.")
        return None

    def close(self) -> None:
        self._handshake.close()
        if self._accepted:
            self._accepted[0].close()

    def _open_link(
        self, connection: Connection, welcome: Welcome, now: float
    ) -> tuple[Peer, Welcome, Route, float]:
        settings, host_id = self._settings, welcome.id or self._host_id
        finder = HostFinder(host_id, settings.discovery_port, settings.bind) if host_id else None
        route = Route(self._handshake.address, settings.bind, welcome.token, finder)
        return host_peer(connection, welcome, route, self.code, now), welcome, route, now
