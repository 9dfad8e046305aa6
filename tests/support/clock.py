import time


class Clock:
    """Time that moves only when a test moves it."""

    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now

    def advance(self, seconds):
        self.now += seconds
        return self.now


def eventually(condition, timeout_s=30):
    """Wait for another thread or the kernel to catch up. Returns the condition's value."""
    give_up_at = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < give_up_at, "it never happened"
        time.sleep(0.001)
    return value
