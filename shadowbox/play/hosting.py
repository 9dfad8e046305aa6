"""Opens a server to the network: being found, join requests, and guests' further connections."""

import hmac
import secrets
import sys

from shadowbox.net.discovery import Beacon
from shadowbox.net.listener import JoinRequest, Listener
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.link import Link
from shadowbox.net.video.link import VideoLink
from shadowbox.net.wire.messages import Offer, Resume, VideoHello, Welcome
from shadowbox.play.peer import Peer
from shadowbox.play.server import Server

_TOKEN_BYTES = 16


class Hosting:
    def __init__(self, server: Server, listener: Listener, beacon: Beacon) -> None:
        self.port = listener.port
        self.discoverable = beacon.listening
        self._server, self._listener, self._beacon = server, listener, beacon
        self._id = secrets.token_hex(8)

    @property
    def requests(self) -> list[JoinRequest]:
        return self._listener.requests

    def poll(self, now: float) -> None:
        server = self._server
        name, rules, full = server.players[0].name, server.view.rules, server.room.full
        offer = Offer(
            self._id, name, self.port, rules.rule_set.value, rules.wins, full, system=sys.platform
        )
        self._beacon.answer(offer, now)
        for connection, asked in self._listener.poll(now, full):
            self._attach(connection, asked)

    def accept(self, request: JoinRequest, now: float) -> None:
        server = self._server
        if server.room.full or request not in self.requests:
            return
        connection, token = self._listener.accept(request), secrets.token_bytes(_TOKEN_BYTES)
        connection.send(Welcome(token, id=self._id, machine=server.next_machine))
        capabilities = request.hello.capabilities
        video = VideoLink(server.own_picture) if "video" in capabilities else None
        server.admit(request.hello.name, Peer(Link(connection, now), capabilities, token, video))

    def decline(self, request: JoinRequest) -> None:
        if request in self.requests:
            self._listener.decline(request)

    def close(self) -> None:
        self._listener.close()
        self._beacon.close()

    def _attach(self, connection: Connection, asked: VideoHello | Resume) -> None:
        peers = (guest.peer for guest in (*self._server.guests, *self._server.departed))
        peer = next((p for p in peers if hmac.compare_digest(p.token, asked.token)), None)
        if peer and isinstance(asked, Resume):
            peer.link.resume(connection, asked)
        elif peer and peer.video:
            peer.video.attach(connection)
        else:
            connection.close()
