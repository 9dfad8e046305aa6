"""OpenCV's camera backends. Kept free of numpy, so that the menu need not wait for it."""

BACKENDS = {"v4l2": 200, "dshow": 700, "avfoundation": 1200, "msmf": 1400}  # cv2.CAP_*
