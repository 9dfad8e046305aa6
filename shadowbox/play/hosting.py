"""Opens a server to the network: being found, join requests, and guests' further connections."""

import hmac
import secrets
import sys

from shadowbox.net.discovery import Beacon
from shadowbox.net.listener import JoinRequest, Listener
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.link import Link
from shadowbox.net.video.channel import Channel
from shadowbox.net.video.exchange import VideoExchange
from shadowbox.net.wire.messages import HOST, Offer, Resume, VideoHello, Welcome
from shadowbox.play.peer import Peer
from shadowbox.play.releases.table import release_of
from shadowbox.play.reports import Connected, Reporter
from shadowbox.play.server import Server
from shadowbox.room.formats.table import PARTY_FORMATS

_TOKEN_BYTES = 16


class Hosting:
    def __init__(
        self,
        server: Server,
        listener: Listener,
        beacon: Beacon,
        encrypted_only: bool = False,
        report: Reporter = lambda _: None,
    ) -> None:
        self.port = listener.port
        self.discoverable = beacon.listening
        self._server, self._listener, self._beacon = server, listener, beacon
        self._encrypted_only, self._report = encrypted_only, report
        self._id = secrets.token_hex(8)

    @property
    def requests(self) -> list[JoinRequest]:
        return self._listener.requests

    def poll(self, now: float) -> None:
        self._beacon.answer(self._offer(), now)
        for connection, asked in self._listener.poll(now, self._objection):
            self._attach(connection, asked)

    def accept(self, request: JoinRequest, now: float) -> None:
        if request not in self.requests or self._objection(request):
            return
        server, hello = self._server, request.hello
        connection, token = self._listener.accept(request), secrets.token_bytes(_TOKEN_BYTES)
        connection.send(Welcome(token, id=self._id, machine=server.next_machine))
        peer = Peer(Link(connection, now), hello.capabilities, token, code=request.code)
        if "video" in hello.capabilities:
            server.video = server.video or VideoExchange()
            peer.video = server.video.add(Channel())
        server.admit(hello, peer)
        self._report(Connected(hello.name, request.code is not None))

    def decline(self, request: JoinRequest) -> None:
        if request in self.requests:
            self._listener.decline(request)

    def close(self) -> None:
        self._listener.close()
        self._beacon.close()

    def _offer(self) -> Offer:
        room = self._server.room
        roster, rules = room.roster, room.match.rules
        return Offer(
            self._id,
            next((player.name for player in roster.at(HOST)), roster.name_of(HOST) or "Host"),
            self.port,
            rules.rule_set.value,
            rules.wins,
            room.full,
            system=sys.platform,
            encrypted=True,
            party=room.contest.format.value if room.contest.format in PARTY_FORMATS else "",
            players=len(roster.players),
            watchable=room.has_room_for(0),
        )

    def _objection(self, request: JoinRequest) -> str | None:
        room, hello = self._server.room, request.hello
        if self._encrypted_only and not request.connection.certificate:
            # Release 1 explains "version" as "update", which is the fix.
            return "unencrypted" if "room" in hello.capabilities else "version"
        if not release_of(hello.capabilities).can_join(room, hello):
            return "version"
        return None if room.has_room_for(len(hello.players)) else "full"

    def _attach(self, connection: Connection, asked: VideoHello | Resume) -> None:
        peers = (guest.peer for guest in (*self._server.guests, *self._server.closing))
        peer = next((p for p in peers if hmac.compare_digest(p.token, asked.token)), None)
        if peer and peer.code and not connection.certificate:
            connection.close()
        elif peer and isinstance(asked, Resume):
            peer.link.resume(connection, asked)
        elif peer and peer.video:
            peer.video.attach(connection)
        else:
            connection.close()
