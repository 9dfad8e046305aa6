"""The other end of a game link, whichever release it is."""

from dataclasses import dataclass

from shadowbox.net.transport.link import Link
from shadowbox.net.video.channel import Channel
from shadowbox.net.wire.messages import Message
from shadowbox.play import release1


@dataclass(eq=False)
class Peer:
    link: Link
    capabilities: tuple[str, ...]
    token: bytes = b""
    video: Channel | None = None
    code: str | None = None  # the check code, if the link is encrypted

    @property
    def knows_rooms(self) -> bool:
        return "room" in self.capabilities

    @property
    def fault(self) -> str | None:
        """The limit that it broke, on either link."""
        return self.link.fault or (self.video.fault if self.video else None)

    def send(self, message: Message) -> None:
        if sendable := message if self.knows_rooms else release1.for_old_peer(message):
            self.link.send(sendable)

    def receive(self, now: float) -> list[Message]:
        messages = self.link.receive(now)
        return messages if self.knows_rooms else list(map(release1.from_old_peer, messages))

    def stop_video(self) -> None:
        if self.video:
            self.video.close()
        self.video = None

    def close(self) -> None:
        self.link.close()
        self.stop_video()
