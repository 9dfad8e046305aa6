"""Lists, ranks and opens cameras and video files, as feeds of timestamped frames."""

import os

# OpenCV reads these when it loads. Without the first, a Windows camera can take a minute to open.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
# By default a V4L2 stream that hangs blocks its read, and so its reopening, for 10 s.
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "2")
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
