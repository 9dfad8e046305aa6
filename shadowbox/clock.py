"""The game's one clock, in seconds. It runs on while a laptop sleeps, so the sleeper can tell."""

import sys
import time


def now() -> float:
    # perf_counter stands still in sleep on Linux and macOS; monotonic is coarse on Windows.
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.perf_counter()
