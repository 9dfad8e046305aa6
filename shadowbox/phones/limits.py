"""How much phones may ask of the web server. docs/protocol.md states the same figures."""

from shadowbox import clock

# A browser opens up to six connections, and behind a hotspot all 24 phones have one address.
MOST_CONNECTIONS_BY_ADDRESS = 150
MOST_CONNECTIONS = 192  # macOS allows a process only 256 open files.
PATIENCE_S = 15.0  # A connection that gets nothing done for this long is dropped.
MOST_HEADERS = 48
MOST_LINE_BYTES = 4096
# A browser sends the cookies of every site that has had this address: up to 180, of 4 kB each.
MOST_REQUEST_BYTES = 750_000
MOST_REMEMBERED_REQUESTS = 20_000
MOST_REQUESTS_A_SECOND_BY_TOKEN = 40
MOST_REQUESTS_A_SECOND_BY_ADDRESS = 400  # This leaves out the room's own sealed requests.
MOST_WRONG_SECRETS_A_MINUTE = 20
MOST_WAITING_CALLS = 64
ANSWER_TIMEOUT_S = 5.0
PING_INTERVAL_S = 2.0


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
