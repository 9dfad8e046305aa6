"""Looking for a room to join: the live list of hosts, and an attempt on one of them."""

from collections.abc import Callable, Sequence

from shadowbox.errors import ShadowboxError
from shadowbox.net import advice
from shadowbox.net.address import Address, parse_address
from shadowbox.net.discovery import Browser, FoundHost
from shadowbox.net.wire.limits import DEFAULT_PORT
from shadowbox.play.guest.client import Client
from shadowbox.play.guest.joining import Joining
from shadowbox.play.local.player import LocalPlayer
from shadowbox.settings.schema import Settings


class HostSearch:
    def __init__(
        self,
        players: Callable[[], Sequence[LocalPlayer]],
        settings: Settings,
        first_address: Address | None = None,
    ) -> None:
        self.hosts: list[FoundHost] = []
        self.joining: Joining | None = None
        self.failure = ""  # This says why the last attempt did not work.
        self.first_address = first_address
        self._players, self._settings = players, settings
        self._browser: Browser | None = None
        if first_address:
            self._join(first_address)

    @property
    def blocked(self) -> bool:
        """Whether the system is refusing to send to the local network."""
        return self._browser is not None and self._browser.blocked

    def poll(self, now: float) -> Client | None:
        """The client, once a host has let us in."""
        try:
            if self.joining is None:
                self._browse(now)
            elif client := self.joining.poll(now):
                self.joining = None
                return client
        except ShadowboxError as error:
            self.cancel()
            self.failure = str(error)
        return None

    def choose(self, host: FoundHost) -> None:
        if host.compatible:
            self._join(host.where, host.offer.system)
        else:
            self.failure = advice.version_clash(host.offer.protocol, host.offer.release)

    def join_typed(self, text: str) -> None:
        try:
            self._join(parse_address(text, self._settings.port or DEFAULT_PORT))
        except ShadowboxError as error:
            self.failure = str(error)

    def cancel(self) -> None:
        if self.joining:
            self.joining.close()
        self.joining = None

    def close(self) -> None:
        self.cancel()
        if self._browser:
            self._browser.close()

    def _join(self, address: Address, host_system: str = "") -> None:
        self.cancel()
        self.failure = ""
        self.joining = Joining(self._players(), address, self._settings, host_system)

    def _browse(self, now: float) -> None:
        settings = self._settings
        try:
            self._browser = self._browser or Browser(settings.discovery_port, settings.bind)
        except OSError as error:
            raise ShadowboxError(f"Cannot search ({error.strerror}). Type the address.") from None
        self.hosts = self._browser.poll(now)
