"""Gives each camera a name that stays with it when cameras are unplugged and renumbered.

Cameras of one model are called "Cam", "Cam #2" and so on, in the order of their numbers when they
are first seen. From then on a name belongs to a port. A camera in a new port takes the first name
that no connected camera has, so a camera that was moved to another port keeps its name.
"""

import threading
from collections import Counter
from collections.abc import Sequence
from itertools import count


class CameraNames:
    def __init__(self) -> None:
        # This maps names to ports. Other threads read it, so it is replaced and never edited.
        self.ports: dict[str, str] = {}
        self._lock = threading.Lock()

    def assign(self, cameras: Sequence[tuple[str, str]]) -> list[str]:
        """Name the cameras of one listing, each of which is given as its model and its port."""
        seen: Counter[tuple[str, str]] = Counter()
        places = []
        for model, port in cameras:
            seen[model, port] += 1  # One port can hold several, and some systems name no ports.
            places.append((model, f"{port} {seen[model, port]}"))
        with self._lock:
            ports = dict(self.ports)
            known = {(model_of(name), port): name for name, port in ports.items()}
            names = [known.get((model_of(model), port), "") for model, port in places]
            for at, (model, port) in enumerate(places):
                if not names[at]:
                    choices = (model if n == 1 else f"{model} #{n}" for n in count(1))
                    names[at] = next(name for name in choices if name not in names)
                    ports[names[at]] = port
            self.ports = ports
        return names


def model_of(name: str) -> str:
    return name.partition(" #")[0]
