import json

import cv2


def write_video(path, images, fps):
    """Returns `path`. The video has the size of its first image."""
    writer = None
    for image in images:
        if writer is None:
            codec = cv2.VideoWriter.fourcc(*"mp4v")
            writer = cv2.VideoWriter(str(path), codec, fps, image.shape[1::-1])
        writer.write(image)
    writer.release()
    return path


def labelled_moves(clip):
    return json.loads(clip.with_suffix(".json").read_text())["moves"]
