"""Opens connections on a thread, one at a time, for a loop that must not wait."""

import threading
from collections.abc import Callable

from shadowbox.net.transport.connection import Connection


class BackgroundDial:
    def __init__(self, connect: Callable[[], Connection | None]) -> None:
        self._connect = connect
        self._thread: threading.Thread | None = None
        self._connected: Connection | None = None
        self._lock = threading.Lock()
        self._closed = False

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self) -> None:
        self._thread = threading.Thread(target=self._dial, name="redial", daemon=True)
        self._thread.start()

    def take(self) -> Connection | None:
        with self._lock:
            connection, self._connected = self._connected, None
        return connection

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._connected:
                self._connected.close()

    def _dial(self) -> None:
        connection = self._connect()
        with self._lock:
            if connection and (self._closed or self._connected):
                connection.close()
            elif connection:
                self._connected = connection
