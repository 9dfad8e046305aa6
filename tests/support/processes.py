import json
import queue
import subprocess
import sys
import threading

from tests.support.shared import ROOT

MATCH_EVENTS = ("reveal", "game_over", "match_over")


def match_events(events):
    """Only the kinds that both ends of a match print alike."""
    return [event for event in events if event["event"] in MATCH_EVENTS]


class Game:
    """The game as another process, with its JSON events. `root` is the copy of it that runs."""

    def __init__(self, *arguments, prefix=(), root=ROOT, entry=("-m", "shadowbox"), python=None):
        command = [*prefix, *(python or [sys.executable]), *entry, *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(command, cwd=root, text=True, **pipes)
        self.events = []
        self._lines = queue.Queue()
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self._reader.join()
        self.process.__exit__(None, None, None)

    def next(self, name, timeout_s=300):
        """Return the next event of that name. None stands for a line of `detect`, with no name."""
        while line := self._lines.get(timeout=timeout_s):
            self.events.append(json.loads(line))
            if self.events[-1].get("event") == name:
                return self.events[-1]
        raise AssertionError(f"it ended with no {name}: {self.process.stderr.read()}")

    def finish(self, last="match_over"):
        """The match's events, once the process has ended well and quietly."""
        self.next(last)
        code, errors = self.process.wait(30), self.process.stderr.read()
        assert (code, errors) == (0, ""), f"it exited with {code} and said: {errors}"
        return match_events(self.events)

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put("")
