"""Counts, for a whole room, the handshakes that were broken off before the host could see them.

Whoever is sent the host's nonce can work out the check code. A machine in the middle could then
hang up and try again until the code suited it, from any number of addresses. So only a few
handshakes may end unseen, and the host is told about them.
"""

from collections import deque

from shadowbox.net.wire.limits import MAX_UNFINISHED_HANDSHAKES, UNFINISHED_WINDOW_S


class UnfinishedHandshakes:
    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=MAX_UNFINISHED_HANDSHAKES)
        self._warned_at = float("-inf")

    def add(self, now: float) -> None:
        self._times.append(now)

    def at_limit(self, now: float) -> bool:
        full = len(self._times) == MAX_UNFINISHED_HANDSHAKES
        return full and now - self._times[0] < UNFINISHED_WINDOW_S

    def take_warning(self, now: float) -> str | None:
        """Return words for the host, at most once in each window."""
        if not self.at_limit(now) or now - self._warned_at < UNFINISHED_WINDOW_S:
            return None
        self._warned_at = now
        return (
            "Something keeps starting to join and breaking off, so new requests must wait up to a "
            "minute. It may be trying for a check code: compare codes before you accept."
        )
