"""How a guest gets back in after any break, at any address and with no new request.

The host gave the guest a return token. The guest opens a new connection, and each side proves that
it has the token by signing that connection's certificate with it. So a host that has restarted
with a new certificate is still known, and a machine in the middle can use neither proof.

It is worth doing even while the old connection is open. TCP doubles its wait after each lost
packet, so an outage of 7 s can keep that connection silent for 13 s.
"""

import hmac
import math

from shadowbox.net.address import Address
from shadowbox.net.discovery import HostFinder
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.dial import BackgroundDial, Route
from shadowbox.net.transport.tls import guest_proof, host_proof
from shadowbox.net.video.channel import Channel
from shadowbox.net.wire.messages import Refuse, Rejoin, Welcome
from shadowbox.play.link.link import Link
from shadowbox.settings.schema import Settings

_DIAL_S = 0.4  # A try gets this long to connect, and the next begins no sooner.
_ANSWER_WAIT_S = 2.0


class WayBack:
    def __init__(self, address: Address, welcome: Welcome, code: str, settings: Settings) -> None:
        self.removed = False  # The host has said that there is no place for us any more.
        self.found_other_room = False  # Something answered that does not know our token.
        self._address, self._welcome, self._code, self._bind = address, welcome, code, settings.bind
        self._finder = HostFinder(welcome.id, settings.discovery_port, settings.bind)
        self._dial: BackgroundDial | None = None
        self._connection: Connection | None = None
        self._asked = False
        self._next_try_at = -math.inf

    def link_over(self, connection: Connection, now: float) -> Link:
        route = Route(self._address, self._bind, self._welcome.token, connection.certificate)
        return Link(connection, now, self._code, Channel(route))

    def poll(self, now: float, heard: int) -> Link | None:
        """Call this while the host is silent. It returns a new link once there is one."""
        # DHCP or another Wi-Fi may have given the host a new address.
        self._address = self._finder.address(now) or self._address
        if self._connection:
            return self._ask(self._connection, now, heard)
        if self._dial and self._dial.done:
            self._connection, self._dial, self._asked = self._dial.take(), None, False
            self._next_try_at = now + _ANSWER_WAIT_S if self._connection else self._next_try_at
        elif self._dial is None and now >= self._next_try_at:
            self._dial = BackgroundDial(self._address, self._bind, _DIAL_S)
            self._next_try_at = now + _DIAL_S
        return None

    def stop(self) -> None:
        """Give up any try that is under way. The next `poll` begins another."""
        for each in (self._dial, self._connection, self._finder):
            if each:
                each.close()
        self._dial = self._connection = None
        self._next_try_at = -math.inf

    def _ask(self, connection: Connection, now: float, heard: int) -> Link | None:
        answers, certificate = connection.receive(now, most=1), connection.certificate
        token = self._welcome.token
        if certificate and not self._asked:
            self._asked = True
            connection.send(Rejoin(self._welcome.machine, guest_proof(token, certificate), heard))
        if certificate and answers and isinstance(answer := answers[0], Welcome | Refuse):
            proved = hmac.compare_digest(answer.proof, host_proof(token, certificate))
            self.found_other_room = not proved
            self.removed = proved and isinstance(answer, Refuse)
            if proved and isinstance(answer, Welcome):
                self._connection = None
                return self.link_over(connection, now)
        if answers or connection.closed or now >= self._next_try_at:
            connection.close()
            self._connection = None
            if not answers:
                self._next_try_at = min(self._next_try_at, now + _DIAL_S)
        return None
