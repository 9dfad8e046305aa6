"""Opens a server to the network: being found, join requests, and guests' further connections."""

import hmac
import secrets
import sys

from shadowbox.net.discovery import Beacon
from shadowbox.net.listener import JoinRequest, Listener
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.tls import guest_proof, host_proof
from shadowbox.net.video.channel import Channel
from shadowbox.net.video.exchange import VideoExchange
from shadowbox.net.wire.messages import HOST, Offer, Refuse, Rejoin, VideoHello, Welcome
from shadowbox.play.host.returners import Returner, possible_returners
from shadowbox.play.host.server import Server
from shadowbox.play.link.link import Link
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
        report: Reporter = lambda _: None,
        id: str = "",
    ) -> None:
        """A resumed party keeps its `id`, so that its guests can find it at any address."""
        self.id, self.port = id or secrets.token_hex(8), listener.port
        self.discoverable = beacon.listening
        self._server, self._listener, self._beacon = server, listener, beacon
        self._report = report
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
                self._attach_video(connection, claim)
        self._server.notices += self._listener.notices
        self._listener.notices.clear()

    def fits(self, request: JoinRequest) -> bool:
        """Whether there is room for it as a newcomer."""
        return self._server.room.has_room_for(len(request.hello.players))

    def returners(self, request: JoinRequest) -> list[Returner]:
        return possible_returners(self._server.room, request.hello)

    def accept(self, request: JoinRequest, now: float, was: Machine | None = None) -> None:
        """Let a machine in: as a newcomer, or in place of the absent one that it `was`."""
        absent = [returner.machine for returner in self.returners(request)]
        allowed = self.fits(request) if was is None else was in absent
        if request not in self.requests or not allowed:
            return
        connection, token = self._listener.accept(request), secrets.token_bytes(_TOKEN_BYTES)
        connection.send(Welcome(self._server.next_machine, self.id, token))
        self._server.admit(request.hello, self._link(connection, request.code, now), token, was)
        self._report(Connected(request.hello.name))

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
            party=room.contest.format.value if room.contest.format in PARTY_FORMATS else "",
            players=len(roster.players),
            watchable=room.has_room_for(0),
        )

    def _objection(self, request: JoinRequest) -> str | None:
        return None if self.fits(request) or self.returners(request) else "full"

    def _link(self, connection: Connection, code: str, now: float) -> Link:
        self._server.video = self._server.video or VideoExchange()
        return Link(connection, now, code, self._server.video.add(Channel()))

    def _readmit(self, connection: Connection, claim: Rejoin, now: float) -> None:
        server, certificate = self._server, connection.certificate
        admission, proof = server.admissions.get(claim.machine), b""
        if admission and certificate:
            token = admission.return_token
            if hmac.compare_digest(claim.proof, guest_proof(token, certificate)):
                proof = host_proof(token, certificate)
        if admission and proof and claim.machine in server.roster.machines:
            connection.send(Welcome(claim.machine, proof=proof))
            server.readmit(claim.machine, self._link(connection, admission.code, now), claim.heard)
        else:
            connection.send(Refuse("removed" if proof else "unknown", proof=proof))
            connection.close()

    def _attach_video(self, connection: Connection, hello: VideoHello) -> None:
        for guest in self._server.guests:
            token = self._server.admissions[guest.machine].return_token
            if guest.link.video and hmac.compare_digest(token, hello.token):
                guest.link.video.attach(connection)
                return
        connection.close()
