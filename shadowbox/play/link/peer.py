"""The other end of a game link, of any release. It turns what it hears into link events."""

import logging
import math
from dataclasses import dataclass, field

from shadowbox.game.rules import SILENCE_S
from shadowbox.net.transport.link import Link
from shadowbox.net.video.channel import Channel
from shadowbox.net.wire.messages import Goodbye, Message
from shadowbox.play.link.states import Ending, LinkEvent, LinkState, LinkStatus
from shadowbox.play.releases.table import release_of

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Peer:
    link: Link
    capabilities: tuple[str, ...]
    token: bytes = field(default=b"", repr=False)
    video: Channel | None = None
    code: str | None = field(default=None, repr=False)  # An encrypted link has a check code.
    may_return: bool = False

    def __post_init__(self) -> None:
        self.release = release_of(self.capabilities)
        self.status = LinkStatus(may_return=self.may_return)
        self.goodbye: Goodbye | None = None
        self.hang_up_at = math.inf

    @property
    def fault(self) -> str | None:
        """The limit that it broke, on either link."""
        return self.link.fault or (self.video.fault if self.video else None)

    @property
    def closed(self) -> bool:
        return self.status.state is LinkState.CLOSED

    @property
    def away(self) -> bool:
        return self.status.state is LinkState.AWAY

    def send(self, message: Message) -> None:
        if sendable := self.release.outgoing(message):
            self.link.send(sendable)

    def receive(self, now: float, passed_s: float = 0.0) -> list[Message]:
        """What has arrived. `passed_s` is the time since this machine's loop last ran."""
        if passed_s >= SILENCE_S:
            self.note(LinkEvent.SILENCE)
        messages = list(map(self.release.incoming, self.link.receive(now)))
        self.goodbye = self.goodbye or next((m for m in messages if isinstance(m, Goodbye)), None)
        self.note(self._observed())
        return messages

    def note(self, event: LinkEvent) -> None:
        before, self.status = self.status, self.status.after(event)
        if self.status != before:
            _log.info("A link is %s after %s.", self.status.state.name, event.name)
            if self.away:
                self.link.close()
                self.stop_video()

    def say_goodbye(self, goodbye: Goodbye, hang_up_at: float) -> None:
        """The link stays until `hang_up_at`, so that the last words can get through."""
        self.note(LinkEvent.LEAVING)
        self.send(goodbye)
        self.hang_up_at = hang_up_at
        self.stop_video()

    def hang_up_if_due(self, now: float) -> None:
        if not self.status.open and (self.link.closed or now >= self.hang_up_at):
            self.close()

    def disconnect_message(self, name: str) -> str:
        if self.status.ending is Ending.DROPPED:
            return f"{name} was dropped: {self.fault}."
        if self.status.ending is Ending.LOST:
            return f"The connection to {name} was lost."
        return f"{name} was removed." if self.status.ending is Ending.REMOVED else f"{name} left."

    def stop_video(self) -> None:
        if self.video:
            self.video.close()
        self.video = None

    def close(self) -> None:
        self.note(LinkEvent.LEAVING)
        self.note(LinkEvent.WAIT_OVER)
        self.link.close()
        self.stop_video()

    def _observed(self) -> LinkEvent:
        if self.fault:
            return LinkEvent.FAULT
        if self.goodbye and self.goodbye.removed:
            return LinkEvent.REMOVAL
        if self.goodbye and self.goodbye.will_resume:
            return LinkEvent.PARTY_SAVED
        if self.goodbye:
            return LinkEvent.PEER_TIMED_OUT if self.goodbye.after_silence else LinkEvent.GOODBYE
        if self.link.closed:
            return LinkEvent.HUNG_UP
        return LinkEvent.SILENCE if self.link.silent_s >= SILENCE_S else LinkEvent.HEARD
