"""Two other games' ways of reading a turn, rebuilt from their published numbers."""

import math

from shadowbox.vision.pose import Face


def plain_angles(rows):
    """Rigid yaw and pitch from the first second's mean face, with no allowance for leaning."""
    seen = [(t, points - points[:2].mean(axis=0)) for t, points in rows if points is not None]
    if not seen:
        return []
    first = [points for t, points in seen if t < seen[0][0] + 1]
    neutral = Face(sum(first) / len(first))
    poses = ((t, Face(points).pose_from(neutral)) for t, points in seen[len(first) :])
    return [(t, pose.yaw, pose.pitch) for t, pose in poses]


def _way(yaw, pitch):
    if abs(yaw) >= abs(pitch):
        return "right" if yaw > 0 else "left"
    return "up" if pitch > 0 else "down"


def _free_running(angles, decide, near_centre):
    """A method's reads, re-armed after each by 0.2 s near the centre."""
    reads, armed, centred_since = [], True, None
    for index, (t, yaw, pitch) in enumerate(angles):
        centred_since = (centred_since or t) if near_centre(yaw, pitch) else None
        armed = armed or (centred_since is not None and t - centred_since >= 0.19)
        if armed and (way := decide(angles[max(0, index - 2) : index + 1])):
            reads.append((t, way))
            armed, centred_since = False, None
    return reads


def careful(rows):
    """12.1 degrees of yaw or 7.5 of pitch, held 3 frames."""

    def decide(last):
        scaled = [(yaw / 12.1, pitch / 7.5) for _, yaw, pitch in last]
        ways = {_way(x, y) if max(abs(x), abs(y)) >= 1 else None for x, y in scaled}
        return ways.pop() if len(last) == 3 and len(ways) == 1 else None

    return _free_running(plain_angles(rows), decide, lambda y, p: abs(y) < 7 and abs(p) < 4.5)


def fast(rows):
    """4 degrees, once speed has reached 45 degrees a second."""

    def decide(last):
        if len(last) < 2:
            return None
        (t0, yaw0, pitch0), (t1, yaw, pitch) = last[-2:]
        speed = math.hypot(yaw - yaw0, pitch - pitch0) / (t1 - t0)
        return _way(yaw, pitch) if speed >= 45 and max(abs(yaw), abs(pitch)) >= 4 else None

    return _free_running(plain_angles(rows), decide, lambda y, p: max(abs(y), abs(p)) < 4)
