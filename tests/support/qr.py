import cv2


def scan(picture):
    """Each of OpenCV's two readers misses a few good codes, so both are tried."""
    readers = cv2.QRCodeDetectorAruco(), cv2.QRCodeDetector()
    return next(filter(None, (reader.detectAndDecode(picture)[0] for reader in readers)), "")
