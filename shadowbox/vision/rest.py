"""Tracks where a head has come to rest, when that is not quite its neutral.

Nothing between neutral and the resting place is a move. So a head that stays a little low after a
nod is ready again, and one that comes back from a long look has not turned.
"""

from collections import deque

from shadowbox.vision.pose import Pose, beyond

_STILL_DEGREES = 2.0
_MEMORY_S = 2.5


class Rest:
    def __init__(self) -> None:
        self.place = Pose(0.0, 0.0)
        self.since = 0.0
        self._recent: deque[tuple[float, Pose]] = deque()

    def add(self, time: float, pose: Pose) -> None:
        self._recent.append((time, pose))
        while time - self._recent[0][0] > _MEMORY_S:
            self._recent.popleft()

    def still_for(self, seconds: float, noise_degrees: float) -> bool:
        now, latest = self._recent[-1]
        for time, pose in reversed(self._recent):
            if pose.degrees_from(latest) > _STILL_DEGREES + 3 * noise_degrees:
                return False
            if now - time >= seconds:
                return True
        return False

    def settle(self) -> None:
        """Make the latest pose the resting place."""
        self.since, self.place = self._recent[-1]

    def discounted(self, pose: Pose) -> Pose:
        """Remove from `pose` whatever lies between neutral and the resting place."""
        yaw, pitch = beyond(pose.yaw, self.place.yaw), beyond(pose.pitch, self.place.pitch)
        return Pose(yaw, pitch, pose.misfit, max(0.0, pose.roll - self.place.roll))
