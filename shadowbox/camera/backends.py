"""Names OpenCV's camera backends. This module imports nothing, so that the menu opens quickly."""

# The numbers are the values of cv2.CAP_*.
BACKENDS = {"v4l2": 200, "dshow": 700, "avfoundation": 1200, "msmf": 1400}
