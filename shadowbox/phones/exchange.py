"""All that the game loop and the web server's thread share.

Each shared value is replaced whole or changed in one step, so neither thread takes a lock.
"""

import asyncio
import contextlib
from collections.abc import Callable, Iterator, Mapping

from shadowbox import wakeup
from shadowbox.phones import limits
from shadowbox.phones.messages import Answer, Call, Message, Screen, Token


class Exchange:
    def __init__(self, loop: asyncio.AbstractEventLoop, secret: str) -> None:
        self.secret = secret
        self.screens: Mapping[Token | None, Screen] = {}
        self.why_out: Mapping[Token, str] = {}
        self.connected: frozenset[Token] = frozenset()
        self._loop = loop
        self._calls: dict[asyncio.Future[Answer], Call] = {}
        self._streams: dict[asyncio.Event, Token] = {}

    def take_calls(self) -> list[Call]:
        # The other thread may withdraw a call meanwhile.
        return [call for key in self._calls.copy() if (call := self._calls.pop(key, None))]

    def announce_change(self) -> None:
        self.on_server_thread(self._wake_streams)

    def on_server_thread(self, action: Callable[[], object]) -> None:
        with contextlib.suppress(RuntimeError):  # The server has closed.
            self._loop.call_soon_threadsafe(action)

    async def ask(self, token: Token, message: Message) -> Answer | None:
        """Return the game's answer, or None if the game is too busy to give one."""
        if len(self._calls) >= limits.MOST_WAITING_CALLS:
            return None
        answered: asyncio.Future[Answer] = self._loop.create_future()

        def settle(answer: Answer) -> None:
            if not answered.done():
                answered.set_result(answer)

        call = Call(token, message, lambda answer: self.on_server_thread(lambda: settle(answer)))
        self._calls[answered] = call
        wakeup.PLAYER_INPUT.announce()
        try:
            async with asyncio.timeout(limits.ANSWER_TIMEOUT_S):
                return await answered
        except TimeoutError:
            return None
        finally:
            # A phone that was told of no answer must not find that its call counted later.
            self._calls.pop(answered, None)

    @contextlib.contextmanager
    def listening(self, token: Token) -> Iterator[asyncio.Event]:
        """Yield an event that is set whenever the screens or the secret may have changed."""
        changed = asyncio.Event()
        self._streams[changed] = token
        self.connected = frozenset(self._streams.values())
        try:
            yield changed
        finally:
            del self._streams[changed]
            self.connected = frozenset(self._streams.values())

    def _wake_streams(self) -> None:
        for changed in self._streams:
            changed.set()
