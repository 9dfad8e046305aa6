"""How much phones may ask of the web server. docs/protocol.md states the same figures."""

from collections import Counter
from collections.abc import Hashable

from shadowbox import clock

# A browser opens up to six connections, and behind a hotspot all 24 phones have one address.
MOST_CONNECTIONS_BY_ADDRESS = 150
MOST_CONNECTIONS = 192  # macOS allows a process only 256 open files.
PATIENCE_S = 15.0  # A connection that gets nothing done for this long is dropped.
MOST_HEADERS = 48
MOST_LINE_BYTES = 4096
MOST_BODY_BYTES = 1024
MOST_REQUESTS_A_SECOND_BY_TOKEN = 40
MOST_REQUESTS_A_SECOND_BY_ADDRESS = 400  # This counts only the requests that have no token.
MOST_WRONG_SECRETS_A_MINUTE = 20
MOST_WAITING_CALLS = 64
ANSWER_TIMEOUT_S = 5.0
PING_INTERVAL_S = 2.0


class RequestRate:
    """Counts each caller's requests, and starts again every second."""

    def __init__(self) -> None:
        self._counts: Counter[Hashable] = Counter()
        self._since = clock.now()

    def allows(self, caller: Hashable, most: int) -> bool:
        if (now := clock.now()) - self._since >= 1.0:
            self._counts, self._since = Counter(), now
        self._counts[caller] += 1
        return self._counts[caller] <= most


class WrongSecrets:
    """Counts the wrong secrets that each address has tried, and starts again every minute.

    A repeat counts once, so a phone that keeps retrying an old link cannot shut out its neighbours.
    """

    def __init__(self) -> None:
        self._tried: dict[str, set[int]] = {}
        self._since = clock.now()

    def too_many_from(self, address: str) -> bool:
        if (now := clock.now()) - self._since >= 60.0:
            self._tried, self._since = {}, now
        return len(self._tried.get(address, ())) >= MOST_WRONG_SECRETS_A_MINUTE

    def note(self, address: str, secret: str) -> None:
        self._tried.setdefault(address, set()).add(hash(secret))
