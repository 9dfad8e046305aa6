"""Everything that a peer is allowed. docs/protocol.md states the same numbers."""

PROTOCOL = 2
DEFAULT_PORT = 47800
DEFAULT_DISCOVERY_PORT = 47801
DEFAULT_PHONE_PORT = 47802

MAX_HELLO_BYTES = 1024
MAX_MESSAGE_BYTES = 16 * 1024
MAX_VIDEO_MESSAGE_BYTES = 256 * 1024
MAX_DATAGRAM_BYTES = 512
MAX_UNSENT_BYTES = 1024 * 1024
MAX_NESTING = 8
MAX_ITEMS = 64  # One array or map may hold this many.
MAX_TEXT_BYTES = 256
MAX_PICTURE_SIDE = 1280
MAX_INTEGER = 2**31 - 1
MAX_SECONDS = 3600

MAX_MESSAGES_PER_S = 500
MESSAGE_BURST = 1000
MAX_PICTURES_PER_S = 120
VIDEO_BYTES_PER_S = 20e6 / 8  # A host's video stays within this, and so its total in 25 Mbit/s.
MAX_DISCOVERY_REPLIES_PER_S = 10  # This is for each address.

MAX_PENDING_CONNECTIONS = 32
MAX_PROMPTS = 12  # A whole room's worth may be waiting at once.
MAX_PROMPTS_PER_ADDRESS = 8
PROMPT_BURST = 12  # This is for each address.
PROMPT_REFILL_S = 20.0
MAX_UNFINISHED_HANDSHAKES = 5  # This is for the whole room, in each window.
UNFINISHED_WINDOW_S = 60.0
PROMPT_SEEN_S = 2.0  # A request that goes sooner than this may not have been seen.
MAX_LISTED_HOSTS = 32
MAX_HOSTS_PER_ADDRESS = 8

HELLO_TIMEOUT_S = 3.0
PROMPT_TIMEOUT_S = 45.0
CONNECT_TIMEOUT_S = 5.0
PING_INTERVAL_S = 0.1
GOODBYE_S = 1.0  # A machine that leaves waits this long for the other's answer.


class ProtocolError(Exception):
    """A peer broke a limit or sent nonsense, and is dropped."""
