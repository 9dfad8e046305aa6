import json
import queue
import subprocess
import sys
import threading

from tests.support.shared import ROOT


class Game:
    """The game as another process, with its JSON events."""

    def __init__(self, *arguments, prefix=()):
        command = [*prefix, sys.executable, "-m", "shadowbox", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(command, cwd=ROOT, text=True, **pipes)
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
        while line := self._lines.get(timeout=timeout_s):
            self.events.append(json.loads(line))
            if self.events[-1]["event"] == name:
                return self.events[-1]
        raise AssertionError(f"it ended with no {name}: {self.process.stderr.read()}")

    def finish(self):
        """The match's events, once the process has ended well and quietly."""
        self.next("match_over")
        assert (self.process.wait(30), self.process.stderr.read()) == (0, "")
        return [event for event in self.events if event["event"] != "listening"]

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put("")
