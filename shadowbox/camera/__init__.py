"""Lists, ranks and opens cameras and video files, as feeds of timestamped frames."""

import os

# OpenCV reads these when it loads. Without the first, a Windows camera can take a minute to open.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
