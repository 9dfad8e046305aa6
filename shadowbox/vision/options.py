"""The choices that settings name. Kept free of numpy, so that the menu need not wait for it."""

from enum import StrEnum

BACKENDS = {"v4l2": 200, "dshow": 700, "avfoundation": 1200, "msmf": 1400}  # cv2.CAP_*


class Sensitivity(StrEnum):
    LOW = "low"
    NORMAL = "normal"
    HIGH = "high"
