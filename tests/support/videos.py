import json

import cv2


def write_video(path, images, fps, codec="mp4v"):
    """Returns `path`. The video has the size of its first image."""
    writer = None
    for image in images:
        if writer is None:
            fourcc = cv2.VideoWriter.fourcc(*codec)
            writer = cv2.VideoWriter(str(path), fourcc, fps, image.shape[1::-1])
        writer.write(image)
    writer.release()
    return path


def labelled_moves(clip):
    return json.loads(clip.with_suffix(".json").read_text())["moves"]
