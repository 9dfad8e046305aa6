"""Which adapter a peer needs, by the capabilities that it lists."""

from shadowbox.play.releases.current import Release
from shadowbox.play.releases.release1 import Release1
from shadowbox.play.releases.release2 import Release2


def release_of(capabilities: tuple[str, ...]) -> Release:
    if "room" not in capabilities:
        return Release1()
    return Release() if "people" in capabilities else Release2()
