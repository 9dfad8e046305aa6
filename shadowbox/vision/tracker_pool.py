"""Lends trackers to the faces that are being read, since each takes time and memory to make."""

import contextlib
import threading
from collections.abc import Callable

from shadowbox.vision.tracker import Tracker

_MOST_TRACKERS = 8


class TrackerPool:
    def __init__(self, first: Tracker, another: Callable[[], Tracker] | None) -> None:
        self._all, self._spare = [first], [first]
        self._another = another
        self._lock = threading.Lock()

    def take(self) -> Tracker | None:
        with self._lock:
            if self._spare:
                return self._spare.pop()
            if self._another is None or len(self._all) == _MOST_TRACKERS:
                return None
            self._all.append(self._another())
            return self._all[-1]

    def give_back(self, tracker: Tracker) -> None:
        self._spare.append(tracker)

    def close(self) -> None:
        for tracker in self._all:
            # A MediaPipe graph that has failed raises again as it closes.
            with contextlib.suppress(RuntimeError, ValueError):
                tracker.close()
