"""Opens the cameras named on the command line as the game does, and reports on them as JSON."""

import json
import sys
import time

from shadowbox.camera.devices import Driver
from shadowbox.camera.pool import CameraPool
from shadowbox.clock import now
from shadowbox.errors import ShadowboxError


def watch(wanted):
    pool, feeds, refusals = CameraPool(Driver()), [], []
    pool.refresh(wait=True)
    for source in wanted:
        try:
            feeds.append(pool.open(pool.resolve(source)))
        except ShadowboxError as error:
            refusals.append(str(error))
    while True:
        for feed in feeds:
            pool.poll(feed, now())
        report = {
            "event": "cameras",
            "time": now(),
            "listed": [camera.name for camera in pool.cameras],
            "widths": [feed.frame.image.shape[1] if feed.live(now()) else 0 for feed in feeds],
            "problems": [feed.problem or "" for feed in feeds] + refusals,
        }
        print(json.dumps(report), flush=True)
        time.sleep(0.2)


if __name__ == "__main__":
    watch(sys.argv[1:])
