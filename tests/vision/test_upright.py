from types import SimpleNamespace

import numpy as np
import pytest

from shadowbox.vision.upright import find_upright


@pytest.mark.parametrize(
    ("upside_down", "has_worked", "turns"), [(0.85, False, 2), (0.85, True, None), (0.95, True, 2)]
)
def test_a_mask_does_not_overturn_a_camera_that_has_worked(upside_down, has_worked, turns):
    scores = iter([0.7, 0.0, upside_down, 0.0])
    tracker = SimpleNamespace(
        survey=lambda _: [SimpleNamespace(confidence=next(scores), tilt_degrees=0)]
    )
    assert find_upright(tracker, np.zeros((4, 4, 3), np.uint8), has_worked) == turns
