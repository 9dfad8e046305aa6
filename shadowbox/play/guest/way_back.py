"""A guest's link to its host: the first one, and a new one each time that it has been away."""

from dataclasses import replace

from shadowbox.net.rejoin import Rejoiner
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.dial import Route
from shadowbox.net.transport.link import Link
from shadowbox.net.video.channel import Channel
from shadowbox.net.wire.messages import Welcome
from shadowbox.play.link.peer import Peer


def host_peer(
    connection: Connection, welcome: Welcome, route: Route, code: str | None, now: float
) -> Peer:
    route = replace(route, token=welcome.token, certificate=connection.certificate)
    link = Link(connection, now, route if "resume" in welcome.capabilities else None)
    video = Channel(route) if "video" in welcome.capabilities else None
    return Peer(link, welcome.capabilities, video=video, code=code, may_return=welcome.may_return)


class WayBack:
    def __init__(self, route: Route, welcome: Welcome, code: str | None) -> None:
        self._route, self._welcome, self._code = route, welcome, code
        self._rejoiner: Rejoiner | None = None

    @property
    def removed(self) -> bool:
        return self._rejoiner is not None and self._rejoiner.removed

    @property
    def found_other_room(self) -> bool:
        return self._rejoiner is not None and self._rejoiner.found_other_room

    def poll(self, now: float) -> Peer | None:
        """Call this while the link is away. It returns the new link once there is one."""
        first = self._welcome
        self._rejoiner = self._rejoiner or Rejoiner(self._route, first.machine, first.return_token)
        if answer := self._rejoiner.poll(now):
            self._route = self._rejoiner.route
            self.close()
            return host_peer(*answer, self._route, self._code, now)
        return None

    def close(self) -> None:
        if self._rejoiner:
            self._rejoiner.close()
        self._rejoiner = None
