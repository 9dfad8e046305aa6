"""Makes a `Sleeper` on the test's own thread sleep on the injected clock. Its sockets stay real."""

import select
import threading
from types import SimpleNamespace

from shadowbox import wakeup

_KERNEL_S = 0.02  # Loopback can take a moment to deliver, on Windows above all.


def sleep_on(clock, monkeypatch):
    """Return the list that gets the length of each sleep that nothing cut short."""
    sleeps = []

    def on_the_clock(reading, writing, failing, timeout_s):
        if threading.current_thread() is not threading.main_thread():
            return select.select(reading, writing, failing, timeout_s)
        ready = select.select(reading, writing, failing, _KERNEL_S)
        if not any(ready):
            sleeps.append(timeout_s)
            clock.advance(timeout_s)
        return ready

    monkeypatch.setattr(wakeup, "select", SimpleNamespace(select=on_the_clock))
    return sleeps
