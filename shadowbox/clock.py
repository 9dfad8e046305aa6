"""The game's clock, in seconds. It counts a laptop's sleep, so the game can tell that it slept."""

import sys
import time

# Some of conda's Pythons lack the name time.CLOCK_BOOTTIME, so Linux's number is used.
_BOOTTIME = 7


def now() -> float:
    # perf_counter stands still in sleep on Linux and macOS; monotonic is coarse on Windows.
    if sys.platform == "linux":
        return time.clock_gettime(_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.perf_counter()
