"""Opens a server to the network: being found, join requests, and guests' further connections."""

import hmac
import secrets
import sys

from shadowbox.net.discovery import Beacon
from shadowbox.net.listener import JoinRequest, Listener
from shadowbox.net.rejoin import guest_proof, host_proof
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.link import Link
from shadowbox.net.video.channel import Channel
from shadowbox.net.video.exchange import VideoExchange
from shadowbox.net.wire.messages import HOST, Offer, Refuse, Rejoin, Resume, VideoHello, Welcome
from shadowbox.play.host.returners import Returner, possible_returners
from shadowbox.play.host.server import Server
from shadowbox.play.link.peer import Peer
from shadowbox.play.releases.table import release_of
from shadowbox.play.reports import Connected, Reporter
from shadowbox.room.formats.table import PARTY_FORMATS
from shadowbox.room.players import Machine

_TOKEN_BYTES = 16
_ANSWER_EVERY_S = 0.05  # Discovery is not urgent, and this is called many times a frame.


class Hosting:
    def __init__(
        self,
        server: Server,
        listener: Listener,
        beacon: Beacon,
        encrypted_only: bool = False,
        report: Reporter = lambda _: None,
        id: str = "",
    ) -> None:
        """A resumed party keeps its `id`, so that its guests can find it at any address."""
        self.id, self.port = id or secrets.token_hex(8), listener.port
        self.discoverable = beacon.listening
        self._server, self._listener, self._beacon = server, listener, beacon
        self._encrypted_only, self._report = encrypted_only, report
        self._answered_at = float("-inf")

    @property
    def requests(self) -> list[JoinRequest]:
        return self._listener.requests

    def poll(self, now: float) -> None:
        if not 0 < now - self._answered_at < _ANSWER_EVERY_S:
            self._answered_at = now
            self._beacon.answer(self._offer(), now)
        for connection, claim in self._listener.poll(now, self._objection):
            if isinstance(claim, Rejoin):
                self._readmit(connection, claim, now)
            else:
                self._attach(connection, claim)
        if warning := self._listener.unfinished.take_warning(now):
            self._server.notices.append(warning)

    def fits(self, request: JoinRequest) -> bool:
        """Whether there is room for it as a newcomer."""
        return self._server.room.has_room_for(len(request.hello.players))

    def returners(self, request: JoinRequest) -> list[Returner]:
        return possible_returners(self._server.room, request.hello)

    def accept(self, request: JoinRequest, now: float, was: Machine | None = None) -> None:
        """Let a machine in: as a newcomer, or in place of the absent one that it `was`."""
        absent = [returner.machine for returner in self.returners(request)]
        allowed = self.fits(request) if was is None else was in absent
        if request not in self.requests or self._objection(request) or not allowed:
            return
        server, hello = self._server, request.hello
        connection = self._listener.accept(request)
        may_return = server.room.format.keeps_places and release_of(hello.capabilities).can_return
        return_token = secrets.token_bytes(_TOKEN_BYTES) if may_return and request.code else b""
        welcome = self._welcome(server.next_machine, return_token=return_token)
        peer = self._link_to(connection, welcome, hello.capabilities, request.code, now)
        server.admit(hello, peer, return_token, was)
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
            self.id,
            next((player.name for player in roster.at(HOST)), roster.name_of(HOST) or "Host"),
            self.port,
            rules.rule_set.value,
            rules.wins,
            room.full and not roster.away_machines,
            system=sys.platform,
            encrypted=True,
            party=room.contest.format.value if room.contest.format in PARTY_FORMATS else "",
            players=len(roster.players),
            watchable=room.has_room_for(0),
        )

    def _objection(self, request: JoinRequest) -> str | None:
        room, hello = self._server.room, request.hello
        if hello.fell_back:
            return "downgraded"
        if self._encrypted_only and not request.connection.certificate:
            # Release 1 explains "version" as "update", which is the fix.
            return "unencrypted" if "room" in hello.capabilities else "version"
        if not release_of(hello.capabilities).can_join(room, hello):
            return "version"
        return None if self.fits(request) or self.returners(request) else "full"

    def _welcome(self, machine: Machine, return_token: bytes = b"", proof: bytes = b"") -> Welcome:
        token = secrets.token_bytes(_TOKEN_BYTES)
        return Welcome(token, id=self.id, machine=machine, return_token=return_token, proof=proof)

    def _link_to(
        self,
        connection: Connection,
        welcome: Welcome,
        capabilities: tuple[str, ...],
        code: str | None,
        now: float,
    ) -> Peer:
        connection.send(welcome)
        peer = Peer(
            Link(connection, now), capabilities, welcome.token, None, code, welcome.may_return
        )
        if "video" in capabilities:
            self._server.video = self._server.video or VideoExchange()
            peer.video = self._server.video.add(Channel())
        return peer

    def _readmit(self, connection: Connection, claim: Rejoin, now: float) -> None:
        server, certificate = self._server, connection.certificate
        admission, proof = server.admissions.get(claim.machine), b""
        if admission and certificate:
            token = admission.return_token
            if hmac.compare_digest(claim.proof, guest_proof(token, certificate)):
                proof = host_proof(token, certificate)
        if admission and proof and claim.machine in server.roster.machines:
            welcome = self._welcome(claim.machine, proof=proof)
            peer = self._link_to(connection, welcome, claim.capabilities, admission.code, now)
            server.readmit(claim.machine, peer)
        else:
            connection.send(Refuse("removed" if proof else "unknown", proof=proof))
            connection.close()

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
